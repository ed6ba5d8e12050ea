/* Loading a map, and asking about it. */
#include "scene/map.h"

#include "draw/objects.h"
#include "formats/stand_in.h"
#include "formats/tiled_tree.h"

#include <string.h>

static bool has_tiled_name(const char *path) {
    static const char *const extensions[] = {".tmx", ".tmj", ".tsx", ".tsj", ".tx", ".tj"};
    for (size_t i = 0; i < MYR_COUNT_OF(extensions); i++)
        if (myr_path_has_extension(path, extensions[i]))
            return true;
    return false;
}

static bool has_ldtk_name(const char *path) {
    return myr_path_has_extension(path, ".ldtk") || myr_path_has_extension(path, ".ldtkl");
}

bool myr_is_map(const char *path, myr_bytes start) {
    return myr_ldtk_recognizes(start) || myr_tiled_recognizes(start) || has_tiled_name(path) ||
           has_ldtk_name(path);
}

static myr_status parse(myr_map_model *model, const char *path, myr_bytes bytes) {
    if (myr_ldtk_recognizes(bytes))
        return myr_ldtk_read(model, bytes);
    if (myr_tiled_recognizes(bytes))
        return myr_tiled_read(model, bytes);
    const char *stand_in = myr_describe_stand_in(bytes);
    /* A reader can tell best what is wrong with a file that is named as its own. */
    if (!stand_in && has_ldtk_name(path))
        return myr_ldtk_read(model, bytes);
    if (!stand_in && (has_tiled_name(path) || myr_path_has_extension(path, ".json")))
        return myr_tiled_read(model, bytes);
    return myr_fail_at(model->env, MYR_ERROR_FORMAT, path, 0, 0, "not a map of Tiled or LDtk%s%s",
                       stand_in ? ": " : "", stand_in ? stand_in : "");
}

static myr_status build(myr_map_data *map) {
    myr_map_model *model = &map->model;
    myr_map_flatten(model);
    map->info = (myr_map_info){.format = model->format,
                               .bounds = myr_map_measure(model),
                               .background = model->background,
                               .levels = model->levels,
                               .layers = (const myr_map_layer *)model->layers,
                               .properties = model->properties,
                               .file_count = (uint32_t)model->files.count,
                               .files = model->files.items};
    MYR_TRY(myr_map_index_tiles(map));
    MYR_TRY(myr_map_create_palettes(map));
    MYR_TRY(myr_map_make_layers(map));
    myr_map_warn_of_missing(map);
    return MYR_OK;
}

myr_status myr_map_read(myr_map_data *map, const char *path) {
    myr_bytes bytes = {0};
    map->model.env = map->env;
    MYR_TRY(myr_file_read(map->env, path, MYR_MAX_TILED_BYTES, &bytes));
    myr_status status = myr_model_begin(map->env, path, &map->model);
    if (status == MYR_OK)
        status = parse(&map->model, path, bytes);
    myr_bytes_free(map->env, &bytes);
    if (status == MYR_OK)
        status = build(map);
    myr_map_close_pictures(map);
    return status;
}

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

static const myr_object_type map_type = {"map", destroy};

myr_map myr_map_load_sized(myr_context *context, const char *path, const myr_map_desc *desc,
                           size_t desc_size) {
    myr_map_data *map = context ? myr_alloc(myr_context_env(context), 1, sizeof *map) : NULL;
    if (!map)
        return (myr_map){0};
    map->context = context;
    map->env = myr_context_env(context);
    myr_copy_struct(&map->desc, sizeof map->desc, desc, desc_size);
    if (myr_map_read(map, path) != MYR_OK) {
        destroy(context, map);
        return (myr_map){0};
    }
    myr_id id = myr_object_add(context, &map_type, map);
    return MYR_ID_AS(myr_map, id);
}

myr_status myr_map_destroy(myr_map map) {
    return myr_object_destroy(&map_type, MYR_ID(map));
}

/* ---- Asking ---- */

const myr_map_info *myr_map_describe(myr_map id) {
    const myr_map_data *map = myr_object_get(&map_type, MYR_ID(id));
    return map ? &map->info : NULL;
}

const myr_map_layer *myr_map_find_layer(myr_map id, const char *name) {
    myr_map_data *map = myr_object_get(&map_type, MYR_ID(id));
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
    myr_map_data *map = myr_object_get(&map_type, MYR_ID(id));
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
    if (!info || !name)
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
    const myr_map_data *map = myr_object_get(&map_type, MYR_ID(id));
    return map && tile >= 1 && tile <= map->entries.count ? &map->entries.items[tile - 1]->info
                                                          : NULL;
}

uint32_t myr_map_tile_id(myr_map id, const char *tileset, uint32_t index) {
    myr_map_data *map = myr_object_get(&map_type, MYR_ID(id));
    if (!map)
        return 0;
    tileset = tileset ? tileset : "";
    const myr_model_tileset *set = map->model.tilesets;
    while (set && strcmp(set->name, tileset) != 0)
        set = set->next;
    if (!set) {
        MYR_MAP_FAIL(map, MYR_ERROR_ARGUMENT, (myr_file_place){0}, "it has no tileset '%s'",
                     tileset);
        return 0;
    }
    const myr_map_art *art = NULL;
    uint32_t tile = 0;
    myr_status status = myr_map_art_at(map, set, index, &(myr_map_user){0}, &art);
    if (status == MYR_OK)
        status = myr_map_id_of_art(map, art, 0, myr_rgb(0xFFFFFF), (myr_vec2){0}, &tile);
    myr_map_close_pictures(map);
    return status == MYR_OK ? tile : 0;
}
