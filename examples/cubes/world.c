#include "world.h"

#include "art.h"

#include <math.h>

/* Noise counts from this many features away, so that no number is negative. */
enum { FAR_OFF = 1 << 16, RUN = 1024 };

/* Smooth, from 0 to 1, with a feature every `size` cells. */
static inline float noise(myr_cell at, uint32_t size, uint32_t seed) {
    uint32_t x = (uint32_t)at.x + FAR_OFF * size, y = (uint32_t)at.y + FAR_OFF * size;
    float u = (float)(x % size) / (float)size, v = (float)(y % size) / (float)size;
    u *= u * (3 - 2 * u);
    v *= v * (3 - 2 * v);
    float rows[2];
    for (uint32_t i = 0; i < 2; i++) {
        uint32_t column = x / size - FAR_OFF, row = y / size - FAR_OFF + i;
        float left = art_random(column, row, seed);
        rows[i] = left + (art_random(column + 1, row, seed) - left) * u;
    }
    return rows[0] + (rows[1] - rows[0]) * v;
}

static uint16_t level_at(myr_cell at, uint32_t seed) {
    /* Slanting the coarse layers keeps the coasts from following the grid. */
    myr_cell slanted = {2 * at.x + at.y, 2 * at.y - at.x};
    float land = 0.55F * noise(slanted, 130, seed) + 0.3F * noise(at, 27, seed + 1) +
                 0.11F * noise(slanted, 25, seed + 2) + 0.04F * noise(at, 4, seed + 3) - 0.45F;
    float level = SEA + 1 + 36 * land + (land > 0.06F ? 300 * (land - 0.06F) * (land - 0.06F) : 0);
    return (uint16_t)fminf(fmaxf(level, 1), LEVELS - 1);
}

static uint16_t plant_at(myr_cell at, uint32_t level, uint32_t seed) {
    float chance = art_random((uint32_t)at.x, (uint32_t)at.y, seed + 4);
    if (level < GRASS || level >= ROCK + 4 || chance > 0.2F)
        return 0;
    uint32_t variant = (uint32_t)(chance * 1e5F) % VARIANTS;
    float wood = noise(at, 13, seed + 5) - 0.42F;
    if (chance < 0.3F * wood && level > GRASS + 5)
        return plant_id(PINE, variant, level);
    if (chance < 0.22F * wood)
        return plant_id(OAK + (plant)(2.99F * noise(at, 9, seed + 6)), variant, level);
    if (wood > 0 || level > GRASS + 8)
        return 0;
    if (chance < 0.006F && level < GRASS + 3)
        return plant_id(COTTAGE, variant, level);
    return chance < -0.5F * wood ? plant_id(FLOWERS, variant, level) : 0;
}

static void shape_land(const world *land, uint32_t seed) {
    int32_t middle = (int32_t)land->side / 2;
    for (uint32_t y = 0; y < land->side; y++) {
        for (uint32_t x = 0; x < land->side; x += RUN) {
            uint16_t levels[RUN], plants[RUN];
            myr_region run = {x, y, land->side - x < RUN ? land->side - x : RUN, 1};
            for (uint32_t i = 0; i < run.width; i++) {
                myr_cell at = {(int32_t)(x + i) - middle, (int32_t)y - middle};
                levels[i] = level_at(at, seed);
                plants[i] = plant_at(at, levels[i], seed);
            }
            myr_grid_write(land->ground, run, levels, sizeof *levels);
            myr_grid_write(land->plants, run, plants, sizeof *plants);
        }
    }
}

world world_create(myr_layer layer, uint32_t side, uint32_t seed) {
    myr_context *context = layer.context;
    world land = {side, myr_grid_create(context, side, side)};
    if (!MYR_IS_NULL(land.ground))
        land.plants = myr_grid_create(context, side, side);
    if (MYR_IS_NULL(land.plants))
        return (world){0};
    seed = 16 * (seed + 7);
    shape_land(&land, seed);
    double corner = -floor(side / 2.0);
    myr_mesh_tiles_desc desc = {land.ground,
                                art_ground(context),
                                {corner, 0, corner},
                                {1, LEVEL_HEIGHT, 1},
                                .corner_shade = 0.45F};
    myr_mesh_tiles_create(layer, &desc);
    desc.grid = land.plants;
    desc.palette = art_plants(context);
    myr_mesh_tiles_create(layer, &desc);
    return land;
}

double world_height(const world *land, myr_dvec3 place) {
    double middle = floor(land->side / 2.0);
    myr_cell cell = {(int32_t)floor(place.x + middle), (int32_t)floor(place.z + middle)};
    return LEVEL_HEIGHT * fmax(myr_grid_get(land->ground, cell), SEA);
}

void world_raise(const world *land, myr_mesh_tile_hit hit, int levels) {
    if (MYR_IS_NULL(hit.tiles))
        return;
    for (int i = 0; i < 9; i++) {
        myr_cell cell = {hit.cell.x + i % 3 - 1, hit.cell.y + i / 3 - 1};
        int level = (int)myr_grid_get(land->ground, cell);
        if (level > 0 && level + levels > 0 && level + levels < LEVELS) {
            myr_grid_set(land->ground, cell, (uint32_t)(level + levels));
            myr_grid_set(land->plants, cell, 0);
        }
    }
}
