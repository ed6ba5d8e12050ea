/* A grid of one plain tile is one plain colour, at any zoom and anywhere. */
#include "support/tile_world.h"

#include <math.h>

enum { CELLS = 1400, NO_IMAGE = -1 };

static const myr_color translucent = {0, 255, 0, 128};

static test_world plain_world(test_stage *stage, myr_layer layer, myr_tiles_desc desc, int filter,
                              myr_color color) {
    test_world world = test_world_begin(stage, layer, desc, CELLS, CELLS);
    myr_tile_desc tile = {.color = color};
    myr_image_desc image = {(myr_filter)filter};
    if (filter != NO_IMAGE) {
        /* Red lies beside it in the atlas. */
        test_image(stage, test_plain_picture(stage, 16, 16, TEST_RED), &image);
        test_picture picture = desc.stretch ? test_plain_picture(stage, 16, 16, color)
                                            : test_cell_picture(stage, &desc, color);
        tile = (myr_tile_desc){test_image(stage, picture, &image)};
    }
    test_world_define(&world, 1, tile);
    assert_ok(myr_grid_fill(world.desc.grid, myr_grid_region(world.desc.grid), 1));
    return world;
}

/* The greatest error in any pixel, over black. */
static int error_at(const test_world *world, myr_view *view, float zoom, uint8_t green,
                    uint64_t *seed) {
    myr_dvec2 middle = test_cell_corner(&world->desc, (myr_cell){CELLS / 2, CELLS / 2});
    /* Half of the time, edges may lie exactly on the centres of pixels. */
    double step = test_random_below(seed, 2) ? 0.5 : 0.0371;
    view->camera.center.x = middle.x + step * test_random_below(seed, 40);
    view->camera.center.y = middle.y + step * test_random_below(seed, 40);
    view->camera.zoom = zoom;
    test_picture picture = test_draw(world->stage, view);
    int worst = 0;
    for (size_t i = 0; i < (size_t)picture.width * picture.height; i++) {
        int error = test_color_distance(picture.pixels[i], (myr_color){0, green, 0, 255});
        worst = MYR_MAX(worst, error);
    }
    return worst;
}

static void check_zooms(const test_world *world, uint8_t green, int tolerance, bool turns) {
    static const float zooms[] = {0.01F, 0.05F, 0.13F, 0.15F, 0.19F,      0.25F, 0.3F, 0.5F,
                                  0.71F, 0.99F, 1,     1.5F,  1.9392626F, 3,     17.3F};
    uint64_t seed = 1;
    myr_view view = test_view(world->stage, 48, 32);
    bool seamless = true;
    for (size_t i = 0; i < MYR_COUNT_OF(zooms); i++) {
        view.camera.rotation = turns && i % 3 == 2 ? (float)i : 0;
        int error = error_at(world, &view, zooms[i], green, &seed);
        if (error > tolerance)
            print_error("layout %d at zoom %g, turned by %g, is off by %d\n", world->desc.layout,
                        zooms[i], view.camera.rotation, error);
        seamless &= error <= tolerance;
    }
    assert_true(seamless);
}

static void check_squares(test_stage *stage, myr_sort sort, myr_color color) {
    static const myr_tiles_desc descs[] = {
        {.cell_size = {16, 16}, .stretch = true},
        {.cell_size = {16, 16}, .stretch = true, .origin = {1e9, -1e9}},
        {.cell_size = {15.7F, 17.3F}, .stretch = true, .origin = {-1e9 + 0.3, 1e9}}};
    myr_layer layer = test_layer(stage, &(myr_layer_desc){sort});
    for (size_t i = 0; i < MYR_COUNT_OF(descs); i += test_is_long() ? 1 : 2) {
        for (int filter = NO_IMAGE; filter <= MYR_FILTER_NEAREST; filter++) {
            test_world world = plain_world(stage, layer, descs[i], filter, color);
            check_zooms(&world, color.a, color.a == 255 ? 0 : 1, true);
            test_world_end(&world);
        }
    }
}

static void squares_meet(void **state) {
    check_squares(*state, MYR_SORT_DEPTH, TEST_GREEN);
}

static void translucent_squares_do_not_overlap(void **state) {
    check_squares(*state, MYR_SORT_DEPTH, translucent);
}

static void squares_that_sort_by_y_meet(void **state) {
    check_squares(*state, MYR_SORT_Y, translucent);
}

/* Rounding goes wrong for one edge in very many, and more often far from the view's middle. */
static void no_edge_in_a_long_pan_is_lost_or_doubled(void **state) {
    test_stage *stage = *state;
    myr_tiles_desc desc = {.cell_size = {15.7F, 17.3F}, .stretch = true};
    myr_layer layer = test_layer(stage, NULL);
    for (myr_sort sort = MYR_SORT_DEPTH; sort <= MYR_SORT_Y; sort++) {
        assert_ok(myr_layer_configure(layer, &(myr_layer_desc){sort}));
        test_world world = plain_world(stage, layer, desc, MYR_FILTER_NEAREST, translucent);
        /* With a tile that does not fill its cell, a pixel must ask its neighbours too. */
        test_world_define(&world, 2, (myr_tile_desc){.offset = {1, 1}});
        assert_ok(myr_grid_set(world.desc.grid, (myr_cell){0}, 2));
        myr_view view = test_view(stage, 8192, 1);
        uint64_t seed = 5;
        for (int i = 0; i < (test_is_long() ? 300 : 30); i++)
            assert_in_range(
                error_at(&world, &view, test_random_between(&seed, 1.1F, 2), 128, &seed), 0, 1);
        test_world_end(&world);
    }
}

/* As the levels of one world do. */
static void grids_side_by_side_meet_when_snapped(void **state) {
    test_stage *stage = *state;
    myr_layer layer = test_layer(stage, NULL);
    test_world worlds[8];
    for (size_t i = 0; i < MYR_COUNT_OF(worlds); i++) {
        myr_tiles_desc desc = {.cell_size = {8, 8}, .origin = {24.0 * (double)i + 0.5}};
        worlds[i] = test_world_begin(stage, layer, desc, 3, 2);
        test_world_define(&worlds[i], 1, (myr_tile_desc){.color = translucent});
        test_world_scatter(&worlds[i], 1, 1, 0);
    }
    myr_view view = test_view(stage, 180, 1);
    for (int step = 0; step <= 20; step++) {
        view.camera = (myr_camera){{96, 8}, 1 + 0.05F * (float)step, .pixel_snap = true};
        assert_same_picture(test_draw(stage, &view),
                            test_plain_picture(stage, 180, 1, (myr_color){0, 128, 0, 255}), 1);
    }
    for (size_t i = 0; i < MYR_COUNT_OF(worlds); i++)
        test_world_end(&worlds[i]);
}

static void check_shapes(test_stage *stage, myr_filter filter) {
    myr_layer layer = test_layer(stage, NULL);
    for (uint32_t number = 1; number < TEST_LAYOUTS; number++) {
        if (number % 4 != 1 && number % 4 != 2 && !test_is_long())
            continue;
        myr_tiles_desc desc = test_layout(number);
        desc.origin.x = number % 3 ? 0 : 1e9;
        myr_color color = number % 4 < 2 ? TEST_GREEN : translucent;
        test_world world = plain_world(stage, layer, desc, (int)filter, color);
        check_zooms(&world, color.a, 3, true);
        test_world_end(&world);
    }
}

static void filtered_diamonds_and_hexagons_meet(void **state) {
    check_shapes(*state, MYR_FILTER_LINEAR);
}

static void blocky_diamonds_and_hexagons_meet(void **state) {
    check_shapes(*state, MYR_FILTER_NEAREST);
}

static void a_far_world_looks_like_a_near_one(void **state) {
    test_stage *stage = *state;
    myr_image image = test_image(stage, test_noise_picture(stage, 16, 12, 1), NULL);
    for (uint32_t i = 0; i < 8; i++) {
        myr_layer layer = test_layer(stage, &(myr_layer_desc){i % 2});
        test_world world = test_world_begin(stage, layer, test_layout(i % 3 * 3), 301, 300);
        test_world_define(&world, 1, (myr_tile_desc){image});
        test_world_define(&world, 2, (myr_tile_desc){image, TEST_RED, .flip = MYR_FLIP_X});
        test_world_scatter(&world, 0, 2, i);
        myr_view view = test_view(stage, 48, 32);
        view.camera = (myr_camera){{1500.25, 1200.75}, (float[]){4, 0.5F, 0.03F, 0.005F}[i / 2]};
        test_picture near = test_draw(stage, &view);
        world.desc.origin = (myr_dvec2){1e9 + 7, -1e9 - 3};
        view.camera.center.x += world.desc.origin.x;
        view.camera.center.y += world.desc.origin.y;
        assert_ok(myr_tiles_configure(world.tiles, &world.desc));
        assert_same_picture(test_draw(stage, &view), near, 1);
        assert_true(test_measure_red(near).total > 20);
        test_world_end(&world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test_both(squares_meet),
        stage_test(translucent_squares_do_not_overlap),
        stage_test_both(squares_that_sort_by_y_meet),
        stage_test(no_edge_in_a_long_pan_is_lost_or_doubled),
        stage_test(grids_side_by_side_meet_when_snapped),
        stage_test(filtered_diamonds_and_hexagons_meet),
        stage_test(blocky_diamonds_and_hexagons_meet),
        stage_test(a_far_world_looks_like_a_near_one),
    };
    return cmocka_run_group_tests(tests, test_open_stage, test_close_stage);
}
