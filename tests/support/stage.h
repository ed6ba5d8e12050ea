/* For tests of drawing through the public API. All the cases of a program share one context, since
 * compiling its shaders is most of their cost; what a case makes here is destroyed after it. */
#ifndef TESTS_SUPPORT_STAGE_H
#define TESTS_SUPPORT_STAGE_H

#include "base/env.h"
#include "support/test.h"

/* The fixed step: a power of two, so that motion can be compared exactly. */
#define TEST_STEP (1.0 / 64)
#define TEST_PI 3.14159265358979323846

#define TEST_BLACK ((myr_color){0, 0, 0, 255})
#define TEST_WHITE ((myr_color){255, 255, 255, 255})
#define TEST_RED ((myr_color){255, 0, 0, 255})
#define TEST_GREEN ((myr_color){0, 255, 0, 255})
#define TEST_BLUE ((myr_color){0, 0, 255, 255})
#define TEST_CLEAR ((myr_color){0, 0, 0, 0})

typedef struct test_picture {
    uint32_t width, height;
    myr_color *pixels;
} test_picture;

/* An image, and what it was made from. */
typedef struct test_art {
    myr_image image;
    test_picture picture;
    myr_image_desc desc;
} test_art;

typedef struct test_stage {
    myr_context *context;
    myr_raster raster; /* of the views that test_view makes */
    bool expecting_error;
    unsigned expected_errors, stray_errors;
    myr_env env;
    MYR_ARRAY(myr_layer) layers;
    MYR_ARRAY(myr_target) targets;
    MYR_ARRAY(test_art) art;
    MYR_ARRAY(void *) blocks;
} test_stage;

/* A cmocka group's set-up and tear-down; its state is a test_stage. */
int test_open_stage(void **state);
int test_close_stage(void **state);

/* For a group that makes its own context: the descriptor that the stage needs. */
myr_context_desc test_stage_desc(test_stage *stage);

/* A case, and a case run once with each rasteriser. An error that it did not expect fails it. */
#define stage_test(run) cmocka_unit_test_teardown(run, test_clear_stage)
#define stage_test_with(run, label, set_up)                                                        \
    { #run label, run, set_up, test_clear_stage, NULL }
#define stage_test_both(run)                                                                       \
    stage_test_with(run, " (hardware)", test_use_hardware),                                        \
        stage_test_with(run, " (compute)", test_use_compute)
int test_use_hardware(void **state);
int test_use_compute(void **state);
int test_clear_stage(void **state);

/* Zeroed memory. */
void *test_scratch(test_stage *stage, size_t count, size_t item_size);

/* Descriptors may be null. test_pool makes a default layer for its pool. */
myr_layer test_layer(test_stage *stage, const myr_layer_desc *desc);
myr_sprites test_pool_in(myr_layer layer, const myr_sprites_desc *desc);
myr_sprites test_pool(test_stage *stage, const myr_sprites_desc *desc);
myr_sprite test_add(myr_sprites pool, myr_sprite_desc desc);
myr_sprite_span test_add_run(myr_sprites pool, uint32_t count, const myr_sprite_desc *common,
                             const myr_sprite_arrays *arrays);
myr_sprite_span test_span_of(myr_sprite sprite);

/* A sprite of one colour that covers `area`. */
myr_sprite_desc test_box(myr_rect area, myr_color color);

test_picture test_plain_picture(test_stage *stage, uint32_t width, uint32_t height,
                                myr_color color);
myr_image test_image(test_stage *stage, test_picture picture, const myr_image_desc *desc);
myr_image test_shape(test_stage *stage, myr_shape_desc desc);
/* Leaves it to the stage to destroy an image. */
myr_image test_keep_image(test_stage *stage, myr_image image);

/* A view of a target, over black, in which the world's coordinates are the pixels'. */
myr_view test_view_of(const test_stage *stage, myr_target target);
myr_view test_view(test_stage *stage, uint32_t width, uint32_t height);

test_picture test_read_target(test_stage *stage, myr_target target);
/* Draws a frame of one view, and reads its target. */
test_picture test_draw(test_stage *stage, const myr_view *view);
/* Ends a frame, and waits for its figures. */
myr_stats test_end_frame(test_stage *stage);

/* Waits for one attribute of a span. */
void test_read_sprites(myr_sprites pool, myr_sprite_span span, myr_attribute attribute, void *out,
                       size_t item_size);
myr_sprite_hit test_pick(const myr_view *view, float x, float y);

/* Check that a call fails, and logs one error of that status whose message holds `words`. The
 * first is for a call that returns a status, the second for a null id, the third for any sign. */
#define assert_refused(stage, call, status, words)                                                 \
    assert_fails(stage, (call) == (status), status, words)
#define assert_no_id(stage, call, status, words)                                                   \
    assert_fails(stage, MYR_IS_NULL(call), status, words)
#define assert_fails(stage, failed, status, words)                                                 \
    (test_expect_error(stage), test_check_failure(stage, failed, status, words, __FILE__, __LINE__))
void test_expect_error(test_stage *stage);
void test_check_failure(test_stage *stage, bool failed, myr_status status, const char *words,
                        const char *file, int line);

#endif
