/* Editing grids. The CPU's copy is changed a row at a time, and what differs is sent on. */
#include "tiles/grid.h"

#define MOST_NARROW_ID 0xFFFFU
/* Shorter stretches of words join the list of edits, and save a copy of their own. */
#define LEAST_COPIED_WORDS 32U

static void destroy_grid(myr_context *context, void *object) {
    myr_grid_object *grid = object;
    myr_range_free(&context->gpu, &grid->range);
    myr_free(&context->env, grid->words);
    myr_free(&context->env, grid->held_ids.items);
    myr_free(&context->env, grid);
}

const myr_object_type myr_grid_type = {"grid", destroy_grid};

static myr_grid_object *get(myr_grid grid) {
    return myr_object_get(&myr_grid_type, MYR_ID(grid));
}

static myr_status start_grid(myr_context *context, myr_grid_object *grid) {
    if (grid->width == 0 || grid->height == 0)
        return myr_fail(&context->env, MYR_ERROR_ARGUMENT, "a grid of %u by %u cells is empty",
                        grid->width, grid->height);
    if (MYR_MAX(grid->width, grid->height) > MYR_MAX_GRID_SIZE ||
        (uint64_t)grid->width * grid->height > MYR_MAX_GRID_CELLS)
        return myr_fail(&context->env, MYR_ERROR_LIMIT,
                        "a grid of %u by %u cells is past the limit of %u a side and %u in all",
                        grid->width, grid->height, MYR_MAX_GRID_SIZE, MYR_MAX_GRID_CELLS);
    uint32_t words = grid->row_words * grid->height;
    MYR_TRY(myr_range_grow(&context->gpu, &grid->range, words, "a grid's cells"));
    grid->words = myr_alloc(&context->env, words, sizeof *grid->words);
    if (!grid->words)
        return MYR_ERROR_MEMORY;
    return myr_range_fill(&context->gpu, &grid->range, 0, words, &(uint32_t){0}, 1);
}

myr_grid myr_grid_create(myr_context *context, uint32_t width, uint32_t height) {
    myr_grid_object *grid = context ? myr_alloc(&context->env, 1, sizeof *grid) : NULL;
    if (!grid)
        return (myr_grid){0};
    *grid = (myr_grid_object){width, height, .row_words = (width + 1) / 2, .range.width = 1,
                              .version = 1};
    if (start_grid(context, grid) != MYR_OK) {
        destroy_grid(context, grid);
        return (myr_grid){0};
    }
    myr_id id = myr_object_add(context, &myr_grid_type, grid);
    return MYR_ID_AS(myr_grid, id);
}

myr_status myr_grid_destroy(myr_grid id) {
    return myr_object_destroy(&myr_grid_type, MYR_ID(id));
}

myr_region myr_grid_region(myr_grid id) {
    const myr_grid_object *grid = get(id);
    return grid ? (myr_region){0, 0, grid->width, grid->height} : (myr_region){0};
}

uint32_t myr_grid_get(myr_grid id, myr_cell cell) {
    const myr_grid_object *grid = get(id);
    bool inside = grid && (uint32_t)cell.x < grid->width && (uint32_t)cell.y < grid->height;
    return inside ? myr_grid_id(grid, (uint32_t)cell.x, (uint32_t)cell.y) : 0;
}

static myr_region join(myr_region a, myr_region b) {
    if (a.width == 0)
        return b;
    uint32_t x = MYR_MIN(a.x, b.x);
    uint32_t y = MYR_MIN(a.y, b.y);
    return (myr_region){x, y, MYR_MAX(a.x + a.width, b.x + b.width) - x,
                        MYR_MAX(a.y + a.height, b.y + b.height) - y};
}

myr_region myr_grid_changes_since(const myr_grid_object *grid, uint64_t version) {
    if (version == 0 || grid->version - version > MYR_REMEMBERED_EDITS)
        return (myr_region){0, 0, grid->width, grid->height};
    myr_region changes = {0};
    for (; version < grid->version; version++)
        changes = join(changes, grid->edits[version % MYR_REMEMBERED_EDITS]);
    return changes;
}

static myr_status send_words(myr_gpu *gpu, const myr_grid_object *grid, uint32_t first,
                             uint32_t count) {
    if (count < LEAST_COPIED_WORDS) {
        for (uint32_t word = first; word < first + count; word++)
            MYR_TRY(myr_range_set(gpu, &grid->range, word, &grid->words[word]));
        return MYR_OK;
    }
    MYR_TRY(myr_heaps_flush(gpu));
    return myr_gpu_upload(gpu, &myr_heap_of(gpu, &grid->range)->buffer,
                          myr_range_byte(&grid->range, first), grid->words + first,
                          count * sizeof *grid->words);
}

static myr_status catch_up(myr_gpu *gpu, myr_grid_object *grid) {
    if (grid->unsent)
        MYR_TRY(send_words(gpu, grid, 0, grid->row_words * grid->height));
    grid->unsent = false;
    return MYR_OK;
}

myr_status myr_grid_catch_up(myr_grid id) {
    myr_grid_object *grid = get(id);
    if (!grid)
        return MYR_ERROR_STALE_ID;
    grid->shown = true;
    return catch_up(&id.context->gpu, grid);
}

static myr_status widen(myr_context *context, myr_grid_object *grid) {
    uint32_t count = grid->width * grid->height;
    uint32_t *words = myr_alloc(&context->env, count, sizeof *words);
    myr_status status = words ? myr_range_grow(&context->gpu, &grid->range, count, "a grid's cells")
                              : MYR_ERROR_MEMORY;
    if (status != MYR_OK) {
        myr_free(&context->env, words);
        return status;
    }
    for (uint32_t y = 0; y < grid->height; y++)
        for (uint32_t x = 0; x < grid->width; x++)
            words[y * grid->width + x] = myr_grid_id(grid, x, y);
    myr_free(&context->env, grid->words);
    grid->words = words;
    grid->row_words = grid->width;
    grid->wide = true;
    grid->unsent = true;
    return MYR_OK;
}

static myr_status check_region(myr_env *env, const myr_grid_object *grid, myr_region region) {
    if ((uint64_t)region.x + region.width <= grid->width &&
        (uint64_t)region.y + region.height <= grid->height)
        return MYR_OK;
    if (region.width == 1 && region.height == 1)
        return myr_fail(env, MYR_ERROR_ARGUMENT, "cell (%d, %d) is outside the grid, %u by %u",
                        (int32_t)region.x, (int32_t)region.y, grid->width, grid->height);
    return myr_fail(env, MYR_ERROR_ARGUMENT,
                    "the region of %u by %u cells at (%d, %d) is outside the grid, %u by %u",
                    region.width, region.height, (int32_t)region.x, (int32_t)region.y, grid->width,
                    grid->height);
}

static myr_status check_array(myr_env *env, const void *ids, size_t id_size) {
    if (!ids)
        return myr_fail(env, MYR_ERROR_ARGUMENT, "the array of ids is null");
    if (id_size != 2 && id_size != 4)
        return myr_fail(env, MYR_ERROR_ARGUMENT, "id_size is %zu; it must be 2 or 4", id_size);
    return MYR_OK;
}

/* An array of ids, or with a step of 0 one id for all. */
typedef struct id_array {
    const void *ids;
    size_t id_size, step;
} id_array;

static uint32_t id_at(id_array array, size_t i) {
    return array.id_size == 2 ? ((const uint16_t *)array.ids)[i * array.step]
                              : ((const uint32_t *)array.ids)[i * array.step];
}

static myr_status make_room_for(myr_context *context, myr_grid_object *grid, id_array array,
                                size_t count) {
    uint32_t greatest = 0;
    for (size_t i = 0; i < (array.step ? count : 1); i++)
        greatest = MYR_MAX(greatest, id_at(array, i));
    if (greatest > MYR_MAX_TILE_ID)
        return myr_fail(&context->env, MYR_ERROR_LIMIT, "tile id %u is past the limit of %u",
                        greatest, MYR_MAX_TILE_ID);
    MYR_TRY(MYR_RESERVE(&context->env, grid->held_ids, greatest / 64 + 1));
    return greatest > MOST_NARROW_ID && !grid->wide ? widen(context, grid) : MYR_OK;
}

/* Changed words that are near each other, and not yet sent. */
typedef struct stretch {
    uint32_t first, end;
    myr_status status;
} stretch;

static void send_stretch(myr_gpu *gpu, const myr_grid_object *grid, stretch *changed) {
    if (changed->status == MYR_OK)
        changed->status = send_words(gpu, grid, changed->first, changed->end - changed->first);
}

static void note_word(myr_gpu *gpu, const myr_grid_object *grid, stretch *changed, uint32_t word) {
    /* Once a stretch is a copy, a gap costs less to send than a new copy does. */
    uint32_t gap = changed->end - changed->first >= LEAST_COPIED_WORDS ? 256 : 4;
    if (changed->end == changed->first || word >= changed->end + gap) {
        send_stretch(gpu, grid, changed);
        changed->first = word;
    }
    changed->end = word + 1;
}

static void note_id(myr_grid_object *grid, uint32_t id) {
    if (myr_grid_has_held(grid, id))
        return;
    grid->held_ids.items[id / 64] |= (uint64_t)1 << id % 64;
    grid->held_id_count++;
}

static void note_edit(myr_grid_object *grid, myr_region region) {
    if (grid->shown)
        grid->edits[grid->version++ % MYR_REMEMBERED_EDITS] = (myr_region){0};
    grid->shown = false;
    myr_region *latest = &grid->edits[(grid->version - 1) % MYR_REMEMBERED_EDITS];
    *latest = join(*latest, region);
}

static myr_status write_region(myr_context *context, myr_grid_object *grid, myr_region region,
                               id_array array) {
    MYR_TRY(check_region(&context->env, grid, region));
    MYR_TRY(make_room_for(context, grid, array, (size_t)region.width * region.height));
    MYR_TRY(catch_up(&context->gpu, grid));
    stretch changed = {0};
    size_t i = 0;
    for (uint32_t y = region.y; y < region.y + region.height; y++) {
        for (uint32_t x = region.x; x < region.x + region.width; x++) {
            uint32_t id = id_at(array, i++);
            uint32_t difference = myr_grid_id(grid, x, y) ^ id;
            if (difference == 0)
                continue;
            uint32_t word = y * grid->row_words + (grid->wide ? x : x / 2);
            grid->words[word] ^= grid->wide ? difference : difference << (x % 2 * 16);
            note_id(grid, id);
            note_word(&context->gpu, grid, &changed, word);
        }
    }
    if (changed.end > 0)
        note_edit(grid, region);
    send_stretch(&context->gpu, grid, &changed);
    grid->unsent = changed.status != MYR_OK;
    return changed.status;
}

myr_status myr_grid_fill(myr_grid id, myr_region region, uint32_t tile) {
    myr_grid_object *grid = get(id);
    return grid ? write_region(id.context, grid, region, (id_array){&tile, sizeof tile, 0})
                : MYR_ERROR_STALE_ID;
}

myr_status myr_grid_set(myr_grid id, myr_cell cell, uint32_t tile) {
    return myr_grid_fill(id, (myr_region){(uint32_t)cell.x, (uint32_t)cell.y, 1, 1}, tile);
}

myr_status myr_grid_write(myr_grid id, myr_region region, const void *ids, size_t id_size) {
    myr_grid_object *grid = get(id);
    if (!grid)
        return MYR_ERROR_STALE_ID;
    MYR_TRY(check_array(&id.context->env, ids, id_size));
    return write_region(id.context, grid, region, (id_array){ids, id_size, 1});
}

myr_status myr_grid_read(myr_grid id, myr_region region, void *ids, size_t id_size) {
    const myr_grid_object *grid = get(id);
    if (!grid)
        return MYR_ERROR_STALE_ID;
    MYR_TRY(check_array(&id.context->env, ids, id_size));
    MYR_TRY(check_region(&id.context->env, grid, region));
    size_t i = 0;
    for (uint32_t y = region.y; y < region.y + region.height; y++) {
        for (uint32_t x = region.x; x < region.x + region.width; x++, i++) {
            uint32_t tile = myr_grid_id(grid, x, y);
            if (id_size == 4)
                ((uint32_t *)ids)[i] = tile;
            else if (tile <= MOST_NARROW_ID)
                ((uint16_t *)ids)[i] = (uint16_t)tile;
            else
                return myr_fail(&id.context->env, MYR_ERROR_ARGUMENT,
                                "cell (%u, %u) holds id %u, which does not fit in 16 bits", x, y,
                                tile);
        }
    }
    return MYR_OK;
}

myr_status myr_grid_copy(myr_grid to, myr_cell corner, myr_grid from, myr_region region) {
    const myr_grid_object *source = get(from);
    if (!source || !get(to))
        return MYR_ERROR_STALE_ID;
    myr_env *env = &to.context->env;
    MYR_TRY(check_region(env, source, region));
    size_t id_size = source->wide ? 4 : 2;
    void *ids = myr_alloc(env, (size_t)region.width * region.height, id_size);
    if (!ids)
        return MYR_ERROR_MEMORY;
    myr_status status = myr_grid_read(from, region, ids, id_size);
    region.x = (uint32_t)corner.x;
    region.y = (uint32_t)corner.y;
    if (status == MYR_OK)
        status = myr_grid_write(to, region, ids, id_size);
    myr_free(env, ids);
    return status;
}
