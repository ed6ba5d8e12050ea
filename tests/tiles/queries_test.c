/* Places and collisions, against brute force on the cells' outlines. */
#include "support/tile_world.h"

#include <math.h>

enum { SOLID = 1, FREE = 2, SIDE = 9 };

/* Nearer than this to touching, either answer is right. */
#define DOUBT 0.01

static test_world empty_world(test_stage *stage, myr_tiles_desc desc, uint32_t side) {
    test_world world = test_world_begin(stage, test_layer(stage, NULL), desc, side, side + 1);
    test_world_define(&world, SOLID, (myr_tile_desc){.solid = true, .hidden = true});
    test_world_define(&world, FREE, (myr_tile_desc){.size = {100, 100}});
    return world;
}

static test_world random_world(test_stage *stage, uint32_t number) {
    myr_tiles_desc desc = test_layout(number % TEST_LAYOUTS);
    desc.origin = (myr_dvec2){-70.3, number * 11.1 - 90};
    if (number >= TEST_LAYOUTS)
        desc.cell_size = (myr_vec2){9.7F, 21.3F};
    test_world world = empty_world(stage, desc, SIDE + number % 2);
    test_world_scatter(&world, 0, 5, number);
    return world;
}

static void fill(const test_world *world, myr_region region) {
    assert_ok(myr_grid_fill(world->desc.grid, region, SOLID));
}

/* How deep the outline reaches into all that a box passes over, across one direction. */
static double overlap_along(myr_dvec2 axis, const myr_dvec2 *outline, myr_rect box,
                            myr_dvec2 motion) {
    double length = hypot(axis.x, axis.y);
    if (length < 1e-9)
        return INFINITY;
    double most = -INFINITY, least = INFINITY;
    for (size_t i = 0; i < 6; i++) {
        double along = axis.x * (outline[i].x - box.x) + axis.y * (outline[i].y - box.y);
        most = fmax(most, along);
        least = fmin(least, along);
    }
    double steps[] = {axis.x * box.width, axis.y * box.height,
                      axis.x * motion.x + axis.y * motion.y};
    for (size_t i = 0; i < 3; i++) {
        most -= fmin(steps[i], 0);
        least -= fmax(steps[i], 0);
    }
    return fmin(most, -least) / length;
}

/* Negative if they stay apart. */
static double depth_in_cell(const test_world *world, myr_cell cell, myr_rect box,
                            myr_dvec2 motion) {
    myr_dvec2 outline[6];
    test_cell_outline(&world->desc, cell, outline);
    myr_dvec2 axes[] = {{1, 0},
                        {0, 1},
                        {motion.y, -motion.x},
                        {outline[1].y - outline[0].y, outline[0].x - outline[1].x},
                        {outline[2].y - outline[1].y, outline[1].x - outline[2].x},
                        {outline[3].y - outline[2].y, outline[2].x - outline[3].x}};
    double depth = INFINITY;
    for (size_t i = 0; i < MYR_COUNT_OF(axes); i++)
        depth = fmin(depth, overlap_along(axes[i], outline, box, motion));
    return depth;
}

static double depth_in_solid(const test_world *world, myr_rect box, myr_dvec2 motion) {
    double depth = -INFINITY;
    for (myr_cell cell = {0}; cell.y < (int32_t)world->height; cell.y++)
        for (cell.x = 0; cell.x < (int32_t)world->width; cell.x++)
            if (test_world_id(world, cell) == SOLID)
                depth = fmax(depth, depth_in_cell(world, cell, box, motion));
    return depth;
}

/* One in three has no width, and one in three no height. */
static myr_rect random_box(const test_world *world, uint64_t *seed) {
    myr_dvec2 middle = test_cell_middle(&world->desc, (myr_cell){SIDE / 2, SIDE / 2});
    myr_rect box;
    box.x = (float)middle.x + test_random_between(seed, -130, 130);
    box.y = (float)middle.y + test_random_between(seed, -110, 110);
    box.width = fmaxf(test_random_between(seed, -12, 24), 0);
    box.height = fmaxf(test_random_between(seed, -12, 24), 0);
    return box;
}

static myr_rect moved(myr_rect box, myr_vec2 motion, float fraction) {
    box.x += motion.x * fraction;
    box.y += motion.y * fraction;
    return box;
}

static void places_and_cells_agree(void **state) {
    for (uint32_t number = 0; number < 2 * TEST_LAYOUTS; number++) {
        test_world world = random_world(*state, number);
        world.desc.origin.x += number % 3 ? 0 : 1e9;
        assert_ok(myr_tiles_configure(world.tiles, &world.desc));
        uint64_t seed = number;
        for (int i = 0; i < 2000; i++) {
            double far = i % 10 ? 1 : 1e5;
            myr_dvec2 place = world.desc.origin;
            place.x += far * test_random_between(&seed, -200, 200);
            place.y += far * test_random_between(&seed, -200, 200);
            myr_cell cell = myr_tiles_cell_at(world.tiles, place);
            myr_cell expected = test_cell_at(&world.desc, place);
            assert_memory_equal(&cell, &expected, sizeof cell);
            myr_dvec2 center = myr_tiles_cell_center(world.tiles, cell);
            assert_near(center.x, test_cell_middle(&world.desc, cell).x, 1e-6);
            assert_near(center.y, test_cell_middle(&world.desc, cell).y, 1e-6);
            assert_int_equal(myr_tiles_is_solid(world.tiles, cell),
                             test_world_id(&world, cell) == SOLID);
        }
        test_world_end(&world);
    }
}

static void a_square_holds_its_top_and_left_edges(void **state) {
    test_world world = empty_world(*state, test_layout(0), 3);
    for (int32_t i = -2; i < 5; i++) {
        myr_cell cell = myr_tiles_cell_at(world.tiles, (myr_dvec2){16.0 * i, -12.0 * i});
        assert_memory_equal(&cell, (&(myr_cell){i, -i}), sizeof cell);
    }
    myr_cell far = myr_tiles_cell_at(world.tiles, (myr_dvec2){1e300, -1e300});
    assert_true(far.x > MYR_MAX_GRID_SIZE && far.y < -MYR_MAX_GRID_SIZE);
    test_world_end(&world);
}

static void overlaps_agree_with_brute_force(void **state) {
    size_t answers[2] = {0};
    for (uint32_t number = 0; number < 2 * TEST_LAYOUTS; number++) {
        test_world world = random_world(*state, number);
        uint64_t seed = number;
        for (int i = 0; i < 1000; i++) {
            myr_rect box = random_box(&world, &seed);
            double depth = depth_in_solid(&world, box, (myr_dvec2){0});
            bool overlaps = myr_tiles_overlaps_solid(world.tiles, box);
            assert_true(overlaps ? depth > -DOUBT : depth < DOUBT);
            answers[overlaps]++;
        }
        test_world_end(&world);
    }
    assert_true(answers[0] > 2000 && answers[1] > 2000);
}

static void check_hit(const test_world *world, myr_rect box, myr_vec2 motion, myr_tile_hit hit) {
    myr_dvec2 travel = {(double)motion.x * hit.fraction, (double)motion.y * hit.fraction};
    assert_true(depth_in_solid(world, box, travel) < DOUBT);
    assert_true(hit.fraction >= 0 && (hit.hit ? hit.fraction <= 1 : hit.fraction == 1));
    if (!hit.hit)
        return;
    myr_rect there = moved(box, motion, hit.fraction);
    assert_int_equal(test_world_id(world, hit.cell), SOLID);
    assert_near(depth_in_cell(world, hit.cell, there, (myr_dvec2){0}), 0, DOUBT);
    assert_near(hypotf(hit.normal.x, hit.normal.y), 1, 1e-6);
    assert_true(hit.normal.x * motion.x + hit.normal.y * motion.y < 0);
    assert_near(depth_in_cell(world, hit.cell, moved(there, hit.normal, 1), (myr_dvec2){0}), -1,
                DOUBT);
    /* What is moved up to a cell is not stuck in it, and so cannot go on through. */
    if (depth_in_cell(world, hit.cell, box, (myr_dvec2){motion.x, motion.y}) < DOUBT)
        return;
    myr_tile_hit again = myr_tiles_sweep(world->tiles, there, motion);
    assert_true(again.hit);
    assert_near(again.fraction * (hit.normal.x * motion.x + hit.normal.y * motion.y), 0, DOUBT);
    /* From far away it may have grazed another cell, by as much as floats there are off. */
    if (box.width > 0.1F && box.height > 0.1F && hypot(travel.x, travel.y) < 500)
        assert_false(myr_tiles_overlaps_solid(world->tiles, there));
}

static void sweeps_stop_at_the_first_solid_cell(void **state) {
    size_t hits = 0;
    for (uint32_t number = 0; number < 2 * TEST_LAYOUTS; number++) {
        test_world world = random_world(*state, number);
        uint64_t seed = number;
        for (int i = 0; i < (test_is_long() ? 20000 : 700); i++) {
            myr_rect box = random_box(&world, &seed), goal = random_box(&world, &seed);
            myr_vec2 motion = {i % 7 ? goal.x - box.x : 0, i % 5 ? goal.y - box.y : 0};
            if (i % 3 == 0) {
                box = moved(box, motion, -20);
                motion = (myr_vec2){motion.x * 1000, motion.y * 1000};
            }
            if (depth_in_solid(&world, box, (myr_dvec2){0}) > -DOUBT)
                continue;
            myr_tile_hit hit = myr_tiles_sweep(world.tiles, box, motion);
            check_hit(&world, box, motion, hit);
            hits += hit.hit;
        }
        test_world_end(&world);
    }
    assert_true(hits > 3000);
}

/* As a game does it: move up to what is hit, and slide along that with what is left. */
static myr_rect slide(const test_world *world, myr_rect box, myr_vec2 motion) {
    for (int i = 0; i < 3; i++) {
        myr_tile_hit hit = myr_tiles_sweep(world->tiles, box, motion);
        box = moved(box, motion, hit.fraction);
        float into = motion.x * hit.normal.x + motion.y * hit.normal.y;
        motion = (myr_vec2){(motion.x - into * hit.normal.x) * (1 - hit.fraction),
                            (motion.y - into * hit.normal.y) * (1 - hit.fraction)};
    }
    return box;
}

static void a_wanderer_never_gets_into_a_wall(void **state) {
    for (uint32_t number = 0; number < 4 * TEST_LAYOUTS; number++) {
        test_world world = random_world(*state, number / 2);
        for (uint32_t i = 0; i < world.width * world.height; i++) {
            uint32_t x = i % world.width, y = i / world.width;
            bool wall = x < 2 || y < 2 || x + 2 >= world.width || y + 2 >= world.height;
            world.ids[i] = wall || i % 11 == 0 ? SOLID : 0;
        }
        world.ids[4 * world.width + 5] = 0;
        test_world_write(&world);
        myr_dvec2 start = test_cell_middle(&world.desc, (myr_cell){5, 4});
        float size = number % 2 ? 2.7F : 0;
        myr_rect box = {(float)start.x - size / 2, (float)start.y - size / 2, size, size};
        uint64_t seed = number;
        myr_vec2 motion = {0};
        for (int i = 0; i < 1000; i++) {
            if (i % 10 == 0) {
                motion.x = test_random_between(&seed, -9, 9);
                motion.y = test_random_between(&seed, -9, 9);
            }
            box = slide(&world, box, motion);
            assert_true(depth_in_solid(&world, box, (myr_dvec2){0}) < DOUBT);
            myr_cell cell = test_cell_at(&world.desc, (myr_dvec2){box.x, box.y});
            assert_true((uint32_t)cell.x < world.width && (uint32_t)cell.y < world.height);
        }
        test_world_end(&world);
    }
}

static void slides_along_a_floor_without_catching(void **state) {
    for (int i = 0; i < 8; i++) {
        myr_tiles_desc desc = {.cell_size = {i % 2 ? 16 : 0.7F, i % 2 ? 16 : 0.3F},
                               .origin = {i / 2 % 2 ? 300.1 : 0, i / 2 % 2 ? -123.4 : 0}};
        myr_vec2 cell = desc.cell_size;
        test_world world = empty_world(*state, desc, 200);
        fill(&world, (myr_region){0, 3, 200, 1});
        float size = i / 4 ? 0.8F : 0;
        myr_rect box = {(float)desc.origin.x, (float)desc.origin.y, size * cell.x, size * cell.y};
        for (int step = 0; step < 500; step++)
            box = slide(&world, box, (myr_vec2){0.25F * cell.x, 0.37F * cell.y});
        assert_near(box.x, desc.origin.x + 125 * cell.x, 0.1 * cell.x);
        assert_near(box.y + box.height, desc.origin.y + 3 * cell.y, 0.002 * cell.y);
        test_world_end(&world);
    }
}

#define assert_hit(tiles, box, motion, expected_fraction, normal_x, normal_y)                      \
    do {                                                                                           \
        myr_tile_hit hit = myr_tiles_sweep(tiles, box, motion);                                    \
        assert_true(hit.hit);                                                                      \
        assert_near(hit.fraction, expected_fraction, 1e-5);                                        \
        assert_true(hit.normal.x == (normal_x) && hit.normal.y == (normal_y));                     \
    } while (0)

static myr_rect point(float x, float y) {
    return (myr_rect){x, y, 0, 0};
}

static myr_vec2 by(float x, float y) {
    return (myr_vec2){x, y};
}

static void rays_go_along_a_wall_but_not_through_its_joints(void **state) {
    test_world world = empty_world(*state, (myr_tiles_desc){.cell_size = {10, 10}}, 12);
    myr_tiles tiles = world.tiles;
    fill(&world, (myr_region){4, 4, 4, 4});
    assert_hit(tiles, point(0, 60), by(100, 0), 0.4, -1, 0);
    assert_hit(tiles, point(120, 50), by(-100, 0), 0.4, 1, 0);
    assert_hit(tiles, point(60, 0), by(0, 100), 0.4, 0, -1);
    assert_hit(tiles, point(70, 120), by(1e-7F, -100), 0.4, 0, 1);
    assert_near(myr_tiles_sweep(tiles, point(0, 0), by(100, 100)).fraction, 0.4, 1e-5);
    assert_true(myr_tiles_overlaps_solid(tiles, point(60, 60)));
    for (int i = 0; i < 2; i++) {
        float edge = i ? 80 : 40, inwards = i ? -1 : 1;
        assert_false(myr_tiles_sweep(tiles, point(0, edge), by(120, 0)).hit);
        assert_false(myr_tiles_sweep(tiles, point(edge, 120), by(0, -120)).hit);
        /* From the surface, as when asking whether one stands on the ground. */
        assert_hit(tiles, point(55, edge), by(0, inwards), 0, 0, -inwards);
        assert_hit(tiles, point(edge, 60), by(inwards, 3), 0, -inwards, 0);
        assert_false(myr_tiles_sweep(tiles, point(60, edge), by(30, -inwards)).hit);
    }
    fill(&world, (myr_region){6, 3, 1, 1});
    assert_hit(tiles, point(45, 40), by(30, 0), 0.5, -1, 0);
    fill(&world, (myr_region){1, 0, 1, 1});
    fill(&world, (myr_region){0, 1, 1, 1});
    assert_near(myr_tiles_sweep(tiles, point(5, 5), by(10, 10)).fraction, 0.5, 1e-5);
    test_world_end(&world);
}

static void touching_is_not_overlapping_and_what_is_stuck_gets_out(void **state) {
    test_world world = empty_world(*state, (myr_tiles_desc){.cell_size = {10, 10}}, 12);
    myr_tiles tiles = world.tiles;
    fill(&world, (myr_region){0, 0, 12, 1});
    fill(&world, (myr_region){0, 2, 12, 1});
    myr_rect snug = {5, 10, 10, 10};
    assert_false(myr_tiles_overlaps_solid(tiles, snug));
    assert_false(myr_tiles_sweep(tiles, snug, by(1e30F, 0)).hit);
    assert_false(myr_tiles_sweep(tiles, snug, by(0, 0)).hit);
    assert_hit(tiles, snug, by(9, -1), 0, 0, 1);
    assert_true(myr_tiles_overlaps_solid(tiles, (myr_rect){5, 10.01F, 10, 10}));
    assert_hit(tiles, ((myr_rect){22, 22, 4, 4}), by(0, -24), 0.5, 0, 1);
    test_world_end(&world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(places_and_cells_agree),
        stage_test(a_square_holds_its_top_and_left_edges),
        stage_test(overlaps_agree_with_brute_force),
        stage_test(sweeps_stop_at_the_first_solid_cell),
        stage_test(a_wanderer_never_gets_into_a_wall),
        stage_test(slides_along_a_floor_without_catching),
        stage_test(rays_go_along_a_wall_but_not_through_its_joints),
        stage_test(touching_is_not_overlapping_and_what_is_stuck_gets_out),
    };
    return cmocka_run_group_tests(tests, test_open_stage, test_close_stage);
}
