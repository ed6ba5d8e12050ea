/* Mesh tiles as a program uses them: draws, layers, changes, shadows that hold still, and errors.
 */
#include "support/looks.h"

#include <math.h>
#include <stdlib.h>

enum { SIZE = 64, CELL = 8 }; /* in pixels, from above */

static const myr_vertex lid[] = {
    {{-0.5F, 1, -0.5F}}, {{-0.5F, 1, 0.5F}}, {{0.5F, 1, -0.5F}}, {{0.5F, 1, 0.5F}}};
static const uint32_t lid_indices[] = {0, 1, 2, 2, 1, 3};
static const myr_mesh_desc lid_desc = {lid, 4, lid_indices, 6};

/* Id 1 is a red cube, and fills it. */
static myr_mesh_tiles_desc red_grid(test_stage *stage, uint32_t width, uint32_t height) {
    myr_mesh_tiles_desc desc = {myr_grid_create(stage->context, width, height),
                                myr_palette_create(stage->context)};
    assert_ok(myr_grid_fill(desc.grid, myr_grid_region(desc.grid), 1));
    assert_ok(myr_palette_set(desc.palette, 1, &(myr_tile_desc){.color = TEST_RED}));
    return desc;
}

static void put(const myr_mesh_tiles_desc *desc, myr_cell cell, uint32_t id, myr_tile_desc tile) {
    assert_ok(myr_palette_set(desc->palette, id, &tile));
    assert_ok(myr_grid_set(desc->grid, cell, id));
}

/* Shows the cells from (0, 0) to (7, 7), whose tops keep their own colours. */
static myr_view view_from_above(test_stage *stage) {
    myr_view view = test_view(stage, SIZE, SIZE);
    view.camera_3d = (myr_camera_3d){{4, 10, 4}, {4, 0, 4}, .parallel_height = 8};
    view.sun = (myr_sun){.color = TEST_BLACK, .ambient = TEST_WHITE};
    return view;
}

#define assert_cell(picture, x, y, color) assert_pixel(picture, (x)*CELL + 4, (y)*CELL + 4, color)

static myr_stats stats_of(test_stage *stage, const myr_view *view) {
    test_end_frame(stage);
    assert_ok(myr_draw(view));
    return test_end_frame(stage);
}

static void a_level_of_204_cubes_is_one_draw(void **state) {
    myr_mesh_tiles_desc desc = red_grid(*state, 211, 1);
    desc.upright = true;
    assert_ok(myr_grid_fill(desc.grid, (myr_region){70, 0, 7, 1}, 0));
    myr_mesh_tiles_create(test_layer(*state, NULL), &desc);
    myr_view view = test_view(*state, 422, 8);
    view.camera_3d = (myr_camera_3d){{105.5, 0, 9}, {105.5, 0, 0}, .parallel_height = 4};
    view.sun.no_shadows = true;
    myr_stats stats = stats_of(*state, &view);
    assert_int_equal(stats.draws, 1);
    assert_int_equal(stats.visible_quads, 204);
    test_picture picture = test_read_target(*state, view.target);
    assert_red_bounds(picture, 0, 4, 422, 2);
    assert_int_equal(test_count_color(picture, TEST_BLACK), 422 * 8 - 204 * 4);
}

static void a_grid_of_4096_a_side_is_one_draw_and_costs_what_a_small_one_does(void **state) {
    myr_stats stats[2];
    test_picture pictures[2];
    myr_view view = test_view(*state, SIZE, SIZE);
    for (uint32_t i = 0; i < 2; i++) {
        uint32_t side = i ? 4096 : 128;
        myr_mesh_tiles_desc desc = red_grid(*state, side, side);
        myr_mesh_tiles tiles = myr_mesh_tiles_create(test_layer(*state, NULL), &desc);
        view.camera_3d = (myr_camera_3d){{side - 10, 3, side - 10}, {0, 3, 0}, .far_distance = 60};
        view.sun.no_shadows = true;
        stats_of(*state, &view);
        stats[i] = stats_of(*state, &view);
        pictures[i] = test_read_target(*state, view.target);
        assert_int_equal(stats[i].draws, 1);
        assert_in_range(stats[i].upload_bytes, 1, 8192);
        view.sun.no_shadows = false;
        assert_int_equal(stats_of(*state, &view).draws, 1 + 3);
        assert_ok(myr_mesh_tiles_destroy(tiles));
        assert_ok(myr_grid_destroy(desc.grid));
    }
    assert_in_range(stats[0].visible_quads, 2000, 2500);
    assert_int_equal(stats[1].visible_quads, stats[0].visible_quads);
    assert_int_equal(stats[1].dispatches, stats[0].dispatches);
    assert_in_range(stats[1].gpu_bytes - stats[0].gpu_bytes, 0, 4096 * 4096 * 24 / 10 + (4 << 20));
    assert_same_picture(pictures[1], pictures[0], 0);
}

static void each_distinct_mesh_is_one_draw(void **state) {
    enum { MESHES = 300, COLUMNS = 32 };
    test_stage *stage = *state;
    myr_mesh_tiles_desc desc = red_grid(stage, COLUMNS, COLUMNS);
    desc.cell_size = (myr_vec3){0.25F, 1, 0.25F};
    myr_mesh_tiles_create(test_layer(stage, NULL), &desc);
    myr_view view = view_from_above(stage);
    myr_mesh mesh = {0};
    for (int32_t i = 0; i < 2 * MESHES; i++) {
        myr_vertex tinted[4];
        for (int corner = 0; corner < 4; corner++)
            tinted[corner] =
                (myr_vertex){lid[corner].position, .color = {255, (uint8_t)(i / 3), 255, 255}};
        if (i % 2 == 0)
            mesh = myr_mesh_create(stage->context, &(myr_mesh_desc){tinted, 4, lid_indices, 6});
        put(&desc, (myr_cell){i % COLUMNS, i / COLUMNS}, 2 + (uint32_t)i,
            (myr_tile_desc){.color = {(uint8_t)i, 255, 0, 255}, .mesh = mesh});
        /* Later meshes move the first ones in memory. */
        if (i == 5)
            assert_int_equal(stats_of(stage, &view).draws, 1 + 3);
    }
    assert_int_equal(stats_of(stage, &view).draws, 1 + MESHES);
    test_picture picture = test_read_target(stage, view.target);
    for (uint32_t i = 0; i < COLUMNS * COLUMNS; i++) {
        myr_color color = {(uint8_t)i, (uint8_t)((i - i % 2) / 3), 0, 255};
        assert_pixel(picture, i % COLUMNS * 2, i / COLUMNS * 2, i < 2 * MESHES ? color : TEST_RED);
    }
}

static void layers_share_depth_and_compose_with_sprites(void **state) {
    test_stage *stage = *state;
    myr_view view = view_from_above(stage);
    test_add(test_pool(stage, NULL), test_box((myr_rect){0, 0, SIZE, SIZE}, TEST_BLUE));
    myr_mesh_tiles_desc first = red_grid(stage, 4, 4), second = red_grid(stage, 8, 2);
    myr_mesh_tiles_create(test_layer(stage, NULL), &first);
    put(&second, (myr_cell){0, 0}, 1, (myr_tile_desc){.color = TEST_GREEN, .height = 0.5F});
    put(&second, (myr_cell){1, 1}, 2, (myr_tile_desc){.color = TEST_GREEN, .height = 2});
    myr_layer front = test_layer(stage, NULL);
    myr_mesh_tiles_create(front, &second);
    test_add(test_pool_in(front, NULL), test_box((myr_rect){56, 0, 8, 8}, TEST_WHITE));
    test_picture picture = test_draw(stage, &view);
    assert_cell(picture, 0, 0, TEST_RED);
    assert_cell(picture, 1, 1, TEST_GREEN);
    assert_cell(picture, 5, 0, TEST_GREEN);
    assert_cell(picture, 7, 0, TEST_WHITE);
    assert_cell(picture, 5, 5, TEST_BLUE);

    assert_ok(myr_layer_configure(
        front, &(myr_layer_desc){.blend = MYR_BLEND_ADD, .clip = {0, 0, 40, SIZE}}));
    picture = test_draw(stage, &view);
    assert_cell(picture, 0, 0, TEST_RED);
    assert_cell(picture, 1, 1, myr_rgb(0xFFFF00));
    assert_cell(picture, 4, 0, myr_rgb(0x00FFFF));
    assert_cell(picture, 5, 0, TEST_BLUE);
    myr_mesh_tile_hit hit;
    assert_ok(myr_readback_take(myr_mesh_tile_pick(&view, (myr_vec2){44, 4}), &hit, sizeof hit));
    assert_true(MYR_IS_NULL(hit.tiles));

    /* Only that layer, into the right half of what the target holds. */
    assert_ok(myr_layer_configure(front, &(myr_layer_desc){.blend = MYR_BLEND_MULTIPLY}));
    view.layers = &front;
    view.layer_count = 1;
    view.keep_target = true;
    view.viewport = (myr_region){32, 0, 32, 32};
    picture = test_draw(stage, &view);
    assert_cell(picture, 3, 0, TEST_RED);
    assert_cell(picture, 4, 0, TEST_GREEN);
    assert_cell(picture, 4, 1, myr_rgb(0x00FFFF));
    assert_ok(myr_readback_take(myr_mesh_tile_pick(&view, (myr_vec2){54, 6}), &hit, sizeof hit));
    assert_true(hit.cell.x == 5 && hit.cell.y == 1);
}

static void changes_show_at_once_and_what_is_destroyed_goes(void **state) {
    test_stage *stage = *state;
    myr_view view = view_from_above(stage);
    myr_mesh_tiles_desc desc = red_grid(stage, 8, 8);
    myr_layer layer = myr_layer_create(stage->context, NULL);
    myr_mesh_tiles tiles = myr_mesh_tiles_create(layer, &desc);
    assert_int_equal(test_count_color(test_draw(stage, &view), TEST_RED), SIZE * SIZE);

    myr_image frames[] = {test_image(stage, test_plain_picture(stage, 2, 2, TEST_GREEN), NULL),
                          test_image(stage, test_plain_picture(stage, 2, 2, TEST_BLUE), NULL)};
    myr_image blink = myr_image_create_animation(
        stage->context, &(myr_animation_desc){frames, 2, .frames_per_second = 1});
    myr_image corner = test_image(stage, test_plain_picture(stage, 1, 2, TEST_WHITE),
                                  &(myr_image_desc){.pivot = {0.3F, 1}, 4, 4, 3, 0});
    myr_mesh mesh = myr_mesh_create(stage->context, &lid_desc);
    put(&desc, (myr_cell){1, 0}, 2, (myr_tile_desc){blink});
    put(&desc, (myr_cell){2, 0}, 3, (myr_tile_desc){.mesh = mesh});
    put(&desc, (myr_cell){3, 0}, 4, (myr_tile_desc){.hidden = true});
    put(&desc, (myr_cell){4, 0}, 5, (myr_tile_desc){corner});
    assert_ok(myr_grid_set(desc.grid, (myr_cell){5, 0}, 999));
    test_picture picture = test_draw(stage, &view);
    assert_cell(picture, 1, 0, TEST_GREEN);
    assert_cell(picture, 3, 0, TEST_BLACK);
    assert_cell(picture, 5, 0, TEST_BLACK);
    assert_pixel(picture, 38, 3, TEST_WHITE);
    assert_int_equal(test_count_color(picture, TEST_WHITE), CELL * CELL + 2 * 4);
    assert_ok(myr_step(stage->context, 1.5));
    assert_cell(test_draw(stage, &view), 1, 0, TEST_BLUE);

    assert_ok(myr_mesh_destroy(mesh));
    assert_cell(test_draw(stage, &view), 2, 0, TEST_BLACK);
    assert_ok(myr_image_destroy(blink));
    assert_cell(test_draw(stage, &view), 1, 0, TEST_BLACK);
    desc.origin.z = 4;
    assert_ok(myr_mesh_tiles_configure(tiles, &desc));
    assert_red_bounds(test_draw(stage, &view), 0, 32, SIZE, 32);
    desc.hidden = true;
    assert_ok(myr_mesh_tiles_configure(tiles, &desc));
    assert_int_equal(stats_of(stage, &view).draws, 0);
    desc.hidden = false;
    assert_ok(myr_mesh_tiles_configure(tiles, &desc));
    myr_readback late = myr_mesh_tile_pick(&view, (myr_vec2){60, 60});
    assert_ok(myr_palette_destroy(desc.palette));
    assert_int_equal(test_count_color(test_draw(stage, &view), TEST_BLACK), SIZE * SIZE);
    assert_ok(myr_layer_destroy(layer));
    assert_refused(stage, myr_mesh_tiles_destroy(tiles), MYR_ERROR_STALE_ID, "mesh tiles");
    myr_mesh_tile_hit hit;
    assert_ok(myr_readback_take(late, &hit, sizeof hit));
    assert_true(MYR_IS_NULL(hit.tiles));
}

static void hollows_darken_and_far_tiles_fade(void **state) {
    myr_view view = view_from_above(*state);
    myr_mesh_tiles_desc desc = red_grid(*state, 8, 8);
    desc.corner_shade = 1;
    put(&desc, (myr_cell){3, 3}, 2, (myr_tile_desc){.color = TEST_GREEN, .height = 3});
    myr_mesh_tiles tiles = myr_mesh_tiles_create(test_layer(*state, NULL), &desc);
    test_picture picture = test_draw(*state, &view);
    /* Half a pixel from the wall, of a reach of 0.6 cells. */
    myr_color dark = {(uint8_t)(255 * pow(1 - pow(1 - 0.0625 / 0.6, 2), 1 / 2.2)), 0, 0, 255};
    assert_pixel_near(picture, 23, 27, dark, 1);
    assert_pixel_near(picture, 32, 27, dark, 1);
    assert_pixel_near(picture, 27, 32, dark, 1);
    assert_in_range(test_at(picture, 23, 23)->r, dark.r + 1, 200);
    assert_pixel(picture, 18, 27, TEST_RED);
    assert_int_equal(test_count_color(picture, TEST_GREEN), CELL * CELL);

    desc.corner_shade = 0;
    assert_ok(myr_mesh_tiles_configure(tiles, &desc));
    view.background = TEST_BLUE;
    view.camera_3d.fade_distance = 8;
    view.camera_3d.far_distance = 10;
    picture = test_draw(*state, &view);
    assert_cell(picture, 3, 3, TEST_GREEN);
    assert_pixel_near(picture, 0, 0, myr_rgb(0x800080), 1);
}

/* The cube floats out of sight, and its shadow falls on the cells from (19, 19) to (21, 21). */
static void a_shadow_holds_still_as_the_camera_moves_and_turns(void **state) {
    test_stage *stage = *state;
    myr_mesh_tiles_desc desc = red_grid(stage, 60, 60);
    desc.origin = (myr_dvec3){1e8, 0, 1e8};
    put(&desc, (myr_cell){39, 29}, 2, (myr_tile_desc){.elevation = 20});
    myr_mesh_tiles_create(test_layer(stage, NULL), &desc);
    myr_view view = test_view(stage, SIZE, SIZE);
    view.sun = (myr_sun){{-1, -1, -0.5F}, TEST_WHITE, TEST_BLACK};
    test_picture first = {0};
    for (uint32_t shift = 0; shift < 6; shift++) {
        myr_dvec3 eye = {1e8 + 20 + (double)shift / CELL, 5, 1e8 + 20};
        bool turned = shift % 2;
        view.camera_3d = (myr_camera_3d){eye,
                                         {eye.x, 0, eye.z},
                                         {0, 0, turned ? 1 : -1},
                                         (float)(TEST_PI / 2),
                                         .far_distance = 40};
        test_picture picture = test_draw(stage, &view);
        first = shift ? first : picture;
        assert_in_range(test_count_color(picture, TEST_BLACK), 100, 2.5 * CELL * CELL);
        for (uint32_t y = 0; y < SIZE; y++)
            for (uint32_t x = 0; x + shift < SIZE; x++)
                assert_pixel_near(picture, turned ? SIZE - 1 - x : x, turned ? SIZE - 1 - y : y,
                                  *test_at(first, x + shift, y), 2);
    }
    view.sun.shadow_distance = 3;
    assert_int_equal(test_count_color(test_draw(stage, &view), TEST_BLACK), 0);
}

static void rough_ground_has_no_cracks_and_flat_ground_no_shadow_of_its_own(void **state) {
    enum { SIDE = 80 };
    myr_mesh_tiles_desc desc = red_grid(*state, SIDE, SIDE);
    myr_mesh_tiles_create(test_layer(*state, NULL), &desc);
    myr_view view = test_view(*state, 320, 200);
    view.background = TEST_BLUE;
    view.camera_3d =
        (myr_camera_3d){{8.3, 22, 9.1}, {20, 0, 22}, .field_of_view = 0.6F, .far_distance = 100};
    view.sun.direction = (myr_vec3){7, -1, 2};
    test_picture flat = test_draw(*state, &view);
    view.sun.no_shadows = true;
    assert_same_picture(flat, test_draw(*state, &view), 0);

    uint64_t seed = 1;
    for (int32_t i = 0; i < SIDE * SIDE; i++) {
        uint32_t id = 1 + test_random(&seed) % 30;
        put(&desc, (myr_cell){i % SIDE, i / SIDE}, id,
            (myr_tile_desc){.color = TEST_RED, .height = 0.37F * (float)id});
    }
    test_picture rough = test_draw(*state, &view);
    for (uint32_t i = 0; i < rough.width * rough.height; i++)
        assert_int_equal(rough.pixels[i].b, 0);
}

static void bad_meshes_and_tiles_are_refused(void **state) {
    test_stage *stage = *state;
    myr_context *context = stage->context;
    const myr_vertex broken[3] = {[2].uv.y = NAN};
    const struct {
        myr_mesh_desc desc;
        const char *words;
    } meshes[] = {{{0}, "no vertices"},
                  {{lid, 4}, "4 vertices and no indices"},
                  {{lid, 4, lid_indices, 5}, "5 indices"},
                  {{lid, 3, NULL, 3}, "index_count"},
                  {{lid, 3, lid_indices, 6}, "index 5 is 3"},
                  {{broken, 3}, "vertex 2"}};
    for (size_t i = 0; i < MYR_COUNT_OF(meshes); i++)
        assert_no_id(stage, myr_mesh_create(context, &meshes[i].desc), MYR_ERROR_ARGUMENT,
                     meshes[i].words);
    assert_no_id(stage, myr_mesh_create(context, &(myr_mesh_desc){lid, UINT32_MAX}),
                 MYR_ERROR_LIMIT, "triangles");

    myr_mesh_tiles_desc good = red_grid(stage, 1, 1);
    myr_mesh mesh = myr_mesh_create(context, &lid_desc);
    myr_palette palette = good.palette;
    assert_refused(stage, myr_palette_set(palette, 1, &(myr_tile_desc){.height = -1}),
                   MYR_ERROR_ARGUMENT, "height");
    assert_refused(stage, myr_palette_set(palette, 1, &(myr_tile_desc){.elevation = NAN}),
                   MYR_ERROR_ARGUMENT, "elevation");
    assert_refused(stage, myr_palette_set(palette, 1, &(myr_tile_desc){.mesh = mesh, .quad = true}),
                   MYR_ERROR_ARGUMENT, "quad");
    assert_ok(myr_mesh_destroy(mesh));
    assert_refused(stage, myr_palette_set(palette, 1, &(myr_tile_desc){.mesh = mesh}),
                   MYR_ERROR_STALE_ID, "mesh");

    myr_layer layer = test_layer(stage, NULL);
    myr_mesh_tiles tiles = myr_mesh_tiles_create(layer, &good);
    assert_no_id(stage, myr_mesh_tiles_create(layer, NULL), MYR_ERROR_STALE_ID, "grid is null");
    assert_no_id(stage, myr_mesh_tiles_create(layer, &(myr_mesh_tiles_desc){good.grid}),
                 MYR_ERROR_STALE_ID, "palette is null");
    const myr_mesh_tiles_desc bad[] = {{good.grid, palette, .origin.y = INFINITY},
                                       {good.grid, palette, .cell_size.z = -1},
                                       {good.grid, palette, .corner_shade = 2}};
    const char *causes[] = {"origin", "cell_size", "corner_shade"};
    for (size_t i = 0; i < MYR_COUNT_OF(bad); i++)
        assert_refused(stage, myr_mesh_tiles_configure(tiles, &bad[i]), MYR_ERROR_ARGUMENT,
                       causes[i]);
    for (int32_t i = 1; i < MYR_MAX_MESH_TILES; i++) {
        myr_dvec3 origin = {i % 8, 0, floor(i % 64 / 8.0)};
        assert_false(MYR_IS_NULL(myr_mesh_tiles_create(
            layer,
            &(myr_mesh_tiles_desc){good.grid, palette, origin, {1, 1 + (float)i / 256, 1}})));
    }
    assert_no_id(stage, myr_mesh_tiles_create(layer, &good), MYR_ERROR_LIMIT, "256");
    myr_view view = view_from_above(stage);
    assert_int_equal(test_count_color(test_draw(stage, &view), TEST_RED), SIZE * SIZE);
}

static void bad_cameras_and_suns_are_refused(void **state) {
    const struct {
        myr_view view;
        const char *words;
    } cases[] = {{{.camera_3d.position.x = NAN}, "position"},
                 {{.camera_3d.up.z = INFINITY}, "up"},
                 {{.camera_3d.field_of_view = 60}, "radians"},
                 {{.camera_3d.parallel_height = -1}, "parallel_height"},
                 {{.camera_3d.far_distance = INFINITY}, "far_distance"},
                 {{.camera_3d.near_distance = 300}, "near_distance, 300"},
                 {{.camera_3d.fade_distance = 256}, "fade_distance, 256"},
                 {{.sun.direction.y = NAN}, "direction"},
                 {{.sun.shadow_distance = -1}, "shadow_distance"}};
    myr_view good = test_view(*state, 8, 8);
    for (size_t i = 0; i < MYR_COUNT_OF(cases); i++) {
        myr_view view = cases[i].view;
        view.target = good.target;
        assert_refused(*state, myr_draw(&view), MYR_ERROR_ARGUMENT, cases[i].words);
    }
    assert_no_id(*state, myr_mesh_tile_pick(&good, (myr_vec2){NAN}), MYR_ERROR_ARGUMENT, "finite");

    /* With everything left to its default, the camera looks along -z at a lit wall. */
    myr_mesh_tiles_desc desc = red_grid(*state, 8, 8);
    desc.origin = (myr_dvec3){-4, 4, -5};
    desc.upright = true;
    myr_mesh_tiles_create(test_layer(*state, NULL), &desc);
    test_picture picture = test_draw(*state, &good);
    assert_in_range(picture.pixels[0].r, 200, 255);
    assert_int_equal(test_count_color(picture, picture.pixels[0]), 64);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(a_level_of_204_cubes_is_one_draw),
        stage_test(a_grid_of_4096_a_side_is_one_draw_and_costs_what_a_small_one_does),
        stage_test(each_distinct_mesh_is_one_draw),
        stage_test(layers_share_depth_and_compose_with_sprites),
        stage_test(changes_show_at_once_and_what_is_destroyed_goes),
        stage_test(hollows_darken_and_far_tiles_fade),
        stage_test(a_shadow_holds_still_as_the_camera_moves_and_turns),
        stage_test(rough_ground_has_no_cracks_and_flat_ground_no_shadow_of_its_own),
        stage_test(bad_meshes_and_tiles_are_refused),
        stage_test(bad_cameras_and_suns_are_refused),
    };
    return cmocka_run_group_tests(tests, test_open_stage, test_close_stage);
}
