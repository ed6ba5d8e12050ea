/* Editing grids: what they hold, what is drawn, and what it costs. */
#include "support/tile_world.h"
#include "tiles/tiles.h"

#include <string.h>
#include <sys/resource.h>

/* Either side of the limit of 16 bits; two share their low half with a narrow one. */
static const uint32_t known_ids[] = {0, 1, 2, 255, 256, 0xFFFF, 0x10000, 0x10001, 0x10100};
enum { NARROW_IDS = 6 };

static myr_color color_of(uint32_t id) {
    return myr_rgb(id * 0x9E3779U);
}

static myr_palette colored_palette(test_stage *stage) {
    myr_palette palette = myr_palette_create(stage->context);
    for (size_t i = 1; i < MYR_COUNT_OF(known_ids); i++)
        assert_ok(myr_palette_set(palette, known_ids[i],
                                  &(myr_tile_desc){.color = color_of(known_ids[i])}));
    return palette;
}

typedef struct model {
    myr_grid grid;
    myr_layer layer;
    uint32_t width, height, *ids;
} model;

static model model_of(test_stage *stage, myr_palette palette, uint32_t width, uint32_t height) {
    model made = {myr_grid_create(stage->context, width, height), test_layer(stage, NULL), width,
                  height, test_scratch(stage, (size_t)width * height, sizeof(uint32_t))};
    assert_false(
        MYR_IS_NULL(myr_tiles_create(made.layer, &(myr_tiles_desc){made.grid, palette, {2, 2}})));
    return made;
}

static myr_region random_region(uint64_t *seed, uint32_t width, uint32_t height) {
    myr_region region;
    region.width = test_random_below(seed, test_random_below(seed, 2) ? width + 1 : 2);
    region.height = test_random_below(seed, height + 1);
    region.x = test_random_below(seed, width + 1 - region.width);
    region.y = test_random_below(seed, height + 1 - region.height);
    return region;
}

static uint32_t *id_in(const model *grid, myr_region region, uint32_t i) {
    return &grid->ids[(region.y + i / region.width) * grid->width + region.x + i % region.width];
}

static void edit(test_stage *stage, const model *to, const model *from, uint32_t kinds,
                 uint64_t *seed) {
    uint32_t way = test_random_below(seed, 5);
    myr_region source =
        random_region(seed, MYR_MIN(from->width, to->width), MYR_MIN(from->height, to->height));
    myr_region region = random_region(seed, to->width, to->height);
    if (way == 0 || way == 4) {
        region = way ? source : (myr_region){0, 0, 1, 1};
        region.x = test_random_below(seed, to->width + 1 - region.width);
        region.y = test_random_below(seed, to->height + 1 - region.height);
    }
    uint32_t count = region.width * region.height;
    uint32_t *ids = test_scratch(stage, count, sizeof *ids);
    uint16_t *narrow = test_scratch(stage, count, sizeof *narrow);
    uint32_t one = known_ids[test_random_below(seed, kinds)];
    for (uint32_t i = 0; i < count; i++) {
        uint32_t random = known_ids[test_random_below(seed, way == 2 ? NARROW_IDS : kinds)];
        /* Wide writes change few of their cells. */
        if (way == 3 && test_random_below(seed, 9))
            random = *id_in(to, region, i);
        ids[i] = way < 2 ? one : way < 4 ? random : *id_in(from, source, i);
        narrow[i] = (uint16_t)ids[i];
    }
    myr_cell corner = {(int32_t)region.x, (int32_t)region.y};
    assert_ok(way == 0   ? myr_grid_set(to->grid, corner, one)
              : way == 1 ? myr_grid_fill(to->grid, region, one)
              : way == 2 ? myr_grid_write(to->grid, region, narrow, 2)
              : way == 3 ? myr_grid_write(to->grid, region, ids, 4)
                         : myr_grid_copy(to->grid, corner, from->grid, source));
    for (uint32_t i = 0; i < count; i++)
        *id_in(to, region, i) = ids[i];
}

static void check_held(test_stage *stage, const model *grid, bool narrow, uint64_t *seed) {
    myr_region region = random_region(seed, grid->width, grid->height);
    uint32_t count = region.width * region.height;
    uint32_t *ids = test_scratch(stage, count, sizeof *ids);
    assert_ok(myr_grid_read(grid->grid, region, ids, narrow ? 2 : 4));
    for (uint32_t i = 0; i < count; i++)
        assert_int_equal(narrow ? ((uint16_t *)ids)[i] : ids[i], *id_in(grid, region, i));
    for (int32_t y = -1; y <= (int32_t)grid->height; y++) {
        for (int32_t x = -1; x <= (int32_t)grid->width; x++) {
            bool inside = (uint32_t)x < grid->width && (uint32_t)y < grid->height;
            assert_int_equal(myr_grid_get(grid->grid, (myr_cell){x, y}),
                             inside ? grid->ids[y * (int32_t)grid->width + x] : 0);
        }
    }
}

/* At a pixel to a cell and at two, which are drawn in different ways. */
static void check_drawn(test_stage *stage, const model *grid, uint32_t pixels) {
    myr_view view = test_view(stage, pixels * grid->width + 2, pixels * grid->height + 2);
    view.camera = (myr_camera){{grid->width, grid->height}, (float)pixels / 2};
    view.layers = &grid->layer;
    view.layer_count = 1;
    test_picture picture = test_draw(stage, &view);
    test_picture expected = test_plain_picture(stage, picture.width, picture.height, TEST_BLACK);
    for (uint32_t i = 0; i < grid->width * grid->height; i++)
        test_paint(expected,
                   (myr_region){1 + i % grid->width * pixels, 1 + i / grid->width * pixels, pixels,
                                pixels},
                   color_of(grid->ids[i]));
    assert_same_picture(picture, expected, 1);
}

static void random_edits_match_a_plain_array(void **state) {
    static const uint32_t sizes[][4] = {{1, 1, 2, 3}, {7, 9, 1, 40}, {131, 11, 64, 17}};
    test_stage *stage = *state;
    myr_palette palette = colored_palette(stage);
    for (uint64_t i = 0, seed = 1; i < MYR_COUNT_OF(sizes); i++) {
        model grids[] = {model_of(stage, palette, sizes[i][0], sizes[i][1]),
                         model_of(stage, palette, sizes[i][2], sizes[i][3])};
        for (uint32_t step = 0; step < 400; step++) {
            uint32_t to = test_random_below(&seed, 2), from = test_random_below(&seed, 2);
            /* The second grid is widened only by being copied to. */
            bool wide = step >= 200 && to == 0;
            edit(stage, &grids[to], &grids[from], wide ? MYR_COUNT_OF(known_ids) : NARROW_IDS,
                 &seed);
            check_held(stage, &grids[to], step < 200, &seed);
            if (step % 19 == 0)
                check_drawn(stage, &grids[to], 1 + step % 2);
        }
        assert_ok(myr_grid_destroy(grids[0].grid));
        assert_ok(myr_grid_destroy(grids[1].grid));
    }
    assert_ok(myr_palette_destroy(palette));
}

static void only_what_changes_is_uploaded(void **state) {
    test_stage *stage = *state;
    test_end_frame(stage);
    test_world world = test_world_begin(stage, test_layer(stage, NULL), test_layout(0), 1001, 1000);
    assert_in_range(test_end_frame(stage).upload_bytes, 0, 1024);
    test_world_scatter(&world, 1, 9, 1);
    assert_in_range(test_end_frame(stage).upload_bytes, 2002000, 2010000);
    test_world_define(&world, 1, (myr_tile_desc){0});
    myr_view view = test_view(stage, 8, 8);
    test_draw(stage, &view);
    assert_ok(myr_draw(&view));
    uint64_t idle = test_end_frame(stage).upload_bytes;
    assert_in_range(idle, 0, 16384);

    test_world_write(&world);
    assert_ok(myr_draw(&view));
    assert_int_equal(test_end_frame(stage).upload_bytes, idle);

    for (size_t i = 0; i < 100; i++)
        world.ids[i * 9973]++;
    test_world_write(&world);
    assert_ok(myr_draw(&view));
    assert_in_range(test_end_frame(stage).upload_bytes - idle, 200, 100 * 16 + 512);

    assert_ok(myr_grid_fill(world.desc.grid, (myr_region){101, 300, 200, 50}, 20));
    assert_ok(myr_draw(&view));
    assert_in_range(test_end_frame(stage).upload_bytes - idle, 20000, 21000);
    test_world_end(&world);
}

static myr_view far_view(test_stage *stage, const test_world *world, float cells) {
    myr_view view = test_view(stage, 24, 20);
    view.camera =
        (myr_camera){test_cell_middle(&world->desc, (myr_cell){(int32_t)world->width / 2,
                                                               (int32_t)world->height / 2}),
                     1 / (16 * cells)};
    return view;
}

/* Draws the world from far away, and the same cells and tiles made afresh. */
static void check_as_new(const test_world *world, test_picture *last) {
    test_stage *stage = world->stage;
    myr_layer layer = test_layer(stage, &(myr_layer_desc){.hidden = true});
    test_world fresh = test_world_begin(stage, layer, world->desc, world->width, world->height);
    for (uint32_t id = 1; id < TEST_WORLD_IDS; id++)
        if (world->defined[id])
            test_world_define(&fresh, id, world->palette[id]);
    assert_ok(myr_grid_copy(fresh.desc.grid, (myr_cell){0}, world->desc.grid,
                            myr_grid_region(world->desc.grid)));
    for (int cells = 224; cells >= 14; cells /= 4) {
        myr_view view = far_view(stage, world, (float)cells);
        assert_ok(myr_layer_configure(layer, &(myr_layer_desc){.hidden = true}));
        test_picture kept = test_draw(stage, &view);
        assert_ok(myr_layer_configure(layer, NULL));
        view.layers = &layer;
        view.layer_count = 1;
        assert_same_picture(kept, test_draw(stage, &view), 0);
        if (cells == 14) {
            assert_true(!last->pixels || memcmp(last->pixels, kept.pixels, 24 * 20 * 4) != 0);
            *last = kept;
        }
    }
    test_world_end(&fresh);
}

static void the_far_view_keeps_up_with_every_change(void **state) {
    test_stage *stage = *state;
    test_world world = test_world_begin(stage, test_layer(stage, NULL), test_layout(0), 301, 259);
    myr_image image = test_image(stage, test_plain_picture(stage, 8, 12, TEST_WHITE), NULL);
    for (uint32_t id = 1; id <= 5; id++)
        test_world_define(&world, id, (myr_tile_desc){.color = color_of(id)});
    test_world_scatter(&world, 0, 6, 1);
    test_picture last = {0};
    check_as_new(&world, &last);

    uint64_t seed = 1;
    static const int edits[] = {1, 2, 63, 64, 65, 200, 3};
    for (size_t i = 0; i < MYR_COUNT_OF(edits); i++) {
        /* The first is far from the others, and so is lost if it is forgotten. */
        assert_ok(myr_grid_fill(world.desc.grid, (myr_region){290, 250, 11, 9}, 1 + i % 2));
        for (int n = 1; n < edits[i]; n++) {
            /* As a draw of a near view would, between the edits. */
            assert_ok(myr_grid_catch_up(world.desc.grid));
            assert_ok(myr_grid_fill(world.desc.grid, random_region(&seed, 99, 99), 1 + n % 5));
        }
        check_as_new(&world, &last);
    }
    test_world_define(&world, 2, (myr_tile_desc){.color = TEST_RED});
    check_as_new(&world, &last);
    test_world_define(&world, 6, (myr_tile_desc){image});
    check_as_new(&world, &last);
    world.desc.stretch = true;
    assert_ok(myr_tiles_configure(world.tiles, &world.desc));
    check_as_new(&world, &last);
    assert_ok(myr_image_destroy(image));
    world.defined[6] = false;
    check_as_new(&world, &last);
    assert_ok(myr_grid_fill(world.desc.grid, (myr_region){100, 100, 50, 50}, 0x10001));
    check_as_new(&world, &last);
    myr_grid old = world.desc.grid;
    world.desc.grid = myr_grid_create(stage->context, 301, 259);
    test_world_scatter(&world, 0, 6, 2);
    assert_ok(myr_tiles_configure(world.tiles, &world.desc));
    check_as_new(&world, &last);
    assert_ok(myr_grid_destroy(old));
    test_world_end(&world);
}

static void a_stroke_outdates_only_its_own_part_of_the_far_view(void **state) {
    test_stage *stage = *state;
    test_world world = test_world_begin(stage, test_layer(stage, NULL), test_layout(0), 301, 259);
    for (uint32_t id = 1; id <= 2; id++)
        test_world_define(&world, id, (myr_tile_desc){.color = color_of(id)});
    test_world_scatter(&world, 1, 1, 0);
    myr_view view = far_view(stage, &world, 14);
    test_draw(stage, &view);

    /* It has many cells, of an id that is new to the grid; and an image goes that no tile has. */
    for (int32_t i = 0; i < 200; i++)
        assert_ok(myr_grid_set(world.desc.grid, (myr_cell){30 + i % 10, 40 + i / 10}, 2));
    assert_ok(myr_image_destroy(test_shape(stage, (myr_shape_desc){0})));
    myr_tiles_object *tiles = myr_tiles_get(world.tiles);
    myr_tiles_survey(tiles);
    myr_region outdated = myr_grid_changes_since(myr_tiles_grid(tiles), tiles->pyramid_version);
    assert_memory_equal(&outdated, (&(myr_region){30, 40, 10, 20}), sizeof outdated);
    check_as_new(&world, &(test_picture){0});
    test_world_end(&world);
}

static const float scales[] = {0.1F, 0.45F, 1, 6, 20, 70};

static void each_view_of_a_frame_sees_things_as_they_stood(void **state) {
    test_stage *stage = *state;
    myr_layer layer = test_layer(stage, NULL);
    test_world world = test_world_begin(stage, layer, test_layout(0), 200, 200);
    /* A second layer shares the grid and the palette. */
    myr_tiles_desc above = world.desc;
    above.origin.x = 16;
    above.color = (myr_color){255, 255, 255, 100};
    assert_false(MYR_IS_NULL(myr_tiles_create(layer, &above)));
    myr_view views[2 * MYR_COUNT_OF(scales)];
    test_picture alone[MYR_COUNT_OF(views)];
    for (int together = 0; together < 2; together++) {
        for (uint32_t i = 0; i < MYR_COUNT_OF(views); i++) {
            test_world_scatter(&world, 0, 2, i);
            test_world_define(&world, 1, (myr_tile_desc){.color = color_of(i + 1)});
            views[i] = far_view(stage, &world, scales[i / 2]);
            if (together)
                assert_ok(myr_draw(&views[i]));
            else
                alone[i] = test_draw(stage, &views[i]);
        }
    }
    test_world_end(&world);
    test_end_frame(stage);
    for (size_t i = 0; i < MYR_COUNT_OF(views); i++) {
        assert_same_picture(test_read_target(stage, views[i].target), alone[i], 0);
        assert_true(test_count_color(alone[i], TEST_BLACK) < 24 * 20);
    }
}

/* In a context of its own. The second grid is measured, since the first also brings the few
 * megabytes that a heap keeps spare, however many grids it holds. */
static void a_cell_takes_at_most_2_4_bytes(void **state) {
    (void)state;
    test_stage stage = {0};
    myr_context_desc desc = test_stage_desc(&stage);
    stage.context = myr_context_create(&desc, NULL);
    myr_layer layer = test_layer(&stage, NULL);
    myr_view view = test_view(&stage, 16, 16);
    view.camera = (myr_camera){{0}, 1.0F / 512};
    myr_palette palette = myr_palette_create(stage.context);
    assert_ok(myr_palette_set(palette, 0xFFFF, &(myr_tile_desc){.color = TEST_RED}));
    uint64_t bytes[2];
    for (size_t i = 0; i < 2; i++) {
        const uint32_t side = 4096;
        myr_grid grid = myr_grid_create(stage.context, side, side);
        assert_ok(myr_grid_fill(
            grid, (myr_region){side - side / 8, side - side / 8, side / 8, side / 8}, 0xFFFF));
        assert_false(
            MYR_IS_NULL(myr_tiles_create(layer, &(myr_tiles_desc){grid, palette, {1, 1}})));
        test_picture picture = test_draw(&stage, &view);
        assert_pixel(picture, 15, 15, TEST_RED);
        bytes[i] = test_end_frame(&stage).gpu_bytes;
    }
    assert_in_range(bytes[1] - bytes[0], 4096 * 4096 * 19 / 10, 4096 * 4096 * 24 / 10);
    void *own = &stage;
    assert_int_equal(test_clear_stage(&own), 0);
    test_close_stage(&own);
}

static long peak_kilobytes(void) {
    struct rusage usage;
    assert_int_equal(getrusage(RUSAGE_SELF, &usage), 0);
    return usage.ru_maxrss;
}

/* Lavapipe can leak a compiled shader for each draw: about half a megabyte. */
static void memory_does_not_grow_with_the_frames(void **state) {
#if defined(__SANITIZE_ADDRESS__) || !defined(__linux__)
    skip(); /* the sanitizer holds on to freed memory, and other systems count in bytes */
#endif
    test_stage *stage = *state;
    myr_layer layer = test_layer(stage, NULL);
    for (uint32_t way = 0; way < 3; way++) {
        assert_ok(myr_layer_configure(layer, &(myr_layer_desc){way == 2 ? MYR_SORT_Y : 0}));
        test_world world = test_world_begin(stage, layer, test_layout(way == 1), 200, 200);
        test_world_define(&world, 1, (myr_tile_desc){.color = TEST_RED});
        test_world_scatter(&world, 0, 1, 1);
        myr_view view = far_view(stage, &world, 1);
        for (size_t i = 0; i < (way == 2 ? 1 : MYR_COUNT_OF(scales) - 1); i++) {
            long before = 0;
            uint64_t held = 0;
            for (int frame = 0; frame < 35; frame++) {
                view.camera.zoom = 1 / (16 * scales[i]);
                view.camera.center.x += 0.1;
                assert_ok(myr_grid_set(world.desc.grid, (myr_cell){frame, frame}, (i + 1) % 2));
                assert_ok(myr_draw(&view));
                uint64_t bytes = test_end_frame(stage).gpu_bytes;
                before = frame <= 4 ? peak_kilobytes() : before;
                held = frame <= 4 ? bytes : held;
                assert_in_range(bytes, 0, held + 1024);
            }
            assert_in_range(peak_kilobytes() - before, 0, 4000);
        }
        test_world_end(&world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        /* These watch the process's peak, which later cases would raise. */
        stage_test_both(memory_does_not_grow_with_the_frames),
        stage_test(random_edits_match_a_plain_array),
        stage_test(only_what_changes_is_uploaded),
        stage_test(the_far_view_keeps_up_with_every_change),
        stage_test(a_stroke_outdates_only_its_own_part_of_the_far_view),
        stage_test(each_view_of_a_frame_sees_things_as_they_stood),
        cmocka_unit_test(a_cell_takes_at_most_2_4_bytes),
    };
    return cmocka_run_group_tests(tests, test_open_stage, test_close_stage);
}
