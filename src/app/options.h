/* The command line that every program shares. */
#ifndef MYR_APP_OPTIONS_H
#define MYR_APP_OPTIONS_H

#include "base/env.h"

#include <myriad/app.h>

enum { MYR_EXIT_DONE = 0, MYR_EXIT_FAILED, MYR_EXIT_USAGE, MYR_EXIT_NO_ADAPTER };

/* The common flags come in groups, since not every command draws. */
enum {
    MYR_FLAGS_ADAPTER = 1,
    MYR_FLAGS_PICTURE = 2,
    MYR_FLAGS_COUNT = 4,
    MYR_FLAGS_ALL = MYR_FLAGS_ADAPTER | MYR_FLAGS_PICTURE | MYR_FLAGS_COUNT
};

typedef struct myr_command {
    const char *name;     /* "myriad render"; default: from argv[0] */
    const char *operands; /* for --help: "FILE". Null if it takes none. */
    unsigned groups;
} myr_command;

typedef enum myr_output_kind { MYR_OUTPUT_PNG = 0, MYR_OUTPUT_MP4, MYR_OUTPUT_GIF } myr_output_kind;

typedef struct myr_options {
    char program[128];
    const char *output; /* null for a window */
    myr_output_kind output_kind;
    uint32_t width, height; /* 0 if not given */
    double time, fps;
    uint32_t first_frame, last_frame;
    uint64_t seed;
    myr_color background;
    myr_raster raster;
    const char *adapter;
    uint32_t count;
    bool has_frames, has_background, has_raster, has_count;
    /* A program sets this to write pictures larger than a target. Each piece moves the camera, so
     * the view must be upright, with no parallax and nothing in screen space. */
    bool in_pieces;

    const myr_app_flag *flags; /* the program's own */
    const char **values;       /* one for each of those */
    const char **arguments;    /* operands, and words passed on */
    int argument_count;
} myr_options;

/* True if the program should go on. If not, help or an error has been printed. Free the options
 * either way. */
bool myr_options_parse(myr_options *options, const myr_app_desc *desc, myr_command command,
                       int *exit_status);
void myr_options_free(myr_options *options);

/* As myr_app_option. */
const char *myr_options_value(const myr_options *options, const char *name);

/* Prints the cause and where help is, and returns false. */
bool myr_usage_error(const myr_options *options, const char *format, ...) MYR_PRINTF(2);

/* False after reporting bad usage, if the output is the same file as `input`, or as one that an
 * argument or one of the program's own flags names. */
bool myr_options_spare(const myr_options *options, const char *input);
bool myr_options_spare_own(const myr_options *options);

/* The first %d or %04d in a path. Any other percent sign stands for itself. */
typedef struct myr_pattern {
    const char *start, *end; /* null if there is none */
    int digits;
} myr_pattern;

myr_pattern myr_pattern_find(const char *path);

int myr_exit_status(myr_status status);

#endif
