#include "support/stage.h"

#include <math.h>
#include <stdlib.h>

#define KEEP(stage, array, item)                                                                   \
    do {                                                                                           \
        assert_ok(MYR_RESERVE(&(stage)->env, (stage)->array, (stage)->array.count + 1));           \
        (stage)->array.items[(stage)->array.count++] = (item);                                     \
    } while (0)

static void count_error(void *user, const myr_diagnostic *diagnostic) {
    test_stage *stage = user;
    if (stage->expecting_error) {
        stage->expected_errors += diagnostic->status != MYR_OK;
    } else {
        stage->stray_errors += diagnostic->status != MYR_OK;
        myr_diagnostic_print(diagnostic);
    }
}

myr_context_desc test_stage_desc(test_stage *stage) {
    return (myr_context_desc){.steps_per_second = 1 / TEST_STEP, .log = count_error, .user = stage};
}

int test_open_stage(void **state) {
    static test_stage stage;
    myr_context_desc desc = test_stage_desc(&stage);
    stage.context = myr_context_create(&desc, NULL);
    *state = &stage;
    return stage.context == NULL;
}

int test_close_stage(void **state) {
    test_stage *stage = *state;
    myr_context_destroy(stage->context);
    free(stage->layers.items);
    free(stage->targets.items);
    free(stage->art.items);
    free(stage->blocks.items);
    *stage = (test_stage){0};
    return 0;
}

int test_use_hardware(void **state) {
    ((test_stage *)*state)->raster = MYR_RASTER_HARDWARE;
    return 0;
}

int test_use_compute(void **state) {
    ((test_stage *)*state)->raster = MYR_RASTER_COMPUTE;
    return 0;
}

int test_clear_stage(void **state) {
    test_stage *stage = *state;
    /* The case may have destroyed some of these itself. */
    stage->expecting_error = true;
    while (stage->layers.count)
        myr_layer_destroy(stage->layers.items[--stage->layers.count]);
    while (stage->targets.count)
        myr_target_destroy(stage->targets.items[--stage->targets.count]);
    while (stage->art.count)
        myr_image_destroy(stage->art.items[--stage->art.count].image);
    while (stage->blocks.count)
        free(stage->blocks.items[--stage->blocks.count]);
    stage->expecting_error = false;

    /* Every case starts a frame, on a whole step. */
    double time = myr_time(stage->context);
    myr_step(stage->context, ceil(time / TEST_STEP) * TEST_STEP - time);
    myr_submit(stage->context);
    myr_wait(stage->context);
    stage->raster = MYR_RASTER_AUTO;
    unsigned stray_errors = stage->stray_errors;
    stage->stray_errors = 0;
    return stray_errors != 0;
}

void *test_scratch(test_stage *stage, size_t count, size_t item_size) {
    void *block = calloc(count + 1, item_size);
    assert_non_null(block);
    KEEP(stage, blocks, block);
    return block;
}

myr_layer test_layer(test_stage *stage, const myr_layer_desc *desc) {
    myr_layer layer = myr_layer_create(stage->context, desc);
    assert_false(MYR_IS_NULL(layer));
    KEEP(stage, layers, layer);
    return layer;
}

myr_sprites test_pool_in(myr_layer layer, const myr_sprites_desc *desc) {
    myr_sprites pool = myr_sprites_create(layer, desc);
    assert_false(MYR_IS_NULL(pool));
    return pool;
}

myr_sprites test_pool(test_stage *stage, const myr_sprites_desc *desc) {
    return test_pool_in(test_layer(stage, NULL), desc);
}

myr_sprite test_add(myr_sprites pool, myr_sprite_desc desc) {
    myr_sprite sprite = myr_sprite_add(pool, &desc);
    assert_false(MYR_IS_NULL(sprite));
    return sprite;
}

myr_sprite_span test_add_run(myr_sprites pool, uint32_t count, const myr_sprite_desc *common,
                             const myr_sprite_arrays *arrays) {
    myr_sprite_span run = myr_sprites_add(pool, count, common, arrays);
    assert_false(MYR_IS_NULL(run.first));
    assert_int_equal(run.count, count);
    return run;
}

myr_sprite_span test_span_of(myr_sprite sprite) {
    return (myr_sprite_span){.first = sprite, .count = 1};
}

myr_sprite_desc test_box(myr_rect area, myr_color color) {
    return (myr_sprite_desc){.position = {area.x + area.width / 2, area.y + area.height / 2},
                             .size = {area.width, area.height},
                             .color = color};
}

test_picture test_plain_picture(test_stage *stage, uint32_t width, uint32_t height,
                                myr_color color) {
    size_t count = (size_t)width * height;
    test_picture picture = {width, height, test_scratch(stage, count, sizeof(myr_color))};
    for (size_t i = 0; i < count; i++)
        picture.pixels[i] = color;
    return picture;
}

myr_image test_keep_image(test_stage *stage, myr_image image) {
    assert_false(MYR_IS_NULL(image));
    KEEP(stage, art, (test_art){.image = image});
    return image;
}

myr_image test_image(test_stage *stage, test_picture picture, const myr_image_desc *desc) {
    myr_pixels pixels = {picture.pixels, picture.width, picture.height};
    myr_image image = test_keep_image(stage, myr_image_create(stage->context, pixels, desc));
    stage->art.items[stage->art.count - 1] =
        (test_art){image, picture, desc ? *desc : (myr_image_desc){0}};
    return image;
}

myr_image test_shape(test_stage *stage, myr_shape_desc desc) {
    return test_keep_image(stage, myr_image_create_shape(stage->context, &desc));
}

myr_view test_view_of(const test_stage *stage, myr_target target) {
    assert_false(MYR_IS_NULL(target));
    myr_region whole = myr_target_region(target);
    return (myr_view){.target = target,
                      .camera.center = {whole.width / 2.0, whole.height / 2.0},
                      .background = TEST_BLACK,
                      .raster = stage->raster};
}

myr_view test_view(test_stage *stage, uint32_t width, uint32_t height) {
    myr_target target = myr_target_create(stage->context, &(myr_target_desc){width, height});
    KEEP(stage, targets, target);
    return test_view_of(stage, target);
}

test_picture test_read_target(test_stage *stage, myr_target target) {
    myr_region whole = myr_target_region(target);
    test_picture picture = test_plain_picture(stage, whole.width, whole.height, TEST_CLEAR);
    assert_ok(myr_readback_take(myr_target_read(target), picture.pixels,
                                sizeof(myr_color) * whole.width * whole.height));
    return picture;
}

test_picture test_draw(test_stage *stage, const myr_view *view) {
    assert_ok(myr_draw(view));
    assert_ok(myr_submit(stage->context));
    return test_read_target(stage, view->target);
}

myr_stats test_end_frame(test_stage *stage) {
    myr_stats stats = {0};
    assert_ok(myr_submit(stage->context));
    assert_ok(myr_wait(stage->context));
    assert_ok(myr_context_stats(stage->context, &stats));
    return stats;
}

void test_read_sprites(myr_sprites pool, myr_sprite_span span, myr_attribute attribute, void *out,
                       size_t item_size) {
    myr_readback readback = myr_sprites_read(pool, span, attribute);
    assert_ok(myr_readback_take(readback, out, span.count * item_size));
}

myr_sprite_hit test_pick(const myr_view *view, float x, float y) {
    myr_sprite_hit hit = {0};
    assert_ok(myr_readback_take(myr_sprite_pick(view, (myr_vec2){x, y}), &hit, sizeof hit));
    return hit;
}

void test_expect_error(test_stage *stage) {
    stage->expecting_error = true;
    stage->expected_errors = 0;
}

void test_check_failure(test_stage *stage, bool failed, myr_status status, const char *words,
                        const char *file, int line) {
    stage->expecting_error = false;
    const myr_diagnostic *error = myr_last_error(stage->context);
    if (!failed || stage->expected_errors != 1) {
        print_error("the call %s and logged %u errors; the last error is %d: \"%s\"\n",
                    failed ? "failed" : "did not fail as expected", stage->expected_errors,
                    error->status, error->message);
        _fail(file, line);
    }
    test_check_error(error, status, words, file, line);
}
