/* What the parts of the LDtk reader share. It is entered through formats/map.h. */
#ifndef MYR_FORMATS_LDTK_H
#define MYR_FORMATS_LDTK_H

#include "formats/json.h"
#include "formats/map.h"

/* Of a size or a place, in pixels: as far as a float holds whole numbers. */
#define MYR_LDTK_MOST_PIXELS 16777216.0

/* ---- Members of JSON objects (ldtk_json.c) ---- */

/* These take a missing member, and then leave the value as it is. */
myr_status myr_ldtk_number(const myr_json_part *part, json_t *object, const char *key, double least,
                           double most, double *number);
myr_status myr_ldtk_color(const myr_json_part *part, json_t *object, const char *key,
                          myr_color *color);
/* The text is copied into the model. */
myr_status myr_ldtk_text(myr_map_model *model, const myr_json_part *part, json_t *object,
                         const char *key, const char **text);

/* An array of exactly `count` numbers, which must be there. */
myr_status myr_ldtk_numbers(const myr_json_part *part, json_t *object, const char *key,
                            size_t count, double *numbers);

/* An array of objects; null if it is missing. */
myr_status myr_ldtk_objects(const myr_json_part *part, json_t *object, const char *key,
                            json_t **array);

/* "#rrggbb". Reports nothing. */
bool myr_ldtk_parse_color(const char *text, myr_color *color);

/* ---- Definitions (ldtk_definitions.c, ldtk_tileset.c). Pairs are x, then y. ---- */

#define MYR_LDTK_NO_UID (-1.0)

/* Sorted by the uid that each starts with. */
typedef struct myr_ldtk_table {
    void *items;
    size_t count, item_size;
} myr_ldtk_table;

typedef struct myr_ldtk_tileset {
    double uid;
    myr_model_tileset *model;
    double size[2];      /* of its picture, when the project was saved; 0 where unknown */
    const char *warning; /* to give once, if it is used */
} myr_ldtk_tileset;

typedef struct myr_ldtk_layer_def {
    double uid;
    double tileset;
    double parallax[2];
    double pivot[2]; /* of a tile in a cell of another size */
    const myr_property *legend;
} myr_ldtk_layer_def;

typedef enum myr_ldtk_fit {
    MYR_LDTK_FIT_INSIDE = 0,
    MYR_LDTK_COVER,
    MYR_LDTK_STRETCH,
    MYR_LDTK_REPEAT,
    MYR_LDTK_CROPPED,
    MYR_LDTK_UNCROPPED,
    MYR_LDTK_NINE_SLICE
} myr_ldtk_fit;

typedef struct myr_ldtk_entity_def {
    double uid;
    double size[2], pivot[2];
    myr_ldtk_fit fit;
    double borders[2][2]; /* left and right, top and bottom */
    double opacity;
} myr_ldtk_entity_def;

/* ---- The reader ---- */

/* Along one axis: `size` pixels of a picture, starting at `from`, shown from `at` for `length`. */
typedef struct myr_ldtk_span {
    double from, size, at, length;
} myr_ldtk_span;

typedef struct myr_ldtk_reader {
    myr_map_model *model;
    const char *project; /* its path, which every path in it or its levels is relative to */
    myr_ldtk_table tilesets, layers, entities;
    myr_color level_color;
    bool has_missing_background;
    size_t stamp_total;
    /* What is being put together: see myr_ldtk_stamp. */
    MYR_ARRAY(myr_ldtk_span) spans[2];
    MYR_ARRAY(myr_model_stamp) stamps;
} myr_ldtk_reader;

myr_status myr_ldtk_read_definitions(myr_ldtk_reader *reader, const myr_json *json);

/* Null if there is none. */
void *myr_ldtk_find(const myr_ldtk_table *table, double uid);

myr_status myr_ldtk_read_tileset(myr_ldtk_reader *reader, const myr_json_part *part, json_t *object,
                                 void *tileset);

/* Sets a tileset's picture from a path in the project, or its warning if that cannot be read. */
myr_status myr_ldtk_set_picture(myr_ldtk_reader *reader, const char *kind, const char *name,
                                myr_ldtk_tileset *tileset);

/* Whether its tiles can be drawn. Gives its warning. */
bool myr_ldtk_use_tileset(const myr_ldtk_reader *reader, myr_ldtk_tileset *tileset);

/* Whether a tile that starts at `from` starts within the picture. It may end beyond it. */
static inline bool myr_ldtk_tileset_holds(const myr_ldtk_tileset *tileset, int axis, double from) {
    return from >= 0 && (tileset->size[axis] == 0 || from < tileset->size[axis]);
}

/* ---- Stamps (ldtk_stamps.c). A picture is laid out along each axis by itself, as spans. ---- */

/* Adds the part of a span that is shown between `low` and `high`. */
myr_status myr_ldtk_add_span(myr_ldtk_reader *reader, int axis, myr_ldtk_span span, bool flipped,
                             double low, double high);

/* The same for as many copies of the span, end to end both ways, as fill that stretch. */
myr_status myr_ldtk_repeat_span(myr_ldtk_reader *reader, const myr_json_part *part, json_t *object,
                                int axis, myr_ldtk_span span, double low, double high);

/* Turns the spans into stamps, one for each pair, less what lies past the tileset's picture. */
myr_status myr_ldtk_stamp(myr_ldtk_reader *reader, const myr_json_part *part, json_t *object,
                          const myr_ldtk_tileset *tileset, double opacity, myr_flip flip);

/* Moves the stamps so far into the model. */
myr_status myr_ldtk_take_stamps(myr_ldtk_reader *reader, const myr_model_stamp **stamps,
                                uint32_t *count);

/* ---- A level's content ---- */

myr_status myr_ldtk_read_level(myr_ldtk_reader *reader, const myr_json *json, json_t *object,
                               myr_map_level *level);
myr_status myr_ldtk_read_layer(myr_ldtk_reader *reader, const myr_json_part *level_part,
                               json_t *object);
myr_status myr_ldtk_read_entity(myr_ldtk_reader *reader, const myr_json_part *part, json_t *object,
                                const myr_map_object ***end);

/* Of a level or an entity. */
myr_status myr_ldtk_read_fields(myr_ldtk_reader *reader, const myr_json_part *part, json_t *object,
                                const myr_property **list);

#endif
