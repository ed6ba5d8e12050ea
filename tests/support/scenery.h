/* Seeded random scenes, made both in a context and on a CPU canvas. */
#ifndef TESTS_SUPPORT_SCENERY_H
#define TESTS_SUPPORT_SCENERY_H

#include "support/reference.h"

#define TEST_SCENE_IMAGES 8

typedef struct test_scenery {
    test_stage *stage;
    uint64_t seed;
    myr_image
        images[TEST_SCENE_IMAGES]; /* of every kind that the canvas knows; the first is null */
    myr_view view;
    test_canvas canvas;
} test_scenery;

/* Makes the images, and a canvas for the view. */
test_scenery test_scenery_begin(test_stage *stage, const myr_view *view, uint64_t seed);

/* A view with a random camera, viewport, pixel ratio and background. */
myr_view test_random_view(test_stage *stage, uint64_t seed);

/* Sprites in and around a layer's part of the view, 2 to about `largest` pixels a side. */
myr_sprite_desc *test_scatter(test_scenery *scenery, myr_layer_desc layer, uint32_t count,
                              float largest);

/* Adds the sprites, one by one, to a new layer in the context, and draws them on the canvas.
 * Returns their ids if `ids` is not null. */
myr_sprites test_scenery_add(test_scenery *scenery, myr_layer_desc layer,
                             const myr_sprite_desc *sprites, uint32_t count, myr_sprite *ids);

/* From 0 up to `limit`. */
uint32_t test_random_below(uint64_t *seed, uint32_t limit);
/* Of any alpha but 0, and opaque one time in four. */
myr_color test_random_color(uint64_t *seed);

#endif
