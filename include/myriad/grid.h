/* Grids of tile ids, and palettes that say what each id is. A grid is all that is stored of a tile
 * world: <myriad/tiles.h> draws straight from it. */
#ifndef MYRIAD_GRID_H
#define MYRIAD_GRID_H

#include <myriad/mesh.h>
#include <myriad/sprites.h>

#ifdef __cplusplus
extern "C" {
#endif

MYR_DECLARE_ID(myr_grid);
MYR_DECLARE_ID(myr_palette);

#define MYR_MAX_GRID_SIZE 65536       /* cells a side */
#define MYR_MAX_GRID_CELLS (1U << 28) /* in all, if the adapter has room */
#define MYR_MAX_TILE_ID 0xFFFFFU

/* A column and a row, from the top left. It may lie outside a grid. */
typedef struct myr_cell {
    int32_t x, y;
} myr_cell;

/* ---- Grids ---- */

/* A grid of empty cells: id 0. A cell takes two bytes on the CPU and two on the GPU, or four once
 * the grid is given an id above 65,535. An edit uploads only the cells that it changes. */
MYR_API myr_grid myr_grid_create(myr_context *context, uint32_t width, uint32_t height);

/* Destroys the grid. What showed it is no longer drawn. */
MYR_API myr_status myr_grid_destroy(myr_grid grid);

/* The whole grid. Zero on failure. */
MYR_API myr_region myr_grid_region(myr_grid grid);

/* A cell's id; 0 outside the grid, and on failure. */
MYR_API uint32_t myr_grid_get(myr_grid grid, myr_cell cell);

/* In these, a cell or region that is not within its grid is an error. */
MYR_API myr_status myr_grid_set(myr_grid grid, myr_cell cell, uint32_t id);
MYR_API myr_status myr_grid_fill(myr_grid grid, myr_region region, uint32_t id);

/* A region's ids, packed in rows from the top. `id_size` is 2 for uint16_t or 4 for uint32_t;
 * reading an id that does not fit is an error. */
MYR_API myr_status myr_grid_write(myr_grid grid, myr_region region, const void *ids,
                                  size_t id_size);
MYR_API myr_status myr_grid_read(myr_grid grid, myr_region region, void *ids, size_t id_size);

/* Copies a region of `from` so that its top left cell is `corner` of `to`. The two may be one
 * grid, and overlap. */
MYR_API myr_status myr_grid_copy(myr_grid to, myr_cell corner, myr_grid from, myr_region region);

/* Myriad's own grid file, which docs/grid-file.md describes. Saving replaces a file only once the
 * new one is whole. A file that is cut short or corrupt is refused. */
MYR_API myr_status myr_grid_save(myr_grid grid, const char *path);
MYR_API myr_grid myr_grid_load(myr_context *context, const char *path);

/* ---- Palettes ---- */

/* A tile's bottom left corner is at that of its cell's bounding box, plus `offset`. It may be
 * larger than the cell. The image's pivot plays no part. */
typedef struct myr_tile_desc {
    myr_image image; /* a picture, shape or animation; all tiles of an animation keep time */
    myr_color color; /* multiplies the image; all zero: opaque white */
    myr_vec2 size; /* before transposing; default: the image's, and for the null image the cell's */
    myr_vec2 offset;
    myr_flip flip;  /* about its centre */
    float rotation; /* about its centre, after the flip */
    bool transpose; /* swap x and y, and so width and height; this comes before the flip */
    bool solid;     /* for the queries of <myriad/tiles.h> */
    bool hidden;    /* not drawn, though it may be solid */

    /* The rest is for <myriad/mesh_tiles.h>, which has no use for `size` and `offset`. There a
     * tile is a box on its cell, and `rotation` turns only a mesh, clockwise from above. */
    bool quad;            /* in place of a cube, only its outer face, seen from both sides */
    float elevation;      /* of the box above the grid's plane, in cells */
    float height;         /* of the box, in cells; default 1 */
    myr_mesh mesh;        /* stretched to the box; default: the box itself, a cube */
    myr_image side_image; /* of a cube's four faces that stand out of the grid; default: `image` */
} myr_tile_desc;

/* A palette in which no id is defined. Such ids are like empty cells. */
MYR_API myr_palette myr_palette_create(myr_context *context);

/* Destroys the palette. What used it is no longer drawn. */
MYR_API myr_status myr_palette_destroy(myr_palette palette);

MYR_API myr_status myr_palette_set_sized(myr_palette palette, uint32_t id,
                                         const myr_tile_desc *desc, size_t desc_size);
/* Defines or redefines an id, from 1 to MYR_MAX_TILE_ID. Memory goes by the greatest id. */
static inline myr_status myr_palette_set(myr_palette palette, uint32_t id,
                                         const myr_tile_desc *desc) {
    return myr_palette_set_sized(palette, id, desc, sizeof *desc);
}

#ifdef __cplusplus
}
#endif
#endif
