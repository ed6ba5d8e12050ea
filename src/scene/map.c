/* A loaded map: what it owns, and what can be asked of it. */
#include "scene/map.h"

#include "draw/objects.h"

#include <string.h>

myr_status myr_map_own(myr_map_data *map, myr_id id) {
    if (MYR_IS_NULL(id))
        return map->env->error.status;
    myr_status status = MYR_RESERVE(map->env, map->owned, map->owned.count + 1);
    if (status == MYR_OK)
        map->owned.items[map->owned.count++] = id;
    else
        myr_object_discard(id);
    return status;
}

void myr_map_free(myr_map_data *map) {
    while (map->owned.count)
        myr_object_discard(map->owned.items[--map->owned.count]);
    myr_free(map->env, map->owned.items);
    myr_free(map->env, (void *)map->entries.items);
    myr_free(map->env, (void *)map->pictures.items);
    myr_free(map->env, map->table.slots);
    myr_model_free(&map->model);
}

static void destroy(myr_context *context, void *object) {
    myr_map_free(object);
    myr_free(myr_context_env(context), object);
}

const myr_object_type myr_map_type = {"map", destroy};

myr_status myr_map_destroy(myr_map map) {
    return myr_object_destroy(&myr_map_type, MYR_ID(map));
}

/* ---- Asking ---- */

const myr_map_info *myr_map_describe(myr_map id) {
    const myr_map_data *map = myr_object_get(&myr_map_type, MYR_ID(id));
    return map ? &map->info : NULL;
}

const myr_map_layer *myr_map_find_layer(myr_map id, const char *name) {
    myr_map_data *map = myr_object_get(&myr_map_type, MYR_ID(id));
    if (!map)
        return NULL;
    name = name ? name : "";
    for (const myr_map_layer *layer = map->info.layers; layer; layer = layer->next)
        if (myr_map_is_called(layer, name, strlen(name)))
            return layer;
    MYR_MAP_FAIL(map, MYR_ERROR_ARGUMENT, (myr_file_place){0}, "it has no layer '%s'", name);
    return NULL;
}

myr_status myr_map_hide_layer(myr_map id, const char *name, bool hidden) {
    myr_map_data *map = myr_object_get(&myr_map_type, MYR_ID(id));
    if (!map)
        return MYR_ERROR_STALE_ID;
    const myr_map_layer *layer = myr_map_find_layer(id, name);
    if (!layer)
        return MYR_ERROR_ARGUMENT;
    for (; layer; layer = layer->next)
        if (name && myr_map_is_called(layer, name, strlen(name)))
            MYR_TRY(myr_map_set_hidden(map, (myr_map_layer *)layer, hidden));
    return MYR_OK;
}

const myr_map_object *myr_map_find_object(myr_map id, const char *name) {
    const myr_map_info *info = myr_map_describe(id);
    if (!info || !name || !name[0])
        return NULL;
    const myr_map_object *named = NULL;
    const myr_map_object *of_class = NULL;
    for (const myr_map_layer *layer = info->layers; layer; layer = layer->next) {
        for (const myr_map_object *object = layer->objects; object; object = object->next) {
            if (strcmp(object->id, name) == 0)
                return object;
            if (!named && strcmp(object->name, name) == 0)
                named = object;
            if (!of_class && strcmp(object->class_name, name) == 0)
                of_class = object;
        }
    }
    return named ? named : of_class;
}

const myr_map_tile *myr_map_tile_of(myr_map id, uint32_t tile) {
    const myr_map_data *map = myr_object_get(&myr_map_type, MYR_ID(id));
    return map && tile >= 1 && tile <= map->entries.count ? &map->entries.items[tile - 1]->info
                                                          : NULL;
}
