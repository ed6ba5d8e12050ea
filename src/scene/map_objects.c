/* Objects and entities: their places in the world, and sprites for their tiles. */
#include "scene/map.h"

#include <math.h>
#include <stdlib.h>

#define QUARTER_TURN 1.57079633F

typedef struct listed_object {
    myr_model_object *object;
    float y; /* as in the file */
    size_t number;
} listed_object;

static int by_y(const void *a, const void *b) {
    const listed_object *first = a;
    const listed_object *second = b;
    if (first->y != second->y)
        return first->y < second->y ? -1 : 1;
    return (first->number > second->number) - (first->number < second->number);
}

/* A sprite that shows `tile` as it would lie at the bottom left corner of the object's box. */
static myr_sprite_desc as_sprite(const myr_map_object *object, myr_tile_desc tile) {
    myr_vec2 shown = tile.transpose ? (myr_vec2){tile.size.y, tile.size.x} : tile.size;
    myr_rect box = object->box;
    myr_vec2 from_center = {object->position.x - box.x - tile.offset.x - shown.x / 2,
                            object->position.y - box.y - box.height - tile.offset.y + shown.y / 2};
    bool flip_x = tile.flip & MYR_FLIP_X;
    bool flip_y = tile.flip & MYR_FLIP_Y;
    if (tile.transpose) { /* which a sprite can only do by a flip and a turn */
        flip_x = tile.flip & MYR_FLIP_Y;
        flip_y = !(tile.flip & MYR_FLIP_X);
        tile.rotation = QUARTER_TURN;
    }
    float cosine = cosf(tile.rotation);
    float sine = sinf(tile.rotation);
    myr_vec2 pivot = {(cosine * from_center.x + sine * from_center.y) / tile.size.x,
                      (cosine * from_center.y - sine * from_center.x) / tile.size.y};
    return (myr_sprite_desc){.image = tile.image,
                             .position = object->position,
                             .size = tile.size,
                             .rotation = object->rotation + tile.rotation,
                             .pivot = {flip_x ? -pivot.x : pivot.x, flip_y ? -pivot.y : pivot.y},
                             .flip = (flip_x ? MYR_FLIP_X : 0) | (flip_y ? MYR_FLIP_Y : 0),
                             .hidden = object->hidden};
}

static myr_status add_tile(myr_map_parts *parts, myr_model_object *object) {
    myr_map_model *model = &parts->map->model;
    myr_map_object *info = &object->info;
    myr_map_user user = {object->place.file ? object->place : parts->layer->place, "object",
                         info->name[0] ? info->name : info->id};
    const myr_map_art *art = NULL;
    MYR_TRY(myr_map_art_of_gid(parts->map, object->gid, &user, &art));
    MYR_TRY(myr_model_inherit(model, &info->properties, art->info.properties));
    if (!info->class_name[0])
        info->class_name = art->info.class_name;

    myr_vec2 size = {info->box.width != 0 ? info->box.width : art->size.x,
                     info->box.height != 0 ? info->box.height : art->size.y};
    myr_vec2 anchor = {model->layout == MYR_LAYOUT_ISOMETRIC ? 0.5F : 0, 1};
    if (art->tileset->has_anchor)
        anchor = art->tileset->anchor;
    /* A negative side mirrors the tile about its anchor. */
    uint32_t flags =
        object->gid ^ (size.x < 0 ? MYR_GID_FLIP_X : 0) ^ (size.y < 0 ? MYR_GID_FLIP_Y : 0);
    info->box = (myr_rect){info->position.x - anchor.x * size.x + fminf(size.x, 0),
                           info->position.y - anchor.y * size.y + fminf(size.y, 0), fabsf(size.x),
                           fabsf(size.y)};
    myr_sprite_desc desc = as_sprite(
        info, myr_map_fit(model, art, flags, (myr_vec2){info->box.width, info->box.height}));
    desc.color = myr_map_fade(myr_rgb(0xFFFFFF), object->opacity);
    MYR_TRY(myr_map_add_sprite(parts, desc, &info->sprites.first));
    info->sprites.count = !MYR_IS_NULL(info->sprites.first);
    return MYR_OK;
}

static myr_status add_stamps(myr_map_parts *parts, myr_model_object *object) {
    myr_map_object *info = &object->info;
    myr_sprite *sprites =
        myr_model_allocate(&parts->map->model, object->stamp_count, sizeof *sprites);
    if (!sprites)
        return MYR_ERROR_MEMORY;
    uint32_t count = 0;
    for (uint32_t i = 0; i < object->stamp_count; i++) {
        myr_model_stamp stamp = object->stamps[i];
        stamp.color = myr_map_fade(stamp.color, object->opacity);
        MYR_TRY(myr_map_add_stamp(parts, &stamp, info->position, info->hidden, &sprites[count]));
        count += !MYR_IS_NULL(sprites[count]);
    }
    info->sprites = (myr_sprite_span){sprites[0], count, sprites};
    return MYR_OK;
}

static myr_status add_objects(myr_map_parts *parts, const listed_object *list, size_t count) {
    myr_map_model *model = &parts->map->model;
    for (size_t i = 0; i < count; i++) {
        myr_model_object *object = list[i].object;
        object->info.layer = &parts->layer->info;
        MYR_TRY(myr_map_place_object(model, &object->info, parts->offset,
                                     model->layout == MYR_LAYOUT_ISOMETRIC));
        if (object->gid & ~MYR_GID_FLAGS)
            MYR_TRY(add_tile(parts, object));
        else if (object->stamp_count)
            MYR_TRY(add_stamps(parts, object));
    }
    return MYR_OK;
}

static void warn_of_text(const myr_map_parts *parts) {
    const myr_map_layer *layer = &parts->layer->info;
    const myr_map_object *first = NULL;
    uint32_t count = 0;
    for (const myr_map_object *object = layer->objects; object; object = object->next)
        if (object->shape == MYR_MAP_TEXT && !object->hidden && count++ == 0)
            first = object;
    if (first && !myr_map_is_hidden(layer))
        myr_warn(parts->map->env, parts->map->info.files[0],
                 "layer '%s': text is not drawn: object '%s'%s", layer->name,
                 first->name[0] ? first->name : first->id, count > 1 ? " and others" : "");
}

myr_status myr_map_make_objects(myr_map_parts *parts) {
    const myr_model_layer *layer = parts->layer;
    size_t count = 0;
    for (const myr_map_object *object = layer->info.objects; object; object = object->next)
        count++;
    listed_object *list = myr_alloc(parts->map->env, count, sizeof *list);
    if (!list)
        return MYR_ERROR_MEMORY;
    count = 0;
    for (const myr_map_object *object = layer->info.objects; object; object = object->next, count++)
        list[count] = (listed_object){(myr_model_object *)object, object->position.y, count};
    if (!layer->index_order)
        qsort(list, count, sizeof *list, by_y);
    warn_of_text(parts);
    myr_status status = add_objects(parts, list, count);
    myr_free(parts->map->env, list);
    return status;
}
