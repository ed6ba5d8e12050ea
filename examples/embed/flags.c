#include "flags.h"

#include <SDL_stdinc.h>
#include <errno.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#define DIGITS "0123456789"

/* Returns what follows the number, or null if there is none or it is above `most`. */
static const char *read_whole(const char *text, uint64_t most, uint64_t *number) {
    size_t digits = strspn(text, DIGITS);
    errno = 0;
    *number = strtoull(text, NULL, 10);
    return digits && !errno && *number <= most ? text + digits : NULL;
}

static bool read_pair(const char *text, char between, uint32_t *first, uint32_t *second) {
    uint64_t numbers[2] = {0};
    text = read_whole(text, INT32_MAX, &numbers[0]);
    text = text && *text == between ? read_whole(text + 1, INT32_MAX, &numbers[1]) : NULL;
    *first = (uint32_t)numbers[0];
    *second = (uint32_t)numbers[1];
    return text && !*text;
}

static bool read_real(const char *text, double least, double most, double *number) {
    char *end = NULL;
    *number = strtod(text, &end);
    return end != text && !*end && *number >= least && *number <= most;
}

static bool read_output(flags *given, const char *text) {
    const char *extension = strrchr(text, '.');
    given->output = text;
    return extension && !SDL_strcasecmp(extension, ".png");
}

static bool read_size(flags *given, const char *text) {
    return read_pair(text, 'x', &given->width, &given->height) && given->width && given->height;
}

static bool read_frames(flags *given, const char *text) {
    return read_pair(text, ':', &given->first_frame, &given->last_frame) &&
           given->first_frame <= given->last_frame;
}

static bool read_time(flags *given, const char *text) {
    return read_real(text, 0, 1e6, &given->time);
}

static bool read_fps(flags *given, const char *text) {
    return read_real(text, 0.01, 1e4, &given->fps);
}

static bool read_count(flags *given, const char *text) {
    uint64_t count = 0;
    text = read_whole(text, UINT32_MAX, &count);
    given->count = (uint32_t)count;
    return text && !*text;
}

static bool read_seed(flags *given, const char *text) {
    text = read_whole(text, UINT64_MAX, &given->seed);
    return text && !*text;
}

static bool read_background(flags *given, const char *text) {
    static const char *const names[][2] = {
        {"none", "00000000"}, {"black", "000000"}, {"white", "ffffff"}};
    for (size_t i = 0; i < SDL_arraysize(names); i++)
        text = strcmp(text, names[i][0]) ? text : names[i][1];
    text += text[0] == '#';
    size_t digits = strspn(text, DIGITS "abcdefABCDEF");
    uint32_t hex = (uint32_t)strtoul(text, NULL, 16);
    given->has_background = true;
    given->background = myr_rgb(digits == 8 ? hex >> 8 : hex);
    given->background.a = digits == 8 ? (uint8_t)hex : 255;
    return !text[digits] && (digits == 6 || digits == 8);
}

static bool read_raster(flags *given, const char *text) {
    given->raster = !strcmp(text, "hardware")  ? MYR_RASTER_HARDWARE
                    : !strcmp(text, "compute") ? MYR_RASTER_COMPUTE
                                               : MYR_RASTER_AUTO;
    return given->raster != MYR_RASTER_AUTO || !strcmp(text, "auto");
}

static bool read_adapter(flags *given, const char *text) {
    given->adapter = text;
    return text[0];
}

static const struct flag {
    const char *name, *takes;
    bool (*read)(flags *given, const char *text);
} known[] = {
    {"--count", "a number of snowflakes", read_count},
    {"-o", "NAME.png or NAME%04d.png, to write in place of a window", read_output},
    {"--size", "WxH, such as 1280x720", read_size},
    {"--time", "seconds to simulate before frame 0", read_time},
    {"--frames", "FIRST:LAST, the frames to write", read_frames},
    {"--fps", "frames a second in files", read_fps},
    {"--seed", "a whole number", read_seed},
    {"--background", "RRGGBB, RRGGBBAA, black, white or none", read_background},
    {"--raster", "auto, hardware or compute", read_raster},
    {"--adapter", "part of a GPU's name, or its index", read_adapter},
};

static _Noreturn void show_help(void) {
    puts("usage: embed [flags]\n\nMyriad in a program with its own window, device and loop.\n");
    for (size_t i = 0; i < SDL_arraysize(known); i++)
        printf("  %-14s %s\n", known[i].name, known[i].takes);
    exit(0);
}

static _Noreturn void refuse(const char *problem) {
    fprintf(stderr, "embed: error: %s\nSee 'embed --help'.\n", problem);
    exit(2);
}

/* Reads "--name value" or "--name=value", and returns how many words that was. */
static int read_flag(flags *given, const char *word, const char *next) {
    char problem[256];
    snprintf(problem, sizeof problem, "unknown flag '%s'", word);
    size_t length = strcspn(word, "=");
    const char *value = word[length] ? word + length + 1 : next;
    for (size_t i = 0; i < SDL_arraysize(known); i++) {
        if (strlen(known[i].name) != length || strncmp(word, known[i].name, length) != 0)
            continue;
        if (known[i].read(given, value))
            return word[length] ? 1 : 2;
        snprintf(problem, sizeof problem, "%s takes %s; not '%s'", known[i].name, known[i].takes,
                 value);
    }
    refuse(problem);
}

/* The start of a %d or %04d in the path, or null. */
static const char *find_pattern(const char *path) {
    const char *start = path ? strchr(path, '%') : NULL;
    size_t digits = start ? strspn(start + 1, DIGITS) : 0;
    return start && digits <= 2 && start[1 + digits] == 'd' ? start : NULL;
}

flags flags_parse(int argc, char **argv) {
    flags given = {.width = 1280, .height = 720, .count = 3000, .fps = 60};
    for (int i = 1; i < argc;) {
        if (!strcmp(argv[i], "--help") || !strcmp(argv[i], "-h"))
            show_help();
        i += read_flag(&given, argv[i], i + 1 < argc ? argv[i + 1] : "");
    }
    if (given.first_frame != given.last_frame && !find_pattern(given.output))
        refuse("several frames need -o and a name with %d, such as frame%04d.png");
    return given;
}

bool flags_name_frame(const flags *given, uint32_t frame, char *path, size_t size) {
    const char *start = find_pattern(given->output);
    if (!start)
        return SDL_strlcpy(path, given->output, size) < size;
    char *end = NULL;
    int digits = (int)strtol(start + 1, &end, 10);
    return (size_t)snprintf(path, size, "%.*s%0*u%s", (int)(start - given->output), given->output,
                            digits, frame, end + 1) < size;
}
