/* What covers only part of a pixel: the edges of shapes, and quads thinner than a pixel. */
#include "support/scenery.h"

#include <math.h>

#define SIDE 128
#define RADIUS 40.0

static const myr_vec2 middle = {64.3F, 63.6F};

static test_picture draw_alone(test_stage *stage, myr_layer_desc desc,
                               const myr_sprite_desc *sprites, uint32_t count) {
    myr_view view = test_view(stage, SIDE, SIDE);
    myr_layer layer = test_layer(stage, &desc);
    myr_sprites pool = test_pool_in(layer, NULL);
    for (uint32_t i = 0; i < count; i++)
        test_add(pool, sprites[i]);
    test_picture picture = test_draw(stage, &view);
    assert_ok(myr_layer_destroy(layer));
    return picture;
}

static test_picture draw_shape(test_stage *stage, myr_shape_desc shape, myr_vec2 size,
                               float rotation) {
    myr_sprite_desc sprite = {
        .image = test_shape(stage, shape), .position = middle, .size = size, .rotation = rotation};
    return draw_alone(stage, (myr_layer_desc){0}, &sprite, 1);
}

static test_picture draw_upright(test_stage *stage, myr_shape_desc shape) {
    return draw_shape(stage, shape, (myr_vec2){2 * RADIUS, 2 * RADIUS}, 0);
}

/* ---- Shapes ---- */

static bool star_holds(myr_shape_desc star, double x, double y) {
    double notch = star.inner_radius == 0 ? 0.45 : star.inner_radius;
    double half = TEST_PI / (star.points ? star.points : 5);
    /* Folded into the wedge between a point, at (1, 0), and the next notch. */
    double angle = fabs(remainder(atan2(x, -y), 2 * half)), length = hypot(x, y);
    return (length * cos(angle) - 1) * notch * sin(half) <
           length * sin(angle) * (notch * cos(half) - 1);
}

/* The point is in radii from the centre. */
static bool holds(myr_shape_desc shape, double x, double y) {
    double corner = shape.corner_radius;
    switch (shape.shape) {
    case MYR_SHAPE_RING:
        return hypot(x, y) < 1 &&
               hypot(x, y) > (shape.inner_radius == 0 ? 0.7 : shape.inner_radius);
    case MYR_SHAPE_STAR:
        return star_holds(shape, x, y);
    case MYR_SHAPE_DIAMOND:
        return fabs(x) + fabs(y) < 1;
    case MYR_SHAPE_BOX:
        return hypot(fmax(fabs(x) - 1 + corner, 0), fmax(fabs(y) - 1 + corner, 0)) <= corner;
    default:
        return hypot(x, y) < 1;
    }
}

/* Of a pixel, from 8 × 8 samples. */
static double covered_part(myr_shape_desc shape, double rotation, uint32_t x, uint32_t y) {
    double part = 0, cosine = cos(rotation), sine = sin(rotation);
    for (int row = 0; row < 8; row++) {
        for (int column = 0; column < 8; column++) {
            double dx = (x + (column + 0.5) / 8 - middle.x) / RADIUS;
            double dy = (y + (row + 0.5) / 8 - middle.y) / RADIUS;
            part += holds(shape, dx * cosine + dy * sine, dy * cosine - dx * sine) / 64.0;
        }
    }
    return part;
}

static void shapes_match_their_outlines_with_smooth_edges(void **state) {
    static const myr_shape_desc shapes[] = {
        {.shape = MYR_SHAPE_CIRCLE},
        {.shape = MYR_SHAPE_RING},
        {.shape = MYR_SHAPE_RING, .inner_radius = 0.25F},
        {.shape = MYR_SHAPE_STAR},
        {.shape = MYR_SHAPE_STAR, .points = 8, .inner_radius = 0.7F},
        {.shape = MYR_SHAPE_DIAMOND},
        {.shape = MYR_SHAPE_BOX},
        {.shape = MYR_SHAPE_BOX, .corner_radius = 0.5F},
    };
    for (size_t i = 0; i < 2 * MYR_COUNT_OF(shapes); i++) {
        float rotation = i % 2 ? 0.4F : 0;
        test_picture picture =
            draw_shape(*state, shapes[i / 2], (myr_vec2){2 * RADIUS, 2 * RADIUS}, rotation);
        test_picture expected = test_plain_picture(*state, SIDE, SIDE, TEST_BLACK);
        double edge_pixels = 0, edge_error = 0;
        for (uint32_t at = 0; at < SIDE * SIDE; at++) {
            double part = covered_part(shapes[i / 2], rotation, at % SIDE, at / SIDE);
            expected.pixels[at] = myr_rgb(0x010101U * (uint32_t)lround(255 * part));
            edge_pixels += part > 0 && part < 1;
            edge_error += fabs(picture.pixels[at].r / 255.0 - part);
        }
        /* Without antialiasing these would be about 127, and 0.2. */
        assert_same_picture(picture, expected, 80);
        assert_near(edge_error / edge_pixels, 0, 0.06);
        double area = test_measure_red(expected).total;
        assert_near(test_measure_red(picture).total, area, area * 0.005);
    }
}

static void shapes_fill_a_sprite_that_is_not_square(void **state) {
    static const struct {
        myr_shape_desc shape;
        double area;
    } shapes[] = {
        {{.shape = MYR_SHAPE_CIRCLE}, TEST_PI * 50 * 20},
        {{.shape = MYR_SHAPE_DIAMOND}, 2 * 50 * 20},
        {{.shape = MYR_SHAPE_BOX, .corner_radius = 1}, 60 * 40 + TEST_PI * 20 * 20},
    };
    for (size_t i = 0; i < MYR_COUNT_OF(shapes); i++) {
        test_light light =
            test_measure_red(draw_shape(*state, shapes[i].shape, (myr_vec2){100, 40}, 0));
        assert_near(light.total, shapes[i].area, shapes[i].area * 0.005);
        assert_near(light.bounds.width, 101, 2);
        assert_near(light.bounds.height, 41, 1);
    }
}

static void a_circle_keeps_its_area_at_any_size(void **state) {
    assert_near(myr_image_size(test_shape(*state, (myr_shape_desc){0})).x, 32, 0);
    static const float sizes[] = {0, 0.6F, 2, 5, 12};
    for (size_t i = 0; i < MYR_COUNT_OF(sizes); i++) {
        double size = sizes[i] == 0 ? 32 : sizes[i], area = TEST_PI * size * size / 4;
        test_picture picture =
            draw_shape(*state, (myr_shape_desc){0}, (myr_vec2){sizes[i], sizes[i]}, 0);
        assert_near(test_measure_red(picture).total, area, fmin(area * 0.15, 1 + area * 0.002));
    }
}

/* Along the row from the centre to the right, the light only falls. */
static void assert_fades(test_picture picture, double from, double to) {
    for (uint32_t x = 64; x < SIDE; x++) {
        double radii = (x + 0.5 - middle.x) / RADIUS, pixel = 1 / RADIUS;
        uint8_t red = test_at(picture, x, 63)->r;
        if (radii < from - pixel)
            assert_int_equal(red, 255);
        else if (radii > to + pixel)
            assert_int_equal(red, 0);
        else if (fabs(radii - (from + to) / 2) < (to - from) / 4)
            assert_in_range(red, 1, 254);
        assert_in_range(red, 0, test_at(picture, x - 1, 63)->r + (x == 64 ? 255 : 0));
    }
}

static void softness_fades_inwards_and_glow_outwards(void **state) {
    assert_fades(draw_upright(*state, (myr_shape_desc){.softness = 0.5F}), 0.5, 1);
    assert_fades(draw_upright(*state, (myr_shape_desc){.softness = 1}), 0, 1);
    assert_fades(draw_upright(*state, (myr_shape_desc){.glow = 0.5F}), 1, 1.5);
    assert_fades(draw_upright(*state, (myr_shape_desc){.shape = MYR_SHAPE_BOX, .glow = 0.25F}), 1,
                 1.25);
}

static void a_glow_shows_when_its_shape_is_out_of_view(void **state) {
    myr_sprite_desc sprite = {.image = test_shape(*state, (myr_shape_desc){.glow = 4}),
                              .position = {20, 64},
                              .size = {20, 20}};
    test_picture inside = draw_alone(*state, (myr_layer_desc){0}, &sprite, 1);
    sprite.position.x -= 35;
    test_picture outside = draw_alone(*state, (myr_layer_desc){0}, &sprite, 1);
    assert_in_range(test_at(outside, 0, 64)->r, 1, 254);
    for (uint32_t x = 0; x < 40; x++)
        assert_pixel_near(outside, x, 64, *test_at(inside, x + 35, 64), 1);
}

/* ---- Thin quads ---- */

/* 16 × 16 sprites, far apart, each at another place within its pixel. */
static myr_sprite_desc *spread(test_stage *stage, myr_sprite_desc sprite) {
    myr_sprite_desc *sprites = test_scratch(stage, 256, sizeof *sprites);
    for (int y = 0; y < 16; y++) {
        for (int x = 0; x < 16; x++) {
            sprite.position =
                (myr_vec2){3.03125F + 8.0625F * (float)x, 3.03125F + 8.0625F * (float)y};
            sprites[y * 16 + x] = sprite;
        }
    }
    return sprites;
}

static void specks_count_by_their_area_unless_point_sampled(void **state) {
    myr_sprite_desc *specks = spread(*state, (myr_sprite_desc){.size = {0.5F, 0.25F}});
    test_picture counted = draw_alone(*state, (myr_layer_desc){0}, specks, 256);
    assert_int_equal(test_count_color(counted, myr_rgb(0x202020)), 256);
    assert_int_equal(test_count_color(counted, TEST_BLACK), SIDE * SIDE - 256);
    assert_pixel(counted, 3, 3, myr_rgb(0x202020));
    assert_pixel(counted, 123, 123, myr_rgb(0x202020));

    test_picture sampled = draw_alone(*state, (myr_layer_desc){.point_sampled = true}, specks, 256);
    assert_int_equal(test_count_color(sampled, TEST_WHITE), 256 / 8);
    assert_int_equal(test_count_color(sampled, TEST_BLACK), SIDE * SIDE - 256 / 8);
}

static void a_speck_shows_its_images_mean_colour(void **state) {
    test_picture picture = test_plain_picture(*state, 12, 12, TEST_CLEAR);
    test_paint(picture, (myr_region){0, 0, 6, 12}, TEST_RED);
    test_paint(picture, (myr_region){6, 0, 6, 4}, TEST_BLUE);
    for (int no_mipmaps = 0; no_mipmaps < 2; no_mipmaps++) {
        myr_sprite_desc speck = {
            .image = test_image(*state, picture, &(myr_image_desc){.no_mipmaps = no_mipmaps}),
            .position = {5.9F, 5.1F},
            .size = {0.75F, 0.8F},
            .rotation = 1};
        myr_color expected = {(uint8_t)(255 * 0.6 / 2), 0, (uint8_t)(255 * 0.6 / 6), 255};
        assert_pixel_near(draw_alone(*state, (myr_layer_desc){0}, &speck, 1), 5, 5, expected, 2);
    }
}

static void hairlines_keep_their_brightness(void **state) {
    for (int turn = 0; turn < 5; turn++) {
        myr_sprite_desc line = {.size = {0.2F, 4}, .rotation = (float)(turn * TEST_PI / 8)};
        test_picture picture = draw_alone(*state, (myr_layer_desc){0}, spread(*state, line), 256);
        assert_near(test_measure_red(picture).total, 256 * 0.8, 256 * 0.8 * 0.03);
        assert_int_equal(test_count_color(picture, myr_rgb(0x333333)) +
                             test_count_color(picture, TEST_BLACK),
                         SIDE * SIDE);
    }
}

static void a_crowd_keeps_its_brightness_as_the_camera_draws_back(void **state) {
    enum { CROWD = 20000 };
    test_stage *stage = *state;
    uint64_t seed = 4;
    myr_vec2 *positions = test_scratch(stage, CROWD, sizeof *positions);
    for (size_t i = 0; i < CROWD; i++) {
        positions[i].x = test_random_between(&seed, -120, 120);
        positions[i].y = test_random_between(&seed, -120, 120);
    }
    myr_sprite_desc common = {.size = {1.5F, 1.1F}, .color = {255, 0, 0, 40}, .additive = true};
    test_add_run(test_pool(stage, NULL), CROWD, &common,
                 &(myr_sprite_arrays){.positions = positions});
    myr_view view = test_view(stage, 256, 256);
    for (int i = 0; i < 10; i++) {
        double zoom = pow(0.75, i), light = CROWD * 1.5 * 1.1 * 40 / 255 * zoom * zoom;
        view.camera = (myr_camera){.zoom = (float)zoom};
        assert_near(test_measure_red(test_draw(stage, &view)).total, light, light * 0.03);
    }
}

/* Not with the hardware rasteriser, whose 16-bit floats lose a term below 1/2048 of the sum. */
static void the_faintest_specks_still_add_up(void **state) {
    myr_view view = test_view(*state, 4, 4);
    view.raster = MYR_RASTER_COMPUTE;
    myr_sprite_desc speck = {.position = {1.5F, 1.5F}, .scale = 0.01F, .additive = true};
    test_add_run(test_pool(*state, NULL), 8000, &speck, NULL);
    assert_pixel_near(test_draw(*state, &view), 1, 1, myr_rgb(0xCCCCCC), 1);
}

static void a_size_of_zero_shows_nothing(void **state) {
    test_stage *stage = *state;
    myr_view view = test_view(stage, 8, 8);
    myr_sprites pool = test_pool(stage, NULL);
    myr_sprite_desc desc = {.position = {4.5F, 4.5F}, .size = {4, 4}};
    assert_ok(myr_sprite_set_size(pool, test_add(pool, desc), (myr_vec2){0, 4}));
    assert_ok(myr_sprite_set_size(pool, test_add(pool, desc), (myr_vec2){0, 0}));
    assert_ok(myr_sprite_set_scale(pool, test_add(pool, desc), 0));
    assert_ok(myr_sprite_set_color(pool, test_add(pool, desc), TEST_CLEAR));
    assert_int_equal(test_count_color(test_draw(stage, &view), TEST_BLACK), 64);
}

static void small_shapes_give_the_light_of_their_area(void **state) {
    enum { ACROSS = 12, COUNT = ACROSS * ACROSS };
    /* Of a shape that is one unit across. */
    const double areas[] = {[MYR_SHAPE_CIRCLE] = TEST_PI / 4,
                            [MYR_SHAPE_RING] = TEST_PI / 4 * (1 - 0.7 * 0.7),
                            [MYR_SHAPE_STAR] = 5 * 0.45 * sin(TEST_PI / 5) / 4,
                            [MYR_SHAPE_DIAMOND] = 0.5,
                            [MYR_SHAPE_BOX] = 1};
    const float sizes[] = {0.7F, 1.1F, 1.5F, 2, 3, 4, 6};
    test_stage *stage = *state;
    myr_view view = test_view(stage, 10 * ACROSS, 10 * ACROSS);
    myr_sprites pool = test_pool(stage, NULL);
    uint64_t seed = 5;
    myr_vec2 places[COUNT];
    for (uint32_t i = 0; i < COUNT; i++) {
        uint32_t row = i / ACROSS;
        places[i] = (myr_vec2){(float)(i % ACROSS * 10) + test_random_between(&seed, 4, 5),
                               (float)(row * 10) + test_random_between(&seed, 4, 5)};
    }
    for (size_t shape = 0; shape < MYR_COUNT_OF(areas); shape++) {
        myr_image image = test_shape(stage, (myr_shape_desc){(myr_shape)shape});
        for (size_t i = 0; i < MYR_COUNT_OF(sizes); i++) {
            assert_ok(myr_sprites_clear(pool));
            test_add_run(pool, COUNT, &(myr_sprite_desc){image, .size = {sizes[i], sizes[i]}},
                         &(myr_sprite_arrays){.positions = places});
            double light = test_measure_red(test_draw(stage, &view)).total / COUNT;
            assert_near(light / (areas[shape] * sizes[i] * sizes[i]), 1, 0.15);
        }
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test_both(shapes_match_their_outlines_with_smooth_edges),
        stage_test_both(shapes_fill_a_sprite_that_is_not_square),
        stage_test_both(a_circle_keeps_its_area_at_any_size),
        stage_test_both(softness_fades_inwards_and_glow_outwards),
        stage_test_both(a_glow_shows_when_its_shape_is_out_of_view),
        stage_test_both(specks_count_by_their_area_unless_point_sampled),
        stage_test_both(a_speck_shows_its_images_mean_colour),
        stage_test_both(hairlines_keep_their_brightness),
        stage_test_both(a_crowd_keeps_its_brightness_as_the_camera_draws_back),
        stage_test(the_faintest_specks_still_add_up),
        stage_test_both(a_size_of_zero_shows_nothing),
        stage_test(small_shapes_give_the_light_of_their_area),
    };
    return cmocka_run_group_tests(tests, test_open_stage, test_close_stage);
}
