/* A Tiled layer's cells, as one grid or, where its chunks lie far apart, several. */
#include "scene/map.h"

#include <stdlib.h>

/* A grid may have this many cells, or this many times those of its chunks. */
#define FREE_CELLS 262144.0
#define MOST_WASTE 4.0

#define CELLS_AT_A_TIME 65536U

typedef const myr_model_chunk *chunk_pointer;

static myr_cell_range range_of(chunk_pointer chunk) {
    return (myr_cell_range){chunk->corner.x, chunk->corner.y,
                            (int64_t)chunk->corner.x + chunk->width,
                            (int64_t)chunk->corner.y + chunk->height};
}

static myr_status translate(myr_map_parts *parts, chunk_pointer chunk, myr_region rows,
                            uint32_t *ids) {
    myr_cell cell;
    myr_map_user user = {chunk->place.file ? chunk->place : parts->layer->place, "layer",
                         parts->layer->info.name, &cell};
    const uint32_t *gids = chunk->cells + (size_t)rows.y * chunk->width;
    for (uint32_t i = 0; i < rows.width * rows.height; i++) {
        if (i > 0 && gids[i] == gids[i - 1]) {
            ids[i] = ids[i - 1];
            continue;
        }
        cell = (myr_cell){(int32_t)((int64_t)chunk->corner.x + i % rows.width),
                          (int32_t)((int64_t)chunk->corner.y + rows.y + i / rows.width)};
        MYR_TRY(myr_map_id_of_gid(parts->map, gids[i], &user, &ids[i]));
    }
    return MYR_OK;
}

static myr_status write_chunk(myr_map_parts *parts, chunk_pointer chunk, myr_grid grid,
                              myr_cell_range range, uint32_t *ids) {
    uint32_t step = CELLS_AT_A_TIME / chunk->width;
    for (uint32_t y = 0; y < chunk->height; y += step) {
        myr_region rows = {0, y, chunk->width, MYR_MIN(step, chunk->height - y)};
        MYR_TRY(translate(parts, chunk, rows, ids));
        rows.x += (uint32_t)(chunk->corner.x - range.left);
        rows.y += (uint32_t)(chunk->corner.y - range.top);
        if (!MYR_IS_NULL(grid))
            MYR_TRY(myr_grid_write(grid, rows, ids, sizeof *ids));
    }
    return MYR_OK;
}

static int by_x(const void *a, const void *b) {
    int32_t first = (*(const chunk_pointer *)a)->corner.x;
    int32_t second = (*(const chunk_pointer *)b)->corner.x;
    return (first > second) - (first < second);
}

static int by_y(const void *a, const void *b) {
    int32_t first = (*(const chunk_pointer *)a)->corner.y;
    int32_t second = (*(const chunk_pointer *)b)->corner.y;
    return (first > second) - (first < second);
}

/* Sorts the chunks along the longer side, and returns how many lie before the widest gap near its
 * middle. Cutting at a gap keeps tiles that overlap in one grid, and so in the right order. */
static size_t split(chunk_pointer *chunks, size_t count, myr_cell_range range) {
    bool is_wide = range.right - range.left > range.bottom - range.top;
    qsort((void *)chunks, count, sizeof *chunks, is_wide ? by_x : by_y);
    int64_t first = is_wide ? range.left : range.top;
    int64_t last = is_wide ? range.right : range.bottom;
    int64_t quarter = (last - first) / 4;
    int64_t reached = first;
    int64_t widest = -1;
    size_t before = count / 2;
    for (size_t i = 0; i < count; i++) {
        myr_cell_range next = range_of(chunks[i]);
        int64_t start = is_wide ? next.left : next.top;
        if (i > 0 && start - reached > widest && start >= first + quarter &&
            reached <= last - quarter) {
            widest = start - reached;
            before = i;
        }
        reached = MYR_MAX(reached, is_wide ? next.right : next.bottom);
    }
    return before;
}

static myr_status make_patches(myr_map_parts *parts, chunk_pointer *chunks, size_t count,
                               uint32_t *ids) {
    myr_cell_range range = {0};
    double used = 0;
    for (size_t i = 0; i < count; i++) {
        range = myr_cell_range_join(range, range_of(chunks[i]));
        used += (double)chunks[i]->width * chunks[i]->height;
    }
    double width = (double)(range.right - range.left);
    double height = (double)(range.bottom - range.top);
    double most = MYR_MIN(MYR_MAX(FREE_CELLS, MOST_WASTE * used), MYR_MAX_GRID_CELLS);
    const myr_map_model *model = &parts->map->model;
    if (count > 1 && (MYR_MAX(width, height) > MYR_MAX_GRID_SIZE || width * height > most)) {
        size_t before = split(chunks, count, range);
        MYR_TRY(make_patches(parts, chunks, before, ids));
        return make_patches(parts, chunks + before, count - before, ids);
    }
    myr_cell corner = {(int32_t)range.left, (int32_t)range.top};
    myr_grid grid;
    MYR_TRY(myr_map_add_patch(parts, range, myr_map_grid_layout(model, corner), &grid));
    for (size_t i = 0; i < count; i++)
        MYR_TRY(write_chunk(parts, chunks[i], grid, range, ids));
    return MYR_OK;
}

myr_status myr_map_make_cells(myr_map_parts *parts) {
    myr_env *env = parts->map->env;
    size_t count = 0;
    for (chunk_pointer chunk = parts->layer->chunks; chunk; chunk = chunk->next)
        count++;
    chunk_pointer *chunks = myr_model_allocate(&parts->map->model, count, sizeof *chunks);
    if (!chunks)
        return MYR_ERROR_MEMORY;
    count = 0;
    for (chunk_pointer chunk = parts->layer->chunks; chunk; chunk = chunk->next)
        if (chunk->width && chunk->height)
            chunks[count++] = chunk;
    if (count == 0)
        return MYR_OK;
    uint32_t *ids = myr_alloc(env, CELLS_AT_A_TIME, sizeof *ids);
    myr_status status = ids ? make_patches(parts, chunks, count, ids) : MYR_ERROR_MEMORY;
    myr_free(env, ids);
    return status;
}
