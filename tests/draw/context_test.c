/* Opening a context, its hooks, and programs built for other versions. */
#define _POSIX_C_SOURCE 200809L

#include "support/hooks.h"
#include "support/looks.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static void describes_and_finds_its_adapter(void **state) {
    myr_adapter_info info, again;
    assert_ok(myr_context_adapter(((test_stage *)*state)->context, &info));
    assert_true(info.name[0] && info.backend[0]);
    assert_true(info.max_target_size >= 8192 && info.max_binding_bytes >= 128U << 20);
    assert_true(info.max_sprites >= 10000000);

    char part[8];
    snprintf(part, sizeof part, "%.7s", info.name + 1);
    for (char *letter = part; *letter; letter++)
        *letter = (char)toupper((unsigned char)*letter);
    test_hooks seen = {0};
    myr_context *context = test_open_with(&seen, part, NULL);
    assert_ok(myr_context_adapter(context, &again));
    assert_string_equal(again.name, info.name);
    myr_context_destroy(context);

    myr_diagnostic error = {0};
    assert_null(test_open_with(&seen, "abacus", &error));
    assert_error(&error, MYR_ERROR_NO_ADAPTER, "abacus");
    assert_error(&error, MYR_ERROR_NO_ADAPTER, info.name);
    assert_null(test_open_with(&seen, "99", NULL));
    assert_int_equal(seen.live_blocks, 0);
}

static void a_machine_with_no_adapter_gets_advice(void **state) {
    (void)state;
#ifdef __linux__
    static const char *const names[] = {"VK_ICD_FILENAMES", "VK_DRIVER_FILES"};
    char *saved[MYR_COUNT_OF(names)];
    for (size_t i = 0; i < MYR_COUNT_OF(names); i++) {
        const char *value = getenv(names[i]);
        saved[i] = value ? strdup(value) : NULL;
        setenv(names[i], "no-such-driver.json", 1);
    }
    test_hooks seen = {0};
    myr_diagnostic error = {0};
    myr_context *context = test_open_with(&seen, NULL, &error);
    for (size_t i = 0; i < MYR_COUNT_OF(names); i++) {
        assert_int_equal(saved[i] ? setenv(names[i], saved[i], 1) : unsetenv(names[i]), 0);
        free(saved[i]);
    }
    assert_null(context);
    assert_error(&error, MYR_ERROR_NO_ADAPTER, "driver");
    assert_int_equal(seen.live_blocks, 0);
#else
    skip();
#endif
}

static void every_call_accepts_a_null_context(void **state) {
    (void)state;
    myr_stats stats;
    myr_adapter_info info;
    assert_int_not_equal(myr_step(NULL, 1), MYR_OK);
    assert_int_not_equal(myr_submit(NULL), MYR_OK);
    assert_int_not_equal(myr_wait(NULL), MYR_OK);
    assert_int_not_equal(myr_context_stats(NULL, &stats), MYR_OK);
    assert_int_not_equal(myr_context_adapter(NULL, &info), MYR_OK);
    assert_near(myr_time(NULL), 0, 0);
    assert_non_null(myr_last_error(NULL));

    myr_view view = {.target = myr_target_create(NULL, &(myr_target_desc){1, 1})};
    myr_sprites pool = myr_sprites_create(myr_layer_create(NULL, NULL), NULL);
    assert_true(MYR_IS_NULL(view.target) && MYR_IS_NULL(pool));
    assert_true(MYR_IS_NULL(myr_image_create(NULL, (myr_pixels){&TEST_RED, 1, 1}, NULL)));
    assert_true(MYR_IS_NULL(myr_image_create_shape(NULL, NULL)));
    assert_true(MYR_IS_NULL(myr_image_create_animation(NULL, NULL)));
    assert_true(MYR_IS_NULL(myr_sprite_add(pool, NULL)));
    assert_true(MYR_IS_NULL(myr_sprite_pick(&view, (myr_vec2){0})));
    assert_false(myr_readback_is_ready(myr_target_read(view.target)));
    assert_int_not_equal(myr_draw(&view), MYR_OK);
    assert_int_not_equal(myr_draw(NULL), MYR_OK);
    myr_context_destroy(NULL);
}

static void the_log_hook_gets_each_error(void **state) {
    (void)state;
    test_hooks seen = {0};
    myr_context *context = test_open_with(&seen, NULL, NULL);
    assert_ok(myr_last_error(context)->status);
    assert_int_equal(myr_step(context, -1), MYR_ERROR_ARGUMENT);
    assert_int_equal(seen.errors, 1);
    assert_error(&seen.last, MYR_ERROR_ARGUMENT, "-1");
    assert_ok(myr_step(context, 0.25));
    assert_ok(myr_step(context, 0.001));
    assert_near(myr_time(context), 0.251, 1e-12);
    assert_string_equal(myr_last_error(context)->message, seen.last.message);
    myr_context_destroy(context);
}

static void survives_each_allocation_failing_and_frees_all(void **state) {
    test_hooks seen = {0};
    myr_context *context = NULL;
    until_it_fits(&seen, (context = test_open_with(&seen, NULL, NULL)) != NULL);
    assert_true(seen.live_blocks > 0);

    myr_pixels pixels = {test_plain_picture(*state, 4, 4, TEST_RED).pixels, 4, 4};
    myr_view view = {.camera.center = {4, 4}, .background = TEST_BLACK};
    myr_image image = {0};
    myr_layer layer = {0};
    myr_sprites pool = {0};
    myr_sprite_span run = {0};
    myr_readback read = {0};
    myr_sprites_desc with_data = {
        .wgsl = "struct Data { mass: f32 }\n"
                "fn shade(pixel: myr_pixel) -> vec4f { return pixel.color; }"};
    until_it_fits(&seen,
                  !MYR_IS_NULL(view.target = myr_target_create(context, &(myr_target_desc){8, 8})));
    until_it_fits(&seen, !MYR_IS_NULL(image = myr_image_create(context, pixels, NULL)));
    until_it_fits(&seen, !MYR_IS_NULL(layer = myr_layer_create(context, NULL)));
    until_it_fits(&seen, !MYR_IS_NULL(pool = myr_sprites_create(layer, &with_data)));
    myr_sprite_desc desc = {.image = image, .position = {2, 2}};
    until_it_fits(&seen, !MYR_IS_NULL((run = myr_sprites_add(pool, 3000, &desc, NULL)).first));
    until_it_fits(&seen, myr_sprite_remove(pool, myr_sprite_at(run, 5)) == MYR_OK);
    until_it_fits(&seen, myr_sprite_set_position(pool, run.first, (myr_vec2){6, 6}) == MYR_OK);
    until_it_fits(&seen, !MYR_IS_NULL(myr_sprite_add(pool, &desc)));
    until_it_fits(
        &seen, !MYR_IS_NULL(myr_sprites_fill(pool, 2, &desc, "fn fill(s: u32, n: u32) {}").first));
    until_it_fits(&seen, myr_sprite_set_velocity(pool, run.first, (myr_vec2){-240, 0}) == MYR_OK);
    until_it_fits(&seen, myr_step(context, 1.0 / 60) == MYR_OK);
    until_it_fits(&seen, !MYR_IS_NULL(myr_image_create_shape(context, NULL)));
    until_it_fits(
        &seen, !MYR_IS_NULL(myr_image_create_animation(context, &(myr_animation_desc){&image, 1})));
    until_it_fits(&seen, !MYR_IS_NULL(myr_target_image(view.target)));
    until_it_fits(&seen, !MYR_IS_NULL(myr_sprite_pick(&view, (myr_vec2){2, 2})));
    until_it_fits(&seen, !MYR_IS_NULL(myr_sprites_read(pool, test_span_of(run.first),
                                                       MYR_ATTRIBUTE_POSITION)));
    view.raster = MYR_RASTER_HARDWARE;
    until_it_fits(&seen, myr_draw(&view) == MYR_OK);
    view.raster = MYR_RASTER_COMPUTE;
    until_it_fits(&seen, myr_draw(&view) == MYR_OK);
    until_it_fits(&seen, myr_submit(context) == MYR_OK);
    until_it_fits(&seen, !MYR_IS_NULL(read = myr_target_read(view.target)));

    test_picture picture = test_plain_picture(*state, 8, 8, TEST_CLEAR);
    assert_ok(myr_readback_take(read, picture.pixels, 64 * sizeof(myr_color)));
    assert_int_equal(test_count_color(picture, TEST_RED), 32);
    assert_red_bounds(picture, 0, 0, 4, 8);
    assert_int_equal(myr_sprites_count(pool), 3002);

    /* Work and a read-back are still pending. */
    assert_ok(myr_draw(&view));
    assert_false(MYR_IS_NULL(myr_target_read(view.target)));
    myr_context_destroy(context);
    assert_int_equal(seen.live_blocks, 0);
}

/* Only the record of which slots are alive needs a shader here, and it is the last to be written.
 */
static void an_add_that_fails_late_adds_nothing(void **state) {
    (void)state;
    for (uint32_t removed = 0; removed <= 39; removed += 39) {
        test_hooks seen = {0};
        myr_context *context = test_open_with(&seen, NULL, NULL);
        myr_sprites pool = myr_sprites_create(myr_layer_create(context, NULL), NULL);
        myr_sprite_span run = myr_sprites_add(pool, 40, NULL, NULL);
        assert_ok(myr_sprite_remove(pool, myr_sprite_at(run, removed)));
        until_it_fits(&seen, !MYR_IS_NULL(myr_sprites_add(pool, 100, NULL, NULL).first));
        assert_int_equal(myr_sprites_count(pool), 139);
        myr_context_destroy(context);
    }
}

static void an_id_of_another_context_is_refused(void **state) {
    test_stage *stage = *state;
    myr_context *other = myr_context_create(NULL, NULL);
    myr_layer layer = myr_layer_create(other, NULL);
    myr_sprite_desc sprite = {.image = myr_image_create_shape(other, NULL)};
    myr_sprites pool = test_pool(stage, NULL);
    assert_no_id(stage, myr_sprite_add(pool, &sprite), MYR_ERROR_ARGUMENT, "context");
    myr_view view = test_view(stage, 1, 1);
    view.layers = &layer;
    view.layer_count = 1;
    assert_refused(stage, myr_draw(&view), MYR_ERROR_ARGUMENT, "context");
    myr_context_destroy(other);
}

/* In each of these, what lies past the given size would be an error or change the picture. */
static void reads_no_further_than_an_older_struct(void **state) {
    test_stage *stage = *state;
    myr_context *context = stage->context;
    myr_layer layer = test_layer(stage, &(myr_layer_desc){.hidden = true});
    assert_ok(myr_layer_configure_sized(layer, &(myr_layer_desc){.hidden = true},
                                        offsetof(myr_layer_desc, hidden)));
    myr_sprites pool = myr_sprites_create_sized(layer, &(myr_sprites_desc){.wgsl = "?"},
                                                offsetof(myr_sprites_desc, wgsl));
    myr_image image =
        test_keep_image(stage, myr_image_create_sized(context, (myr_pixels){&TEST_RED, 1, 1},
                                                      &(myr_image_desc){.pivot = {9, 9}},
                                                      offsetof(myr_image_desc, pivot)));
    myr_sprite_desc desc = {.image = image, .position = {1, 1}, .size = {2, 2}, .scale = -1};
    assert_false(MYR_IS_NULL(myr_sprite_add_sized(pool, &desc, offsetof(myr_sprite_desc, scale))));
    myr_sprite_arrays arrays = {.positions = &(myr_vec2){5, 1}, .hidden = &(bool){true}};
    myr_sprite_span run = myr_sprites_add_sized(pool, 1, &desc, offsetof(myr_sprite_desc, scale),
                                                &arrays, offsetof(myr_sprite_arrays, hidden));
    assert_ok(myr_sprites_write_sized(pool, run, &arrays, offsetof(myr_sprite_arrays, hidden)));

    myr_view view = test_view(stage, 8, 4);
    view.raster = (myr_raster)77;
    assert_ok(myr_draw_sized(&view, offsetof(myr_view, raster)));
    assert_red_bounds(test_read_target(stage, view.target), 0, 0, 6, 2);

    myr_stats stats = {.gpu_bytes = 12345};
    test_end_frame(stage);
    assert_ok(myr_context_stats_sized(context, &stats, offsetof(myr_stats, gpu_bytes)));
    assert_true(stats.frame > 0 && stats.gpu_bytes == 12345);
    myr_adapter_info info = {.driver = "kept"};
    assert_ok(myr_context_adapter_sized(context, &info, offsetof(myr_adapter_info, driver)));
    assert_true(info.name[0]);
    assert_string_equal(info.driver, "kept");
}

#define NEWER(type)                                                                                \
    struct {                                                                                       \
        type known; /* NOLINT(bugprone-macro-parentheses): a type */                               \
        char later[512];                                                                           \
    }

static void accepts_a_newer_struct(void **state) {
    test_stage *stage = *state;
    NEWER(myr_sprites_desc) pool_desc = {0};
    myr_sprites pool =
        myr_sprites_create_sized(test_layer(stage, NULL), &pool_desc.known, sizeof pool_desc);
    NEWER(myr_sprite_desc) sprite = {test_box((myr_rect){1, 1, 2, 2}, TEST_RED)};
    assert_false(MYR_IS_NULL(myr_sprite_add_sized(pool, &sprite.known, sizeof sprite)));
    NEWER(myr_view) view = {test_view(stage, 4, 4)};
    assert_ok(myr_draw_sized(&view.known, sizeof view));
    assert_red_bounds(test_read_target(stage, view.known.target), 1, 1, 2, 2);

    NEWER(myr_stats) stats;
    memset(&stats, 0xFF, sizeof stats);
    test_end_frame(stage);
    assert_ok(myr_context_stats_sized(stage->context, &stats.known, sizeof stats));
    assert_int_equal(stats.known.visible_quads, 1);
    assert_memory_equal(stats.later, pool_desc.later, sizeof stats.later);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(describes_and_finds_its_adapter),
        stage_test(every_call_accepts_a_null_context),
        stage_test(the_log_hook_gets_each_error),
        stage_test(survives_each_allocation_failing_and_frees_all),
        stage_test(an_add_that_fails_late_adds_nothing),
        stage_test(an_id_of_another_context_is_refused),
        stage_test(reads_no_further_than_an_older_struct),
        stage_test(accepts_a_newer_struct),
        stage_test(a_machine_with_no_adapter_gets_advice),
    };
    return cmocka_run_group_tests(tests, test_open_stage, test_close_stage);
}
