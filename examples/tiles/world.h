#ifndef TILES_WORLD_H
#define TILES_WORLD_H

#include <myriad/myriad.h>

enum { WORLD_SIDE = 4096 };

/* Islands in a sea, which depend only on the seed. Null on failure. */
myr_grid world_generate(myr_context *context, uint32_t seed);

/* A cell from which many kinds of land are in sight. */
myr_cell world_find_view(myr_grid grid);

#endif
