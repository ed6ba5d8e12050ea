/* The scene of the 10-million-sprite demo: soft discs of random hue that bounce in a box, with
 * depth following y. demo.wgsl makes the same sprites on the GPU. */
#ifndef BENCH_DEMO_H
#define BENCH_DEMO_H

#include "stage.h"

#include <math.h>

#define DEMO_SEED 0x10DA5EEDC0FFEE10U
#define DEMO_HALF_WORLD 10000.0F
#define DEMO_SPRITE_SIZE 8 /* in units, and its image's in texels */

/* Units from the middle of the view to its top. */
#define DEMO_DEFAULT_VIEW 1440.0F
#define DEMO_WHOLE_VIEW (DEMO_HALF_WORLD + DEMO_SPRITE_SIZE)

typedef struct demo_sprite {
    myr_vec2 position, velocity;
    float hue;
} demo_sprite;

/* The demo's generator; gives a number from 0 up to 1. */
static inline float demo_random(uint64_t *state) {
    *state = *state * 6364136223846793005U + 1442695040888963407U;
    return (float)(uint32_t)(*state >> 40) / 16777216.0F;
}

static inline float demo_spread(uint64_t *state, float limit) {
    return (demo_random(state) * 2 - 1) * limit;
}

/* The next sprite, in a box that reaches `half_world` from the origin. */
static inline demo_sprite demo_next(uint64_t *state, myr_vec2 half_world) {
    demo_sprite sprite;
    sprite.position.x = demo_spread(state, half_world.x);
    sprite.position.y = demo_spread(state, half_world.y);
    sprite.velocity.x = demo_spread(state, 120);
    sprite.velocity.y = demo_spread(state, 120);
    sprite.hue = demo_random(state);
    return sprite;
}

/* Where one coordinate is after some steps. */
static inline float demo_move(float position, float *velocity, float limit, int steps) {
    float unhindered = position + *velocity * (float)(steps * BENCH_STEP_SECONDS);
    if (fabsf(unhindered) < limit)
        return unhindered;
    for (int i = 0; i < steps; i++) {
        position += *velocity * (float)BENCH_STEP_SECONDS;
        if (position < -limit || position > limit) {
            position = position < 0 ? -limit : limit;
            *velocity = -*velocity;
        }
    }
    return position;
}

static inline myr_color demo_color(float hue) {
    return myr_hsv(hue, 0.75F, 1);
}

/* A texel of the disc. */
myr_color demo_texel(int x, int y);

typedef struct demo_scene {
    bench_stage *stage;
    myr_vec2 half_world;
    bool by_area; /* the image has the default mipmaps, and not the demo's nearest texel */
    myr_image image;
    myr_sprites pool;
    myr_sprite_span sprites;
} demo_scene;

/* Sets the camera, and makes the image and an empty pool, of a scene whose first members are set.
 */
myr_status demo_prepare(demo_scene *scene, float half_view);

/* The whole demo, filled on the GPU, rehearsed, and checked. */
myr_status demo_start(demo_scene *scene, bench_stage *stage, float half_view, bool by_area);

/* Checks the rehearsed picture against one that the CPU draws. In demo_check.c. */
myr_status demo_check(const demo_scene *scene);

#endif
