/* Without myriad_app, the command line is the program's own business. */
#ifndef EMBED_FLAGS_H
#define EMBED_FLAGS_H

#include <myriad/myriad.h>

typedef struct flags {
    const char *output; /* null: a window, if there is a display */
    const char *adapter;
    uint32_t width, height;
    uint32_t count;
    uint32_t first_frame, last_frame;
    double time, fps;
    uint64_t seed;
    bool has_background;
    myr_color background;
    myr_raster raster;
} flags;

/* Exits after --help, and with status 2 on bad usage. */
flags flags_parse(int argc, char **argv);

/* The output's name with the frame's number in place of its %d or %04d. False if it is too long. */
bool flags_name_frame(const flags *given, uint32_t frame, char *path, size_t size);

#endif
