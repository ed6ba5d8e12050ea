/* Every layout as rows of sites on the screen, evenly spaced, with every other row perhaps shifted
 * by half. A site is the top left corner of a cell's bounding box. tiles/lattice.wgsl is the same.
 */
#ifndef MYR_TILES_LATTICE_H
#define MYR_TILES_LATTICE_H

#include <myriad/tiles.h>

typedef enum myr_lattice_kind {
    MYR_LATTICE_SQUARE,
    MYR_LATTICE_DIAMOND, /* a row of sites is a diagonal of the grid */
    MYR_LATTICE_SHIFTED_ROWS,
    MYR_LATTICE_SHIFTED_COLUMNS /* a row of the grid is two rows of sites */
} myr_lattice_kind;

typedef struct myr_site {
    int32_t column, row;
} myr_site;

/* From `first` to `last`, both included. */
typedef struct myr_sites {
    myr_site first, last;
} myr_sites;

typedef struct myr_bounds {
    myr_dvec2 low, high;
} myr_bounds;

/* Places are from the origin of the tiles. */
typedef struct myr_lattice {
    myr_lattice_kind kind;
    bool even; /* the even rows of sites are the shifted ones */
    myr_dvec2 size, pitch;
    double side; /* of a hexagon */
} myr_lattice;

myr_lattice myr_lattice_of(const myr_tiles_desc *desc);

myr_dvec2 myr_site_place(const myr_lattice *lattice, myr_site site);
myr_cell myr_site_cell(const myr_lattice *lattice, myr_site site);
myr_dvec2 myr_cell_center(const myr_lattice *lattice, myr_cell cell);

/* Sites that include all of a grid's. */
myr_sites myr_sites_of_grid(const myr_lattice *lattice, uint32_t width, uint32_t height);

/* Those of `within` from which `reach` may touch `area`. */
myr_sites myr_sites_touching(const myr_lattice *lattice, myr_sites within, myr_bounds reach,
                             myr_bounds area);

/* A place in columns and rows of cells, ignoring the stagger: cell (0, 0) is from 0 to 1. */
myr_dvec2 myr_place_in_cells(const myr_lattice *lattice, myr_dvec2 place);

#endif
