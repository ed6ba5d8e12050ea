#include "app/options.h"

#include "app/values.h"
#include "base/file_system.h"

#include <math.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum {
    GREATEST_SIDE = 65535,
    GREATEST_TIME = 1000000,
    GREATEST_FPS = 10000,
    DEFAULT_FPS = 60,
    DEFAULT_GIF_FPS = 50, /* GIF counts in hundredths of a second */
    DEFAULT_VIDEO_SECONDS = 4,
};

static bool read_output(myr_options *options, const char *text) {
    static const char *const extensions[] = {
        [MYR_OUTPUT_PNG] = ".png", [MYR_OUTPUT_MP4] = ".mp4", [MYR_OUTPUT_GIF] = ".gif"};
    options->output = text;
    options->output_kind = MYR_OUTPUT_PNG;
    const char *extension = strrchr(text, '.');
    if (!extension || strpbrk(extension, "/\\"))
        return text[0] && strcmp(text, "-") != 0; /* such as /dev/stdout */
    for (size_t i = 0; i < MYR_COUNT_OF(extensions); i++) {
        options->output_kind = (myr_output_kind)i;
        if (myr_is_word(extension, extensions[i]))
            return true;
    }
    return false;
}

static bool read_size(myr_options *options, const char *text) {
    return myr_parse_pair(text, "xX", &options->width, &options->height) && options->width &&
           options->height && MYR_MAX(options->width, options->height) <= GREATEST_SIDE;
}

static bool read_time(myr_options *options, const char *text) {
    return myr_parse_number(text, &options->time) && options->time >= 0 &&
           options->time <= GREATEST_TIME;
}

static bool read_frames(myr_options *options, const char *text) {
    options->has_frames = true;
    return myr_parse_pair(text, ":", &options->first_frame, &options->last_frame) &&
           options->first_frame <= options->last_frame;
}

static bool read_fps(myr_options *options, const char *text) {
    return myr_parse_number(text, &options->fps) && options->fps >= 0.01 &&
           options->fps <= GREATEST_FPS;
}

static bool read_seed(myr_options *options, const char *text) {
    return myr_parse_whole(text, &options->seed);
}

static bool read_background(myr_options *options, const char *text) {
    options->has_background = true;
    return myr_parse_color(text, &options->background);
}

static bool read_raster(myr_options *options, const char *text) {
    static const char *const names[] = {[MYR_RASTER_AUTO] = "auto",
                                        [MYR_RASTER_HARDWARE] = "hardware",
                                        [MYR_RASTER_COMPUTE] = "compute"};
    options->has_raster = true;
    for (size_t i = 0; i < MYR_COUNT_OF(names); i++) {
        options->raster = (myr_raster)i;
        if (myr_is_word(text, names[i]))
            return true;
    }
    return false;
}

static bool read_adapter(myr_options *options, const char *text) {
    options->adapter = text;
    return text[0];
}

static bool read_count(myr_options *options, const char *text) {
    options->has_count = true;
    return myr_parse_count(text, &options->count);
}

typedef struct common_flag {
    myr_app_flag flag;
    unsigned group;
    bool (*read)(myr_options *options, const char *text);
    const char *expected;
} common_flag;

static const common_flag common_flags[] = {
    {{"--count", "N", "how many things to show"},
     MYR_FLAGS_COUNT,
     read_count,
     "a whole number from 0 to 4294967295"},
    {{"-o", "OUT", "write NAME.png, NAME%04d.png, NAME.mp4 or NAME.gif; no window"},
     MYR_FLAGS_PICTURE,
     read_output,
     "a file name that ends in .png, .mp4 or .gif"},
    {{"--size", "WxH", "size of the picture or the window"},
     MYR_FLAGS_PICTURE,
     read_size,
     "a size such as 1280x720, each side from 1 to 65535"},
    {{"--time", "SECONDS", "simulate this long before frame 0"},
     MYR_FLAGS_PICTURE,
     read_time,
     "seconds from 0 to 1000000, such as 2.5"},
    {{"--frames", "FIRST:LAST", "the frames to write, both included, counting from 0"},
     MYR_FLAGS_PICTURE,
     read_frames,
     "FIRST:LAST such as 0:59, the first not after the last"},
    {{"--fps", "N", "frames a second in files (default 60; for GIF 50)"},
     MYR_FLAGS_PICTURE,
     read_fps,
     "a number from 0.01 to 10000"},
    {{"--seed", "N", "seed of everything random (default 0)"},
     MYR_FLAGS_PICTURE,
     read_seed,
     "a whole number from 0 to 18446744073709551615"},
    {{"--background", "COLOUR", "RRGGBB, RRGGBBAA, a name such as white, or none"},
     MYR_FLAGS_PICTURE,
     read_background,
     "RRGGBB, RRGGBBAA, a name such as white, or none"},
    {{"--raster", "KIND", "auto, hardware or compute"},
     MYR_FLAGS_PICTURE,
     read_raster,
     "auto, hardware or compute"},
    {{"--adapter", "NAME|INDEX", "the GPU to use: part of its name, or its index"},
     MYR_FLAGS_ADAPTER,
     read_adapter,
     "part of an adapter's name, or its index"},
};

bool myr_usage_error(const myr_options *options, const char *format, ...) {
    va_list arguments;
    va_start(arguments, format);
    fprintf(stderr, "%s: error: ", options->program);
    vfprintf(stderr, format, arguments);
    fprintf(stderr, "\nSee '%s --help'.\n", options->program);
    va_end(arguments);
    return false;
}

static void print_flag(const myr_app_flag *flag) {
    char left[64];
    snprintf(left, sizeof left, "%s %s", flag->name, flag->value ? flag->value : "");
    printf("  %-22s %s\n", left, flag->help ? flag->help : "");
}

static void print_help(const myr_options *options, const myr_app_desc *desc, myr_command command) {
    printf("usage: %s%s%s [flags]\n\n", options->program, command.operands ? " " : "",
           command.operands ? command.operands : "");
    if (desc->about)
        printf("%s\n\n", desc->about);
    for (const myr_app_flag *flag = desc->flags; flag && flag->name; flag++)
        print_flag(flag);
    for (size_t i = 0; i < MYR_COUNT_OF(common_flags); i++)
        if (common_flags[i].group & command.groups)
            print_flag(&common_flags[i].flag);
    print_flag(&(myr_app_flag){"--help", NULL, "show this text"});
}

static void name_program(myr_options *options, const myr_app_desc *desc, const char *name) {
    if (!name) {
        name = desc->argc > 0 && desc->argv && desc->argv[0] ? desc->argv[0] : "";
        while (strpbrk(name, "/\\"))
            name = strpbrk(name, "/\\") + 1;
    }
    snprintf(options->program, sizeof options->program, "%s", name[0] ? name : "myriad");
    char *extension = strrchr(options->program, '.');
    if (extension && myr_is_word(extension, ".exe"))
        *extension = '\0';
}

/* The words that are left. */
typedef struct words {
    char **next;
    int count;
} words;

static const char *take_word(words *rest) {
    return rest->count-- > 0 ? *rest->next++ : NULL;
}

/* Whether `word` is "--name" or "--name=value". */
static bool is_flag(const char *word, const myr_app_flag *flag) {
    size_t length = strlen(flag->name);
    return !strncmp(word, flag->name, length) && (!word[length] || word[length] == '=');
}

static bool take_value(const myr_options *options, const myr_app_flag *flag, const char *word,
                       words *rest, const char **value) {
    const char *attached = word + strlen(flag->name);
    if (!flag->value) {
        *value = "";
        return !*attached || myr_usage_error(options, "%s takes no value", flag->name);
    }
    *value = *attached ? attached + 1 : take_word(rest);
    bool is_missing = !*value || (!*attached && !strncmp(*value, "--", 2));
    return !is_missing || myr_usage_error(options, "%s needs a value: %s", flag->name, flag->value);
}

static bool read_common(myr_options *options, const common_flag *common, const char *word,
                        words *rest) {
    const char *value = NULL;
    return take_value(options, &common->flag, word, rest, &value) &&
           (common->read(options, value) ||
            myr_usage_error(options, "%s takes %s, not '%s'", common->flag.name, common->expected,
                            value));
}

static bool read_argument(myr_options *options, const char *word, bool is_allowed) {
    options->arguments[options->argument_count++] = word;
    return is_allowed || myr_usage_error(options, "unexpected argument '%s'", word);
}

static bool read_flag(myr_options *options, const myr_app_desc *desc, myr_command command,
                      const char *word, words *rest) {
    for (size_t i = 0; desc->flags && desc->flags[i].name; i++)
        if (is_flag(word, &desc->flags[i]))
            return take_value(options, &desc->flags[i], word, rest, &options->values[i]);
    for (size_t i = 0; i < MYR_COUNT_OF(common_flags); i++)
        if (common_flags[i].group & command.groups && is_flag(word, &common_flags[i].flag))
            return read_common(options, &common_flags[i], word, rest);
    return desc->pass_unknown ? read_argument(options, word, true)
                              : myr_usage_error(options, "unknown flag '%s'", word);
}

myr_pattern myr_pattern_find(const char *path) {
    for (const char *start = strchr(path, '%'); start; start = strchr(start + 1, '%')) {
        const char *end = start + 1 + (start[1] == '0');
        int digits = *end >= '1' && *end <= '9' ? *end++ - '0' : 0;
        if (*end == 'd')
            return (myr_pattern){start, end + 1, digits};
    }
    return (myr_pattern){0};
}

/* Checks the flags that depend on each other, and fills in their defaults. */
static bool settle_output(myr_options *options) {
    if (options->fps == 0)
        options->fps = options->output_kind == MYR_OUTPUT_GIF ? DEFAULT_GIF_FPS : DEFAULT_FPS;
    if (!options->output)
        return !options->has_frames || myr_usage_error(options, "--frames needs -o");
    myr_pattern pattern = myr_pattern_find(options->output);
    if (options->output_kind != MYR_OUTPUT_PNG) {
        if (!options->has_frames)
            options->last_frame = (uint32_t)ceil(DEFAULT_VIDEO_SECONDS * options->fps) - 1;
        return !pattern.start ||
               myr_usage_error(options, "a video is one file, so its name cannot hold %%d");
    }
    if (pattern.start && myr_pattern_find(pattern.end).start)
        return myr_usage_error(options, "'%s' holds %%d more than once", options->output);
    if (!pattern.start && options->first_frame != options->last_frame)
        return myr_usage_error(options, "several frames need a name with %%d, such as "
                                        "frame%%04d.png, or one that ends in .mp4 or .gif");
    return true;
}

static bool make_room(myr_options *options, size_t word_count) {
    size_t flag_count = 0;
    while (options->flags && options->flags[flag_count].name)
        flag_count++;
    options->values = calloc(flag_count + word_count + 1, sizeof *options->values);
    if (options->values)
        options->arguments = options->values + flag_count;
    else
        fprintf(stderr, "%s: error: out of memory\n", options->program);
    return options->values;
}

bool myr_options_parse(myr_options *options, const myr_app_desc *desc, myr_command command,
                       int *exit_status) {
    *options = (myr_options){.flags = desc->flags};
    name_program(options, desc, command.name);
    words rest = {desc->argv, desc->argv ? MYR_MAX(desc->argc, 0) : 0};
    *exit_status = MYR_EXIT_FAILED;
    if (!make_room(options, (size_t)rest.count))
        return false;

    *exit_status = MYR_EXIT_USAGE;
    bool flags_ended = false;
    take_word(&rest);
    for (const char *word = take_word(&rest); word; word = take_word(&rest)) {
        if (flags_ended || word[0] != '-' || !word[1]) {
            if (!read_argument(options, word, desc->pass_unknown || command.operands))
                return false;
        } else if (!strcmp(word, "--")) {
            flags_ended = true;
        } else if (!strcmp(word, "--help") || !strcmp(word, "-h")) {
            print_help(options, desc, command);
            *exit_status = MYR_EXIT_DONE;
            return false;
        } else if (!read_flag(options, desc, command, word, &rest)) {
            return false;
        }
    }
    if (!settle_output(options))
        return false;
    *exit_status = MYR_EXIT_DONE;
    return true;
}

void myr_options_free(myr_options *options) {
    free((void *)options->values);
    options->values = options->arguments = NULL;
    options->argument_count = 0;
}

const char *myr_options_value(const myr_options *options, const char *name) {
    for (size_t i = 0; name && options->values && options->flags && options->flags[i].name; i++)
        if (!strcmp(options->flags[i].name, name))
            return options->values[i];
    return NULL;
}

bool myr_options_spare(const myr_options *options, const char *input) {
    myr_file_facts read = {0};
    myr_file_facts written = {0};
    if (!input || !options->output || !myr_system_examine(input, &read) || !read.is_regular ||
        !myr_system_examine(options->output, &written) || read.stamp != written.stamp)
        return true;
    return myr_usage_error(options, "writing %s would overwrite an input; give -o another name",
                           options->output);
}

bool myr_options_spare_own(const myr_options *options) {
    for (const char **word = options->values; word < options->arguments + options->argument_count;
         word++)
        if (!myr_options_spare(options, *word))
            return false;
    return true;
}

int myr_exit_status(myr_status status) {
    if (status == MYR_ERROR_NO_ADAPTER || status == MYR_ERROR_DEVICE_LOST)
        return MYR_EXIT_NO_ADAPTER;
    return status == MYR_OK ? MYR_EXIT_DONE : MYR_EXIT_FAILED;
}
