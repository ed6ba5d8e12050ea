/* Each way in which a map shows a tile gets the next free palette id. */
#include "scene/map.h"

#include <math.h>
#include <string.h>

#define SIXTH_TURN 1.04719755F

myr_tile_desc myr_map_fit(const myr_map_model *model, const myr_map_art *art, uint32_t flags,
                          myr_vec2 box) {
    myr_tile_desc desc = {.image = art->info.image};
    desc.flip =
        (flags & MYR_GID_FLIP_X ? MYR_FLIP_X : 0) | (flags & MYR_GID_FLIP_Y ? MYR_FLIP_Y : 0);
    if (model->layout == MYR_LAYOUT_HEXAGONAL)
        desc.rotation = SIXTH_TURN * (float)((flags & MYR_GID_TRANSPOSE ? 1 : 0) +
                                             (flags & MYR_GID_TURN_120 ? 2 : 0));
    else
        desc.transpose = flags & MYR_GID_TRANSPOSE;

    myr_vec2 scale = {box.x / art->size.x, box.y / art->size.y};
    desc.size = box;
    if (art->tileset->keeps_aspect) {
        scale.x = scale.y = fminf(scale.x, scale.y);
        desc.size = (myr_vec2){art->size.x * scale.x, art->size.y * scale.y};
    }
    myr_vec2 slack = {(box.x - desc.size.x) / 2, (box.y - desc.size.y) / 2};
    desc.offset.x = art->tileset->offset.x * scale.x + (desc.transpose ? slack.y : slack.x);
    desc.offset.y = art->tileset->offset.y * scale.y - (desc.transpose ? slack.x : slack.y);
    return desc;
}

myr_status myr_map_create_palettes(myr_map_data *map) {
    if (!map->context)
        return MYR_OK;
    map->info.palette = myr_palette_create(map->context);
    MYR_TRY(myr_map_own(map, MYR_ID(map->info.palette)));
    if (!map->desc.solid)
        return MYR_OK;
    map->solid_palette = myr_palette_create(map->context);
    return myr_map_own(map, MYR_ID(map->solid_palette));
}

static myr_status define(myr_map_data *map, const myr_map_art *art, myr_tile_desc desc,
                         uint32_t *id) {
    if (map->entries.count == MYR_MAX_TILE_ID)
        return MYR_MAP_FAIL(map, MYR_ERROR_LIMIT, (myr_file_place){0},
                            "it uses more than %u tiles, counting each flip of one",
                            MYR_MAX_TILE_ID);
    MYR_TRY(MYR_RESERVE(map->env, map->entries, map->entries.count + 1));
    *id = (uint32_t)map->entries.count + 1;
    desc.solid = myr_property_number(art->info.properties, "solid", art->info.shapes != NULL) != 0;
    if (map->context)
        MYR_TRY(myr_palette_set(map->info.palette, *id, &desc));
    desc.solid = true;
    if (!MYR_IS_NULL(map->solid_palette))
        MYR_TRY(myr_palette_set(map->solid_palette, *id, &desc));
    map->entries.items[map->entries.count++] = art;
    return MYR_OK;
}

static myr_status remember_id(myr_map_data *map, myr_map_key key, uint32_t id) {
    uint32_t *kept = myr_model_allocate(&map->model, 1, sizeof *kept);
    if (!kept)
        return MYR_ERROR_MEMORY;
    *kept = id;
    return myr_map_remember(map->env, &map->table, key, kept);
}

static bool recall_id(const myr_map_data *map, myr_map_key key, uint32_t *id) {
    const uint32_t *kept = myr_map_recall(&map->table, key);
    *id = kept ? *kept : 0;
    return kept;
}

myr_status myr_map_id_of_art(myr_map_data *map, const myr_map_art *art, uint32_t flags,
                             myr_color color, myr_vec2 size, uint32_t *id) {
    const myr_map_model *model = &map->model;
    if (size.x == 0 && art->tileset->fits_grid)
        size = (myr_vec2){(float)model->cell_width, (float)model->cell_height};
    else if (size.x == 0)
        size = art->size;
    if (model->layout != MYR_LAYOUT_HEXAGONAL)
        flags &= ~MYR_GID_TURN_120;
    myr_map_key key = {MYR_TOPIC_ENTRY, art, {flags, 0, (uint32_t)size.x, (uint32_t)size.y}};
    memcpy(&key.numbers.y, &color, sizeof color);
    if (recall_id(map, key, id))
        return MYR_OK;
    myr_tile_desc desc = myr_map_fit(model, art, flags, size);
    desc.color = myr_map_fade(color, 1);
    MYR_TRY(define(map, art, desc, id));
    return remember_id(map, key, *id);
}

myr_status myr_map_id_of_gid(myr_map_data *map, uint32_t gid, const myr_map_user *user,
                             uint32_t *id) {
    myr_map_key key = {MYR_TOPIC_GID, NULL, {gid}};
    *id = 0;
    if (!(gid & ~MYR_GID_FLAGS) || recall_id(map, key, id))
        return MYR_OK;
    const myr_map_art *art = NULL;
    MYR_TRY(myr_map_art_of_gid(map, gid, user, &art));
    MYR_TRY(myr_map_id_of_art(map, art, gid & MYR_GID_FLAGS, myr_rgb(0xFFFFFF), (myr_vec2){0}, id));
    return remember_id(map, key, *id);
}
