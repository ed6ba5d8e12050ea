/* The parts of the reader of Tiled's maps. Faults go to `status`, as tiled_tree.h describes. */
#ifndef MYR_FORMATS_TILED_H
#define MYR_FORMATS_TILED_H

#include "formats/tiled_tree.h"

#define MYR_MAX_TILED_CELLS MYR_MAX_GRID_CELLS /* in all of a map's layers */
#define MYR_MAX_TILED_TILESETS 4096
#define MYR_MAX_TILED_PIXELS 65536 /* a side of a tile */
#define MYR_MAX_TILED_PLACE 1e12

typedef struct myr_tiled_template {
    const char *referrer, *name; /* as it was asked for */
    myr_model_object object;     /* its gid is in the template's numbering */
    myr_tree tree;
    uint32_t map_gid; /* 0 until an object needs it */
} myr_tiled_template;

typedef struct myr_tiled_source {
    const char *path; /* without "." and ".." */
    const myr_model_tileset *tileset;
} myr_tiled_source;

typedef struct myr_tiled {
    myr_map_model *model;
    myr_status status;
    uint64_t cell_count;
    MYR_ARRAY(myr_tiled_template *) templates;
    MYR_ARRAY(myr_tiled_source) sources; /* of external tilesets */
    MYR_ARRAY(myr_model_tile *) tiles;   /* of the tileset being read, by index */
} myr_tiled;

/* Passes on what was allocated, and notes a failure. */
static inline void *myr_tiled_check(myr_tiled *tiled, const void *memory) {
    if (!memory && tiled->status == MYR_OK)
        tiled->status = MYR_ERROR_MEMORY;
    return (void *)memory;
}

static inline bool myr_tiled_try(myr_tiled *tiled, myr_status status) {
    if (tiled->status == MYR_OK)
        tiled->status = status;
    return tiled->status == MYR_OK;
}

/* ---- tiled.c ---- */

/* Opens the file that `source` names, which must hold a `kind`: "tileset" or "template". Returns
 * its root, or null. Free the tree either way. */
const myr_node *myr_tiled_open(myr_tiled *tiled, const myr_node *source, const char *kind,
                               myr_tree *tree);

/* A member's text, copied into the model; `otherwise` if it is missing or empty. */
const char *myr_tiled_text(myr_tiled *tiled, const myr_node *record, const char *name,
                           const char *otherwise);

/* The class of a tile or an object, which Tiled has called both "type" and "class". */
const char *myr_tiled_class(myr_tiled *tiled, const myr_node *record, const char *otherwise);

double myr_tiled_number(const myr_node *record, const char *name, double otherwise);
float myr_tiled_float(const myr_node *record, const char *name, float otherwise);
float myr_tiled_opacity(const myr_node *record, float otherwise);

/* ---- tiled_tilesets.c ---- */

void myr_tiled_read_tilesets(myr_tiled *tiled, const myr_node *map);

/* The picture of a tileset, a tile or an image layer; it may have none. */
myr_model_picture myr_tiled_read_picture(myr_tiled *tiled, const myr_node *record);

/* Takes a gid from a template's numbering to the map's, adding the tileset if the map lacks it. */
uint32_t myr_tiled_remap(myr_tiled *tiled, const myr_node *template_root, uint32_t gid);

/* ---- tiled_data.c ---- */

void myr_tiled_read_cells(myr_tiled *tiled, const myr_node *record, myr_model_layer *layer);

/* The file that a <data> element holds, in the model. */
myr_bytes myr_tiled_read_embedded(myr_tiled *tiled, const myr_node *data);

/* ---- tiled_objects.c ---- */

/* A tile's collision shapes have no tiles of their own. */
const myr_map_object *myr_tiled_read_objects(myr_tiled *tiled, const myr_node *group,
                                             bool has_tiles);
void myr_tiled_free_templates(myr_tiled *tiled);

/* ---- tiled_properties.c ---- */

const myr_property *myr_tiled_read_properties(myr_tiled *tiled, const myr_node *record);

/* JSON before Tiled 1.2 has one object of values and another of types, which may be null. */
const myr_property *myr_tiled_read_members(myr_tiled *tiled, const myr_node *values,
                                           const myr_node *types);

#endif
