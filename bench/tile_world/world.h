/* The scene of the `tiles` row: a full ground, and three ever sparser layers over it. */
#ifndef BENCH_TILE_WORLD_WORLD_H
#define BENCH_TILE_WORLD_WORLD_H

#include "stage.h"

/* Id n shows picture (n - 1) / 4 with flip (n - 1) % 4. The first pictures are opaque ground; the
 * very first ones each take turns with the next, for half a second each. */
enum {
    WORLD_LAYERS = 4,
    WORLD_TILE_SIZE = 16,
    WORLD_PICTURES = 80,
    WORLD_GROUND_PICTURES = 20,
    WORLD_ANIMATED_PICTURES = 4,
    WORLD_FRAMES_PER_SECOND = 2,
    WORLD_IDS = 4 * WORLD_PICTURES + 1
};

typedef struct tile_world {
    bench_stage *stage;
    uint32_t side;   /* in cells; it is even */
    uint16_t *cells; /* by layer, row and column */
    myr_color pictures[WORLD_PICTURES][WORLD_TILE_SIZE * WORLD_TILE_SIZE];
} tile_world;

/* Fills in the cells and pictures, and shows them on the stage. */
myr_status world_generate(tile_world *world);

/* Draws every `row_stride`th row of the stage's view into its `expected`. A pixel must be exactly
 * one texel, or a whole number of cells. */
void world_draw_on_cpu(const tile_world *world, uint32_t row_stride);

/* Checks the baseline against the stage's `expected`, and times it at `zoom`. */
myr_status world_time_baseline(const tile_world *world, uint32_t row_stride, float zoom);

#endif
