/* Crowds too large for one storage binding of 128 MiB to hold all their attributes. */
#include "support/looks.h"

#define SIDE 1024U

/* Sprite n is one pixel of colour n. It moves onto a pixel, and has a depth, that a hash chooses;
 * one in 16 ends up out of view. Depths tie often. */
static const char fill_wgsl[] =
    "fn fill(sprite: u32, n: u32) {\n"
    "    let hash = (n ^ (n >> 7)) * 2654435761u;\n"
    "    let goal = vec2f(f32(hash >> 22), f32((hash >> 12) & 1023)) + 0.5;\n"
    "    let stride = vec2f(f32(n % 5), select(-1.0, 2000.0, n % 16 == 9));\n"
    "    myr_set_position(sprite, goal - vec2f(stride.x, -1.0));\n"
    "    myr_set_velocity(sprite, stride * 64.0);\n"
    "    myr_set_depth(sprite, f32((hash >> 6) & 63) - 30.0);\n"
    "    myr_set_color(sprite, unpack4x8unorm(n | 0xFF000000));\n"
    "}\n";

static void assert_crowd(test_stage *stage, uint32_t count) {
    myr_view view = test_view(stage, SIDE, SIDE);
    myr_sprites pool = test_pool(stage, NULL);
    uint64_t bytes_before = test_end_frame(stage).gpu_bytes;
    myr_sprite_span run = myr_sprites_fill(pool, count, NULL, fill_wgsl);
    assert_int_equal(myr_sprites_count(pool), count);
    assert_ok(myr_step(stage->context, TEST_STEP));
    assert_ok(myr_draw(&view));
    myr_stats stats = test_end_frame(stage);
    print_message("%u sprites: the context grew by %.1f bytes for each\n", count,
                  ((double)stats.gpu_bytes - (double)bytes_before) / count);

    myr_vec2 *positions = test_scratch(stage, count, sizeof *positions);
    test_read_sprites(pool, run, MYR_ATTRIBUTE_POSITION, positions, sizeof *positions);
    test_picture expected = test_plain_picture(stage, SIDE, SIDE, TEST_BLACK);
    uint8_t *depths = test_scratch(stage, (size_t)SIDE * SIDE, 1);
    uint32_t visible = 0, misplaced = 0;
    for (uint32_t n = 0; n < count; n++) {
        uint32_t hash = (n ^ n >> 7) * 2654435761U;
        uint32_t x = hash >> 22, y = (hash >> 12 & 1023) + (n % 16 == 9 ? 2001 : 0);
        misplaced += positions[n].x != (float)x + 0.5F || positions[n].y != (float)y + 0.5F;
        visible += y < SIDE;
        if (y < SIDE && (hash >> 6 & 63) >= depths[y * SIDE + x]) {
            depths[y * SIDE + x] = hash >> 6 & 63;
            *test_at(expected, x, y) = (myr_color){n & 255, n >> 8 & 255, n >> 16 & 255, 255};
        }
    }
    assert_int_equal(misplaced, 0);
    assert_int_equal(stats.visible_quads, visible);
    assert_same_picture(test_read_target(stage, view.target), expected, 0);

    myr_sprite last = myr_sprite_at(run, count - 1);
    assert_ok(myr_sprite_set_position(pool, last, (myr_vec2){0.5F, 0.5F}));
    assert_ok(myr_sprite_set_depth(pool, last, 99));
    assert_true(MYR_IS_SAME(test_pick(&view, 0, 0).sprite, last));
}

static void a_million_move_sort_and_draw(void **state) {
    assert_crowd(*state, 1000003);
}

static void ten_million_move_sort_and_draw(void **state) {
    if (!test_is_long())
        skip();
    assert_crowd(*state, 10000000);
}

static void an_attribute_that_is_the_same_throughout_takes_no_memory(void **state) {
    enum { COUNT = 2000000 };
    test_stage *stage = *state;
    myr_sprites pool = test_pool(stage, NULL);
    uint64_t empty = test_end_frame(stage).gpu_bytes;
    myr_sprite_desc common = {
        .size = {3, 4}, .scale = 2, .rotation = 1, .pivot = {1, 1}, .color = TEST_RED, .depth = 5};
    myr_sprite_span run = test_add_run(pool, COUNT, &common, NULL);
    uint64_t alike = test_end_frame(stage).gpu_bytes;
    assert_in_range(alike - empty, 0, COUNT * 16);
    assert_ok(myr_sprite_set_pivot(pool, run.first, (myr_vec2){0, 0}));
    assert_ok(myr_sprite_set_size(pool, run.first, (myr_vec2){1, 1}));
    assert_true(test_end_frame(stage).gpu_bytes >= alike + COUNT * 8);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        /* First, while the context has no room to spare. */
        stage_test(an_attribute_that_is_the_same_throughout_takes_no_memory),
        stage_test_both(a_million_move_sort_and_draw),
        stage_test_both(ten_million_move_sort_and_draw),
    };
    return cmocka_run_group_tests(tests, test_open_stage, test_close_stage);
}
