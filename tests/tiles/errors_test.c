/* Misuse, things destroyed while in use, and running out of memory. */
#include "support/hooks.h"
#include "support/tile_world.h"

#include <math.h>

#define assert_bad(call, words) assert_refused(stage, call, MYR_ERROR_ARGUMENT, words)
#define assert_stale(failed, words) assert_fails(stage, failed, MYR_ERROR_STALE_ID, words)

static const myr_rect first_cell = {1, 1, 2, 2};

/* Eight by eight solid red cells of four units. */
static test_world red_world(test_stage *stage, myr_layer layer) {
    test_world world = test_world_begin(stage, layer, (myr_tiles_desc){.cell_size = {4, 4}}, 8, 8);
    test_world_define(&world, 1, (myr_tile_desc){.color = TEST_RED, .solid = true});
    test_world_scatter(&world, 1, 1, 0);
    return world;
}

static double red_at(test_stage *stage, float zoom) {
    myr_view view = test_view(stage, 32, 32);
    view.camera.zoom = zoom;
    return test_measure_red(test_draw(stage, &view)).total / zoom / zoom / 16;
}

/* How many cells' worth of red each method of drawing shows. */
static void check_red_cells(test_stage *stage, double cells) {
    assert_near(red_at(stage, 1), cells, 0);
    assert_near(red_at(stage, 0.25F), cells, 0);
    assert_near(red_at(stage, 1.0F / 64), cells, 3);
}

static void a_bad_edit_changes_nothing(void **state) {
    test_stage *stage = *state;
    myr_context *context = stage->context;
    assert_no_id(stage, myr_grid_create(context, 0, 5), MYR_ERROR_ARGUMENT, "0 by 5");
    assert_no_id(stage, myr_grid_create(context, 65537, 1), MYR_ERROR_LIMIT, "65536");
    assert_no_id(stage, myr_grid_create(context, UINT32_MAX, 1), MYR_ERROR_LIMIT, "65536");
    assert_no_id(stage, myr_grid_create(context, 65536, 65536), MYR_ERROR_LIMIT, "268435456");

    test_world world = red_world(stage, test_layer(stage, NULL));
    myr_grid grid = world.desc.grid;
    myr_region pair = {0, 0, 2, 1};
    uint32_t ids[] = {2, MYR_MAX_TILE_ID + 1};
    assert_bad(myr_grid_set(grid, (myr_cell){-1, 3}, 2), "(-1, 3)");
    assert_bad(myr_grid_set(grid, (myr_cell){0, 8}, 2), "8 by 8");
    assert_bad(myr_grid_fill(grid, (myr_region){4, 4, 5, 1}, 2), "5 by 1");
    assert_bad(myr_grid_fill(grid, (myr_region){2, 0, UINT32_MAX, 1}, 2), "outside");
    assert_bad(myr_grid_write(grid, pair, NULL, 4), "null");
    assert_bad(myr_grid_write(grid, pair, ids, 3), "id_size");
    assert_bad(myr_grid_read(grid, pair, NULL, 4), "null");
    assert_bad(myr_grid_read(grid, pair, ids, 0), "id_size");
    assert_bad(myr_grid_read(grid, (myr_region){7, 0, 2, 1}, ids, 4), "outside");
    assert_bad(myr_grid_copy(grid, (myr_cell){7, 0}, grid, pair), "(7, 0)");
    assert_bad(myr_grid_copy(grid, (myr_cell){-1, 0}, grid, pair), "(-1, 0)");
    assert_bad(myr_grid_copy(grid, (myr_cell){0}, grid, (myr_region){0, 7, 1, 2}), "(0, 7)");
    assert_refused(stage, myr_grid_write(grid, pair, ids, 4), MYR_ERROR_LIMIT, "1048576");
    assert_refused(stage, myr_grid_fill(grid, pair, UINT32_MAX), MYR_ERROR_LIMIT, "1048575");
    check_red_cells(stage, 64);

    assert_ok(myr_grid_set(grid, (myr_cell){1, 0}, MYR_MAX_TILE_ID));
    assert_bad(myr_grid_read(grid, pair, ids, 2), "(1, 0)");
    check_red_cells(stage, 63);
    test_world_end(&world);
}

static void a_bad_tile_changes_nothing(void **state) {
    static const struct {
        myr_tile_desc tile;
        const char *words;
    } cases[] = {{{.size = {-1, 2}}, "size"},        {{.size = {0, 2}}, "size"},
                 {{.size = {NAN, 2}}, "size"},       {{.size = {2, INFINITY}}, "size"},
                 {{.offset = {0, NAN}}, "offset"},   {{.rotation = INFINITY}, "rotation"},
                 {{.flip = (myr_flip)4}, "myr_flip"}};
    test_stage *stage = *state;
    test_world world = red_world(stage, test_layer(stage, NULL));
    myr_palette palette = world.desc.palette;
    for (size_t i = 0; i < MYR_COUNT_OF(cases); i++)
        assert_bad(myr_palette_set(palette, 1, &cases[i].tile), cases[i].words);
    assert_bad(myr_palette_set(palette, 0, NULL), "empty");
    assert_refused(stage, myr_palette_set(palette, MYR_MAX_TILE_ID + 1, NULL), MYR_ERROR_LIMIT,
                   "1048575");
    myr_image gone = test_shape(stage, (myr_shape_desc){0});
    assert_ok(myr_image_destroy(gone));
    assert_stale(myr_palette_set(palette, 1, &(myr_tile_desc){gone}) != MYR_OK, "image");
    check_red_cells(stage, 64);
    test_world_end(&world);
}

static void bad_settings_and_questions_change_nothing(void **state) {
    static const struct {
        myr_tiles_desc desc;
        const char *words;
    } cases[] = {
        {{.cell_size = {0, 0}}, "cell_size"},
        {{.cell_size = {-4, -4}}, "cell_size"},
        {{.cell_size = {4, NAN}}, "cell_size"},
        {{.cell_size = {INFINITY, 4}}, "cell_size"},
        {{.cell_size = {4, 4}, .origin = {0, NAN}}, "origin"},
        {{.cell_size = {4, 4}, .depth = INFINITY}, "depth"},
        {{.cell_size = {4, 4}, .layout = (myr_layout)4}, "myr_layout"},
        {{.cell_size = {4, 4}, .order = (myr_tile_order)4}, "myr_tile_order"},
        {{.cell_size = {8, 4}, .layout = MYR_LAYOUT_HEXAGONAL, .hex_side = 5}, "hex_side"},
        {{.cell_size = {8, 4}, .layout = MYR_LAYOUT_HEXAGONAL, .hex_side = -1}, "hex_side"}};
    test_stage *stage = *state;
    myr_layer layer = test_layer(stage, NULL);
    test_world world = red_world(stage, layer);
    myr_tiles tiles = world.tiles;
    for (size_t i = 0; i < MYR_COUNT_OF(cases); i++) {
        myr_tiles_desc desc = cases[i].desc;
        desc.grid = world.desc.grid;
        desc.palette = world.desc.palette;
        assert_bad(myr_tiles_configure(tiles, &desc), cases[i].words);
        assert_no_id(stage, myr_tiles_create(layer, &desc), MYR_ERROR_ARGUMENT, cases[i].words);
    }
    assert_no_id(stage, myr_tiles_create(layer, NULL), MYR_ERROR_STALE_ID, "grid id is null");
    assert_stale(myr_tiles_configure(tiles, &(myr_tiles_desc){world.desc.grid}) != MYR_OK,
                 "palette id is null");
    assert_fails(stage, myr_tiles_cell_at(tiles, (myr_dvec2){9, NAN}).x == 0, MYR_ERROR_ARGUMENT,
                 "finite");
    assert_fails(stage, !myr_tiles_overlaps_solid(tiles, (myr_rect){9, 9, -1, 1}),
                 MYR_ERROR_ARGUMENT, "negative");
    assert_fails(stage, !myr_tiles_sweep(tiles, first_cell, (myr_vec2){INFINITY, 0}).hit,
                 MYR_ERROR_ARGUMENT, "finite");
    check_red_cells(stage, 64);

    for (int i = 1; i < MYR_MAX_LAYER_SOURCES; i++)
        assert_false(MYR_IS_NULL(myr_tiles_create(layer, &world.desc)));
    assert_no_id(stage, myr_tiles_create(layer, &world.desc), MYR_ERROR_LIMIT, "256");
    assert_near(red_at(stage, 1), 64, 0);
    test_world_end(&world);
}

static void what_is_destroyed_in_use_is_no_longer_there(void **state) {
    test_stage *stage = *state;
    for (int part = 0; part < 3; part++) {
        test_world world = red_world(stage, test_layer(stage, NULL));
        myr_image image = test_image(stage, test_plain_picture(stage, 4, 4, TEST_RED), NULL);
        test_world_define(&world, 1, (myr_tile_desc){image, .solid = true});
        check_red_cells(stage, 64);
        myr_view view = test_view(stage, 32, 32);
        assert_ok(myr_draw(&view));
        assert_ok(part == 0   ? myr_grid_destroy(world.desc.grid)
                  : part == 1 ? myr_palette_destroy(world.desc.palette)
                              : myr_image_destroy(image));
        /* What is made next may take its place in memory, but not in the picture. */
        test_world next = red_world(stage, test_layer(stage, &(myr_layer_desc){.hidden = true}));
        test_image(stage, test_plain_picture(stage, 4, 4, TEST_RED), NULL);
        check_red_cells(stage, 0);
        assert_red_bounds(test_read_target(stage, view.target), 0, 0, 32, 32);
        assert_int_equal(myr_tiles_is_solid(world.tiles, (myr_cell){0}), part == 2);
        assert_int_equal(myr_tiles_overlaps_solid(world.tiles, first_cell), part == 2);

        assert_ok(myr_tiles_configure(world.tiles, &next.desc));
        check_red_cells(stage, 64);
        test_world_end(&next);
    }
}

static void settings_are_read_back_to_change_one(void **state) {
    test_stage *stage = *state;
    myr_layer layer = test_layer(stage, &(myr_layer_desc){.order = 7});
    test_world world = red_world(stage, layer);
    myr_tiles_desc tiles;
    assert_ok(myr_tiles_settings(world.tiles, &tiles));
    tiles.color.r = 51;
    assert_ok(myr_tiles_configure(world.tiles, &tiles));
    assert_near(red_at(stage, 1), 64 * 0.2, 1e-6);
    myr_layer_desc settings;
    assert_ok(myr_layer_settings(layer, &settings));
    assert_int_equal(settings.order, 7);
    assert_bad(myr_layer_settings(layer, NULL), "null");
}

static void a_stale_id_is_an_error(void **state) {
    test_stage *stage = *state;
    myr_layer layer = test_layer(stage, NULL);
    test_world world = red_world(stage, layer), live = red_world(stage, test_layer(stage, NULL));
    myr_tiles tiles = world.tiles;
    myr_grid grid = world.desc.grid;
    myr_cell cell = {1, 1};
    myr_region region = {0, 0, 1, 1};
    uint16_t id = 1;
    assert_ok(myr_layer_destroy(layer));
    assert_stale(MYR_IS_NULL(myr_tiles_create(layer, &world.desc)), "layer");
    assert_stale(myr_tiles_configure(tiles, &world.desc) != MYR_OK, "tiles");
    assert_stale(myr_tiles_destroy(tiles) != MYR_OK, "tiles");
    assert_stale(myr_tiles_cell_at(tiles, (myr_dvec2){9, 9}).x == 0, "tiles");
    assert_stale(myr_tiles_cell_center(tiles, cell).x == 0, "tiles");
    assert_stale(!myr_tiles_is_solid(tiles, cell), "tiles");
    assert_stale(!myr_tiles_overlaps_solid(tiles, first_cell), "tiles");
    assert_stale(myr_tiles_sweep(tiles, first_cell, (myr_vec2){9, 0}).fraction == 1, "tiles");

    assert_ok(myr_palette_destroy(world.desc.palette));
    assert_stale(myr_palette_destroy(world.desc.palette) != MYR_OK, "palette");
    assert_stale(myr_palette_set(world.desc.palette, 1, NULL) != MYR_OK, "palette");
    assert_stale(myr_tiles_configure(live.tiles, &world.desc) != MYR_OK, "palette");

    assert_ok(myr_grid_destroy(grid));
    assert_stale(myr_grid_destroy(grid) != MYR_OK, "grid");
    assert_stale(myr_grid_region(grid).width == 0, "grid");
    assert_stale(myr_grid_get(grid, cell) == 0, "grid");
    assert_stale(myr_grid_set(grid, cell, 1) != MYR_OK, "grid");
    assert_stale(myr_grid_fill(grid, region, 1) != MYR_OK, "grid");
    assert_stale(myr_grid_write(grid, region, &id, 2) != MYR_OK, "grid");
    assert_stale(myr_grid_read(grid, region, &id, 2) != MYR_OK, "grid");
    assert_stale(myr_grid_copy(grid, cell, live.desc.grid, region) != MYR_OK, "grid");
    assert_stale(myr_grid_copy(live.desc.grid, cell, grid, region) != MYR_OK, "grid");
    test_world_end(&live);

    assert_true(MYR_IS_NULL(myr_grid_create(NULL, 1, 1)) && MYR_IS_NULL(myr_palette_create(NULL)));
    assert_true(MYR_IS_NULL(myr_tiles_create((myr_layer){0}, NULL)));
    assert_int_equal(myr_grid_set((myr_grid){0}, cell, 1), MYR_ERROR_STALE_ID);
    assert_false(myr_tiles_is_solid((myr_tiles){0}, cell));
}

static void another_context_s_grid_can_be_copied_but_not_shown(void **state) {
    test_stage *stage = *state;
    test_hooks seen = {0};
    myr_context *other = test_open_with(&seen, NULL, NULL);
    test_world world = red_world(stage, test_layer(stage, NULL));
    myr_tiles_desc desc = world.desc;
    desc.grid = myr_grid_create(other, 2, 3);
    assert_bad(myr_tiles_configure(world.tiles, &desc), "another context");
    assert_ok(myr_grid_copy(world.desc.grid, (myr_cell){0}, desc.grid, myr_grid_region(desc.grid)));
    myr_context_destroy(other);
    check_red_cells(stage, 58);
    test_world_end(&world);
}

/* Such tiles and views are allowed, so they must come to an end, and leave the context whole. */
static void extreme_sizes_are_drawn(void **state) {
    test_stage *stage = *state;
    for (uint32_t layout = 0; layout < 2; layout++) {
        test_world world = test_world_begin(stage, test_layer(stage, NULL), test_layout(layout),
                                            layout ? 3 : MYR_MAX_GRID_SIZE, 3);
        test_world_define(&world, 1, (myr_tile_desc){.color = TEST_RED});
        test_world_scatter(&world, 1, 1, 0);
        myr_view view = test_view(stage, 8, 8);
        view.camera.center = test_cell_middle(&world.desc, (myr_cell){(int32_t)world.width - 1, 1});
        view.camera.zoom = 1e6F;
        assert_int_equal(test_count_color(test_draw(stage, &view), TEST_RED), 64);
        view.camera.zoom = 1e-12F;
        assert_int_equal(test_count_color(test_draw(stage, &view), TEST_BLACK), 64);
        view.camera = (myr_camera){{1e30, -1e30}, 1};
        assert_int_equal(test_count_color(test_draw(stage, &view), TEST_BLACK), 64);
        test_world_define(&world, 1, (myr_tile_desc){.color = TEST_RED, .offset = {3e9F, 0}});
        view.camera = (myr_camera){{20, 20}, 1};
        assert_int_equal(test_count_color(test_draw(stage, &view), TEST_BLACK), 64);
        test_world_end(&world);
    }
}

static void survives_each_allocation_failing_and_frees_all(void **state) {
    test_stage *stage = *state;
    enum { SIDE = 400, WIDE_ID = 70000 };
    test_hooks seen = {0};
    myr_context *context = test_open_with(&seen, NULL, NULL);
    myr_layer layer = myr_layer_create(context, NULL);
    myr_view view = {myr_target_create(context, &(myr_target_desc){8, 8}),
                     .camera.center = {SIDE * 2.0, SIDE * 2.0}, .background = TEST_BLACK};
    myr_tiles_desc desc = {.cell_size = {4, 4}};
    myr_tile_desc red = {.color = TEST_RED};
    until_it_fits(&seen, !MYR_IS_NULL(desc.grid = myr_grid_create(context, SIDE, SIDE)));
    until_it_fits(&seen, !MYR_IS_NULL(desc.palette = myr_palette_create(context)));
    until_it_fits(&seen, myr_palette_set(desc.palette, 1, &red) == MYR_OK);
    until_it_fits(&seen, myr_palette_set(desc.palette, WIDE_ID, &red) == MYR_OK);
    until_it_fits(&seen, !MYR_IS_NULL(myr_tiles_create(layer, &desc)));
    /* The short edit must be flushed, by a shader not yet compiled, before the long one is sent. */
    until_it_fits(&seen, myr_grid_set(desc.grid, (myr_cell){0}, 1) == MYR_OK);
    until_it_fits(&seen, myr_grid_fill(desc.grid, (myr_region){0, 0, SIDE / 2, SIDE}, 1) == MYR_OK);
    until_it_fits(&seen, myr_grid_set(desc.grid, (myr_cell){3, 3}, WIDE_ID) == MYR_OK);
    until_it_fits(&seen, myr_grid_copy(desc.grid, (myr_cell){SIDE / 2, 0}, desc.grid,
                                       (myr_region){0, 0, SIDE / 2, SIDE / 2}) == MYR_OK);
    test_picture picture = test_plain_picture(stage, 8, 8, TEST_CLEAR);
    for (int way = 0; way < 4; way++) {
        view.camera.zoom = (float[]){1, 0.25F, 1.0F / 128, 1}[way];
        assert_ok(myr_layer_configure(layer, &(myr_layer_desc){way == 3 ? MYR_SORT_Y : 0}));
        until_it_fits(&seen, myr_draw(&view) == MYR_OK);
        assert_ok(myr_readback_take(myr_target_read(view.target), picture.pixels, 256));
        assert_int_equal(test_count_color(picture, TEST_RED), 48);
        assert_pixel(picture, 4, 4, TEST_BLACK);
    }
    myr_context_destroy(context);
    assert_int_equal(seen.live_blocks, 0);
}

static void survives_each_allocation_failing_in_3d(void **state) {
    test_hooks seen = {0};
    myr_context *context = test_open_with(&seen, NULL, NULL);
    myr_layer layer = myr_layer_create(context, NULL);
    myr_mesh_tiles_desc desc = {myr_grid_create(context, 2, 1), myr_palette_create(context)};
    const myr_vertex lid[] = {{{-9, 1, 9}}, {{9, 1, 9}}, {{0, 1, -9}}};
    myr_tile_desc red = {.color = TEST_RED, .height = 2};
    until_it_fits(&seen,
                  !MYR_IS_NULL(red.mesh = myr_mesh_create(context, &(myr_mesh_desc){lid, 3})));
    assert_ok(myr_palette_set(desc.palette, 1, &red));
    assert_ok(myr_palette_set(desc.palette, 2, &(myr_tile_desc){.color = TEST_BLUE, .height = 3}));
    assert_ok(myr_grid_write(desc.grid, myr_grid_region(desc.grid), (uint16_t[]){1, 2}, 2));
    until_it_fits(&seen, !MYR_IS_NULL(myr_mesh_tiles_create(layer, &desc)));

    myr_view view = test_view_of(*state, myr_target_create(context, &(myr_target_desc){8, 4}));
    view.camera_3d =
        (myr_camera_3d){{1, 5, 0.5}, {1, 0, 0.5}, .parallel_height = 1, .point_sampled = true};
    view.sun = (myr_sun){.color = TEST_BLACK, .ambient = TEST_WHITE};
    until_it_fits(&seen, myr_draw(&view) == MYR_OK);
    test_picture picture = test_read_target(*state, view.target);
    assert_int_equal(test_count_color(picture, TEST_RED), 16);
    assert_int_equal(test_count_color(picture, TEST_BLUE), 16);
    myr_readback pick;
    until_it_fits(&seen, !MYR_IS_NULL(pick = myr_mesh_tile_pick(&view, (myr_vec2){6, 2})));
    myr_mesh_tile_hit hit;
    assert_ok(myr_readback_take(pick, &hit, sizeof hit));
    assert_int_equal(hit.cell.x, 1);
    myr_context_destroy(context);
    assert_int_equal(seen.live_blocks, 0);
}

/* The first edit that needs a shader to be compiled can fail after the CPU's copy has changed. */
static void check_late_failure(test_stage *stage, bool in_3d) {
    test_hooks seen = {0};
    myr_context *context = test_open_with(&seen, NULL, NULL);
    myr_tiles_desc desc = {myr_grid_create(context, 8, 8), myr_palette_create(context), {4, 4}};
    assert_ok(myr_grid_set(desc.grid, (myr_cell){0}, 2));
    seen.calls_until_failure = 1;
    assert_int_equal(myr_grid_fill(desc.grid, myr_grid_region(desc.grid), 1), MYR_ERROR_MEMORY);
    assert_int_equal(myr_grid_get(desc.grid, (myr_cell){7, 7}), 1);
    assert_ok(myr_palette_set(desc.palette, 1, &(myr_tile_desc){.color = TEST_RED}));
    myr_layer layer = myr_layer_create(context, NULL);
    if (in_3d)
        myr_mesh_tiles_create(layer, &(myr_mesh_tiles_desc){desc.grid, desc.palette});
    else
        myr_tiles_create(layer, &desc);
    myr_view view = test_view_of(stage, myr_target_create(context, &(myr_target_desc){32, 32}));
    view.camera_3d = (myr_camera_3d){{4, 5, 4}, {4, 0, 4}, .point_sampled = true};
    view.sun = (myr_sun){.color = TEST_BLACK, .ambient = TEST_WHITE, .no_shadows = true};
    assert_ok(myr_draw(&view));
    assert_int_equal(test_count_color(test_read_target(stage, view.target), TEST_RED), 32 * 32);
    myr_context_destroy(context);
}

static void an_edit_that_fails_late_is_still_drawn_as_it_reads(void **state) {
    check_late_failure(*state, false);
    check_late_failure(*state, true);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_bad_edit_changes_nothing),
        stage_test(a_bad_tile_changes_nothing),
        stage_test(bad_settings_and_questions_change_nothing),
        stage_test(what_is_destroyed_in_use_is_no_longer_there),
        stage_test(settings_are_read_back_to_change_one),
        stage_test(a_stale_id_is_an_error),
        stage_test(another_context_s_grid_can_be_copied_but_not_shown),
        stage_test(extreme_sizes_are_drawn),
        stage_test(survives_each_allocation_failing_and_frees_all),
        stage_test(survives_each_allocation_failing_in_3d),
        stage_test(an_edit_that_fails_late_is_still_drawn_as_it_reads),
    };
    return cmocka_run_group_tests(tests, test_open_stage, test_close_stage);
}
