/* Saving and loading grids, a band of rows at a time. */
#include <myriad/grid.h>

#include "draw/objects.h"
#include "formats/grid_file.h"

/* At least one row of any grid. */
#define BAND_CELLS MYR_MAX_GRID_SIZE

/* Start with a zeroed band. False after the last. */
static bool next_band(uint32_t width, uint32_t height, myr_region *band) {
    uint32_t y = band->y + band->height;
    *band = (myr_region){0, y, width, MYR_MIN(BAND_CELLS / width, height - y)};
    return y < height;
}

static myr_status write_grid(myr_grid grid, const char *path, myr_grid_writer *writer,
                             uint32_t *ids) {
    for (myr_region band = {0}; next_band(writer->width, writer->height, &band);) {
        MYR_TRY(myr_grid_read(grid, band, ids, sizeof *ids));
        MYR_TRY(myr_grid_writer_add(writer, ids, (size_t)band.width * band.height));
    }
    myr_bytes file;
    MYR_TRY(myr_grid_writer_finish(writer, &file));
    return myr_file_write(writer->env, path, file);
}

myr_status myr_grid_save(myr_grid grid, const char *path) {
    myr_region whole = myr_grid_region(grid);
    if (!whole.width)
        return MYR_ERROR_STALE_ID;
    myr_grid_writer writer = {myr_context_env(grid.context), whole.width, whole.height};
    uint32_t *ids = myr_alloc(writer.env, BAND_CELLS, sizeof *ids);
    myr_status status = ids ? write_grid(grid, path, &writer, ids) : MYR_ERROR_MEMORY;
    myr_free(writer.env, ids);
    myr_grid_writer_free(&writer);
    return status;
}

static myr_grid create_grid(myr_context *context, myr_grid_reader *reader, uint32_t *ids) {
    myr_grid grid = myr_grid_create(context, reader->width, reader->height);
    if (MYR_IS_NULL(grid))
        return grid;
    for (myr_region band = {0}; next_band(reader->width, reader->height, &band);) {
        myr_grid_reader_take(reader, ids, (size_t)band.width * band.height);
        if (myr_grid_write(grid, band, ids, sizeof *ids) != MYR_OK) {
            myr_grid_destroy(grid);
            return (myr_grid){0};
        }
    }
    return grid;
}

myr_grid myr_grid_load(myr_context *context, const char *path) {
    if (!context)
        return (myr_grid){0};
    myr_env *env = myr_context_env(context);
    myr_bytes bytes;
    myr_grid_reader reader;
    uint32_t *ids = NULL;
    if (myr_grid_file_read(env, path, &bytes) == MYR_OK &&
        myr_grid_reader_open(env, path, bytes, &reader) == MYR_OK)
        ids = myr_alloc(env, BAND_CELLS, sizeof *ids);
    myr_grid grid = ids ? create_grid(context, &reader, ids) : (myr_grid){0};
    myr_free(env, ids);
    myr_bytes_free(env, &bytes);
    return grid;
}
