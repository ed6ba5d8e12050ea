/* The land and what grows on it, as two grids about the origin. */
#ifndef CUBES_WORLD_H
#define CUBES_WORLD_H

#include <myriad/myriad.h>

typedef struct world {
    uint32_t side;
    myr_grid ground, plants;
} world;

world world_create(myr_layer layer, uint32_t side, uint32_t seed);

/* Of the ground below or above a place. */
double world_height(const world *land, myr_dvec3 place);

/* Moves the ground that was hit, and its neighbours, by some levels. */
void world_raise(const world *land, myr_mesh_tile_hit hit, int levels);

#endif
