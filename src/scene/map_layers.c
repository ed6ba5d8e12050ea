/* A map's layers become grids and pools, in as few myr_layers as their settings allow. */
#include "scene/map.h"

/* The rest of a layer's room is left for the program's own pools. */
#define MOST_POOLS (MYR_MAX_LAYER_SOURCES * 3 / 4)

static bool can_share(const myr_map_data *map, const myr_layer_desc *desc) {
    const myr_layer_desc *latest = &map->shared_desc;
    return !MYR_IS_NULL(map->shared) && map->shared_pools < MOST_POOLS &&
           latest->sort == desc->sort && latest->blend == desc->blend &&
           latest->parallax.x == desc->parallax.x && latest->parallax.y == desc->parallax.y;
}

/* Makes `map->shared` a layer with these settings, and counts `pools` more in it. */
static myr_status make_room(myr_map_parts *parts, uint32_t pools) {
    myr_map_data *map = parts->map;
    if (!can_share(map, &parts->desc)) {
        map->shared = myr_layer_create(map->context, &parts->desc);
        map->shared_desc = parts->desc;
        map->shared_pools = 0;
        MYR_TRY(myr_map_own(map, MYR_ID(map->shared)));
    }
    map->shared_pools += pools;
    parts->layer->info.layer = map->shared;
    return MYR_OK;
}

myr_status myr_map_check_grid(const myr_map_parts *parts, uint32_t width, uint32_t height) {
    if (MYR_MAX(width, height) <= MYR_MAX_GRID_SIZE &&
        (uint64_t)width * height <= MYR_MAX_GRID_CELLS)
        return MYR_OK;
    return MYR_MAP_FAIL(parts->map, MYR_ERROR_LIMIT, parts->layer->place,
                        "layer '%s' is %ux%u cells; the limits are %u a side and %u in all",
                        parts->layer->info.name, width, height, MYR_MAX_GRID_SIZE,
                        MYR_MAX_GRID_CELLS);
}

myr_status myr_map_add_grid(myr_map_parts *parts, uint32_t width, uint32_t height,
                            myr_tiles_desc layout, myr_map_shown_grid **grid) {
    myr_map_data *map = parts->map;
    myr_map_layer *layer = &parts->layer->info;
    MYR_TRY(myr_map_check_grid(parts, width, height));
    myr_map_shown_grid *shown = *grid = myr_model_allocate(&map->model, 1, sizeof *shown);
    if (!shown)
        return MYR_ERROR_MEMORY;
    if (!map->context)
        return MYR_OK;
    MYR_TRY(make_room(parts, 1));
    shown->is_drawn = !layout.hidden;
    layout.grid = shown->patch.grid = myr_grid_create(map->context, width, height);
    MYR_TRY(myr_map_own(map, MYR_ID(layout.grid)));
    layout.palette = MYR_IS_NULL(layout.palette) ? parts->palette : layout.palette;
    layout.origin.x += parts->offset.x;
    layout.origin.y += parts->offset.y;
    layout.color = parts->color;
    layout.depth = layer->depth;
    layout.hidden |= myr_map_is_hidden(layer);
    shown->patch.tiles = myr_tiles_create(map->shared, &layout);
    MYR_TRY(myr_map_own(map, MYR_ID(shown->patch.tiles)));
    if (!parts->grids) {
        layer->grid = shown->patch.grid;
        layer->tiles = shown->patch.tiles;
    }
    shown->next = parts->grids;
    parts->grids = shown;
    return MYR_OK;
}

myr_status myr_map_add_patch(myr_map_parts *parts, myr_cell_range range, myr_tiles_desc layout,
                             myr_grid *grid) {
    myr_map_shown_grid *shown = NULL;
    MYR_TRY(myr_map_add_grid(parts, (uint32_t)(range.right - range.left),
                             (uint32_t)(range.bottom - range.top), layout, &shown));
    shown->patch.corner = (myr_cell){(int32_t)range.left, (int32_t)range.top};
    *parts->patches_end = &shown->patch;
    parts->patches_end = &shown->patch.next;
    *grid = shown->patch.grid;
    return MYR_OK;
}

myr_status myr_map_add_sprite(myr_map_parts *parts, myr_sprite_desc desc, myr_sprite *sprite) {
    myr_map_data *map = parts->map;
    myr_map_layer *layer = &parts->layer->info;
    if (!map->context)
        return MYR_OK;
    if (MYR_IS_NULL(layer->sprites)) {
        MYR_TRY(make_room(parts, 1));
        layer->sprites = myr_sprites_create(map->shared, NULL);
        MYR_TRY(myr_map_own(map, MYR_ID(layer->sprites)));
    }
    myr_map_shown_sprite *shown = myr_model_allocate(&map->model, 1, sizeof *shown);
    if (!shown)
        return MYR_ERROR_MEMORY;
    if (!desc.hidden) {
        shown->next = parts->sprites;
        parts->sprites = shown;
    }
    desc.color = myr_map_fade(myr_map_multiply(desc.color, parts->color), 1);
    desc.depth = layer->depth;
    desc.hidden |= myr_map_is_hidden(layer);
    shown->sprite = myr_sprite_add(layer->sprites, &desc);
    if (sprite)
        *sprite = shown->sprite;
    return MYR_IS_NULL(shown->sprite) ? map->env->error.status : MYR_OK;
}

static myr_map_parts begin(myr_map_data *map, myr_model_layer *layer) {
    bool is_sorted = myr_map_is_listed(&layer->info, map->desc.y_sorted);
    myr_vec2 follows = {1 - layer->parallax.x, 1 - layer->parallax.y};
    if (map->desc.no_parallax)
        follows = (myr_vec2){0};
    myr_dvec2 origin = {map->model.parallax_origin.x + layer->parallax_origin.x,
                        map->model.parallax_origin.y + layer->parallax_origin.y};
    return (myr_map_parts){
        .map = map,
        .layer = layer,
        .desc = {.sort = is_sorted ? MYR_SORT_Y : MYR_SORT_DEPTH,
                 .blend = layer->blend,
                 .order = map->desc.order,
                 .parallax = follows},
        .offset = {layer->offset.x - origin.x * follows.x, layer->offset.y - origin.y * follows.y},
        .color = myr_map_fade(layer->tint, layer->opacity),
        .palette = myr_map_is_listed(&layer->info, map->desc.solid) ? map->solid_palette
                                                                    : map->info.palette,
        .patches_end = &layer->info.patches};
}

static myr_status make_layer(myr_map_data *map, myr_model_layer *layer, float depth) {
    myr_map_parts *parts = myr_model_allocate(&map->model, 1, sizeof *parts);
    if (!parts)
        return MYR_ERROR_MEMORY;
    *parts = begin(map, layer);
    layer->info.depth = parts->desc.sort == MYR_SORT_Y ? 0 : depth;
    MYR_TRY(myr_map_remember(map->env, &map->table, (myr_map_key){MYR_TOPIC_PARTS, layer}, parts));
    if (map->context)
        MYR_TRY(make_room(parts, 0));
    if (layer->info.kind == MYR_MAP_OBJECTS)
        return myr_map_make_objects(parts);
    if (layer->picture.path)
        return myr_map_make_image(parts);
    if (myr_map_is_tiled(&map->model))
        return myr_map_make_cells(parts);
    if (layer->info.kind == MYR_MAP_VALUES)
        MYR_TRY(myr_map_make_values(parts));
    return myr_map_make_stamps(parts);
}

myr_status myr_map_make_layers(myr_map_data *map) {
    MYR_TRY(myr_map_check_list(map, "y_sorted", map->desc.y_sorted));
    MYR_TRY(myr_map_check_list(map, "solid", map->desc.solid));
    myr_map_rank *ranks = NULL;
    size_t count = 0;
    MYR_TRY(myr_map_rank_layers(&map->model, &ranks, &count));
    for (size_t i = 0; i < count; i++)
        MYR_TRY(make_layer(map, ranks[i].layer, (float)ranks[i].depth));
    return MYR_OK;
}
