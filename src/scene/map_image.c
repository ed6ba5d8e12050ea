/* Tiled's image layers: a sprite or, for one that repeats, a grid full of the one tile. */
#include "scene/map.h"

#include <math.h>

/* How far the repeats reach past the map on each side: the less of these. */
#define MARGIN_UNITS 65536.0
#define MARGIN_REPEATS 256.0

/* With both axes repeating, the most on each. */
#define MOST_REPEATS_SQUARED 4096

/* One axis of the layer. */
typedef struct axis {
    double start, length; /* of the map */
    double offset, factor, size;
    uint32_t most;
} axis;

/* Covers what a camera anywhere over the map can see, and returns whether that was possible. */
static bool repeat(axis along, int64_t *first, int64_t *end) {
    double ends[] = {along.start, along.start + along.length};
    double seen[] = {ends[0] * along.factor, ends[1] * along.factor};
    double low = floor((fmin(ends[0], fmin(seen[0], seen[1])) - along.offset) / along.size);
    double high = ceil((fmax(ends[1], fmax(seen[0], seen[1])) - along.offset) / along.size);
    double spare = floor((along.most - (high - low)) / 2);
    double margin = fmin(spare, fmin(ceil(MARGIN_UNITS / along.size), MARGIN_REPEATS));
    *first = (int64_t)fmax(fmin(low - margin, INT32_MAX), INT32_MIN);
    *end = *first + (int64_t)fmax(fmin(high - low + 2 * margin, along.most), 1);
    return spare >= 0;
}

static myr_status make_repeats(myr_map_parts *parts, myr_image image, myr_vec2 size) {
    myr_map_data *map = parts->map;
    const myr_model_layer *layer = parts->layer;
    myr_rect bounds = map->info.bounds;
    myr_vec2 follows = parts->desc.parallax;
    uint32_t most = layer->repeat_x && layer->repeat_y ? MOST_REPEATS_SQUARED : MYR_MAX_GRID_SIZE;
    axis across = {bounds.x, bounds.width, parts->offset.x, 1 - follows.x, size.x, most};
    axis down = {bounds.y, bounds.height, parts->offset.y, 1 - follows.y, size.y, most};
    myr_cell_range range = {0, 0, 1, 1};
    bool covers = !layer->repeat_x || repeat(across, &range.left, &range.right);
    covers &= !layer->repeat_y || repeat(down, &range.top, &range.bottom);
    if (!covers)
        myr_warn(map->env, map->info.files[0],
                 "layer '%s': its picture is repeated only %u times, which does not cover the map",
                 layer->info.name, most);
    myr_tiles_desc layout = {.cell_size = size,
                             .origin = {(double)range.left * size.x, (double)range.top * size.y}};
    if (!map->context)
        return MYR_OK;
    layout.palette = myr_palette_create(map->context);
    MYR_TRY(myr_map_own(map, MYR_ID(layout.palette)));
    MYR_TRY(myr_palette_set(layout.palette, 1, &(myr_tile_desc){.image = image}));
    myr_grid grid;
    MYR_TRY(myr_map_add_patch(parts, range, layout, &grid));
    return myr_grid_fill(grid, myr_grid_region(grid), 1);
}

myr_status myr_map_make_image(myr_map_parts *parts) {
    myr_map_data *map = parts->map;
    const myr_model_layer *layer = parts->layer;
    if (myr_map_is_hidden(&layer->info) && myr_map_lacks(&layer->picture)) {
        myr_warn(map->env, map->info.files[0], "hidden layer '%s': there is no file %s",
                 layer->info.name, layer->picture.path);
        return MYR_OK;
    }
    const myr_picture *picture = NULL;
    MYR_TRY(myr_map_open_picture(map, &layer->picture, "layer", layer->info.name, &picture));
    myr_image image;
    MYR_TRY(myr_map_cut(map, picture, (myr_region){0, 0, picture->width, picture->height}, &image));
    if (layer->repeat_x || layer->repeat_y)
        return make_repeats(parts, image,
                            (myr_vec2){(float)picture->width, (float)picture->height});
    return myr_map_add_sprite(
        parts,
        (myr_sprite_desc){.image = image,
                          .position = {(float)parts->offset.x, (float)parts->offset.y},
                          .pivot = {-0.5F, -0.5F},
                          .color = myr_rgb(0xFFFFFF)},
        NULL);
}
