/* Lists of the quads near each tile of the screen, for the compute rasteriser.
 *
 * There are four levels of square bins: 8, 32, 128 and 1,024 pixels a side. A quad goes into the
 * finest level at which it touches only a few, and a tile reads its bin of each level. If the
 * (bin, quad) pairs would overflow, the finer levels are left empty; if even that is not enough,
 * the pass spills: each tile walks the whole draw list. */
#ifndef MYR_DRAW_BINS_H
#define MYR_DRAW_BINS_H

#include "draw/pass.h"

#define MYR_TILE_SIDE 8U

/* Fills the bins from the draw list, and gives draw/tile_lists.wgsl for reading them. */
myr_status myr_fill_bins(const myr_pass *pass, myr_program *lists);

#endif
