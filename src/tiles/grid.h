/* Grids and palettes, for what draws them. */
#ifndef MYR_TILES_GRID_H
#define MYR_TILES_GRID_H

#include "draw/context.h"

#include <myriad/grid.h>

/* How many of a grid's latest versions it remembers the edited regions of. */
#define MYR_REMEMBERED_EDITS 64U

/* The cells are in rows of whole words, alike on the CPU and in the range. A word holds one wide
 * cell, or two of 16 bits with the left one in its low half. */
typedef struct myr_grid_object {
    uint32_t width, height;
    bool wide;
    uint32_t row_words;
    uint32_t *words;
    myr_range range;
    bool unsent;      /* an upload failed, so the range may lack some of the words */
    bool shown;       /* since the last edit; until then, more edits join that one's version */
    uint64_t version; /* from 1 */
    myr_region edits[MYR_REMEMBERED_EDITS];
    /* A bit for each id that a cell has ever held. Layers often share a palette, and one whose
     * tiles are all small should not pay for another's trees. */
    MYR_ARRAY(uint64_t) held_ids;
    uint32_t held_id_count;
} myr_grid_object;

extern const myr_object_type myr_grid_type;

static inline uint32_t myr_grid_id(const myr_grid_object *grid, uint32_t x, uint32_t y) {
    const uint32_t *row = grid->words + (size_t)y * grid->row_words;
    return grid->wide ? row[x] : row[x / 2] >> (x % 2 * 16) & 0xFFFFU;
}

static inline bool myr_grid_has_held(const myr_grid_object *grid, size_t id) {
    return id / 64 < grid->held_ids.capacity && grid->held_ids.items[id / 64] >> id % 64 & 1;
}

/* Makes up for an upload that failed, and closes the version. Call it before drawing the grid. */
myr_status myr_grid_catch_up(myr_grid grid);

/* A region that holds every cell changed after `version`; the whole grid for version 0. */
myr_region myr_grid_changes_since(const myr_grid_object *grid, uint64_t version);

typedef struct myr_tile {
    myr_tile_desc desc; /* as given, but for a colour of zeros */
    bool defined;
    uint32_t tag; /* of its image */
} myr_tile;

typedef struct myr_palette_object {
    MYR_ARRAY(myr_tile) tiles; /* by id */
    uint64_t version;          /* counts its changes, from 1 */
    myr_range range;           /* a record for each id: see tiles/tile.wgsl */
} myr_palette_object;

extern const myr_object_type myr_palette_type;

#endif
