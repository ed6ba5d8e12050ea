/* LDtk's layers: its values, and its tiles, which go into grids as far as they fit. */
#include "scene/map.h"

#include <math.h>

/* Grids for the tiles that are stacked in a cell. Any more tiles there become sprites. */
#define MOST_STACKED 4

/* ---- Values ---- */

static myr_status define_values(const myr_model_layer *layer, myr_palette palette) {
    /* A file may hold values that its legend has lost. */
    const myr_model_chunk *chunk = layer->chunks;
    for (size_t i = 0; i < (size_t)chunk->width * chunk->height; i++)
        if (chunk->cells[i] && (i == 0 || chunk->cells[i] != chunk->cells[i - 1]))
            MYR_TRY(myr_palette_set(palette, chunk->cells[i],
                                    &(myr_tile_desc){.solid = true, .hidden = true}));
    for (const myr_property *value = layer->info.legend; value; value = value->next)
        if (value->number >= 1)
            MYR_TRY(myr_palette_set(palette, (uint32_t)value->number,
                                    &(myr_tile_desc){.color = value->color, .solid = true}));
    return MYR_OK;
}

myr_status myr_map_make_values(myr_map_parts *parts) {
    myr_map_data *map = parts->map;
    myr_model_layer *layer = parts->layer;
    const myr_model_chunk *chunk = layer->chunks;
    if (!chunk || !chunk->width || !chunk->height)
        return MYR_OK;
    myr_tiles_desc layout = {.cell_size = layer->cell_size, .hidden = !layer->shows_values};
    if (map->context) {
        layout.palette = myr_palette_create(map->context);
        MYR_TRY(myr_map_own(map, MYR_ID(layout.palette)));
        MYR_TRY(define_values(layer, layout.palette));
    }
    myr_map_shown_grid *shown = NULL;
    MYR_TRY(myr_map_add_grid(parts, chunk->width, chunk->height, layout, &shown));
    if (!map->context)
        return MYR_OK;
    return myr_grid_write(shown->patch.grid, (myr_region){0, 0, chunk->width, chunk->height},
                          chunk->cells, sizeof *chunk->cells);
}

/* ---- Tiles ---- */

static myr_map_user user_of(const myr_map_parts *parts) {
    return (myr_map_user){parts->layer->place, "layer", parts->layer->info.name};
}

myr_status myr_map_add_stamp(myr_map_parts *parts, const myr_model_stamp *stamp, myr_vec2 anchor,
                             bool hidden, myr_sprite *sprite) {
    myr_rect box = stamp->box;
    if (box.width <= 0 || box.height <= 0)
        return MYR_OK;
    myr_map_user user = user_of(parts);
    const myr_map_art *art = NULL;
    if (stamp->tileset)
        MYR_TRY(myr_map_art_of_stamp(parts->map, stamp, &user, &art));
    myr_vec2 pivot = {(float)(anchor.x - parts->offset.x - box.x) / box.width - 0.5F,
                      (float)(anchor.y - parts->offset.y - box.y) / box.height - 0.5F};
    return myr_map_add_sprite(
        parts,
        (myr_sprite_desc){.image = art ? art->info.image : (myr_image){0},
                          .position = anchor,
                          .size = {box.width, box.height},
                          .pivot = {stamp->flip & MYR_FLIP_X ? -pivot.x : pivot.x,
                                    stamp->flip & MYR_FLIP_Y ? -pivot.y : pivot.y},
                          .color = stamp->color,
                          .flip = stamp->flip,
                          .hidden = hidden},
        sprite);
}

typedef struct stacker {
    myr_map_parts *parts;
    size_t cell_count;
    uint8_t *heights; /* of each cell's stack; full once a sprite covers any of the cell */
    uint32_t *ids[MOST_STACKED];
    bool *is_loose; /* for each stamp: it is to be a sprite */
} stacker;

static bool fills_a_cell(const myr_model_layer *layer, const myr_model_stamp *stamp, size_t *cell) {
    myr_vec2 size = layer->cell_size;
    float x = stamp->box.x / size.x;
    float y = stamp->box.y / size.y;
    if (!stamp->tileset || stamp->box.width != size.x || stamp->box.height != size.y ||
        x != floorf(x) || y != floorf(y) || x < 0 || y < 0 || x >= (float)layer->columns ||
        y >= (float)layer->rows)
        return false;
    *cell = (size_t)y * layer->columns + (size_t)x;
    return true;
}

static size_t clamp(float value, uint32_t most) {
    return (size_t)fminf(fmaxf(value, 0), (float)most);
}

/* Sprites are in front of all the grids, so a later tile in these cells must be a sprite too. */
static void cover(stacker *stack, myr_rect box) {
    const myr_model_layer *layer = stack->parts->layer;
    myr_vec2 size = layer->cell_size;
    size_t right = clamp(ceilf((box.x + box.width) / size.x), layer->columns);
    size_t bottom = clamp(ceilf((box.y + box.height) / size.y), layer->rows);
    for (size_t y = clamp(box.y / size.y, layer->rows); y < bottom; y++)
        for (size_t x = clamp(box.x / size.x, layer->columns); x < right; x++)
            stack->heights[y * layer->columns + x] = MOST_STACKED;
}

static myr_status stack_up(stacker *stack, const myr_model_stamp *stamp, size_t cell) {
    myr_map_data *map = stack->parts->map;
    uint32_t **ids = &stack->ids[stack->heights[cell]++];
    if (!*ids)
        *ids = myr_alloc(map->env, stack->cell_count, sizeof **ids);
    if (!*ids)
        return MYR_ERROR_MEMORY;
    myr_map_user user = user_of(stack->parts);
    const myr_map_art *art = NULL;
    MYR_TRY(myr_map_art_of_stamp(map, stamp, &user, &art));
    uint32_t flags = (stamp->flip & MYR_FLIP_X ? MYR_GID_FLIP_X : 0) |
                     (stamp->flip & MYR_FLIP_Y ? MYR_GID_FLIP_Y : 0);
    return myr_map_id_of_art(map, art, flags, stamp->color, stack->parts->layer->cell_size,
                             &(*ids)[cell]);
}

static myr_status make_grids(stacker *stack) {
    myr_map_parts *parts = stack->parts;
    const myr_model_layer *layer = parts->layer;
    /* A layer of tiles has a grid to edit even while it is empty. */
    size_t least = layer->info.kind == MYR_MAP_TILES && stack->cell_count;
    for (size_t i = 0; i < MOST_STACKED && (stack->ids[i] || i < least); i++) {
        myr_grid grid;
        MYR_TRY(myr_map_add_patch(parts, (myr_cell_range){0, 0, layer->columns, layer->rows},
                                  (myr_tiles_desc){.cell_size = layer->cell_size}, &grid));
        if (stack->ids[i] && !MYR_IS_NULL(grid))
            MYR_TRY(
                myr_grid_write(grid, myr_grid_region(grid), stack->ids[i], sizeof **stack->ids));
    }
    return MYR_OK;
}

static myr_status make(stacker *stack) {
    myr_map_parts *parts = stack->parts;
    const myr_model_layer *layer = parts->layer;
    for (uint32_t i = 0; i < layer->stamp_count; i++) {
        const myr_model_stamp *stamp = &layer->stamps[i];
        size_t cell = 0;
        stack->is_loose[i] = !stack->cell_count || !fills_a_cell(layer, stamp, &cell) ||
                             stack->heights[cell] == MOST_STACKED;
        if (!stack->is_loose[i])
            MYR_TRY(stack_up(stack, stamp, cell));
        else if (stack->cell_count)
            cover(stack, stamp->box);
    }
    MYR_TRY(make_grids(stack));
    for (uint32_t i = 0; i < layer->stamp_count; i++) {
        myr_rect box = layer->stamps[i].box;
        myr_vec2 foot = {(float)(parts->offset.x + box.x),
                         (float)(parts->offset.y + box.y + box.height)};
        if (stack->is_loose[i])
            MYR_TRY(myr_map_add_stamp(parts, &layer->stamps[i], foot, false, NULL));
    }
    return MYR_OK;
}

myr_status myr_map_make_stamps(myr_map_parts *parts) {
    myr_env *env = parts->map->env;
    const myr_model_layer *layer = parts->layer;
    stacker stack = {parts};
    if (layer->cell_size.x > 0 && layer->cell_size.y > 0) {
        MYR_TRY(myr_map_check_grid(parts, layer->columns, layer->rows));
        stack.cell_count = (size_t)layer->columns * layer->rows;
    }
    stack.heights = myr_alloc(env, stack.cell_count, sizeof *stack.heights);
    if (stack.heights)
        stack.is_loose = myr_alloc(env, layer->stamp_count, sizeof *stack.is_loose);
    myr_status status = stack.is_loose ? make(&stack) : MYR_ERROR_MEMORY;
    for (size_t i = 0; i < MOST_STACKED; i++)
        myr_free(env, stack.ids[i]);
    myr_free(env, stack.heights);
    myr_free(env, stack.is_loose);
    return status;
}
