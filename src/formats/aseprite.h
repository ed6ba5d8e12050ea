/* The first frame of an Aseprite file: found by aseprite_file.c, flattened by aseprite_decode.c. */
#ifndef MYR_FORMATS_ASEPRITE_H
#define MYR_FORMATS_ASEPRITE_H

#include "base/file.h"

enum { MYR_ASEPRITE_MAX_NESTING = 64, MYR_ASEPRITE_TOP = -1 };

/* The values of these three are the file's. */
typedef enum myr_aseprite_blend {
    MYR_ASEPRITE_NORMAL,
    MYR_ASEPRITE_MULTIPLY,
    MYR_ASEPRITE_SCREEN,
    MYR_ASEPRITE_OVERLAY,
    MYR_ASEPRITE_DARKEN,
    MYR_ASEPRITE_LIGHTEN,
    MYR_ASEPRITE_DODGE,
    MYR_ASEPRITE_BURN,
    MYR_ASEPRITE_HARD_LIGHT,
    MYR_ASEPRITE_SOFT_LIGHT,
    MYR_ASEPRITE_DIFFERENCE,
    MYR_ASEPRITE_EXCLUSION,
    MYR_ASEPRITE_HUE,
    MYR_ASEPRITE_SATURATION,
    MYR_ASEPRITE_COLOR,
    MYR_ASEPRITE_LUMINOSITY,
    MYR_ASEPRITE_ADD,
    MYR_ASEPRITE_SUBTRACT,
    MYR_ASEPRITE_DIVIDE
} myr_aseprite_blend;

enum { MYR_ASEPRITE_IMAGE_LAYER, MYR_ASEPRITE_GROUP, MYR_ASEPRITE_TILE_LAYER };
enum { MYR_ASEPRITE_RAW, MYR_ASEPRITE_LINKED, MYR_ASEPRITE_COMPRESSED, MYR_ASEPRITE_TILEMAP };

/* What a cel shows; linked cels share it. */
typedef struct myr_aseprite_content {
    uint32_t type;
    uint32_t linked_frame;
    uint32_t width, height; /* in pixels, or in tiles */
    uint32_t item_size;     /* of either, in bytes */
    uint32_t id_mask, flip_x_mask, flip_y_mask, transpose_mask;
    myr_bytes data;
} myr_aseprite_content;

typedef struct myr_aseprite_layer {
    char name[64];
    uint32_t type, blend, tileset_id;
    int32_t index;
    int32_t group; /* the index of the layer that it is flattened into, or MYR_ASEPRITE_TOP */
    bool is_drawn, is_background, has_cel;
    float opacity; /* times its cel's */
    int32_t x, y, z_index;
    myr_aseprite_content content;
} myr_aseprite_layer;

typedef struct myr_aseprite_tileset {
    uint32_t id, tile_count, tile_width, tile_height;
    bool is_embedded, is_zero_empty;
    myr_bytes data; /* compressed: the tiles, one below another */
} myr_aseprite_tileset;

typedef struct myr_aseprite {
    myr_env *env;
    const char *file;
    uint32_t width, height;
    uint32_t pixel_size; /* 1 for indexed, 2 for grey, 4 for RGBA */
    uint32_t transparent_index;
    myr_color palette[256];
    MYR_ARRAY(myr_aseprite_layer) layers;
    MYR_ARRAY(myr_aseprite_tileset) tilesets;
} myr_aseprite;

/* Needs `env` and `file` set. The result points into `bytes`; free its arrays even on failure. */
myr_status myr_aseprite_read(myr_aseprite *sprite, myr_bytes bytes);

/* Reports a damaged file. `layer` may be null. */
myr_status myr_aseprite_fail(const myr_aseprite *sprite, const myr_aseprite_layer *layer,
                             const char *cause);

/* Draws `source` over the RGBA pixel `backdrop`. Neither is premultiplied. */
void myr_aseprite_blend_pixel(myr_aseprite_blend blend, float opacity, myr_color source,
                              uint8_t backdrop[4]);

#endif
