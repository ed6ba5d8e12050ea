/* Myriad's own grid file, which docs/grid-file.md describes. Cells go in and come out a few at a
 * time, in rows from the top, so that no second copy of a grid is ever made. */
#ifndef MYR_FORMATS_GRID_FILE_H
#define MYR_FORMATS_GRID_FILE_H

#include "base/file.h"

/* Whether a file that starts so is a grid file, whole or not. */
bool myr_is_grid_file(myr_bytes start);

/* Start with {env, width, height}, add every cell, and finish. Free it even on failure. */
typedef struct myr_grid_writer {
    myr_env *env;
    uint32_t width, height;
    MYR_ARRAY(uint8_t) bytes;
} myr_grid_writer;

myr_status myr_grid_writer_add(myr_grid_writer *writer, const uint32_t *ids, size_t count);

/* The bytes stay the writer's. */
myr_status myr_grid_writer_finish(myr_grid_writer *writer, myr_bytes *file);
void myr_grid_writer_free(myr_grid_writer *writer);

typedef struct myr_grid_run {
    uint32_t count;
    uint32_t id_size;
    uint32_t step; /* from one id to the next: 0 where one is repeated */
    const uint8_t *ids;
} myr_grid_run;

typedef struct myr_grid_reader {
    uint32_t width, height;
    myr_grid_run run; /* what is left of the current one */
    myr_bytes rest;
} myr_grid_reader;

/* Reads a file's bytes. One whose header is wrong is refused from that alone, however long. */
myr_status myr_grid_file_read(myr_env *env, const char *path, myr_bytes *bytes);

/* Checks all of the bytes, which must outlive the reader. Allocates nothing. */
myr_status myr_grid_reader_open(myr_env *env, const char *file, myr_bytes bytes,
                                myr_grid_reader *reader);

/* The next cells; past the last, empty ones. */
void myr_grid_reader_take(myr_grid_reader *reader, uint32_t *ids, size_t count);

#endif
