/* A map as its files give it: what the readers of Tiled and LDtk fill, and src/scene makes run.
 * No picture is opened here. All of it lies in the model's arena, so nothing is freed singly. */
#ifndef MYR_FORMATS_MAP_H
#define MYR_FORMATS_MAP_H

#include "base/file.h"

#include <myriad/map.h>

/* The top bits of a cell in Tiled. The rest is a tileset's first_gid plus an index; 0 is empty. */
#define MYR_GID_FLIP_X 0x80000000U
#define MYR_GID_FLIP_Y 0x40000000U
#define MYR_GID_TRANSPOSE 0x20000000U /* on a hexagonal map, a turn of 60° */
#define MYR_GID_TURN_120 0x10000000U
#define MYR_GID_FLAGS 0xF0000000U

/* Where a file says something, for a later stage's errors. */
typedef struct myr_file_place {
    const char *file;
    uint32_t line, column; /* 0 where unknown */
} myr_file_place;

typedef struct myr_model_picture {
    const char *path; /* from myr_model_add_file; null for none */
    myr_file_place place;
    myr_color key;      /* if its alpha is not 0, this colour is transparent */
    myr_bytes embedded; /* a picture file within the map; `path` is then only a unique label */
} myr_model_picture;

typedef struct myr_model_frame {
    uint32_t index; /* in the same tileset */
    uint32_t milliseconds;
} myr_model_frame;

/* Only a tile of which the file says something has one. */
typedef struct myr_model_tile {
    struct myr_model_tile *next;
    myr_map_tile info; /* the reader gives index, class_name, properties and shapes */
    myr_file_place place;
    myr_model_picture picture; /* in a collection */
    myr_region region;         /* of that picture; a side of 0 is the whole picture's */
    const myr_model_frame *frames;
    uint32_t frame_count;
} myr_model_tile;

typedef struct myr_model_tileset {
    struct myr_model_tileset *next;
    const char *name;
    myr_file_place place;
    uint32_t first_gid;        /* in Tiled; not 0, and no two alike */
    myr_model_picture picture; /* a sheet; a collection has none */
    uint32_t tile_width, tile_height, margin, spacing;
    uint32_t columns; /* in LDtk, which counts a partial one; 0: the whole ones of the picture */
    myr_vec2 offset;
    bool has_anchor;
    myr_vec2 anchor; /* of its objects, in widths and heights from the top left corner */
    bool fits_grid;  /* tilerendersize="grid" */
    bool keeps_aspect;
    myr_model_tile *tiles; /* in any order */
} myr_model_tileset;

/* A rectangle of cells. A finite layer has one. */
typedef struct myr_model_chunk {
    struct myr_model_chunk *next;
    myr_file_place place;
    myr_cell corner;
    uint32_t width, height;
    const uint32_t *cells; /* gids with their flags or, in a layer of values, the values */
} myr_model_chunk;

/* A part of a picture, put anywhere: all that LDtk draws. */
typedef struct myr_model_stamp {
    const myr_model_tileset *tileset; /* whose picture it is cut from; null: plain white */
    myr_region source;
    myr_rect box;    /* from the layer's offset */
    myr_color color; /* multiplies it; zero is no default */
    myr_flip flip;
} myr_model_stamp;

/* `info.next` links these, and `info` comes first so that one can be cast to the other.
 *
 * The reader gives `position` as in the file: from the layer's offset, and not projected. `box`
 * is in the same terms: for Tiled, position and size, whatever the shape (a tile object without a
 * size has 0). Rotation is in radians. `layer` and `sprites` are left. */
typedef struct myr_model_object {
    myr_map_object info;
    myr_file_place place;
    uint32_t gid; /* of a tile object, with its flags, in the map's numbering */
    float opacity;
    const myr_model_stamp *stamps; /* of an entity */
    uint32_t stamp_count;
} myr_model_object;

/* Linked and cast like objects. The reader gives `info` from `name` to `objects`, and `legend`.
 * Values are the layer's own: those of its groups are applied later. */
typedef struct myr_model_layer {
    myr_map_layer info;
    myr_file_place place;
    myr_dvec2 offset; /* in LDtk, with its level's corner */
    float opacity;
    myr_color tint;
    myr_vec2 parallax;         /* Tiled's factor: 1 is none, and 0 stays with the camera */
    myr_dvec2 parallax_origin; /* added to the map's; in LDtk, the middle of its level */
    myr_blend blend;
    myr_vec2 cell_size;            /* in LDtk; zero: the map's */
    uint32_t columns, rows;        /* in LDtk */
    myr_model_chunk *chunks;       /* in any order */
    const myr_model_stamp *stamps; /* from back to front */
    uint32_t stamp_count;
    bool shows_values; /* draw a layer of values in its legend's colours */
    bool index_order;  /* draw objects as listed, not by y */
    myr_model_picture picture;
    bool repeat_x, repeat_y;
} myr_model_layer;

/* Start with myr_model_begin. Whatever fills it leaves it to be freed, even on failure. */
typedef struct myr_map_model {
    myr_env *env;
    const char *format;
    myr_color background;
    const myr_property *properties;
    /* Tiled's grid. Its one level's bounds are worked out from this; LDtk gives each level's. */
    myr_layout layout;
    myr_tile_order order;
    uint32_t columns, rows, cell_width, cell_height, hex_side;
    bool infinite, stagger_columns, stagger_even;
    myr_dvec2 parallax_origin;

    myr_map_level *levels, *last_level;
    myr_model_layer *layers, *last_layer; /* from back to front */
    myr_model_tileset *tilesets, *last_tileset;
    MYR_ARRAY(const char *) files; /* the first is the map's own */
    struct myr_model_block *blocks;
} myr_map_model;

myr_status myr_model_begin(myr_env *env, const char *path, myr_map_model *model);
void myr_model_free(myr_map_model *model);

/* ---- The readers. `bytes` are those of the model's first file. ---- */

/* Whether the start of a file, which may be cut anywhere, is that of such a map. */
bool myr_tiled_recognizes(myr_bytes start);
bool myr_ldtk_recognizes(myr_bytes start);

myr_status myr_tiled_read(myr_map_model *model, myr_bytes bytes);
myr_status myr_ldtk_read(myr_map_model *model, myr_bytes bytes);

/* ---- For the readers. Each returns null, with the error reported, if memory ran out. ---- */

/* Zeroed, and not null for a count of 0. */
void *myr_model_allocate(myr_map_model *model, size_t count, size_t size);

/* A copy; "" for null. */
const char *myr_model_text(myr_map_model *model, const char *text);

/* The path of what `referrer` calls `name`, which is listed once among the files. Add a file
 * before opening it, so that a viewer watches for one that is missing. */
const char *myr_model_add_file(myr_map_model *model, const char *referrer, const char *name);

/* Each appends one with its texts "", and neutral opacity, tint and parallax. A layer is of the
 * latest level. */
myr_map_level *myr_model_add_level(myr_map_model *model);
myr_model_layer *myr_model_add_layer(myr_map_model *model, myr_map_layer_kind kind);
myr_model_tileset *myr_model_add_tileset(myr_map_model *model);

/* This puts it first. */
myr_model_tile *myr_model_add_tile(myr_map_model *model, myr_model_tileset *tileset);

/* These append where `*end` points, and move it on. Start with `end = &list`. */
myr_model_object *myr_model_add_object(myr_map_model *model, const myr_map_object ***end);
myr_property *myr_model_add_property(myr_map_model *model, const myr_property ***end,
                                     const char *name);

/* Appends copies of those `defaults` whose names the list lacks. */
myr_status myr_model_inherit(myr_map_model *model, const myr_property **list,
                             const myr_property *defaults);

#endif
