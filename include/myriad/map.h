/* Maps made in Tiled and LDtk. Loading one makes layers, grids and sprites, which the map owns,
 * and a description to read, which lasts as long as the map. Its lists are linked by `next`, in
 * the file's order. No text in it is null. Places are in the world, where a unit is a pixel. */
#ifndef MYRIAD_MAP_H
#define MYRIAD_MAP_H

#include <myriad/tiles.h>

#ifdef __cplusplus
extern "C" {
#endif

MYR_DECLARE_ID(myr_map);

/* ---- Custom properties, which LDtk calls fields ---- */

typedef enum myr_property_kind {
    MYR_PROPERTY_NULL = 0,
    MYR_PROPERTY_BOOL,   /* `number` is 0 or 1 */
    MYR_PROPERTY_NUMBER, /* whole or not */
    MYR_PROPERTY_TEXT,   /* also an enum's value */
    MYR_PROPERTY_COLOR,
    MYR_PROPERTY_FILE,   /* `text` is a path that can be opened as it is */
    MYR_PROPERTY_OBJECT, /* `text` is an object's id */
    MYR_PROPERTY_RECORD, /* `members` have names: a class, a point or a tile */
    MYR_PROPERTY_LIST    /* `members` are called "0", "1", … */
} myr_property_kind;

typedef struct myr_property {
    const struct myr_property *next;
    const char *name;
    const char *class_name; /* of a record or an enum */
    myr_property_kind kind;
    myr_color color;
    double number;
    const char *text;
    const struct myr_property *members;
} myr_property;

/* A property by its name, or by a path such as "loot.0.count". Null if there is none. */
MYR_API const myr_property *myr_property_find(const myr_property *list, const char *path);

/* The same property's value, or `otherwise` if it is missing or has no such value. */
MYR_API double myr_property_number(const myr_property *list, const char *path, double otherwise);
MYR_API const char *myr_property_text(const myr_property *list, const char *path,
                                      const char *otherwise);

/* ---- What a map holds ---- */

typedef enum myr_map_shape {
    MYR_MAP_RECTANGLE = 0, /* also an LDtk entity */
    MYR_MAP_ELLIPSE,
    MYR_MAP_CAPSULE,
    MYR_MAP_POINT,
    MYR_MAP_POLYGON,
    MYR_MAP_POLYLINE,
    MYR_MAP_TEXT,
    MYR_MAP_TILE
} myr_map_shape;

/* An object or an entity. Only its tile, if it has one, is drawn. */
typedef struct myr_map_object {
    const struct myr_map_object *next;
    const char *id; /* Tiled's number in decimal, or LDtk's iid */
    const char *name;
    const char *class_name; /* an entity's identifier is both */
    myr_map_shape shape;
    myr_vec2 position; /* the point that it turns about */
    float rotation;
    myr_rect box;           /* before it is turned */
    const myr_vec2 *points; /* of its outline, from `position`, before they are turned */
    uint32_t point_count;
    const char *text;
    bool hidden;
    const myr_property *properties; /* with those of its template and its tile */
    const struct myr_map_layer *layer;
    myr_sprite_span sprites; /* that show it, in its layer's pool */
} myr_map_object;

/* A tile of a tileset. */
typedef struct myr_map_tile {
    const char *tileset;
    uint32_t index; /* in the tileset, as the editor shows it */
    const char *class_name;
    const myr_property *properties;
    const myr_map_object *shapes; /* for collision, from the tile's top left corner */
    myr_image image;
} myr_map_tile;

/* A Tiled map is one level. */
typedef struct myr_map_level {
    const struct myr_map_level *next;
    const char *id;
    const char *name;
    const char *class_name; /* in LDtk, its world's name */
    myr_rect bounds;
    myr_color background;
    const myr_property *properties;
} myr_map_level;

typedef enum myr_map_layer_kind {
    MYR_MAP_TILES = 0,
    MYR_MAP_VALUES, /* LDtk's IntGrid */
    MYR_MAP_OBJECTS,
    MYR_MAP_IMAGE, /* also an LDtk level's background */
    MYR_MAP_GROUP
} myr_map_layer_kind;

/* One grid of a layer's tiles. There are several where LDtk stacks tiles in a cell, and where the
 * parts of an infinite map lie far apart. */
typedef struct myr_map_patch {
    const struct myr_map_patch *next;
    myr_grid grid;
    myr_tiles tiles;
    myr_cell corner; /* what the editor calls the grid's cell (0, 0) */
} myr_map_patch;

/* Ids that do not apply to a layer's kind are null. */
typedef struct myr_map_layer {
    const struct myr_map_layer
        *next; /* each level's from back to front, a group before its members */
    const char *name;
    const char *class_name;
    myr_map_layer_kind kind;
    const myr_map_level *level;
    const struct myr_map_layer *group; /* that it is in, or null */
    bool hidden;                       /* by its own setting; its groups may hide it too */
    const myr_property *properties;
    const myr_map_object *objects;
    /* It may share this with its neighbours. A pool of yours in it, with sprites at this depth,
     * is drawn just in front of the layer's own. */
    myr_layer layer;
    float depth;
    /* To edit and to collide with: the first patch or, in a layer of values, the values. */
    myr_grid grid;
    myr_tiles tiles;
    const myr_map_patch *patches;
    myr_sprites sprites;        /* objects, pictures, and tiles that lie off the grid */
    const myr_property *legend; /* of a layer of values: each one's name, number and colour */
} myr_map_layer;

typedef struct myr_map_info {
    const char *format; /* "Tiled" or "LDtk" */
    myr_rect bounds;    /* of the picture that the editor would export */
    myr_color background;
    const myr_map_level *levels;
    const myr_map_layer *layers; /* of all the levels */
    const myr_property *properties;
    myr_palette palette;
    uint32_t file_count;
    const char *const *files; /* all that it names, starting with the map's own */
} myr_map_info;

/* ---- Loading and asking ---- */

/* Layers are named in one text, with commas between: "Trees,People". */
typedef struct myr_map_desc {
    myr_filter filter; /* these two as in myr_image_desc */
    bool no_mipmaps;
    int32_t order; /* of its layers, as in myr_layer_desc */
    bool no_parallax;
    /* Layers that sort by y. Neighbours among them sort together, and with your sprites. */
    const char *y_sorted;
    /* Layers in which every tile is solid. Elsewhere a tile is solid if it has a collision shape,
     * or its property "solid" says so. Every value of a layer of values is solid. */
    const char *solid;
} myr_map_desc;

MYR_API myr_map myr_map_load_sized(myr_context *context, const char *path, const myr_map_desc *desc,
                                   size_t desc_size);
/* A map from Tiled's XML or JSON, or from an LDtk project. What cannot be drawn gets a warning. */
static inline myr_map myr_map_load(myr_context *context, const char *path,
                                   const myr_map_desc *desc) {
    return myr_map_load_sized(context, path, desc, sizeof *desc);
}

/* Null on failure. */
MYR_API const myr_map_info *myr_map_describe(myr_map map);

/* The first layer of this name; "Level_1/Walls" names its level or group too. If there is none it
 * is an error, and the result is null. */
MYR_API const myr_map_layer *myr_map_find_layer(myr_map map, const char *name);

/* Hides or shows every layer of this name, and so a group's members. */
MYR_API myr_status myr_map_hide_layer(myr_map map, const char *name, bool hidden);

/* The first object with this id or, failing that, this name or class. Null if there is none. */
MYR_API const myr_map_object *myr_map_find_object(myr_map map, const char *name);

/* The tile that an id in one of the map's grids shows, flipped or not. Null if there is none. */
MYR_API const myr_map_tile *myr_map_tile_of(myr_map map, uint32_t id);

/* The id to put in a grid for a tile, which is loaded if the map did not use it. 0 on failure. */
MYR_API uint32_t myr_map_load_tile(myr_map map, const char *tileset, uint32_t index);

/* Destroys the map and all that it made, and so any pools of yours in its layers. */
MYR_API myr_status myr_map_destroy(myr_map map);

#ifdef __cplusplus
}
#endif
#endif
