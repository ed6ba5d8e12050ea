/* Pictures in the atlas: their sizes, mipmaps and room. */
#include "support/scenery.h"

#include <math.h>

/* Draws one sprite alone. */
static test_picture draw_sprite(test_stage *stage, const myr_view *view, myr_sprite_desc sprite) {
    myr_layer layer = test_layer(stage, NULL);
    test_add(test_pool_in(layer, NULL), sprite);
    test_picture picture = test_draw(stage, view);
    assert_ok(myr_layer_destroy(layer));
    return picture;
}

static test_picture draw_at_size(test_stage *stage, myr_image image, uint32_t width,
                                 uint32_t height) {
    myr_view view = test_view(stage, width, height);
    myr_sprite_desc sprite = test_box((myr_rect){0, 0, (float)width, (float)height}, TEST_WHITE);
    sprite.image = image;
    test_picture picture = draw_sprite(stage, &view, sprite);
    assert_ok(myr_target_destroy(view.target));
    return picture;
}

static void assert_holds(test_stage *stage, myr_image image, test_picture picture) {
    assert_same_picture(draw_at_size(stage, image, picture.width, picture.height), picture, 1);
}

static test_picture checkerboard(test_stage *stage, uint32_t size, uint32_t square) {
    test_picture picture = test_plain_picture(stage, size, size, TEST_BLACK);
    for (uint32_t y = 0; y < size; y++)
        for (uint32_t x = 0; x < size; x++)
            if ((x / square + y / square) % 2 == 0)
                *test_at(picture, x, y) = TEST_WHITE;
    return picture;
}

static void shows_every_texel_at_full_size(void **state) {
    static const uint32_t sizes[][2] = {{1, 1}, {1, 9}, {9, 1}, {2, 2}, {63, 65}, {257, 3}};
    for (size_t i = 0; i < MYR_COUNT_OF(sizes); i++) {
        test_picture picture = test_noise_picture(*state, sizes[i][0], sizes[i][1], i);
        myr_image image = test_image(*state, picture, &(myr_image_desc){.filter = i % 2});
        assert_near(myr_image_size(image).x, picture.width, 0);
        assert_near(myr_image_size(image).y, picture.height, 0);
        assert_holds(*state, image, picture);
    }
}

static void a_missing_side_follows_the_image(void **state) {
    test_stage *stage = *state;
    myr_view view = test_view(stage, 64, 64);
    myr_sprite_desc sprite = {.position = {32.5F, 32.5F}};
    assert_red_bounds(draw_sprite(stage, &view, sprite), 32, 32, 1, 1);
    sprite.position = (myr_vec2){32, 32};
    sprite.image = test_image(stage, test_plain_picture(stage, 8, 4, TEST_RED), NULL);
    assert_red_bounds(draw_sprite(stage, &view, sprite), 28, 30, 8, 4);
    sprite.size = (myr_vec2){24, 0};
    assert_red_bounds(draw_sprite(stage, &view, sprite), 20, 26, 24, 12);
    sprite.size = (myr_vec2){0, 10};
    sprite.scale = 2;
    assert_red_bounds(draw_sprite(stage, &view, sprite), 12, 22, 40, 20);
}

static void mipmaps_do_not_bleed(void **state) {
    static const uint32_t sizes[] = {3, 5, 16, 31, 33, 100, 127};
    test_stage *stage = *state;
    myr_view view = test_view(stage, 256, 224);
    myr_sprites pool = test_pool(stage, NULL);
    uint64_t seed = 1;
    for (size_t i = 0; i < 2 * MYR_COUNT_OF(sizes); i++) {
        uint32_t width = sizes[i / 2], height = sizes[(i / 2 + i % 2) % MYR_COUNT_OF(sizes)];
        myr_image_desc desc = {.filter = (myr_filter)(i % 2)};
        myr_image red = {0};
        for (int n = 0; n < 5; n++) {
            myr_color color = n == 2 ? TEST_RED : TEST_GREEN;
            myr_image image =
                test_image(stage, test_plain_picture(stage, width, height, color), &desc);
            red = n == 2 ? image : red;
        }
        for (int n = 0; n < 16; n++)
            test_add(pool, (myr_sprite_desc){.image = red,
                                             .position = {8 + 16.06F * (float)n, 8 + 16 * (float)i},
                                             .size = {1.1F + 0.6F * (float)n, 1.1F + (float)n / 2},
                                             .rotation = test_random_between(&seed, 0, 7)});
    }
    test_picture picture = test_draw(stage, &view);
    size_t red = test_count_color(picture, TEST_RED);
    assert_in_range(red, 7500, 8500);
    assert_int_equal(red + test_count_color(picture, TEST_BLACK), 256 * 224);
}

static void a_mip_level_is_the_mean_of_its_texels(void **state) {
    test_stage *stage = *state;
    test_picture noise = test_noise_picture(stage, 64, 32, 7);
    for (int filter = MYR_FILTER_LINEAR; filter <= MYR_FILTER_NEAREST; filter++) {
        myr_image image = test_image(stage, noise, &(myr_image_desc){.filter = (myr_filter)filter});
        for (uint32_t block = 2; block <= 32; block *= 2) {
            test_picture picture = draw_at_size(stage, image, 64 / block, 32 / block);
            for (uint32_t i = 0; i < picture.width * picture.height; i++) {
                uint32_t x = i % picture.width, y = i / picture.width;
                double red = 0;
                for (uint32_t row = 0; row < block; row++)
                    for (uint32_t column = 0; column < block; column++)
                        red += test_at(noise, x * block + column, y * block + row)->r;
                assert_near(test_at(picture, x, y)->r, red / block / block, 2);
            }
        }
    }
}

static void fine_detail_turns_grey_unless_there_are_no_mipmaps(void **state) {
    test_stage *stage = *state;
    test_picture board = checkerboard(stage, 96, 1);
    myr_image smooth = test_image(stage, board, NULL);
    static const uint32_t sizes[][2] = {{32, 32}, {17, 17}, {5, 5}, {96, 32}, {32, 192}};
    for (size_t i = 0; i < MYR_COUNT_OF(sizes); i++)
        assert_same_picture(draw_at_size(stage, smooth, sizes[i][0], sizes[i][1]),
                            test_plain_picture(stage, sizes[i][0], sizes[i][1], myr_rgb(0x808080)),
                            1);
    myr_image sharp = test_image(stage, board, &(myr_image_desc){.no_mipmaps = true});
    assert_same_picture(draw_at_size(stage, sharp, 32, 32), checkerboard(stage, 32, 1), 1);
}

static void blends_between_mip_levels(void **state) {
    test_stage *stage = *state;
    myr_image_desc nearest = {.filter = MYR_FILTER_NEAREST};
    myr_image image = test_image(stage, checkerboard(stage, 64, 1), &nearest);
    for (uint32_t size = 62; size > 32; size -= 6) {
        double grey = log2(64.0 / size);
        assert_near(test_at(draw_at_size(stage, image, size, size), 0, 0)->r,
                    255 * (1 - grey) + 127.5 * grey, 2);
    }
}

static void transparent_texels_do_not_darken_mipmaps(void **state) {
    test_stage *stage = *state;
    test_picture lace = checkerboard(stage, 60, 1);
    for (size_t i = 0; i < 60 * 60; i++)
        lace.pixels[i].a = lace.pixels[i].r;
    myr_view view = test_view(stage, 8, 8);
    view.background = TEST_WHITE;
    myr_sprite_desc sprite = {
        .image = test_image(stage, lace, NULL), .position = {4, 4}, .size = {7, 7}};
    assert_int_equal(test_count_color(draw_sprite(stage, &view, sprite), TEST_WHITE), 64);
}

/* Atlas pages are 2,048 texels a side. */
static void an_image_larger_than_a_page_has_no_seams(void **state) {
    static const uint32_t sizes[][2] = {{2048, 20}, {2049, 20}, {20, 4500}, {2200, 2100}};
    test_stage *stage = *state;
    for (size_t i = 0; i < MYR_COUNT_OF(sizes); i++) {
        test_picture picture = test_noise_picture(stage, sizes[i][0], sizes[i][1], i);
        myr_sprite_desc sprite = {.image = test_image(stage, picture, NULL), .pivot = {-.5F, -.5F}};
        if (picture.width * picture.height < 100000)
            assert_holds(stage, sprite.image, picture);

        /* Magnified, every pixel mixes four texels, across the joins too. */
        myr_view view = test_view(stage, 200, 200);
        view.camera = (myr_camera){
            .center = {fmin(picture.width - 10, 2040), fmin(picture.height - 10, 2040)},
            .zoom = 1.5F,
            .rotation = 0.3F};
        test_canvas canvas = test_canvas_begin(stage, &view);
        test_canvas_draw(&canvas, (myr_layer_desc){0}, &sprite, 1);
        assert_matches(draw_sprite(stage, &view, sprite), &canvas);
        assert_ok(myr_image_destroy(sprite.image));
    }
}

static void the_widest_image_shrinks_smoothly(void **state) {
    test_stage *stage = *state;
    test_picture ramp = test_plain_picture(stage, MYR_MAX_IMAGE_SIZE, 4, TEST_BLACK);
    for (uint32_t x = 0; x < ramp.width; x++)
        test_paint(ramp, (myr_region){x, 0, 1, 4}, (myr_color){x >> 8, x % 2 * 255, 255, 255});
    myr_image image = test_image(stage, ramp, NULL);
    static const uint32_t widths[] = {5000, 256, 8};
    for (size_t i = 0; i < MYR_COUNT_OF(widths); i++) {
        test_picture picture = draw_at_size(stage, image, widths[i], 2);
        for (uint32_t x = 0; x < picture.width; x++) {
            myr_color expected = {(uint8_t)((x + 0.5) * 256 / picture.width), 128, 255, 255};
            assert_pixel_near(picture, x, 1, expected, 3);
        }
    }
}

static void a_growing_atlas_keeps_its_images(void **state) {
    test_stage *stage = *state;
    test_picture first = test_noise_picture(stage, 40, 24, 1);
    myr_image image = test_image(stage, first, NULL);
    test_picture shrunk = draw_at_size(stage, image, 9, 5);
    uint64_t bytes = test_end_frame(stage).gpu_bytes;

    /* No two of these fit on one page. */
    test_picture large = test_plain_picture(stage, 1100, 1100, TEST_BLACK);
    myr_image others[8];
    uint32_t count = 0;
    for (; count < 8 && (count < 3 || test_end_frame(stage).gpu_bytes < bytes + 9000000); count++) {
        test_paint(large, (myr_region){0, 0, 1100, 1100}, myr_rgb(0x204080 + count * 16));
        others[count] = test_image(stage, large, NULL);
    }
    assert_true(test_end_frame(stage).gpu_bytes >= bytes + 9000000);
    assert_holds(stage, image, first);
    assert_same_picture(draw_at_size(stage, image, 9, 5), shrunk, 0);
    for (uint32_t i = 0; i < count; i++)
        assert_same_picture(draw_at_size(stage, others[i], 7, 7),
                            test_plain_picture(stage, 7, 7, myr_rgb(0x204080 + i * 16)), 0);
}

static void released_room_is_reused(void **state) {
    enum { KEPT = 6 };
    test_stage *stage = *state;
    test_picture noise = test_noise_picture(stage, 700, 700, 3);
    test_picture small[KEPT * 12];
    myr_image lasting[KEPT * 12], passing[KEPT] = {{0}};
    uint64_t seed = 3, bytes = 0;
    /* Small images that stay are packed between large ones that come and go. */
    for (size_t i = 0; i < MYR_COUNT_OF(lasting); i++) {
        if (i >= KEPT)
            assert_ok(myr_image_destroy(passing[i % KEPT]));
        uint32_t width = 500 + test_random_below(&seed, 200);
        myr_pixels part = {noise.pixels, width, 1200 - width, 700 * sizeof(myr_color)};
        passing[i % KEPT] = test_keep_image(stage, myr_image_create(stage->context, part, NULL));
        small[i] = test_noise_picture(stage, 3 + i % 11, 3 + i % 7, i);
        lasting[i] = test_image(stage, small[i], NULL);
        uint64_t now = test_end_frame(stage).gpu_bytes;
        bytes = i == KEPT * 2 ? now : bytes;
        if (i > KEPT * 2)
            assert_in_range(now, 0, bytes + 30000000);
    }
    for (size_t i = 0; i < MYR_COUNT_OF(lasting); i += 5)
        assert_holds(stage, lasting[i], small[i]);
}

static void sprites_of_a_destroyed_image_are_not_drawn(void **state) {
    test_stage *stage = *state;
    myr_view before = test_view(stage, 16, 8), after = test_view(stage, 16, 8);
    myr_sprites pool = test_pool(stage, NULL);
    myr_image red = test_image(stage, test_plain_picture(stage, 8, 8, TEST_RED), NULL);
    myr_sprite orphan = test_add(pool, (myr_sprite_desc){.image = red, .position = {4, 4}});
    assert_ok(myr_draw(&before));
    assert_ok(myr_image_destroy(red));

    /* This may take the other's room, and its index. */
    myr_image green = test_image(stage, test_plain_picture(stage, 8, 8, TEST_GREEN), NULL);
    test_add(pool, (myr_sprite_desc){.image = green, .position = {12, 4}});
    test_picture picture = test_draw(stage, &after);
    assert_pixel(picture, 4, 4, TEST_BLACK);
    assert_pixel(picture, 12, 4, TEST_GREEN);
    assert_pixel(test_read_target(stage, before.target), 4, 4, TEST_RED);
    assert_ok(myr_sprite_set_image(pool, orphan, green));
    assert_pixel(test_draw(stage, &after), 4, 4, TEST_GREEN);
}

static void holds_thousands_of_images_in_one_draw(void **state) {
    test_stage *stage = *state;
    test_picture expected = test_noise_picture(stage, 160, 120, 9);
    myr_view view = test_view(stage, 160, 120);
    myr_sprites pool = test_pool(stage, NULL);
    for (uint32_t y = 0; y < 120; y += 2) {
        for (uint32_t x = 0; x < 160; x += 2) {
            myr_pixels tile = {test_at(expected, x, y), 2, 2, 160 * sizeof(myr_color)};
            myr_image image = test_keep_image(stage, myr_image_create(stage->context, tile, NULL));
            test_add(pool,
                     (myr_sprite_desc){.image = image, .position = {(float)x + 1, (float)y + 1}});
        }
    }
    assert_same_picture(test_draw(stage, &view), expected, 1);
    assert_ok(myr_draw(&view));
    assert_in_range(test_end_frame(stage).draws, 0, 4);
}

/* A quad names an image by its index and twelve bits that count the index's uses. */
static void a_destroyed_image_stays_gone_however_many_follow_it(void **state) {
    test_stage *stage = *state;
    myr_view view = test_view(stage, 2, 2);
    myr_sprites pool = test_pool(stage, NULL);
    myr_image image = myr_image_create_shape(stage->context, NULL);
    myr_sprite sprite = test_add(pool, (myr_sprite_desc){.image = image});
    for (int i = 0; i < 4096; i++) {
        assert_ok(myr_image_destroy(image));
        image = myr_image_create_shape(stage->context, NULL);
    }
    test_keep_image(stage, image);
    assert_pixel(test_draw(stage, &view), 1, 1, TEST_BLACK);
    assert_ok(myr_sprite_set_image(pool, sprite, image));
    assert_pixel(test_draw(stage, &view), 1, 1, TEST_WHITE);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        /* First, while the atlas is small. */
        stage_test(released_room_is_reused),
        stage_test(a_growing_atlas_keeps_its_images),
        stage_test_both(shows_every_texel_at_full_size),
        stage_test(a_missing_side_follows_the_image),
        stage_test_both(mipmaps_do_not_bleed),
        stage_test_both(a_mip_level_is_the_mean_of_its_texels),
        stage_test_both(fine_detail_turns_grey_unless_there_are_no_mipmaps),
        stage_test_both(blends_between_mip_levels),
        stage_test_both(transparent_texels_do_not_darken_mipmaps),
        stage_test_both(an_image_larger_than_a_page_has_no_seams),
        stage_test_both(the_widest_image_shrinks_smoothly),
        stage_test_both(sprites_of_a_destroyed_image_are_not_drawn),
        stage_test_both(holds_thousands_of_images_in_one_draw),
        stage_test(a_destroyed_image_stays_gone_however_many_follow_it),
    };
    return cmocka_run_group_tests(tests, test_open_stage, test_close_stage);
}
