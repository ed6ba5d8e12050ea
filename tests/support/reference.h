/* A plain CPU rasteriser, in doubles and back to front, that shares no code with the library.
 * It knows the pictures that test_image made, and samples them at full size: give it images that
 * are magnified or have no mipmaps. It knows no shapes, animations or pixel snap. */
#ifndef TESTS_SUPPORT_REFERENCE_H
#define TESTS_SUPPORT_REFERENCE_H

#include "support/looks.h"

typedef struct test_rgba {
    double r, g, b, a;
} test_rgba;

typedef struct test_canvas {
    test_stage *stage;
    myr_view view; /* with its defaults filled in */
    uint32_t width, height;
    test_rgba *colors; /* premultiplied, not clamped */
    uint32_t *depths;  /* how many quads cover each pixel */
    uint32_t *fronts;  /* 1 + the number in its layer of the sprite that a pick finds; 0: none */
} test_canvas;

/* What a fresh target holds once the view has drawn its background. */
test_canvas test_canvas_begin(test_stage *stage, const myr_view *view);

/* Draws a layer. Of sprites whose keys tie, the later in the array is in front. */
void test_canvas_draw(test_canvas *canvas, myr_layer_desc layer, const myr_sprite_desc *sprites,
                      size_t count);

/* The most quads over any one pixel. */
uint32_t test_canvas_depth(const test_canvas *canvas);

/* Over the pixels that a quad covers in either picture, the colour channels are off by at most 0.5
 * of 255 on average, and in 99.5% of the pixels no channel, alpha included, by more than 3.
 * With MYRIAD_TEST_FIGURES set, both figures are printed. */
#define assert_matches(picture, canvas) test_check_match(picture, canvas, __FILE__, __LINE__)
void test_check_match(test_picture picture, const test_canvas *canvas, const char *file, int line);

#endif
