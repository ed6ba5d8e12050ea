/* Cutting a picture by a grid, and at its gaps. */
#include "formats/sheet.h"
#include "support/files.h"

#include <stdio.h>
#include <string.h>

enum { SIDE = 600 };

static myr_color canvas[SIDE][SIDE];
static myr_sheet_layout layout;

static void paint(myr_region box) {
    for (uint32_t y = box.y; y < box.y + box.height; y++)
        for (uint32_t x = box.x; x < box.x + box.width; x++)
            canvas[y][x].a = 1;
}

static void paint_only(const myr_region *boxes, size_t count) {
    memset(canvas, 0, sizeof canvas);
    for (size_t i = 0; i < count; i++)
        paint(boxes[i]);
}

#define PAINT(...)                                                                                 \
    paint_only((myr_region[]){__VA_ARGS__}, sizeof(myr_region[]){__VA_ARGS__} / sizeof(myr_region))

static myr_status cut(uint32_t width, uint32_t height, myr_sheet_desc desc) {
    myr_sheet_layout_free(&test_env, &layout);
    MYR_TRY(myr_sheet_check_desc(&test_env, &desc));
    return myr_sheet_cut(&test_env, (myr_pixels){canvas, width, height, sizeof *canvas}, &desc,
                         &layout);
}

/* `expected` lists the frames as "x,y WxH", with "; " between them. */
static void check_cut(uint32_t width, uint32_t height, myr_sheet_desc desc, const char *expected) {
    assert_ok(cut(width, height, desc));
    char found[512] = "";
    for (size_t i = 0; i < layout.frames.count; i++) {
        myr_region r = layout.frames.items[i].region;
        size_t length = strlen(found);
        snprintf(found + length, sizeof found - length, "%s%u,%u %ux%u", i ? "; " : "", r.x, r.y,
                 r.width, r.height);
    }
    myr_sheet_layout_free(&test_env, &layout);
    assert_string_equal(found, expected);
}

static void check_grid(uint32_t width, uint32_t height, myr_sheet_grid grid, const char *expected) {
    check_cut(width, height, (myr_sheet_desc){.grid = grid}, expected);
}

static void check_gaps(uint32_t min_gap, const char *expected) {
    check_cut(100, 100, (myr_sheet_desc){.min_gap = min_gap}, expected);
}

static void check_refused(uint32_t side, myr_sheet_desc desc, myr_status status,
                          const char *words) {
    assert_int_equal(cut(side, side, desc), status);
    assert_error(&test_env.error, status, words);
    myr_sheet_layout_free(&test_env, &layout);
}

static void a_grid_is_given_by_size_or_by_count(void **state) {
    (void)state;
    const char *four = "0,0 8x5; 8,0 8x5; 0,5 8x5; 8,5 8x5";
    check_grid(16, 10, (myr_sheet_grid){8, 5}, four);
    check_grid(16, 10, (myr_sheet_grid){.columns = 2, .rows = 2}, four);
    check_grid(16, 10, (myr_sheet_grid){.cell_width = 8, .rows = 2}, four);
    check_grid(99, 99, (myr_sheet_grid){8, 5, 2, 2}, four);
    check_grid(16, 10, (myr_sheet_grid){.columns = 2}, "0,0 8x10; 8,0 8x10");
    check_grid(16, 10, (myr_sheet_grid){8, 5, .frame_count = 3}, "0,0 8x5; 8,0 8x5; 0,5 8x5");
    assert_int_equal(test_seen.warnings, 0);
}

static void margins_and_spacing_are_left_out(void **state) {
    (void)state;
    const char *two = "2,2 8x5; 11,2 8x5";
    check_grid(21, 9, (myr_sheet_grid){8, 5, .margin = 2, .spacing = 1}, two);
    check_grid(21, 9, (myr_sheet_grid){.columns = 2, .margin = 2, .spacing = 1}, two);
    check_grid(19, 7, (myr_sheet_grid){8, 5, .margin = 2, .spacing = 1}, two);
    assert_int_equal(test_seen.warnings, 0);
}

static void an_uneven_grid_warns_and_does_not_drift(void **state) {
    (void)state;
    check_grid(35, 4, (myr_sheet_grid){.columns = 4}, "0,0 8x4; 8,0 8x4; 17,0 8x4; 26,0 8x4");
    assert_contains(test_seen.warning.message, "35 pixels does not divide evenly into 4 columns");
    check_grid(19, 4, (myr_sheet_grid){8, 4}, "0,0 8x4; 8,0 8x4");
    assert_contains(test_seen.warning.message, "leave 3 of the picture's width unused");
}

static void a_grid_that_cannot_be_is_refused(void **state) {
    (void)state;
    static const struct {
        myr_sheet_desc desc;
        const char *words;
    } cases[] = {{{.grid = {17, 4}}, "width of 16 pixels"},
                 {{.grid = {4, 4, 4, 5}}, "rows 5, cell_height 4"},
                 {{.grid.columns = UINT32_MAX}, "columns 4294967295"},
                 {{.grid.margin = 8}, "margin 8"},
                 {{.grid = {4, 4, .margin = UINT32_MAX}}, "does not fit"},
                 {{.grid = {8, 8, .frame_count = 5}}, "2 x 2 cells"},
                 {{.grid = {8, 8}, .min_gap = 2}, "a grid is given"},
                 {{.frames_per_second = -1}, "frames_per_second is -1"}};
    for (size_t i = 0; i < MYR_COUNT_OF(cases); i++)
        check_refused(16, cases[i].desc, MYR_ERROR_ARGUMENT, cases[i].words);
    check_refused(257, (myr_sheet_desc){.grid = {1, 1}}, MYR_ERROR_LIMIT, "65536 frames");
}

static void frames_of_differing_heights_stay_in_reading_order(void **state) {
    (void)state;
    PAINT({0, 4, 8, 8}, {12, 0, 8, 12}, {24, 2, 8, 8}, {3, 16, 8, 8}, {92, 92, 8, 8});
    check_gaps(0, "0,4 8x8; 12,0 8x12; 24,2 8x8; 3,16 8x8; 92,92 8x8");
    PAINT({0, 0, 8, 20}, {10, 0, 8, 9}, {20, 0, 8, 9}, {10, 11, 8, 9}, {20, 11, 8, 9});
    check_gaps(0, "0,0 8x20; 10,0 8x9; 20,0 8x9; 10,11 8x9; 20,11 8x9");
}

static void an_outline_is_one_frame_with_all_inside_it(void **state) {
    (void)state;
    PAINT({0, 0, 1, 9}, {4, 0, 1, 9}, {8, 0, 1, 9}, {0, 9, 9, 1}, {2, 2, 1, 1}, /* a comb */
          {20, 0, 4, 4}, {24, 4, 4, 4});                                        /* a corner */
    check_gaps(1, "0,0 9x10; 20,0 8x8");
}

static void a_detached_bit_stays_with_its_frame(void **state) {
    (void)state;
    PAINT({0, 4, 3, 12}, {0, 0, 2, 2}, {10, 4, 3, 12}, {11, 0, 2, 2});
    check_gaps(0, "0,0 3x16; 10,0 3x16");
    check_gaps(2, "0,0 2x2; 11,0 2x2; 0,4 3x12; 10,4 3x12");
    check_gaps(7, "0,0 3x16; 10,0 3x16");
    check_gaps(8, "0,0 13x16");
}

static void a_small_frame_in_a_packed_sheet_stays_apart(void **state) {
    (void)state;
    PAINT({0, 0, 24, 24}, {26, 0, 24, 24}, {52, 0, 8, 8});
    check_gaps(0, "0,0 24x24; 26,0 24x24; 52,0 8x8");
}

static void aligned_frames_share_a_size_and_a_floor(void **state) {
    (void)state;
    PAINT({0, 0, 10, 6}, {20, 0, 6, 9});
    assert_ok(cut(40, 10, (myr_sheet_desc){.align_feet = true}));
    static const uint32_t trims[2][2] = {{0, 3}, {2, 0}};
    for (size_t i = 0; i < 2; i++) {
        const myr_frame *frame = &layout.frames.items[i];
        assert_string_equal(frame->name, i ? "1" : "0");
        assert_int_equal(frame->untrimmed_width, 10);
        assert_int_equal(frame->untrimmed_height, 9);
        assert_int_equal(frame->trim_left, trims[i][0]);
        assert_int_equal(frame->trim_top, trims[i][1]);
    }
    myr_sheet_layout_free(&test_env, &layout);
}

static void a_picture_without_gaps_or_without_ink_says_so(void **state) {
    (void)state;
    PAINT({0, 0, 100, 100});
    check_gaps(0, "0,0 100x100");
    assert_contains(test_seen.warning.message, "give a grid");
    PAINT({1, 1, 8, 8}, {9, 3, 8, 8});
    check_gaps(0, "1,1 16x10");
    assert_int_equal(test_seen.warnings, 2);
    PAINT({0});
    check_refused(9, (myr_sheet_desc){0}, MYR_ERROR_FORMAT, "wholly transparent");
    for (uint32_t i = 0; i < SIDE * SIDE / 4; i++)
        paint((myr_region){i % (SIDE / 2) * 2, i / (SIDE / 2) * 2, 1, 1});
    check_refused(SIDE, (myr_sheet_desc){0}, MYR_ERROR_LIMIT, "65536 frames");
}

static void every_pixel_of_ink_lies_in_exactly_one_frame(void **state) {
    (void)state;
    enum { SIZE = 64 };
    for (uint64_t round = 0; round < 60; round++) {
        uint64_t seed = round;
        PAINT({0});
        for (int i = 0; i < 40; i++) {
            uint32_t r = test_random(&seed);
            paint((myr_region){r % 58, (r >> 8) % 58, 1 + (r >> 16) % 6, 1 + (r >> 24) % 6});
        }
        assert_ok(cut(SIZE, SIZE, (myr_sheet_desc){.min_gap = round % 3}));
        assert_true(layout.frames.count > 1);
        for (uint32_t i = 0; i < SIZE * SIZE; i++) {
            int holders = 0;
            for (size_t k = 0; k < layout.frames.count; k++) {
                myr_region r = layout.frames.items[k].region;
                holders += i % SIZE - r.x < r.width && i / SIZE - r.y < r.height;
            }
            assert_in_range(holders, canvas[i / SIZE][i % SIZE].a, 1);
        }
    }
    myr_sheet_layout_free(&test_env, &layout);
}

static myr_status cut_and_free(void) {
    myr_status status = cut(40, 10, (myr_sheet_desc){0});
    myr_sheet_layout_free(&test_env, &layout);
    return status;
}

static void running_out_of_memory_is_an_error(void **state) {
    (void)state;
    PAINT({0, 0, 10, 6}, {20, 0, 6, 9});
    test_starve(cut_and_free);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_watched(a_grid_is_given_by_size_or_by_count),
        test_watched(margins_and_spacing_are_left_out),
        test_watched(an_uneven_grid_warns_and_does_not_drift),
        test_watched(a_grid_that_cannot_be_is_refused),
        test_watched(frames_of_differing_heights_stay_in_reading_order),
        test_watched(an_outline_is_one_frame_with_all_inside_it),
        test_watched(a_detached_bit_stays_with_its_frame),
        test_watched(a_small_frame_in_a_packed_sheet_stays_apart),
        test_watched(aligned_frames_share_a_size_and_a_floor),
        test_watched(a_picture_without_gaps_or_without_ink_says_so),
        test_watched(every_pixel_of_ink_lies_in_exactly_one_frame),
        test_watched(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
