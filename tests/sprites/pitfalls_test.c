/* Faults that users of other sprite renderers have met, each reduced to a small input. */
#include "support/scenery.h"

#include <math.h>

static void neighbours_in_the_atlas_do_not_bleed(void **state) {
    test_stage *stage = *state;
    static const float scales[] = {1, 1.5F, 3};
    /* Both frames are cut from one sheet, and green ones are packed all around. */
    test_picture sheet = test_plain_picture(stage, 16, 8, TEST_GREEN);
    test_paint(sheet, (myr_region){0, 0, 8, 8}, TEST_RED);
    myr_view view = test_view(stage, 256, 256);
    myr_sprites pool = test_pool(stage, NULL);
    for (int filter = MYR_FILTER_LINEAR; filter <= MYR_FILTER_NEAREST; filter++) {
        myr_image_desc desc = {.filter = (myr_filter)filter};
        myr_image frames[9];
        for (int i = 0; i < 9; i++) {
            myr_pixels frame = {test_at(sheet, i == 4 ? 0 : 8, 0), 8, 8, 16 * sizeof(myr_color)};
            frames[i] = test_keep_image(stage, myr_image_create(stage->context, frame, &desc));
        }
        for (size_t s = 0; s < MYR_COUNT_OF(scales); s++) {
            assert_ok(myr_sprites_clear(pool));
            for (int y = 0; y < 8; y++)
                for (int x = 0; x < 8; x++)
                    test_add(pool, (myr_sprite_desc){.image = frames[4],
                                                     .position = {16 + 30.125F * (float)x,
                                                                  16 + 30.125F * (float)y},
                                                     .scale = scales[s]});
            test_picture picture = test_draw(stage, &view);
            size_t red = (size_t)(64 * 64 * scales[s] * scales[s]);
            assert_int_equal(test_count_color(picture, TEST_RED), red);
            assert_int_equal(test_count_color(picture, TEST_BLACK), 256 * 256 - red);
        }
    }
}

static void magnified_stripes_are_equally_wide(void **state) {
    test_stage *stage = *state;
    test_picture stripes = test_plain_picture(stage, 8, 8, TEST_RED);
    for (uint32_t x = 1; x < 8; x += 2)
        test_paint(stripes, (myr_region){x, 0, 1, 8}, TEST_BLUE);
    myr_image image = test_image(stage, stripes, &(myr_image_desc){.filter = MYR_FILTER_NEAREST});
    myr_view view = test_view(stage, 32, 8);
    myr_sprites pool = test_pool(stage, NULL);
    myr_sprite sprite = test_add(pool, (myr_sprite_desc){.image = image, .scale = 3});
    for (int eighths = 0; eighths < 8; eighths++) {
        assert_ok(myr_sprite_set_position(pool, sprite, (myr_vec2){16 + (float)eighths / 8, 4}));
        test_picture expected = test_plain_picture(stage, 32, 8, TEST_BLACK);
        for (uint32_t x = 0; x < 8; x++)
            test_paint(expected, (myr_region){(eighths > 4 ? 5 : 4) + 3 * x, 0, 3, 8},
                       stripes.pixels[x]);
        assert_same_picture(test_draw(stage, &view), expected, 0);
    }
}

static void equal_depths_do_not_flicker(void **state) {
    test_stage *stage = *state;
    myr_view view = test_view(stage, 32, 16);
    myr_sprites pool = test_pool(stage, NULL);
    myr_sprite others[250];
    for (uint32_t i = 0; i < 1000; i++) {
        if (i % 4 == 0)
            others[i / 4] = test_add(pool, test_box((myr_rect){20, 0, 4, 4}, TEST_GREEN));
        test_add(pool, test_box((myr_rect){4, 4, 8, 8}, myr_rgb(i + 1)));
    }
    uint64_t seed = 2;
    for (int frame = 0; frame < 100; frame++) {
        for (size_t i = 0; i < MYR_COUNT_OF(others); i++) {
            myr_sprite_desc other = {.position = {test_random_between(&seed, 20, 50), 8}};
            if (test_random_below(&seed, 20) == 0) {
                assert_ok(myr_sprite_remove(pool, others[i]));
                others[i] = test_add(pool, other);
            }
            assert_ok(myr_sprite_set_position(pool, others[i], other.position));
        }
        assert_int_equal(test_count_color(test_draw(stage, &view), myr_rgb(1000)), 64);
    }
}

static void transparent_texels_leave_no_dark_fringe(void **state) {
    test_stage *stage = *state;
    myr_view view = test_view(stage, 64, 8);
    view.background = TEST_WHITE;
    myr_sprites pool = test_pool(stage, NULL);
    myr_sprite sprite = test_add(pool, test_box((myr_rect){0, 0, 64, 8}, TEST_WHITE));
    test_picture straight = {3, 1, (myr_color[]){TEST_WHITE, TEST_CLEAR, {255, 255, 255, 128}}};
    test_picture multiplied = {3, 1, (myr_color[]){TEST_WHITE, TEST_CLEAR, {128, 128, 128, 128}}};
    myr_image images[] = {test_image(stage, straight, NULL),
                          test_image(stage, multiplied, &(myr_image_desc){.premultiplied = true})};
    for (size_t i = 0; i < MYR_COUNT_OF(images); i++) {
        assert_ok(myr_sprite_set_image(pool, sprite, images[i]));
        view.background = TEST_WHITE;
        assert_int_equal(test_count_color(test_draw(stage, &view), TEST_WHITE), 64 * 8);
        view.background = TEST_BLACK;
        assert_pixel(test_draw(stage, &view), 63, 4, myr_rgb(0x808080));
    }
}

static void a_target_gets_the_right_alpha(void **state) {
    myr_view view = test_view(*state, 8, 8);
    myr_color half_red = {255, 0, 0, 128};
    test_add(test_pool(*state, NULL), test_box((myr_rect){0, 0, 8, 8}, half_red));
    view.background = TEST_BLUE;
    assert_pixel(test_draw(*state, &view), 4, 4, myr_rgb(0x80007F));
    view.background = TEST_CLEAR;
    assert_pixel(test_draw(*state, &view), 4, 4, half_red);
}

static void tiles_far_from_the_origin_have_no_seams(void **state) {
    test_stage *stage = *state;
    myr_view view = test_view(stage, 100, 100);
    myr_sprites pool = test_pool(stage, NULL);
    for (int far = 0; far <= 320000; far += 320000)
        for (int y = 0; y < 64; y += 16)
            for (int x = 0; x < 64; x += 16)
                test_add(pool, test_box((myr_rect){(float)(far + x), (float)(far + y), 16, 16},
                                        TEST_WHITE));
    view.camera.zoom = 1.37F;
    for (int step = 0; step < 20; step++) {
        double center = 31 + 0.1 * step;
        view.camera.center = (myr_dvec2){center, center};
        test_picture near = test_draw(stage, &view);
        view.camera.center = (myr_dvec2){320000 + center, 320000 + center};
        test_picture far = test_draw(stage, &view);
        myr_region bounds = test_measure_red(far).bounds;
        assert_in_range(bounds.width, 87, 88);
        assert_int_equal(test_count_color(far, TEST_WHITE), bounds.width * bounds.height);
        assert_same_picture(far, near, 0);
    }
}

static void snapped_sprites_do_not_jitter(void **state) {
    test_stage *stage = *state;
    static const float zooms[] = {1, 3, 1.37F};
    myr_view view = test_view(stage, 81, 16);
    myr_sprites pool = test_pool(stage, NULL);
    test_add(pool, (myr_sprite_desc){.position = {0.3F, 0}, .size = {3, 3}});
    test_add(pool, (myr_sprite_desc){.position = {10.6F, 0}, .size = {3, 3}});
    for (size_t z = 0; z < MYR_COUNT_OF(zooms); z++) {
        view.camera = (myr_camera){.center = {3, 0}, .zoom = zooms[z], .pixel_snap = true};
        test_light first = test_measure_red(test_draw(stage, &view)), now = first;
        assert_near(first.bounds.width, 13.3 * zooms[z], 1);
        for (int frame = 1; frame <= 20; frame++) {
            view.camera.center.x = 3 + 0.1 * frame;
            now = test_measure_red(test_draw(stage, &view));
            assert_int_equal(now.bounds.width, first.bounds.width);
            assert_near(now.total, first.total, 0);
        }
        assert_near(first.center.x - now.center.x, 2 * zooms[z], 1);
    }
}

static void culling_honours_the_pivot(void **state) {
    test_stage *stage = *state;
    myr_view view = test_view(stage, 64, 64);
    myr_sprites pool = test_pool(stage, NULL);
    myr_sprite_desc pole = {.position = {32, 64 + 190}, .size = {16, 200}, .pivot = {0, 0.5F}};
    test_add(pool, pole);
    assert_red_bounds(test_draw(stage, &view), 24, 54, 16, 10);

    /* Poles all around lean in. The canvas culls nothing. */
    for (int turn = 0; turn < 24; turn++) {
        pole.rotation = (float)turn * 0.27F;
        pole.position = (myr_vec2){32 - 222 * sinf(pole.rotation), 32 + 222 * cosf(pole.rotation)};
        assert_ok(myr_sprites_clear(pool));
        test_add(pool, pole);
        test_canvas canvas = test_canvas_begin(stage, &view);
        test_canvas_draw(&canvas, (myr_layer_desc){0}, &pole, 1);
        assert_matches(test_draw(stage, &view), &canvas);
    }
}

static void a_flipped_trimmed_frame_stays_in_place(void **state) {
    test_stage *stage = *state;
    myr_image_desc trim = {
        .untrimmed_width = 32, .untrimmed_height = 32, .trim_left = 2, .trim_top = 4};
    test_picture content = test_plain_picture(stage, 8, 8, TEST_RED);
    test_picture whole = test_plain_picture(stage, 32, 32, TEST_CLEAR);
    test_paint(whole, (myr_region){2, 4, 8, 8}, TEST_RED);
    *test_at(content, 1, 0) = *test_at(whole, 3, 4) = TEST_WHITE;

    myr_view view = test_view(stage, 32, 32);
    myr_sprites pool = test_pool(stage, NULL);
    myr_sprite sprite = test_add(pool, (myr_sprite_desc){.image = test_image(stage, content, &trim),
                                                         .position = {16, 16},
                                                         .flip = MYR_FLIP_X});
    test_picture trimmed = test_draw(stage, &view);
    assert_red_bounds(trimmed, 22, 4, 8, 8);
    assert_pixel(trimmed, 28, 4, TEST_WHITE);
    assert_ok(myr_sprite_set_image(pool, sprite, test_image(stage, whole, NULL)));
    assert_same_picture(test_draw(stage, &view), trimmed, 0);
}

static void no_count_is_a_batch_boundary(void **state) {
    static const uint32_t counts[] = {255, 256, 257, 16383, 16384, 16385, 65535, 65536, 65537};
    test_stage *stage = *state;
    myr_vec2 *positions = test_scratch(stage, 65537, sizeof *positions);
    for (uint32_t i = 0; i < 65537; i++) {
        uint32_t row = i / 256;
        positions[i] = (myr_vec2){(float)(i % 256 * 3 + 1), (float)(row * 3 + 1)};
    }
    for (size_t c = 0; c < MYR_COUNT_OF(counts); c++) {
        myr_view view = test_view(stage, 768, (counts[c] / 256 + 1) * 3);
        myr_sprites pool = test_pool(stage, NULL);
        test_add_run(pool, counts[c], &(myr_sprite_desc){.size = {2, 2}},
                     &(myr_sprite_arrays){.positions = positions});
        assert_int_equal(test_count_color(test_draw(stage, &view), TEST_WHITE), 4 * counts[c]);
        assert_ok(myr_sprites_destroy(pool));
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test_both(neighbours_in_the_atlas_do_not_bleed),
        stage_test_both(magnified_stripes_are_equally_wide),
        stage_test_both(equal_depths_do_not_flicker),
        stage_test_both(transparent_texels_leave_no_dark_fringe),
        stage_test_both(a_target_gets_the_right_alpha),
        stage_test_both(tiles_far_from_the_origin_have_no_seams),
        stage_test_both(snapped_sprites_do_not_jitter),
        stage_test_both(culling_honours_the_pivot),
        stage_test_both(a_flipped_trimmed_frame_stays_in_place),
        stage_test_both(no_count_is_a_batch_boundary),
    };
    return cmocka_run_group_tests(tests, test_open_stage, test_close_stage);
}
