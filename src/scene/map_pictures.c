/* The pictures that a map names, and the images that are cut from them. */
#include "formats/picture_file.h"
#include "scene/map.h"

static myr_map_key key_of(const myr_model_picture *picture) {
    myr_color key = picture->key.a ? picture->key : (myr_color){0};
    return (myr_map_key){MYR_TOPIC_PICTURE, picture->path, {key.r, key.g, key.b, key.a}};
}

static void clear_key(myr_picture *pixels, myr_color key) {
    uint8_t *texel = pixels->rgba;
    for (size_t left = (size_t)pixels->width * pixels->height; left > 0; left--, texel += 4)
        if (texel[0] == key.r && texel[1] == key.g && texel[2] == key.b)
            texel[3] = 0;
}

bool myr_map_lacks(const myr_model_picture *picture) {
    return picture->path && !picture->embedded.size && !myr_file_exists(picture->path);
}

myr_status myr_map_open_picture(myr_map_data *map, const myr_model_picture *picture,
                                const char *kind, const char *name, const myr_picture **pixels) {
    myr_picture *found = myr_map_recall(&map->table, key_of(picture));
    if (!found) {
        found = myr_model_allocate(&map->model, 1, sizeof *found);
        if (!found)
            return MYR_ERROR_MEMORY;
        MYR_TRY(myr_map_remember(map->env, &map->table, key_of(picture), found));
    }
    *pixels = found;
    if (found->rgba)
        return MYR_OK;
    if (myr_map_lacks(picture))
        return MYR_MAP_FAIL(map, MYR_ERROR_FILE, picture->place,
                            "%s '%s': its picture is missing: there is no file %s", kind, name,
                            picture->path);
    MYR_TRY(MYR_RESERVE(map->env, map->pictures, map->pictures.count + 1));
    MYR_TRY(picture->embedded.size
                ? myr_picture_decode(map->env, picture->path, picture->embedded, found)
                : myr_picture_read(map->env, picture->path, found));
    map->pictures.items[map->pictures.count++] = found;
    if (picture->key.a)
        clear_key(found, picture->key);
    return MYR_OK;
}

void myr_map_close_pictures(myr_map_data *map) {
    while (map->pictures.count)
        myr_picture_free(map->env, map->pictures.items[--map->pictures.count]);
}

myr_status myr_map_cut(myr_map_data *map, const myr_picture *picture, myr_region region,
                       myr_image *image) {
    myr_map_key key = {MYR_TOPIC_IMAGE, picture, region};
    myr_image *made = myr_map_recall(&map->table, key);
    *image = made ? *made : (myr_image){0};
    if (made || !map->context)
        return MYR_OK;
    myr_pixels pixels = myr_picture_pixels(picture);
    pixels.rgba = myr_pixels_at(pixels, region.x, region.y);
    pixels.width = MYR_MIN(region.width, picture->width - region.x);
    pixels.height = MYR_MIN(region.height, picture->height - region.y);
    made = myr_model_allocate(&map->model, 1, sizeof *made);
    if (!made)
        return MYR_ERROR_MEMORY;
    *image = *made = myr_image_create(map->context, pixels,
                                      &(myr_image_desc){.filter = map->desc.filter,
                                                        .no_mipmaps = map->desc.no_mipmaps,
                                                        .untrimmed_width = region.width,
                                                        .untrimmed_height = region.height});
    MYR_TRY(myr_map_own(map, MYR_ID(*made)));
    return myr_map_remember(map->env, &map->table, key, made);
}

void myr_map_warn_of_missing(myr_map_data *map) {
    for (const myr_model_tileset *set = map->model.tilesets; set; set = set->next) {
        const myr_model_picture *picture = &set->picture;
        for (const myr_model_tile *tile = set->tiles; tile && !myr_map_lacks(picture);
             tile = tile->next)
            picture = &tile->picture;
        if (myr_map_lacks(picture))
            myr_warn(map->env, picture->place.file ? picture->place.file : map->info.files[0],
                     "tileset '%s': there is no file %s, but the map shows nothing from it",
                     set->name, picture->path);
    }
}
