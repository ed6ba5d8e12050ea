/* Tile layers against the CPU rasteriser, which draws each tile as a sprite. It rounds corners to
 * 256ths of a pixel, so upright scenes keep to numbers that need no rounding. */
#include "support/tile_world.h"

#include <math.h>

enum { WIDTH = 128, HEIGHT = 96, MOST_SPRITES = 2000 };

static myr_image noise_image(test_stage *stage, uint32_t width, uint32_t height,
                             myr_image_desc desc, uint64_t seed) {
    test_picture picture = test_plain_picture(stage, width, height, TEST_CLEAR);
    for (size_t i = 0; i < (size_t)width * height; i++)
        picture.pixels[i] = test_random_color(&seed);
    return test_image(stage, picture, &desc);
}

static myr_image blocky_image(test_stage *stage, uint32_t width, uint32_t height, uint64_t seed) {
    return noise_image(stage, width, height, (myr_image_desc){MYR_FILTER_NEAREST}, seed);
}

static myr_view view_of_middle(const test_world *world, float zoom) {
    myr_view view = test_view(world->stage, WIDTH, HEIGHT);
    myr_dvec2 middle = test_cell_corner(
        &world->desc, (myr_cell){(int32_t)world->width / 2, (int32_t)world->height / 2});
    view.camera = (myr_camera){{middle.x + 0.125, middle.y - 0.375}, zoom};
    view.background = myr_rgb(0x203040);
    return view;
}

static void check_sprites(test_stage *stage, const myr_view *view, myr_layer_desc layer,
                          const myr_sprite_desc *sprites, size_t count) {
    test_canvas canvas = test_canvas_begin(stage, view);
    layer.sort = layer.sort == MYR_SORT_Y ? MYR_SORT_DEPTH : layer.sort;
    test_canvas_draw(&canvas, layer, sprites, count);
    assert_matches(test_draw(stage, view), &canvas);
}

static void check_world(const test_world *world, const myr_view *view, myr_layer_desc layer) {
    myr_sprite_desc *sprites = test_scratch(world->stage, MOST_SPRITES, sizeof *sprites);
    check_sprites(world->stage, view, layer, sprites,
                  test_world_sprites(world, layer.sort, sprites, 0));
}

/* Ids 1 to 12; 7 and 12 are left undefined. Most overlap their neighbours. */
static void define_assortment(test_world *world, uint64_t seed) {
    test_stage *stage = world->stage;
    myr_image small = blocky_image(stage, 4, 3, seed);
    myr_image trimmed =
        noise_image(stage, 4, 3,
                    (myr_image_desc){MYR_FILTER_NEAREST, .pivot = {0.25F, 0.5F},
                                     .untrimmed_width = 8, .untrimmed_height = 4, .trim_left = 3},
                    seed + 1);
    myr_image smooth = noise_image(stage, 5, 4, (myr_image_desc){0}, seed + 2);
    const myr_tile_desc tiles[] = {
        [1] = {small, .size = world->desc.cell_size},
        [2] = {small, .size = {24, 30}, .color = {255, 128, 64, 200}},
        [3] = {trimmed, .size = {32, 16}, .flip = MYR_FLIP_X},
        [4] = {trimmed, .size = {32, 16}, .transpose = true, .flip = MYR_FLIP_Y, .offset = {-5, 3}},
        [5] = {smooth, .size = {20, 28}, .offset = {-3, 6}},
        [6] = {.color = myr_rgb(0xE0A020)},
        [8] = {small, .hidden = true},
        [9] = {small, .size = {16, 9}, .rotation = 0.5F, .flip = MYR_FLIP_X},
        [10] = {smooth, .size = {26, 10}, .rotation = -8, .transpose = true},
        [11] = {small, .offset = {2, -2}}};
    for (uint32_t id = 1; id < MYR_COUNT_OF(tiles); id++)
        if (id != 7)
            test_world_define(world, id, tiles[id]);
    test_world_scatter(world, 0, 12, seed);
}

static void check_layouts(test_stage *stage, myr_layer_desc settings) {
    myr_layer layer = test_layer(stage, &settings);
    for (uint32_t number = 0; number < TEST_LAYOUTS; number++) {
        myr_tiles_desc desc = test_layout(number);
        desc.origin = (myr_dvec2){-37.5, 1000.25};
        /* Only an orthogonal grid heeds this. */
        desc.order = number % 4;
        test_world world = test_world_begin(stage, layer, desc, 5 + number % 3, 4 + number % 4);
        define_assortment(&world, number);
        myr_view view = view_of_middle(&world, 1);
        check_world(&world, &view, settings);
        view.camera.zoom = 1.9392626F;
        view.camera.rotation = 0.7F * (float)(number + 1);
        check_world(&world, &view, settings);
        test_world_end(&world);
    }
}

static void every_layout_matches(void **state) {
    check_layouts(*state, (myr_layer_desc){0});
}

static void every_layout_matches_when_sorted_by_y(void **state) {
    check_layouts(*state, (myr_layer_desc){MYR_SORT_Y});
}

static void every_order_matches_however_far_tiles_reach(void **state) {
    test_stage *stage = *state;
    myr_layer layer = test_layer(stage, NULL);
    for (uint32_t i = 0; i < 8; i++) {
        myr_tiles_desc desc = {.cell_size = {16, 12}, .order = i % 4};
        test_world world = test_world_begin(stage, layer, desc, 21, 24);
        define_assortment(&world, i);
        if (i >= 4)
            test_world_define(&world, 12,
                              (myr_tile_desc){blocky_image(stage, 4, 4, i),
                                              {255, 255, 255, 90},
                                              .size = {128, 96},
                                              .offset = {-40, 20}});
        myr_view view = view_of_middle(&world, 1);
        check_world(&world, &view, (myr_layer_desc){0});
        test_world_end(&world);
    }
}

/* The library has a quicker way with these. */
static void tiles_that_just_fill_their_cells_match(void **state) {
    test_stage *stage = *state;
    myr_tiles_desc desc = {.cell_size = {16, 12}, .stretch = true, .color = {255, 255, 128, 255}};
    test_world world = test_world_begin(stage, test_layer(stage, NULL), desc, 7, 6);
    myr_image images[] = {blocky_image(stage, 4, 3, 1),
                          noise_image(stage, 5, 4, (myr_image_desc){.pivot = {0.5F, 0}}, 2)};
    for (uint32_t i = 0; i < 16; i++)
        test_world_define(&world, i + 1,
                          (myr_tile_desc){images[i / 8], .transpose = i / 4 % 2, .flip = i % 4});
    test_world_define(&world, 17, (myr_tile_desc){.color = {200, 100, 255, 100}});
    test_world_define(&world, 19, (myr_tile_desc){images[0], .hidden = true});
    test_world_scatter(&world, 0, 21, 1);
    myr_view view = view_of_middle(&world, 1);
    for (int i = 0; i < 3; i++) {
        check_world(&world, &view, (myr_layer_desc){0});
        view.camera.zoom += 1.37F;
        view.camera.rotation += 2;
    }
    test_world_end(&world);
}

static void flips_and_transposes_as_tiled_does(void **state) {
    static const char *const rows[] = {"RGRBBWGWGRBRWBWG", "BWGWRGRBWBWGGRBR"};
    test_stage *stage = *state;
    myr_color colors[] = {
        ['R'] = TEST_RED, ['G'] = TEST_GREEN, ['B'] = TEST_BLUE, ['W'] = TEST_WHITE};
    myr_color texels[] = {TEST_RED, TEST_GREEN, TEST_BLUE, TEST_WHITE};
    myr_image image =
        test_image(stage, (test_picture){2, 2, texels}, &(myr_image_desc){MYR_FILTER_NEAREST});
    myr_layer layer = test_layer(stage, NULL);
    test_world world = test_world_begin(stage, layer, (myr_tiles_desc){.cell_size = {2, 2}}, 8, 1);
    for (uint32_t i = 0; i < 8; i++) {
        myr_flip flip = (i & 2 ? MYR_FLIP_Y : 0) | (i & 4 ? MYR_FLIP_X : 0);
        test_world_define(&world, i + 1, (myr_tile_desc){image, .transpose = i & 1, .flip = flip});
        world.ids[i] = (uint16_t)(i + 1);
    }
    test_world_write(&world);
    myr_view view = test_view(stage, 16, 2);
    for (myr_sort sort = MYR_SORT_DEPTH; sort <= MYR_SORT_Y; sort++) {
        assert_ok(myr_layer_configure(layer, &(myr_layer_desc){sort}));
        test_picture picture = test_draw(stage, &view);
        for (uint32_t i = 0; i < 32; i++)
            assert_pixel(picture, i % 16, i / 16, colors[(size_t)rows[i / 16][i % 16]]);
    }
    test_world_end(&world);
}

static void a_tile_shows_though_its_cell_is_off_the_screen(void **state) {
    static const myr_vec2 offsets[] = {{300, 0}, {-300, 0}, {0, 200}, {0, -200}, {-150, 150}};
    test_stage *stage = *state;
    myr_image image = blocky_image(stage, 4, 8, 1);
    for (uint32_t i = 0; i < 2 * TEST_LAYOUTS; i++) {
        myr_layer_desc settings = {i < TEST_LAYOUTS ? MYR_SORT_DEPTH : MYR_SORT_Y};
        test_world world = test_world_begin(stage, test_layer(stage, &settings),
                                            test_layout(i % TEST_LAYOUTS), 2, 2);
        myr_vec2 offset = offsets[i % MYR_COUNT_OF(offsets)];
        test_world_define(&world, 1, (myr_tile_desc){image, .size = {16, 64}, .offset = offset});
        test_world_scatter(&world, 1, 1, 0);
        myr_view view = test_view(stage, 48, 32);
        view.camera.center = (myr_dvec2){offset.x + 20, offset.y - 50};
        check_world(&world, &view, settings);
        test_world_end(&world);
    }
}

static void each_setting_shows_when_changed(void **state) {
    test_stage *stage = *state;
    test_world world = test_world_begin(stage, test_layer(stage, NULL), test_layout(0), 9, 9);
    define_assortment(&world, 3);
    test_world_define(&world, 7, (myr_tile_desc){blocky_image(stage, 3, 4, 5), .transpose = true});
    myr_view view = view_of_middle(&world, 1);
    myr_tiles_desc *desc = &world.desc;
    for (uint32_t step = 0; step < 7; step++) {
        desc->stretch = step >= 1;
        desc->color = step >= 2 ? (myr_color){255, 160, 200, 255} : TEST_CLEAR;
        desc->origin.x = step >= 3 ? -20.5 : 0;
        desc->cell_size = step >= 4 ? (myr_vec2){24, 36} : (myr_vec2){16, 12};
        desc->layout = step >= 5 ? MYR_LAYOUT_STAGGERED : MYR_LAYOUT_ORTHOGONAL;
        desc->stagger_even = step >= 6;
        assert_ok(myr_tiles_configure(world.tiles, desc));
        check_world(&world, &view, (myr_layer_desc){0});
    }
    desc->hidden = true;
    assert_ok(myr_tiles_configure(world.tiles, desc));
    assert_int_equal(test_count_color(test_draw(stage, &view), view.background), WIDTH * HEIGHT);
    test_world_end(&world);
}

static void follows_the_settings_of_layers_and_views(void **state) {
    static const myr_layer_desc layers[] = {{.parallax = {0.5F, 0.25F}},
                                            {.clip = {10, 7, 31, 23}},
                                            {.screen_space = true},
                                            {.blend = MYR_BLEND_ADD},
                                            {.blend = MYR_BLEND_MULTIPLY}};
    test_stage *stage = *state;
    for (uint32_t i = 0; i < 2 * MYR_COUNT_OF(layers); i++) {
        myr_layer_desc settings = layers[i / 2];
        settings.sort = i % 2 ? MYR_SORT_Y : MYR_SORT_DEPTH;
        test_world world =
            test_world_begin(stage, test_layer(stage, &settings), test_layout(0), 13, 11);
        define_assortment(&world, i);
        myr_view view = view_of_middle(&world, 1);
        view.camera.rotation = i % 3 ? 2.5F : 0;
        view.viewport = (myr_region){9, 5, 110, 84};
        view.pixel_ratio = 2;
        view.background = myr_rgb(0x8090A0);
        check_world(&world, &view, settings);
        test_world_end(&world);
    }
}

static size_t add_sprites(myr_layer layer, myr_sort sort, myr_image image, uint64_t seed,
                          myr_sprite_desc *sprites, size_t count) {
    myr_sprites pool = test_pool_in(layer, NULL);
    for (int i = 0; i < 25; i++) {
        /* Whole places and depths, so that many keys tie with those of tiles. */
        myr_sprite_desc sprite = {image, .size = {12, 24}, .pivot = {0, 0.5F}};
        sprite.position.x = (float)test_random_below(&seed, WIDTH);
        sprite.position.y = 5000 + 2 * (float)test_random_below(&seed, HEIGHT / 2);
        sprite.depth = 2 * (float)test_random_below(&seed, 4) - 2;
        test_add(pool, sprite);
        sprite.depth += sort == MYR_SORT_Y ? sprite.position.y : 0;
        sprites[count++] = sprite;
    }
    return count;
}

static void sorts_among_sprites_and_other_tiles(void **state) {
    test_stage *stage = *state;
    myr_image image = blocky_image(stage, 2, 3, 9);
    for (myr_sort sort = MYR_SORT_DEPTH; sort <= MYR_SORT_NONE; sort++) {
        myr_layer layer = test_layer(stage, &(myr_layer_desc){sort});
        myr_sprite_desc *sprites = test_scratch(stage, MOST_SPRITES, sizeof *sprites);
        size_t count = add_sprites(layer, sort, image, 1, sprites, 0);
        test_world worlds[2];
        for (uint32_t i = 0; i < 2; i++) {
            myr_tiles_desc desc = test_layout(i ? 7 : 0);
            desc.origin.y = 5000;
            desc.depth = i ? 0 : 2;
            worlds[i] = test_world_begin(stage, layer, desc, 8, 7);
            define_assortment(&worlds[i], i);
            count = test_world_sprites(&worlds[i], sort, sprites, count);
        }
        count = add_sprites(layer, sort, image, 2, sprites, count);
        myr_view view = view_of_middle(&worlds[0], 1);
        check_sprites(stage, &view, (myr_layer_desc){sort}, sprites, count);
        test_world_end(&worlds[0]);
        test_world_end(&worlds[1]);
        assert_ok(myr_layer_destroy(layer));
    }
}

static void animations_keep_time_without_uploads(void **state) {
    test_stage *stage = *state;
    /* The later frames reach further than the first. */
    myr_image frames[] = {blocky_image(stage, 16, 12, 1), blocky_image(stage, 16, 30, 2),
                          blocky_image(stage, 28, 12, 3)};
    myr_image animation = test_keep_image(
        stage, myr_image_create_animation(
                   stage->context, &(myr_animation_desc){frames, 3, .frames_per_second = 4}));
    myr_layer layer = test_layer(stage, NULL);
    test_world world = test_world_begin(stage, layer, test_layout(0), 12, 11);
    test_world_define(&world, 1, (myr_tile_desc){animation});
    test_world_scatter(&world, 0, 1, 4);
    myr_view view = view_of_middle(&world, 1);
    assert_ok(myr_step(stage->context, 0.25 - fmod(myr_time(stage->context), 0.25) + 0.125));
    for (uint32_t i = 0; i < 6; i++) {
        myr_layer_desc settings = {i < 3 ? MYR_SORT_DEPTH : MYR_SORT_Y};
        assert_ok(myr_layer_configure(layer, &settings));
        world.palette[1].image = frames[(size_t)(myr_time(stage->context) * 4) % 3];
        check_world(&world, &view, settings);
        test_end_frame(stage);
        assert_ok(myr_step(stage->context, 0.25));
        assert_in_range(test_end_frame(stage).upload_bytes, 0, 256);
    }
    test_world_end(&world);
}

static void a_glow_reaches_as_far_as_a_sprite_s(void **state) {
    test_stage *stage = *state;
    myr_layer layer = test_layer(stage, NULL);
    test_world world = test_world_begin(stage, layer, test_layout(0), 14, 14);
    myr_image star = test_shape(stage, (myr_shape_desc){MYR_SHAPE_STAR, .glow = 3});
    test_world_define(&world, 1, (myr_tile_desc){star, {255, 200, 90, 255}, .size = {16, 12}});
    test_world_scatter(&world, 0, 5, 1);
    myr_view view = view_of_middle(&world, 1);
    test_picture as_tiles = test_draw(stage, &view);
    myr_sprite_desc *sprites = test_scratch(stage, MOST_SPRITES, sizeof *sprites);
    size_t count = test_world_sprites(&world, MYR_SORT_DEPTH, sprites, 0);
    test_world_end(&world);
    myr_sprites pool = test_pool_in(layer, NULL);
    for (size_t i = 0; i < count; i++)
        test_add(pool, sprites[i]);
    assert_same_picture(as_tiles, test_draw(stage, &view), 1);
    assert_true(test_count_color(as_tiles, view.background) < WIDTH * HEIGHT / 2);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test_both(every_layout_matches),
        stage_test_both(every_layout_matches_when_sorted_by_y),
        stage_test(every_order_matches_however_far_tiles_reach),
        stage_test_both(tiles_that_just_fill_their_cells_match),
        stage_test_both(flips_and_transposes_as_tiled_does),
        stage_test(a_tile_shows_though_its_cell_is_off_the_screen),
        stage_test(each_setting_shows_when_changed),
        stage_test_both(follows_the_settings_of_layers_and_views),
        stage_test_both(sorts_among_sprites_and_other_tiles),
        stage_test(animations_keep_time_without_uploads),
        stage_test(a_glow_reaches_as_far_as_a_sprite_s),
    };
    return cmocka_run_group_tests(tests, test_open_stage, test_close_stage);
}
