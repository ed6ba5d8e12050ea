/* Targets, cameras, read-backs and a frame's figures. */
#include "support/scenery.h"

#include <math.h>
#include <string.h>

#if defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__)
#include <malloc.h>
#endif

static void a_target_starts_transparent_and_takes_the_background(void **state) {
    myr_view view = test_view(*state, 67, 5);
    myr_region region = myr_target_region(view.target);
    assert_memory_equal(&region, (&(myr_region){0, 0, 67, 5}), sizeof region);
    assert_int_equal(test_count_color(test_read_target(*state, view.target), TEST_CLEAR), 67 * 5);
    view.background = (myr_color){255, 85, 0, 51};
    assert_int_equal(test_count_color(test_draw(*state, &view), view.background), 67 * 5);
}

static void added_light_raises_a_pixels_alpha(void **state) {
    myr_view view = test_view(*state, 4, 4);
    view.background = TEST_CLEAR;
    myr_sprite_desc light = test_box((myr_rect){0, 0, 4, 4}, (myr_color){255, 85, 0, 153});
    light.additive = true;
    test_add(test_pool(*state, NULL), light);
    assert_pixel(test_draw(*state, &view), 1, 1, light.color);
}

static void the_camera_pans_zooms_and_turns(void **state) {
    myr_view view = test_view(*state, 100, 60);
    test_add(test_pool(*state, NULL), test_box((myr_rect){10, -1, 4, 2}, TEST_RED));
    view.camera = (myr_camera){.center = {0, 0}};
    assert_red_bounds(test_draw(*state, &view), 60, 29, 4, 2);
    view.camera = (myr_camera){.center = {5, -3}, .zoom = 2};
    assert_red_bounds(test_draw(*state, &view), 60, 34, 8, 4);
    view.pixel_ratio = 2;
    assert_red_bounds(test_draw(*state, &view), 70, 38, 16, 8);
    /* The camera turns clockwise, so what lay to the right is now above. */
    view.pixel_ratio = 0;
    view.camera = (myr_camera){.rotation = (float)TEST_PI / 2};
    assert_red_bounds(test_draw(*state, &view), 49, 16, 2, 4);
}

static void converts_between_pixels_and_the_world(void **state) {
    for (uint64_t seed = 0; seed < 6; seed++) {
        myr_view view = test_random_view(*state, seed);
        view.background = TEST_BLACK;
        myr_vec2 pixel = {50.5F + (float)seed, 40.5F};
        myr_dvec2 place = myr_view_to_world(&view, pixel);
        myr_sprites pool = test_pool(*state, NULL);
        test_add(pool, (myr_sprite_desc){.position = {(float)place.x, (float)place.y},
                                         .scale = 6 / view.camera.zoom});
        test_light light = test_measure_red(test_draw(*state, &view));
        assert_near(light.center.x, pixel.x, 0.51);
        assert_near(light.center.y, pixel.y, 0.51);
        assert_ok(myr_sprites_destroy(pool));

        view.camera.center.x += 1e9;
        myr_vec2 back = myr_view_to_pixel(&view, myr_view_to_world(&view, pixel));
        assert_near(back.x, pixel.x, 1e-3);
        assert_near(back.y, pixel.y, 1e-3);
    }
}

static void each_view_of_a_frame_sees_things_as_they_stood(void **state) {
    test_stage *stage = *state;
    myr_view whole = test_view(stage, 40, 10), other = test_view(stage, 200, 150);
    whole.background = TEST_BLUE;
    assert_ok(myr_draw(&whole));

    myr_sprites pool = test_pool(stage, NULL);
    myr_sprite sprite = test_add(pool, test_box((myr_rect){-20, -1, 21, 2}, TEST_RED));
    myr_view part = {.target = whole.target,
                     .viewport = {2, 1, 10, 8},
                     .background = TEST_BLACK,
                     .raster = stage->raster};
    assert_ok(myr_draw(&part));
    assert_ok(myr_draw(&other));
    assert_ok(myr_sprite_set_color(pool, sprite, TEST_GREEN));
    test_add_run(pool, 5000, &(myr_sprite_desc){.position = {1000, 0}}, NULL);
    part.viewport.x = 27;
    part.camera.zoom = 2;
    assert_ok(myr_draw(&part));
    assert_ok(myr_sprites_destroy(pool));
    assert_ok(myr_submit(stage->context));

    test_picture expected = test_plain_picture(stage, 40, 10, TEST_BLUE);
    test_paint(expected, (myr_region){2, 1, 10, 8}, TEST_BLACK);
    test_paint(expected, (myr_region){2, 4, 6, 2}, TEST_RED);
    test_paint(expected, (myr_region){27, 1, 10, 8}, TEST_BLACK);
    test_paint(expected, (myr_region){27, 3, 7, 4}, TEST_GREEN);
    assert_same_picture(test_read_target(stage, whole.target), expected, 0);
    assert_red_bounds(test_read_target(stage, other.target), 0, 0, 1, 1);
}

static void keep_target_draws_over_what_is_there(void **state) {
    for (int blend = MYR_BLEND_NORMAL; blend <= MYR_BLEND_MULTIPLY; blend++) {
        myr_view view = test_view(*state, 90, 70);
        view.viewport = (myr_region){3, 5, 80, 60};
        view.background = (myr_color){200, 100, 50, 200};
        test_scenery scenery = test_scenery_begin(*state, &view, (uint64_t)blend);
        myr_layer_desc layers[] = {{.blend = MYR_BLEND_MULTIPLY}, {.blend = (myr_blend)blend}};
        for (size_t i = 0; i < MYR_COUNT_OF(layers); i++) {
            myr_sprites pool = test_scenery_add(
                &scenery, layers[i], test_scatter(&scenery, layers[i], 60, 30), 60, NULL);
            assert_ok(myr_draw(&view));
            assert_ok(myr_sprites_destroy(pool));
            view.keep_target = true;
            view.background = TEST_GREEN;
        }
        assert_matches(test_draw(*state, &view), &scenery.canvas);
    }
}

static void a_target_serves_as_an_image(void **state) {
    test_stage *stage = *state;
    myr_layer art = test_layer(stage, NULL), wall = test_layer(stage, NULL);
    myr_view inner = test_view(stage, 16, 8), outer = test_view(stage, 16, 8);
    inner.background = TEST_CLEAR;
    inner.layers = &art;
    outer.background = TEST_BLUE;
    outer.layers = &wall;
    inner.layer_count = outer.layer_count = 1;
    myr_sprites pool = test_pool_in(art, NULL);
    myr_sprite sprite =
        test_add(pool, test_box((myr_rect){0, 0, 4, 4}, (myr_color){255, 0, 0, 128}));
    assert_ok(myr_draw(&inner));

    myr_image image = myr_target_image(inner.target);
    assert_true(MYR_IS_SAME(myr_target_image(inner.target), image));
    assert_near(myr_image_size(image).x, 16, 0);
    test_add(test_pool_in(wall, NULL),
             (myr_sprite_desc){.image = image, .position = {8, 4}, .flip = MYR_FLIP_X});
    test_picture expected = test_plain_picture(stage, 16, 8, TEST_BLUE);
    test_paint(expected, (myr_region){12, 0, 4, 4}, myr_rgb(0x80007F));
    assert_same_picture(test_draw(stage, &outer), expected, 1);

    /* The image and its mipmaps follow the target, within a frame. */
    assert_ok(myr_sprite_set_color(pool, sprite, TEST_GREEN));
    assert_ok(myr_draw(&inner));
    assert_pixel(test_draw(stage, &outer), 13, 1, TEST_GREEN);
    outer.camera = (myr_camera){.center = {8, 8}, .zoom = 0.125F};
    assert_pixel_near(test_draw(stage, &outer), 8, 3, myr_rgb(0x0040BF), 1);

    assert_ok(myr_target_destroy(inner.target));
    assert_int_equal(test_count_color(test_draw(stage, &outer), TEST_BLUE), 16 * 8);
    assert_fails(stage, myr_image_size(image).x == 0, MYR_ERROR_STALE_ID, "image");
}

static void a_draw_that_shows_its_own_target_sees_the_previous_picture(void **state) {
    myr_view view = test_view(*state, 32, 4);
    myr_sprites pool = test_pool(*state, NULL);
    test_add(pool, (myr_sprite_desc){.image = myr_target_image(view.target), .position = {19, 2}});
    test_add(pool, test_box((myr_rect){0, 0, 1, 4}, TEST_RED));
    for (uint32_t draws = 2; draws <= 6; draws += 2) {
        assert_ok(myr_draw(&view));
        test_picture picture = test_draw(*state, &view);
        assert_int_equal(test_count_color(picture, TEST_RED), 4 * draws);
        assert_red_bounds(picture, 0, 0, 3 * draws - 2, 4);
    }
}

static void a_target_wider_than_an_atlas_page_serves_as_an_image(void **state) {
    test_stage *stage = *state;
    test_picture noise = test_noise_picture(stage, 2500, 6, 1);
    myr_view first = test_view(stage, 2500, 6), second = test_view(stage, 2500, 6);
    myr_sprites pool = test_pool(stage, NULL);
    myr_sprite sprite = test_add(
        pool, (myr_sprite_desc){.image = test_image(stage, noise, NULL), .position = {1250, 3}});
    assert_ok(myr_draw(&first));
    assert_ok(myr_sprite_set_image(pool, sprite, myr_target_image(first.target)));
    assert_same_picture(test_draw(stage, &second), noise, 1);
}

static void a_targets_image_has_the_targets_filter(void **state) {
    test_stage *stage = *state;
    myr_target_desc desc = {3, 3, MYR_FILTER_NEAREST, .no_mipmaps = true};
    myr_view small = test_view_of(stage, myr_target_create(stage->context, &desc));
    myr_sprites pool = test_pool(stage, NULL);
    myr_sprite sprite = test_add(pool, test_box((myr_rect){1, 1, 1, 1}, TEST_RED));
    assert_ok(myr_draw(&small));
    myr_image image = myr_target_image(small.target);
    assert_refused(stage, myr_image_destroy(image), MYR_ERROR_ARGUMENT, "target");
    assert_ok(myr_sprite_set_image(pool, sprite, image));
    myr_view view = test_view(stage, 15, 15);
    view.camera = (myr_camera){.center = {1.5, 1.5}, .zoom = 15};
    assert_red_bounds(test_draw(stage, &view), 5, 5, 5, 5);
    view.camera.zoom = 1;
    assert_pixel(test_draw(stage, &view), 7, 7, TEST_RED);
    assert_ok(myr_target_destroy(small.target));
}

static void a_frame_may_hold_a_thousand_views(void **state) {
    test_stage *stage = *state;
    test_picture expected = test_noise_picture(stage, 40, 25, 1);
    myr_view view = test_view(stage, 40, 25);
    myr_sprites pool = test_pool(stage, NULL);
    myr_sprite sprite = test_add(pool, (myr_sprite_desc){.scale = 100});
    for (uint32_t i = 0; i < 1000; i++) {
        assert_ok(myr_sprite_set_color(pool, sprite, expected.pixels[i]));
        view.viewport = (myr_region){i % 40, i / 40, 1, 1};
        assert_ok(myr_draw(&view));
    }
    assert_same_picture(test_read_target(stage, view.target), expected, 0);
}

static void a_read_back_sees_only_what_came_before(void **state) {
    test_stage *stage = *state;
    myr_view view = test_view(stage, 1, 1);
    myr_readback reads[3];
    for (uint32_t i = 0; i < 3; i++) {
        view.background = myr_rgb(i + 1);
        assert_ok(myr_draw(&view));
        reads[i] = myr_target_read(view.target);
    }
    assert_ok(myr_readback_destroy(reads[1]));
    assert_ok(myr_target_destroy(view.target));
    test_end_frame(stage);
    myr_color color;
    for (uint32_t i = 0; i < 3; i += 2) {
        assert_true(myr_readback_is_ready(reads[i]));
        assert_refused(stage, myr_readback_take(reads[i], &color, 3), MYR_ERROR_ARGUMENT, "4");
        assert_ok(myr_readback_take(reads[i], &color, sizeof color));
        assert_int_equal(color.b, i + 1);
    }
    for (size_t i = 0; i < 3; i++)
        assert_refused(stage, myr_readback_take(reads[i], &color, 4), MYR_ERROR_STALE_ID, "read");
}

static void counts_a_frames_work(void **state) {
    test_stage *stage = *state;
    myr_view view = test_view(stage, 64, 64);
    myr_sprites pools[] = {test_pool(stage, NULL), test_pool(stage, NULL)};
    test_add_run(pools[0], 1000, &(myr_sprite_desc){.position = {9, 9}, .scale = 2}, NULL);
    test_add_run(pools[0], 300, &(myr_sprite_desc){.position = {9, 900}}, NULL);
    test_add_run(pools[1], 20, &(myr_sprite_desc){.position = {9, 9}, .depth = 1}, NULL);
    test_add_run(pools[1], 7, &(myr_sprite_desc){.position = {9, 9}, .hidden = true}, NULL);
    myr_stats before = test_end_frame(stage);
    assert_int_equal(before.visible_quads, 0);

    assert_ok(myr_draw(&view));
    assert_ok(myr_draw(&view));
    myr_stats stats = test_end_frame(stage);
    assert_int_equal(stats.frame, before.frame + 1);
    assert_int_equal(stats.visible_quads, 2 * 1020);
    bool hardware = stage->raster == MYR_RASTER_HARDWARE;
    assert_int_equal(stats.hardware_layers, hardware ? 4 : 0);
    assert_int_equal(stats.compute_layers, hardware ? 0 : 4);
    assert_true(stats.dispatches >= 4);
    assert_true(stats.draws >= stats.hardware_layers);
    assert_true(stats.cpu_ms > 0);
    assert_true(stats.gpu_bytes > 64 * 64 * 4);

    myr_adapter_info adapter;
    assert_ok(myr_context_adapter(stage->context, &adapter));
    double sum = 0;
    bool culled = false;
    for (uint32_t i = 0; i < stats.pass_count; i++) {
        sum += stats.passes[i].gpu_ms;
        culled |= strcmp(stats.passes[i].name, "cull") == 0;
    }
    assert_near(stats.gpu_ms, sum, 1e-6);
    assert_int_equal(stats.gpu_ms > 0 && culled, adapter.timers);

    myr_stats idle = test_end_frame(stage);
    assert_int_equal(idle.visible_quads + idle.draws + idle.hardware_layers + idle.compute_layers,
                     0);
}

static void steady_frames_hold_steady_memory(void **state) {
    test_stage *stage = *state;
    myr_view view = test_view(stage, 32, 32);
    uint64_t bytes[2];
    for (int round = 0; round < 2; round++) {
        for (int frame = 0; frame < 25; frame++) {
            myr_layer layer = test_layer(stage, NULL);
            myr_sprite_desc moving = {.position = {-9, -9}, .velocity = {1, 1}};
            test_add_run(test_pool_in(layer, NULL), 20000, &moving, NULL);
            assert_ok(myr_step(stage->context, TEST_STEP));
            test_draw(stage, &view);
            assert_ok(myr_layer_destroy(layer));
        }
        bytes[round] = test_end_frame(stage).gpu_bytes;
    }
    assert_in_range(bytes[1], 1, bytes[0]);
}

/* Of the whole process, the driver included. */
static double host_megabytes(void) {
#if defined(__GLIBC__) && !defined(__SANITIZE_ADDRESS__)
    struct mallinfo2 held = mallinfo2();
    return (double)(held.uordblks + held.hblkhd) / 1e6;
#else
    skip();
    return 0;
#endif
}

/* Lavapipe 22 recompiles some shaders that branch on a uniform at each use, and leaks a megabyte.
 */
static void the_drivers_memory_does_not_grow_with_the_frames(void **state) {
    static const uint32_t counts[] = {10, 10, 3000, 17000};
    test_stage *stage = *state;
    myr_view view = test_view(stage, 16, 16);
    myr_layer layer = test_layer(stage, &(myr_layer_desc){.sort = MYR_SORT_Y});
    for (size_t i = 0; i < MYR_COUNT_OF(counts); i++) {
        myr_sprite_desc sprite = {.position = {i < 2 ? 8 : -9, 8}, .scale = 3, .velocity = {0, 1}};
        test_add_run(test_pool_in(layer, NULL), counts[i], &sprite, NULL);
        double before = 0;
        for (int frame = 0; frame < 24; frame++) {
            before = frame == 4 ? host_megabytes() : before;
            assert_ok(myr_step(stage->context, TEST_STEP));
            assert_ok(myr_draw(&view));
            test_end_frame(stage);
        }
        assert_near(fmax(host_megabytes() - before, 0), 0, 4);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test_both(a_target_starts_transparent_and_takes_the_background),
        stage_test_both(added_light_raises_a_pixels_alpha),
        stage_test_both(the_camera_pans_zooms_and_turns),
        stage_test(converts_between_pixels_and_the_world),
        stage_test_both(each_view_of_a_frame_sees_things_as_they_stood),
        stage_test_both(keep_target_draws_over_what_is_there),
        stage_test_both(a_target_serves_as_an_image),
        stage_test_both(a_draw_that_shows_its_own_target_sees_the_previous_picture),
        stage_test(a_target_wider_than_an_atlas_page_serves_as_an_image),
        stage_test(a_targets_image_has_the_targets_filter),
        stage_test(a_frame_may_hold_a_thousand_views),
        stage_test(a_read_back_sees_only_what_came_before),
        stage_test_both(counts_a_frames_work),
        stage_test(steady_frames_hold_steady_memory),
        stage_test_both(the_drivers_memory_does_not_grow_with_the_frames),
    };
    return cmocka_run_group_tests(tests, test_open_stage, test_close_stage);
}
