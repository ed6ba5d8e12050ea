/* The header, frames and chunks of an Aseprite file. No pixels are unpacked here. */
#include "formats/aseprite.h"

#include "formats/binary.h"
#include "formats/picture.h"

#include <string.h>

enum { HEADER_SIZE = 128, FRAME_MAGIC = 0xF1FA };
enum { LAYERS_HAVE_OPACITY = 1, GROUPS_ARE_FLATTENED = 2 };
enum { MAX_LAYERS = 65536, MAX_TILESETS = 4096 };
enum {
    OLD_PALETTE_CHUNK = 0x0004,
    SIX_BIT_PALETTE_CHUNK = 0x0011,
    LAYER_CHUNK = 0x2004,
    CEL_CHUNK = 0x2005,
    PALETTE_CHUNK = 0x2019,
    TILESET_CHUNK = 0x2023
};

/* Past its end it gives zeros, and says so. */
typedef struct cursor {
    myr_bytes rest;
    bool ran_out;
} cursor;

typedef struct reader {
    myr_aseprite *sprite;
    uint32_t flags, frame;
    bool has_new_palette;
    int32_t open_groups[MYR_ASEPRITE_MAX_NESTING + 1]; /* by level */
    uint32_t open_group_count;
} reader;

static myr_bytes take(cursor *from, size_t size) {
    from->ran_out |= size > from->rest.size;
    myr_bytes taken = {from->rest.data, MYR_MIN(size, from->rest.size)};
    from->rest = myr_bytes_from(from->rest, size);
    return taken;
}

static uint8_t take_u8(cursor *from) {
    myr_bytes taken = take(from, 1);
    return taken.size ? taken.data[0] : 0;
}

static uint32_t take_u16(cursor *from) {
    return myr_read_u16(take(from, 2), 0, false);
}

static int32_t take_i16(cursor *from) {
    return (int32_t)(take_u16(from) ^ 0x8000) - 0x8000;
}

static uint32_t take_u32(cursor *from) {
    return myr_read_u32(take(from, 4), 0, false);
}

static myr_bytes take_string(cursor *from) {
    return take(from, take_u16(from));
}

/* A frame or a chunk, after its size, which counts itself. */
static cursor take_block(cursor *from) {
    cursor block = {take(from, MYR_MAX(myr_read_u32(from->rest, 0, false), 4))};
    take_u32(&block);
    return block;
}

myr_status myr_aseprite_fail(const myr_aseprite *sprite, const myr_aseprite_layer *layer,
                             const char *cause) {
    return myr_fail_at(sprite->env, MYR_ERROR_FORMAT, sprite->file, 0, 0,
                       "the Aseprite file is damaged: %s%s%s%s", layer ? "layer \"" : "",
                       layer ? layer->name : "", layer ? "\": " : "", cause);
}

static myr_status refuse_count(const myr_aseprite *sprite, int limit, const char *things) {
    return myr_fail_at(sprite->env, MYR_ERROR_LIMIT, sprite->file, 0, 0,
                       "the Aseprite file has more than the limit of %d %s", limit, things);
}

static void read_old_palette(myr_aseprite *sprite, cursor *chunk, uint32_t brightest) {
    uint32_t index = 0;
    for (uint32_t packets = take_u16(chunk); packets && !chunk->ran_out; packets--) {
        index += take_u8(chunk);
        uint32_t count = take_u8(chunk);
        for (count = count ? count : 256; count; count--, index++) {
            uint8_t rgb[3];
            for (int i = 0; i < 3; i++)
                rgb[i] = (uint8_t)((take_u8(chunk) * 255U + brightest / 2) / brightest);
            if (index < MYR_COUNT_OF(sprite->palette))
                sprite->palette[index] = (myr_color){rgb[0], rgb[1], rgb[2], 255};
        }
    }
}

static void read_palette(myr_aseprite *sprite, cursor *chunk) {
    take_u32(chunk);
    uint32_t index = take_u32(chunk);
    uint32_t last = take_u32(chunk);
    take(chunk, 8);
    for (; index <= last && index < MYR_COUNT_OF(sprite->palette); index++) {
        bool has_name = take_u16(chunk) & 1;
        myr_bytes color = take(chunk, 4);
        if (color.size == 4)
            memcpy(&sprite->palette[index], color.data, 4);
        if (has_name)
            take_string(chunk);
    }
}

/* A layer belongs to the latest group that is one level above it. */
static myr_status place_layer(reader *self, myr_aseprite_layer *layer, uint32_t level) {
    if (level > self->open_group_count)
        return myr_aseprite_fail(self->sprite, layer, "its group is missing");
    if (level > MYR_ASEPRITE_MAX_NESTING)
        return refuse_count(self->sprite, MYR_ASEPRITE_MAX_NESTING, "groups within one another");
    if (level) {
        int32_t group = self->open_groups[level - 1];
        layer->is_drawn &= self->sprite->layers.items[group].is_drawn;
        if (self->flags & GROUPS_ARE_FLATTENED)
            layer->group = group;
    }
    self->open_groups[level] = layer->index;
    self->open_group_count = level + (layer->type == MYR_ASEPRITE_GROUP);
    return MYR_OK;
}

static myr_status read_layer(reader *self, cursor *chunk) {
    enum { VISIBLE = 1, BACKGROUND = 8, REFERENCE = 64 };
    myr_aseprite *sprite = self->sprite;
    if (sprite->layers.count == MAX_LAYERS)
        return refuse_count(sprite, MAX_LAYERS, "layers");
    MYR_TRY(MYR_RESERVE(sprite->env, sprite->layers, sprite->layers.count + 1));
    myr_aseprite_layer *layer = &sprite->layers.items[sprite->layers.count];
    layer->index = (int32_t)sprite->layers.count++;
    layer->group = MYR_ASEPRITE_TOP;
    uint32_t flags = take_u16(chunk);
    layer->is_drawn = (flags & (VISIBLE | REFERENCE)) == VISIBLE;
    layer->is_background = flags & BACKGROUND;
    layer->type = take_u16(chunk);
    uint32_t level = take_u16(chunk);
    take(chunk, 4);
    uint32_t blend = take_u16(chunk);
    float opacity = (float)take_u8(chunk) / 255;
    layer->blend = layer->is_background ? MYR_ASEPRITE_NORMAL : blend;
    layer->opacity = self->flags & LAYERS_HAVE_OPACITY && !layer->is_background ? opacity : 1;
    take(chunk, 3);
    myr_bytes name = take_string(chunk);
    if (name.size)
        memcpy(layer->name, name.data, MYR_MIN(name.size, sizeof layer->name - 1));
    if (layer->type == MYR_ASEPRITE_TILE_LAYER)
        layer->tileset_id = take_u32(chunk);
    return place_layer(self, layer, level);
}

static myr_status read_content(const myr_aseprite *sprite, myr_aseprite_layer *layer, uint32_t type,
                               cursor *chunk) {
    myr_aseprite_content *content = &layer->content;
    *content = (myr_aseprite_content){.type = type, .item_size = sprite->pixel_size};
    if (type == MYR_ASEPRITE_LINKED) {
        content->linked_frame = take_u16(chunk);
        return MYR_OK;
    }
    if (type > MYR_ASEPRITE_TILEMAP)
        return myr_aseprite_fail(sprite, layer, "its cel is of an unknown type");
    content->width = take_u16(chunk);
    content->height = take_u16(chunk);
    if (type == MYR_ASEPRITE_TILEMAP) {
        uint32_t bits = take_u16(chunk);
        if (bits != 8 && bits != 16 && bits != 32)
            return myr_aseprite_fail(sprite, layer, "a tile must have 8, 16 or 32 bits");
        content->item_size = bits / 8;
        content->id_mask = take_u32(chunk);
        content->flip_x_mask = take_u32(chunk);
        content->flip_y_mask = take_u32(chunk);
        content->transpose_mask = take_u32(chunk);
        take(chunk, 10);
    }
    content->data = chunk->rest;
    return MYR_OK;
}

/* Of a later frame's cels, only those that the first frame links to matter. */
static myr_status read_cel(const reader *self, cursor *chunk) {
    uint32_t index = take_u16(chunk);
    int32_t x = take_i16(chunk);
    int32_t y = take_i16(chunk);
    float opacity = (float)take_u8(chunk) / 255;
    uint32_t type = take_u16(chunk);
    int32_t z_index = take_i16(chunk);
    take(chunk, 5);
    if (index >= self->sprite->layers.count)
        return self->frame ? MYR_OK
                           : myr_aseprite_fail(self->sprite, NULL, "a cel's layer is missing");
    myr_aseprite_layer *layer = &self->sprite->layers.items[index];
    if (self->frame == 0) {
        if (layer->has_cel || layer->type == MYR_ASEPRITE_GROUP)
            return myr_aseprite_fail(self->sprite, layer, "it has a cel too many");
        layer->has_cel = true;
        layer->x = x;
        layer->y = y;
        layer->z_index = z_index;
        layer->opacity *= opacity;
    } else if (layer->content.type != MYR_ASEPRITE_LINKED ||
               layer->content.linked_frame != self->frame) {
        return MYR_OK;
    }
    return read_content(self->sprite, layer, type, chunk);
}

static myr_status read_tileset(myr_aseprite *sprite, cursor *chunk) {
    enum { LINKS_TO_FILE = 1, EMBEDDED = 2, ZERO_IS_EMPTY = 4 };
    if (sprite->tilesets.count == MAX_TILESETS)
        return refuse_count(sprite, MAX_TILESETS, "tilesets");
    MYR_TRY(MYR_RESERVE(sprite->env, sprite->tilesets, sprite->tilesets.count + 1));
    myr_aseprite_tileset *tileset = &sprite->tilesets.items[sprite->tilesets.count++];
    tileset->id = take_u32(chunk);
    uint32_t flags = take_u32(chunk);
    tileset->is_embedded = flags & EMBEDDED;
    tileset->is_zero_empty = flags & ZERO_IS_EMPTY;
    tileset->tile_count = take_u32(chunk);
    tileset->tile_width = take_u16(chunk);
    tileset->tile_height = take_u16(chunk);
    take(chunk, 16);
    take_string(chunk);
    take(chunk, flags & LINKS_TO_FILE ? 8 : 0);
    if (tileset->is_embedded)
        tileset->data = take(chunk, take_u32(chunk));
    return MYR_OK;
}

static myr_status read_chunk(reader *self, cursor *chunk) {
    uint32_t type = take_u16(chunk);
    if (type == CEL_CHUNK)
        return read_cel(self, chunk);
    if (self->frame)
        return MYR_OK;
    if (type == LAYER_CHUNK)
        return read_layer(self, chunk);
    if (type == TILESET_CHUNK)
        return read_tileset(self->sprite, chunk);
    if (type == PALETTE_CHUNK) {
        self->has_new_palette = true;
        read_palette(self->sprite, chunk);
    } else if ((type == OLD_PALETTE_CHUNK || type == SIX_BIT_PALETTE_CHUNK) &&
               !self->has_new_palette) {
        read_old_palette(self->sprite, chunk, type == OLD_PALETTE_CHUNK ? 255 : 63);
    }
    return MYR_OK;
}

static myr_status read_frame(reader *self, cursor frame) {
    if (take_u16(&frame) != FRAME_MAGIC)
        return myr_aseprite_fail(self->sprite, NULL, "a frame does not start where it should");
    uint32_t short_count = take_u16(&frame);
    take(&frame, 4);
    uint32_t count = take_u32(&frame);
    for (count = count ? count : short_count; count; count--) {
        cursor chunk = take_block(&frame);
        if (frame.ran_out)
            return myr_aseprite_fail(self->sprite, NULL, "a chunk runs past the end of its frame");
        MYR_TRY(read_chunk(self, &chunk));
        if (chunk.ran_out)
            return myr_aseprite_fail(self->sprite, NULL, "a chunk is too short for what it holds");
    }
    return MYR_OK;
}

static myr_status refuse_cut(const myr_aseprite *sprite) {
    return myr_fail_at(sprite->env, MYR_ERROR_FORMAT, sprite->file, 0, 0,
                       "the Aseprite file is cut short");
}

myr_status myr_aseprite_read(myr_aseprite *sprite, myr_bytes bytes) {
    cursor file = {bytes};
    cursor header = {take(&file, HEADER_SIZE)};
    if (file.ran_out)
        return refuse_cut(sprite);
    take(&header, 6);
    uint32_t frame_count = take_u16(&header);
    sprite->width = take_u16(&header);
    sprite->height = take_u16(&header);
    uint32_t bits = take_u16(&header);
    sprite->pixel_size = bits / 8;
    reader self = {sprite, take_u32(&header)};
    take(&header, 10);
    sprite->transparent_index = take_u8(&header);
    if (bits != 8 && bits != 16 && bits != 32)
        return myr_aseprite_fail(sprite, NULL, "a pixel must have 8, 16 or 32 bits");
    if (!frame_count || !sprite->width || !sprite->height)
        return myr_aseprite_fail(sprite, NULL, "it has no frames, or no pixels");
    MYR_TRY(myr_picture_check_size(sprite->env, sprite->file, sprite->width, sprite->height));
    for (; self.frame < frame_count; self.frame++) {
        cursor frame = take_block(&file);
        if (file.ran_out)
            return refuse_cut(sprite);
        MYR_TRY(read_frame(&self, frame));
    }
    for (size_t i = 0; i < sprite->layers.count; i++) {
        myr_aseprite_layer *layer = &sprite->layers.items[i];
        bool is_flattened = layer->type == MYR_ASEPRITE_GROUP && self.flags & GROUPS_ARE_FLATTENED;
        layer->is_drawn &= layer->has_cel || is_flattened;
        if (layer->content.type == MYR_ASEPRITE_LINKED)
            return myr_aseprite_fail(sprite, layer, "its cel is linked to one that is missing");
    }
    return MYR_OK;
}
