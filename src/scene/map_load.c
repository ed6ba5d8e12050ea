/* Reading a map's files. Apart from map.c, so that only a program that does so needs decoders. */
#include "draw/objects.h"
#include "formats/stand_in.h"
#include "formats/tiled_tree.h"
#include "scene/map.h"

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

myr_map myr_map_load_sized(myr_context *context, const char *path, const myr_map_desc *desc,
                           size_t desc_size) {
    myr_map_data *map = context ? myr_alloc(myr_context_env(context), 1, sizeof *map) : NULL;
    if (!map)
        return (myr_map){0};
    map->context = context;
    map->env = myr_context_env(context);
    myr_copy_struct(&map->desc, sizeof map->desc, desc, desc_size);
    if (myr_map_read(map, path) != MYR_OK) {
        myr_map_type.destroy(context, map);
        return (myr_map){0};
    }
    myr_id id = myr_object_add(context, &myr_map_type, map);
    return MYR_ID_AS(myr_map, id);
}

uint32_t myr_map_load_tile(myr_map id, const char *tileset, uint32_t index) {
    myr_map_data *map = myr_object_get(&myr_map_type, MYR_ID(id));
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
