/* Flattens the layers of an Aseprite file's first frame. */
#include "formats/aseprite.h"

#include "formats/compression.h"
#include "formats/picture_file.h"

#include <myriad/files.h>

#include <stdlib.h>

/* Of all layers together: a small file can ask for any amount of drawing. */
#define MAX_LAYER_PIXELS (4ULL * MYR_MAX_FILE_PIXELS)

/* Packed pixels in the file's own form. */
typedef struct patch {
    const uint8_t *pixels;
    uint32_t width, height;
    int64_t x, y;
    bool flip_x, flip_y, transpose;
} patch;

static myr_color color_at(const myr_aseprite *sprite, const myr_aseprite_layer *layer,
                          const uint8_t *pixel) {
    if (sprite->pixel_size == 4)
        return (myr_color){pixel[0], pixel[1], pixel[2], pixel[3]};
    if (sprite->pixel_size == 2)
        return (myr_color){pixel[0], pixel[0], pixel[0], pixel[1]};
    bool is_clear = *pixel == sprite->transparent_index && !layer->is_background;
    return is_clear ? (myr_color){0} : sprite->palette[*pixel];
}

static void draw_patch(const myr_aseprite *sprite, const myr_aseprite_layer *layer, patch from,
                       myr_picture *canvas) {
    int64_t right = MYR_MIN(from.x + from.width, (int64_t)canvas->width);
    int64_t bottom = MYR_MIN(from.y + from.height, (int64_t)canvas->height);
    if (right <= MYR_MAX(from.x, 0))
        return;
    for (int64_t y = MYR_MAX(from.y, 0); y < bottom; y++) {
        size_t down = (size_t)(from.flip_y ? from.y + from.height - 1 - y : y - from.y);
        for (int64_t x = MYR_MAX(from.x, 0); x < right; x++) {
            size_t across = (size_t)(from.flip_x ? from.x + from.width - 1 - x : x - from.x);
            size_t column = from.transpose ? down : across;
            size_t row = from.transpose ? across : down;
            if (column >= from.width || row >= from.height)
                continue;
            const uint8_t *pixel = from.pixels + (row * from.width + column) * sprite->pixel_size;
            myr_aseprite_blend_pixel((myr_aseprite_blend)layer->blend, layer->opacity,
                                     color_at(sprite, layer, pixel),
                                     canvas->rgba + (y * canvas->width + x) * 4);
        }
    }
}

static uint64_t content_items(const myr_aseprite_content *content) {
    return (uint64_t)content->width * content->height;
}

static uint64_t tileset_pixels(const myr_aseprite_tileset *tileset) {
    return (uint64_t)tileset->tile_count * tileset->tile_width * tileset->tile_height;
}

static const myr_aseprite_tileset *find_tileset(const myr_aseprite *sprite, uint32_t id) {
    for (size_t i = 0; i < sprite->tilesets.count; i++)
        if (sprite->tilesets.items[i].id == id)
            return &sprite->tilesets.items[i];
    return NULL;
}

static myr_status unpack(const myr_aseprite *sprite, const myr_aseprite_layer *layer,
                         myr_bytes stream, uint64_t size, myr_decoded *decoded) {
    myr_status status = myr_inflate(sprite->env, stream, (size_t)size, decoded);
    if (status == MYR_ERROR_FORMAT)
        return myr_fail_at(sprite->env, status, sprite->file, 0, 0,
                           "the Aseprite file is damaged: layer \"%s\" cannot be decompressed: %s",
                           layer->name, decoded->cause);
    if (status == MYR_OK && decoded->count != size)
        return myr_aseprite_fail(sprite, layer, "its data does not match its size");
    return status;
}

static void draw_tiles(const myr_aseprite *sprite, const myr_aseprite_layer *layer,
                       const myr_aseprite_tileset *tileset, const uint8_t *cell,
                       const uint8_t *tiles, myr_picture *canvas) {
    const myr_aseprite_content *map = &layer->content;
    size_t tile_size = (size_t)tileset->tile_width * tileset->tile_height * sprite->pixel_size;
    for (int64_t row = 0; row < map->height; row++) {
        for (int64_t column = 0; column < map->width; column++) {
            uint32_t value = 0;
            for (uint32_t i = 0; i < map->item_size; i++)
                value |= (uint32_t)*cell++ << 8 * i;
            /* Aseprite keeps the ids of deleted tiles, and shows nothing for them. */
            uint32_t id = value & map->id_mask;
            if (id >= tileset->tile_count || (id == 0 && tileset->is_zero_empty))
                continue;
            draw_patch(sprite, layer,
                       (patch){tiles + id * tile_size, tileset->tile_width, tileset->tile_height,
                               layer->x + column * tileset->tile_width,
                               layer->y + row * tileset->tile_height, value & map->flip_x_mask,
                               value & map->flip_y_mask, value & map->transpose_mask},
                       canvas);
        }
    }
}

static myr_status draw_cel(const myr_aseprite *sprite, const myr_aseprite_layer *layer,
                           myr_picture *canvas) {
    const myr_aseprite_content *content = &layer->content;
    myr_decoded cel = {0};
    myr_decoded tiles = {0};
    myr_status status = MYR_OK;
    bool is_raw = content->type == MYR_ASEPRITE_RAW;
    if (!is_raw)
        status =
            unpack(sprite, layer, content->data, content_items(content) * content->item_size, &cel);
    if (status == MYR_OK && content->type == MYR_ASEPRITE_TILEMAP) {
        const myr_aseprite_tileset *tileset = find_tileset(sprite, layer->tileset_id);
        status = unpack(sprite, layer, tileset->data, tileset_pixels(tileset) * sprite->pixel_size,
                        &tiles);
        if (status == MYR_OK)
            draw_tiles(sprite, layer, tileset, cel.items, tiles.items, canvas);
    } else if (status == MYR_OK) {
        draw_patch(sprite, layer,
                   (patch){is_raw ? content->data.data : cel.items, content->width, content->height,
                           layer->x, layer->y},
                   canvas);
    }
    myr_free(sprite->env, cel.items);
    myr_free(sprite->env, tiles.items);
    return status;
}

static myr_status refuse_size(const myr_aseprite *sprite, const myr_aseprite_layer *layer) {
    return myr_fail_at(
        sprite->env, MYR_ERROR_LIMIT, sprite->file, 0, 0,
        "layer \"%s\" is past the limits of %d pixels at once and %llu in all layers", layer->name,
        MYR_MAX_FILE_PIXELS, MAX_LAYER_PIXELS);
}

static myr_status check_tiles(const myr_aseprite *sprite, myr_aseprite_layer *layer,
                              uint64_t *work) {
    const myr_aseprite_tileset *tileset = find_tileset(sprite, layer->tileset_id);
    if (!tileset || !tileset->tile_width || !tileset->tile_height)
        return myr_aseprite_fail(sprite, layer, "its tileset is missing, or has no tile size");
    if (!tileset->is_embedded)
        myr_warn(sprite->env, sprite->file,
                 "layer \"%s\" is not drawn, as its tileset is in another file", layer->name);
    layer->is_drawn = tileset->is_embedded && tileset->tile_count;
    if (tileset_pixels(tileset) > MYR_MAX_FILE_PIXELS)
        return refuse_size(sprite, layer);
    uint64_t covered = content_items(&layer->content) * tileset->tile_width * tileset->tile_height;
    *work += tileset_pixels(tileset) + MYR_MIN(covered, (uint64_t)sprite->width * sprite->height);
    return MYR_OK;
}

/* Finds what it can before any pixels are allocated, and adds up the pixels to be handled. */
static myr_status check_layer(const myr_aseprite *sprite, myr_aseprite_layer *layer,
                              uint64_t *work) {
    const myr_aseprite_content *content = &layer->content;
    uint64_t held = content_items(content);
    if (layer->type == MYR_ASEPRITE_GROUP) {
        uint64_t canvas = (uint64_t)sprite->width * sprite->height;
        held = canvas;
        for (int32_t i = layer->group; i != MYR_ASEPRITE_TOP; i = sprite->layers.items[i].group)
            held += canvas;
        *work += canvas;
    } else {
        *work += held;
        layer->is_drawn = held > 0;
    }
    if (content->type == MYR_ASEPRITE_TILEMAP && held)
        MYR_TRY(check_tiles(sprite, layer, work));
    if (held > MYR_MAX_FILE_PIXELS || *work > MAX_LAYER_PIXELS)
        return refuse_size(sprite, layer);
    if (content->type == MYR_ASEPRITE_RAW &&
        content->data.size < content_items(content) * content->item_size)
        return myr_aseprite_fail(sprite, layer, "its data does not match its size");
    if (layer->blend > MYR_ASEPRITE_DIVIDE) {
        myr_warn(sprite->env, sprite->file,
                 "layer \"%s\": blend mode %u is unknown, and is drawn as normal", layer->name,
                 layer->blend);
        layer->blend = MYR_ASEPRITE_NORMAL;
    }
    return MYR_OK;
}

/* By group, and from back to front within each. */
static int compare_layers(const void *first, const void *second) {
    const myr_aseprite_layer *a = first;
    const myr_aseprite_layer *b = second;
    if (a->group != b->group)
        return a->group - b->group;
    int32_t order = a->index + a->z_index - (b->index + b->z_index);
    return order ? order : a->z_index - b->z_index;
}

static size_t first_in_group(const myr_aseprite *sprite, int32_t group) {
    size_t low = 0;
    for (size_t high = sprite->layers.count; low < high;) {
        size_t middle = (low + high) / 2;
        if (sprite->layers.items[middle].group < group)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static myr_status flatten(const myr_aseprite *sprite, int32_t group, myr_picture *canvas);

static myr_status draw_group(const myr_aseprite *sprite, const myr_aseprite_layer *group,
                             myr_picture *canvas) {
    myr_picture flat = {0};
    myr_status status = flatten(sprite, group->index, &flat);
    const myr_aseprite as_rgba = {.pixel_size = 4};
    if (status == MYR_OK)
        draw_patch(&as_rgba, group, (patch){flat.rgba, flat.width, flat.height}, canvas);
    myr_picture_free(sprite->env, &flat);
    return status;
}

static myr_status flatten(const myr_aseprite *sprite, int32_t group, myr_picture *canvas) {
    MYR_TRY(myr_picture_allocate(sprite->env, sprite->width, sprite->height, canvas));
    size_t end = first_in_group(sprite, group + 1);
    for (size_t i = first_in_group(sprite, group); i < end; i++) {
        const myr_aseprite_layer *layer = &sprite->layers.items[i];
        if (layer->is_drawn)
            MYR_TRY(layer->type == MYR_ASEPRITE_GROUP ? draw_group(sprite, layer, canvas)
                                                      : draw_cel(sprite, layer, canvas));
    }
    return MYR_OK;
}

myr_status myr_aseprite_decode(myr_env *env, const char *file, myr_bytes bytes,
                               myr_picture *picture) {
    myr_aseprite sprite = {env, file};
    myr_status status = myr_aseprite_read(&sprite, bytes);
    uint64_t work = 0;
    for (size_t i = 0; i < sprite.layers.count && status == MYR_OK; i++)
        if (sprite.layers.items[i].is_drawn)
            status = check_layer(&sprite, &sprite.layers.items[i], &work);
    if (status == MYR_OK && sprite.layers.count)
        qsort(sprite.layers.items, sprite.layers.count, sizeof *sprite.layers.items,
              compare_layers);
    if (status == MYR_OK)
        status = flatten(&sprite, MYR_ASEPRITE_TOP, picture);
    myr_free(env, sprite.layers.items);
    myr_free(env, sprite.tilesets.items);
    return status;
}
