/* A grid drawn in a layer. A frame costs what the screen shows, however large the grid is. */
#ifndef MYRIAD_TILES_H
#define MYRIAD_TILES_H

#include <myriad/grid.h>

#ifdef __cplusplus
extern "C" {
#endif

MYR_DECLARE_ID(myr_tiles);

/* Where the bounding box of cell (x, y) is from the origin, for cells of W by H. */
typedef enum myr_layout {
    MYR_LAYOUT_ORTHOGONAL = 0, /* (x W, y H) */
    MYR_LAYOUT_ISOMETRIC,      /* diamonds: ((x - y) W / 2, (x + y) H / 2) */
    MYR_LAYOUT_STAGGERED,      /* diamonds: (x W, y H / 2), and every other row W / 2 further */
    MYR_LAYOUT_HEXAGONAL       /* the same, with rows (H + hex_side) / 2 apart */
} myr_layout;

/* In which order an orthogonal grid is drawn, row by row; later tiles are in front. The other
 * layouts go down the screen, and from left to right. */
typedef enum myr_tile_order {
    MYR_ORDER_RIGHT_DOWN = 0,
    MYR_ORDER_RIGHT_UP,
    MYR_ORDER_LEFT_DOWN,
    MYR_ORDER_LEFT_UP
} myr_tile_order;

typedef struct myr_tiles_desc {
    myr_grid grid;
    myr_palette palette;
    myr_vec2 cell_size; /* of a cell's bounding box; it must be given */
    myr_dvec2 origin;
    myr_layout layout;
    myr_tile_order order;
    bool stagger_columns; /* shift every other column down, not every other row: x and y swap */
    bool stagger_even;    /* shift the even ones, not the odd */
    float hex_side;       /* the length of a hexagon's two upright sides; default: half of H */
    bool stretch;         /* a tile with no size of its own takes the cell's, not its image's */
    myr_color color;      /* multiplies each tile; all zero: opaque white */
    /* It sorts with the layer's sprites by this. In a layer that sorts by y, each tile does so by
     * itself, its y being the bottom of its cell. */
    float depth;
    bool hidden;
} myr_tiles_desc;

MYR_API myr_tiles myr_tiles_create_sized(myr_layer layer, const myr_tiles_desc *desc,
                                         size_t desc_size);
/* Shows a grid in a layer, where it counts as one of its pools. Later changes to the grid and the
 * palette show at once, and either may be shared. Several in one layer are one draw. */
static inline myr_tiles myr_tiles_create(myr_layer layer, const myr_tiles_desc *desc) {
    return myr_tiles_create_sized(layer, desc, sizeof *desc);
}

MYR_API myr_status myr_tiles_configure_sized(myr_tiles tiles, const myr_tiles_desc *desc,
                                             size_t desc_size);
/* Replaces all the settings. */
static inline myr_status myr_tiles_configure(myr_tiles tiles, const myr_tiles_desc *desc) {
    return myr_tiles_configure_sized(tiles, desc, sizeof *desc);
}

MYR_API myr_status myr_tiles_settings_sized(myr_tiles tiles, myr_tiles_desc *desc,
                                            size_t desc_size);
/* Gives the settings, so that one can be changed. */
static inline myr_status myr_tiles_settings(myr_tiles tiles, myr_tiles_desc *desc) {
    return myr_tiles_settings_sized(tiles, desc, sizeof *desc);
}

/* Leaves the grid and the palette. */
MYR_API myr_status myr_tiles_destroy(myr_tiles tiles);

/* ---- Places and collisions. These answer at once, from the CPU's copy, and go by each cell's own
 * shape: a rectangle, diamond or hexagon. There is nothing solid outside the grid. ---- */

/* The cell that holds a place, which may be outside the grid. Zero on failure. */
MYR_API myr_cell myr_tiles_cell_at(myr_tiles tiles, myr_dvec2 place);

/* The middle of a cell. Zero on failure. */
MYR_API myr_dvec2 myr_tiles_cell_center(myr_tiles tiles, myr_cell cell);

/* True if the cell's tile is solid. */
MYR_API bool myr_tiles_is_solid(myr_tiles tiles, myr_cell cell);

/* True if a box overlaps a solid cell. Touching is not overlapping. */
MYR_API bool myr_tiles_overlaps_solid(myr_tiles tiles, myr_rect box);

typedef struct myr_tile_hit {
    bool hit;
    float fraction;  /* of the motion that is free; 1 without a hit */
    myr_vec2 normal; /* of the side that was hit, pointing out of the cell */
    myr_cell cell;
} myr_tile_hit;

/* The first solid cell that a moving box meets, however fast it goes. A box of no size is a ray.
 * It slides freely along what it touches, and can move out of a cell that it is stuck in. */
MYR_API myr_tile_hit myr_tiles_sweep(myr_tiles tiles, myr_rect box, myr_vec2 motion);

#ifdef __cplusplus
}
#endif
#endif
