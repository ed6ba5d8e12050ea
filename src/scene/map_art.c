/* Finding a tile in its tileset, and making its image when it is first used. */
#include "scene/map.h"

#include <stdio.h>

static myr_map_key tile_key(myr_map_topic topic, const myr_model_tileset *tileset, uint32_t index) {
    return (myr_map_key){topic, tileset, {index}};
}

myr_status myr_map_index_tiles(myr_map_data *map) {
    for (myr_model_tileset *set = map->model.tilesets; set; set = set->next) {
        for (myr_model_tile *tile = set->tiles; tile; tile = tile->next) {
            MYR_TRY(myr_map_remember(map->env, &map->table,
                                     tile_key(MYR_TOPIC_MODEL_TILE, set, tile->info.index), tile));
            for (const myr_map_object *shape = tile->info.shapes; shape; shape = shape->next)
                MYR_TRY(myr_map_place_object(&map->model, (myr_map_object *)shape, (myr_dvec2){0},
                                             false));
        }
    }
    return MYR_OK;
}

static myr_status fail_for(myr_map_data *map, const myr_map_user *user, const char *cause) {
    char cell[48] = "";
    if (user->cell)
        snprintf(cell, sizeof cell, ", cell (%d, %d)", user->cell->x, user->cell->y);
    if (!user->kind)
        return MYR_MAP_FAIL(map, MYR_ERROR_ARGUMENT, user->place, "%s", cause);
    return MYR_MAP_FAIL(map, MYR_ERROR_FORMAT, user->place, "%s '%s'%s: %s", user->kind, user->name,
                        cell, cause);
}

/* Along one side of a sheet. Tiled drops a partial tile, and LDtk counts it. */
static uint32_t count_tiles(const myr_model_tileset *set, uint32_t length, uint32_t tile) {
    int64_t pitch = (int64_t)tile + set->spacing;
    int64_t room = (int64_t)length - set->margin + (set->columns ? pitch - 1 : set->spacing);
    return tile && room > 0 ? (uint32_t)(room / pitch) : 0;
}

static uint32_t count_columns(const myr_model_tileset *set, const myr_picture *picture) {
    return set->columns ? set->columns : count_tiles(set, picture->width, set->tile_width);
}

/* Where a tile's pixels are. */
typedef struct source {
    const myr_picture *picture;
    myr_region region;
} source;

static myr_status fail_unknown(myr_map_data *map, const myr_model_tileset *set, uint32_t index,
                               const myr_map_user *user, const char *detail) {
    char gid[48] = "";
    if (set->first_gid && user->kind)
        snprintf(gid, sizeof gid, "unknown tile id %u: ", set->first_gid + index);
    char cause[768];
    snprintf(cause, sizeof cause, "%stileset '%s' has no tile %u%s", gid, set->name, index, detail);
    return fail_for(map, user, cause);
}

static myr_status check_region(myr_map_data *map, const myr_model_tileset *set, source found,
                               const myr_map_user *user) {
    myr_region region = found.region;
    if (region.x < found.picture->width && region.y < found.picture->height && region.width &&
        region.height && MYR_MAX(region.width, region.height) <= MYR_MAX_IMAGE_SIZE)
        return MYR_OK;
    char cause[768];
    snprintf(cause, sizeof cause,
             "the tile of %ux%u at (%u, %u) is not within the %ux%u picture of tileset '%s'",
             region.width, region.height, region.x, region.y, found.picture->width,
             found.picture->height, set->name);
    return fail_for(map, user, cause);
}

static myr_status find_in_sheet(myr_map_data *map, const myr_model_tileset *set, uint32_t index,
                                const myr_map_user *user, source *found) {
    MYR_TRY(myr_map_open_picture(map, &set->picture, "tileset", set->name, &found->picture));
    uint32_t columns = count_columns(set, found->picture);
    uint64_t count = (uint64_t)columns * count_tiles(set, found->picture->height, set->tile_height);
    if (!columns || index >= count) {
        char detail[96];
        snprintf(detail, sizeof detail, "; its picture of %ux%u holds %u", found->picture->width,
                 found->picture->height, (uint32_t)count);
        return fail_unknown(map, set, index, user, detail);
    }
    found->region = (myr_region){set->margin + index % columns * (set->tile_width + set->spacing),
                                 set->margin + index / columns * (set->tile_height + set->spacing),
                                 set->tile_width, set->tile_height};
    return check_region(map, set, *found, user);
}

static myr_status find(myr_map_data *map, const myr_model_tileset *set, uint32_t index,
                       const myr_map_user *user, source *found) {
    const myr_model_tile *tile =
        myr_map_recall(&map->table, tile_key(MYR_TOPIC_MODEL_TILE, set, index));
    if (!tile || !tile->picture.path)
        return set->picture.path ? find_in_sheet(map, set, index, user, found)
                                 : fail_unknown(map, set, index, user, "");
    MYR_TRY(myr_map_open_picture(map, &tile->picture, "tileset", set->name, &found->picture));
    found->region = tile->region;
    found->region.width = tile->region.width ? tile->region.width : found->picture->width;
    found->region.height = tile->region.height ? tile->region.height : found->picture->height;
    return check_region(map, set, *found, user);
}

static myr_status animate(myr_map_data *map, const myr_model_tileset *set,
                          const myr_model_tile *tile, myr_image *image) {
    myr_image *frames = myr_model_allocate(&map->model, tile->frame_count, sizeof *frames);
    float *durations =
        frames ? myr_model_allocate(&map->model, tile->frame_count, sizeof *durations) : NULL;
    if (!durations)
        return MYR_ERROR_MEMORY;
    char number[16];
    snprintf(number, sizeof number, "%u", tile->info.index);
    myr_map_user user = {tile->place, "the animation of tile", number};
    myr_animation_desc desc = {.frames = frames, .durations = durations};
    while (desc.frame_count < tile->frame_count && desc.playback == MYR_PLAY_LOOP) {
        myr_model_frame frame = tile->frames[desc.frame_count];
        source found = {0};
        MYR_TRY(find(map, set, frame.index, &user, &found));
        MYR_TRY(myr_map_cut(map, found.picture, found.region, &frames[desc.frame_count]));
        /* In Tiled, an animation stops for good at a frame of no duration. */
        desc.playback = frame.milliseconds ? MYR_PLAY_LOOP : MYR_PLAY_ONCE;
        durations[desc.frame_count++] = (float)MYR_MAX(frame.milliseconds, 1) / 1000;
    }
    *image = frames[0];
    if (!map->context || desc.frame_count == 1)
        return MYR_OK;
    *image = myr_image_create_animation(map->context, &desc);
    return myr_map_own(map, MYR_ID(*image));
}

/* `index` is UINT32_MAX for a part of the picture that is no one tile. */
static myr_status create(myr_map_data *map, const myr_model_tileset *set, uint32_t index,
                         source found, myr_map_key key, const myr_map_art **made) {
    const myr_model_tile *tile =
        myr_map_recall(&map->table, tile_key(MYR_TOPIC_MODEL_TILE, set, index));
    myr_map_art *art = myr_model_allocate(&map->model, 1, sizeof *art);
    if (!art)
        return MYR_ERROR_MEMORY;
    *art = (myr_map_art){tile ? tile->info : (myr_map_tile){.index = index, .class_name = ""},
                         set,
                         {(float)found.region.width, (float)found.region.height}};
    art->info.tileset = set->name;
    MYR_TRY(tile && tile->frame_count
                ? animate(map, set, tile, &art->info.image)
                : myr_map_cut(map, found.picture, found.region, &art->info.image));
    *made = art;
    return myr_map_remember(map->env, &map->table, key, art);
}

myr_status myr_map_art_at(myr_map_data *map, const myr_model_tileset *tileset, uint32_t index,
                          const myr_map_user *user, const myr_map_art **art) {
    myr_map_key key = tile_key(MYR_TOPIC_ART, tileset, index);
    *art = myr_map_recall(&map->table, key);
    if (*art)
        return MYR_OK;
    source found = {0};
    MYR_TRY(find(map, tileset, index, user, &found));
    return create(map, tileset, index, found, key, art);
}

myr_status myr_map_art_of_gid(myr_map_data *map, uint32_t gid, const myr_map_user *user,
                              const myr_map_art **art) {
    gid &= ~MYR_GID_FLAGS;
    const myr_model_tileset *owner = NULL;
    for (const myr_model_tileset *set = map->model.tilesets; set; set = set->next)
        if (set->first_gid <= gid && (!owner || set->first_gid > owner->first_gid))
            owner = set;
    if (owner)
        return myr_map_art_at(map, owner, gid - owner->first_gid, user, art);
    char cause[64];
    snprintf(cause, sizeof cause, "unknown tile id %u: no tileset holds it", gid);
    return fail_for(map, user, cause);
}

/* The tile's place along one side of a sheet, if a span is exactly one of them. */
static bool is_one_tile(const myr_model_tileset *set, uint32_t start, uint32_t length,
                        uint32_t tile, uint32_t *place) {
    if (!tile || length != tile || start < set->margin)
        return false;
    *place = (start - set->margin) / (tile + set->spacing);
    return (start - set->margin) % (tile + set->spacing) == 0;
}

myr_status myr_map_art_of_stamp(myr_map_data *map, const myr_model_stamp *stamp,
                                const myr_map_user *user, const myr_map_art **art) {
    const myr_model_tileset *set = stamp->tileset;
    source found = {.region = stamp->source};
    myr_map_key key = {MYR_TOPIC_STAMP_ART, set, found.region};
    *art = myr_map_recall(&map->table, key);
    if (*art)
        return MYR_OK;
    MYR_TRY(myr_map_open_picture(map, &set->picture, "tileset", set->name, &found.picture));
    MYR_TRY(check_region(map, set, found, user));
    uint32_t columns = count_columns(set, found.picture);
    uint32_t rows = count_tiles(set, found.picture->height, set->tile_height);
    uint32_t x = 0;
    uint32_t y = 0;
    if (!is_one_tile(set, found.region.x, found.region.width, set->tile_width, &x) ||
        !is_one_tile(set, found.region.y, found.region.height, set->tile_height, &y) ||
        x >= columns || y >= rows)
        return create(map, set, UINT32_MAX, found, key, art);
    MYR_TRY(myr_map_art_at(map, set, y * columns + x, user, art));
    return myr_map_remember(map->env, &map->table, key, (myr_map_art *)*art);
}
