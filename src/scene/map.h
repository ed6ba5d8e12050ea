/* Making a map's model run. Without a context the same steps read and check everything, and make
 * nothing: every id is then null. */
#ifndef MYR_SCENE_MAP_H
#define MYR_SCENE_MAP_H

#include "base/ids.h"
#include "formats/map.h"
#include "formats/picture.h"

/* ---- What is made only once (map_table.c) ---- */

typedef enum myr_map_topic {
    MYR_TOPIC_PICTURE = 1,
    MYR_TOPIC_IMAGE,
    MYR_TOPIC_MODEL_TILE,
    MYR_TOPIC_ART,
    MYR_TOPIC_STAMP_ART,
    MYR_TOPIC_ENTRY,
    MYR_TOPIC_GID,
    MYR_TOPIC_PARTS
} myr_map_topic;

typedef struct myr_map_key {
    myr_map_topic topic;
    const void *owner;
    myr_region numbers;
} myr_map_key;

typedef struct myr_map_table {
    struct myr_map_slot *slots;
    size_t count, capacity;
} myr_map_table;

/* Null if it is not there. */
void *myr_map_recall(const myr_map_table *table, myr_map_key key);
myr_status myr_map_remember(myr_env *env, myr_map_table *table, myr_map_key key, void *value);

/* ---- The map (map.c, map_load.c) ---- */

/* A tile, cut out. */
typedef struct myr_map_art {
    myr_map_tile info;
    const myr_model_tileset *tileset;
    myr_vec2 size;
} myr_map_art;

typedef struct myr_map_data {
    myr_context *context;
    myr_env *env;
    myr_map_desc desc; /* its texts last only while loading */
    myr_map_model model;
    myr_map_info info;
    myr_palette solid_palette; /* the same ids, all solid; null unless the desc asks for that */
    myr_map_table table;
    MYR_ARRAY(myr_picture *) pictures;      /* that are decoded now */
    MYR_ARRAY(const myr_map_art *) entries; /* by palette id, from 1 */
    MYR_ARRAY(myr_id) owned;
    /* The latest myr_layer, which the next map layer may share. */
    myr_layer shared;
    myr_layer_desc shared_desc;
    uint32_t shared_pools;
} myr_map_data;

extern const myr_object_type myr_map_type;

/* Starts from `context`, `env` and `desc`. Free it even on failure. */
myr_status myr_map_read(myr_map_data *map, const char *path);
void myr_map_free(myr_map_data *map);

/* Takes the result of a call that makes something, to destroy it with the map. */
myr_status myr_map_own(myr_map_data *map, myr_id id);

/* Whether a file is a map, by its start or else by its name. */
bool myr_is_map(const char *path, myr_bytes start);

static inline bool myr_map_is_tiled(const myr_map_model *model) {
    return model->cell_width != 0;
}

#define MYR_MAP_FAIL(map, status, place, ...)                                                      \
    myr_fail_at((map)->env, status, (place).file ? (place).file : (map)->model.files.items[0],     \
                (place).line, (place).column, __VA_ARGS__)

/* ---- Pictures and images (map_pictures.c) ---- */

/* True if its file is missing. */
bool myr_map_lacks(const myr_model_picture *picture);

/* `kind` and `name` say whose it is, in errors. The pixels last until myr_map_close_pictures. */
myr_status myr_map_open_picture(myr_map_data *map, const myr_model_picture *picture,
                                const char *kind, const char *name, const myr_picture **pixels);
void myr_map_close_pictures(myr_map_data *map);

/* The region starts within the picture; where it reaches outside, it is transparent. */
myr_status myr_map_cut(myr_map_data *map, const myr_picture *picture, myr_region region,
                       myr_image *image);

/* Warns of the pictures that are missing, but were not needed. */
void myr_map_warn_of_missing(myr_map_data *map);

/* ---- Tiles (map_art.c) ---- */

myr_status myr_map_index_tiles(myr_map_data *map);

/* Who asks for a tile, for errors. */
typedef struct myr_map_user {
    myr_file_place place;
    const char *kind, *name; /* "layer", "Ground" */
    const myr_cell *cell;    /* or null */
} myr_map_user;

myr_status myr_map_art_at(myr_map_data *map, const myr_model_tileset *tileset, uint32_t index,
                          const myr_map_user *user, const myr_map_art **art);
myr_status myr_map_art_of_gid(myr_map_data *map, uint32_t gid, const myr_map_user *user,
                              const myr_map_art **art);
myr_status myr_map_art_of_stamp(myr_map_data *map, const myr_model_stamp *stamp,
                                const myr_map_user *user, const myr_map_art **art);

/* ---- The palette (map_palette.c) ---- */

/* How a tile with a gid's flags fills a box whose bottom left corner is the anchor. */
myr_tile_desc myr_map_fit(const myr_map_model *model, const myr_map_art *art, uint32_t flags,
                          myr_vec2 box);

myr_status myr_map_create_palettes(myr_map_data *map);

/* The palette id of a tile with a gid's flags, a colour and, unless that is zero, a size. */
myr_status myr_map_id_of_art(myr_map_data *map, const myr_map_art *art, uint32_t flags,
                             myr_color color, myr_vec2 size, uint32_t *id);
myr_status myr_map_id_of_gid(myr_map_data *map, uint32_t gid, const myr_map_user *user,
                             uint32_t *id);

/* ---- Where things are (map_geometry.c) ---- */

/* The last two are exclusive. */
typedef struct myr_cell_range {
    int64_t left, top, right, bottom;
} myr_cell_range;

myr_cell_range myr_cell_range_join(myr_cell_range a, myr_cell_range b);

/* Applies each group's offset, opacity, tint and parallax to its members. */
void myr_map_flatten(myr_map_model *model);

/* Also sets the bounds of a Tiled map's level. */
myr_rect myr_map_measure(myr_map_model *model);

/* The layout of a grid that starts at this cell of a Tiled layer, before the layer's offset. */
myr_tiles_desc myr_map_grid_layout(const myr_map_model *model, myr_cell corner);

/* Moves an object into the world and works out its box, which for a tile is the caller's job. */
myr_status myr_map_place_object(myr_map_model *model, myr_map_object *object, myr_dvec2 offset,
                                bool isometric);

/* ---- What is in front (map_order.c) ---- */

typedef struct myr_map_rank {
    myr_model_layer *layer;
    uint32_t depth, number;
} myr_map_rank;

/* All layers but groups, from back to front, in the model's arena. */
myr_status myr_map_rank_layers(myr_map_model *model, myr_map_rank **ranks, size_t *count);

/* ---- Layers (map_layers.c) ---- */

typedef struct myr_map_shown_grid {
    struct myr_map_shown_grid *next;
    myr_map_patch patch;
    bool is_drawn; /* unless its layer is hidden */
} myr_map_shown_grid;

/* One that is drawn unless its layer is hidden. */
typedef struct myr_map_shown_sprite {
    struct myr_map_shown_sprite *next;
    myr_sprite sprite;
} myr_map_shown_sprite;

/* What has been made for one layer, and how. */
typedef struct myr_map_parts {
    myr_map_data *map;
    myr_model_layer *layer;
    myr_layer_desc desc;
    myr_dvec2 offset;
    myr_color color;
    myr_palette palette;
    myr_map_shown_grid *grids;
    const myr_map_patch **patches_end;
    myr_map_shown_sprite *sprites;
} myr_map_parts;

myr_status myr_map_make_layers(myr_map_data *map);

/* Refuses a size past the limits of a grid. */
myr_status myr_map_check_grid(const myr_map_parts *parts, uint32_t width, uint32_t height);

/* Makes an empty grid and shows it. `layout.origin` is from the layer's offset, and its palette
 * defaults to the layer's. */
myr_status myr_map_add_grid(myr_map_parts *parts, uint32_t width, uint32_t height,
                            myr_tiles_desc layout, myr_map_shown_grid **grid);

/* The same, and lists it among the layer's patches. */
myr_status myr_map_add_patch(myr_map_parts *parts, myr_cell_range range, myr_tiles_desc layout,
                             myr_grid *grid);

/* The layer gives its colour, depth and visibility. `sprite` may be null. */
myr_status myr_map_add_sprite(myr_map_parts *parts, myr_sprite_desc desc, myr_sprite *sprite);

/* ---- Hiding (map_hiding.c) ---- */

myr_status myr_map_set_hidden(myr_map_data *map, myr_map_layer *layer, bool hidden);
bool myr_map_is_hidden(const myr_map_layer *layer);

/* ---- Names of layers (map_names.c) ---- */

/* Whether `name`, of this length, is the layer's, alone or after those of its groups or level. */
bool myr_map_is_called(const myr_map_layer *layer, const char *name, size_t length);

/* A list has commas, and may be null. Naming a group names its members. */
bool myr_map_is_listed(const myr_map_layer *layer, const char *list);

/* Refuses a name that is no layer's. `member` is the list's, in the descriptor. */
myr_status myr_map_check_list(myr_map_data *map, const char *member, const char *list);

/* ---- What each kind of layer holds ---- */

myr_status myr_map_make_cells(myr_map_parts *parts);   /* map_cells.c */
myr_status myr_map_make_values(myr_map_parts *parts);  /* map_stamps.c */
myr_status myr_map_make_stamps(myr_map_parts *parts);  /* map_stamps.c */
myr_status myr_map_make_objects(myr_map_parts *parts); /* map_objects.c */
myr_status myr_map_make_image(myr_map_parts *parts);   /* map_image.c */

/* A stamp as a sprite whose position, in the world, is `anchor`. */
myr_status myr_map_add_stamp(myr_map_parts *parts, const myr_model_stamp *stamp, myr_vec2 anchor,
                             bool hidden, myr_sprite *sprite);

static inline myr_color myr_map_multiply(myr_color a, myr_color b) {
    return (myr_color){(uint8_t)((a.r * b.r + 127) / 255), (uint8_t)((a.g * b.g + 127) / 255),
                       (uint8_t)((a.b * b.b + 127) / 255), (uint8_t)((a.a * b.a + 127) / 255)};
}

/* Never all zero, which a descriptor would take for opaque white. */
static inline myr_color myr_map_fade(myr_color color, float opacity) {
    color.a = (uint8_t)((float)color.a * MYR_MAX(0, MYR_MIN(opacity, 1)) + 0.5F);
    return color.a ? color : (myr_color){255, 255, 255, 0};
}

#endif
