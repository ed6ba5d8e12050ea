/* Sheets through the public API: what their frames and animations draw. */
#include "stage.h"

#include <stdio.h>

enum { PAGE = 48 };

static const myr_color neighbour = {0, 255, 0, 255};
static myr_color page[PAGE][PAGE];

/* Every pixel of the art differs, so a wrong turn or mirror shows. */
static myr_color art(uint32_t x, uint32_t y) {
    return (myr_color){(uint8_t)(20 + x * 28), 0, (uint8_t)(20 + y * 28), 255};
}

static void fill_page(myr_region box, myr_color color) {
    for (uint32_t y = box.y; y < box.y + box.height; y++)
        for (uint32_t x = box.x; x < box.x + box.width; x++)
            page[y][x] = color;
}

static myr_sheet load(const char *path, myr_sheet_desc desc) {
    test_write_png("a.png", (myr_pixels){page, PAGE, PAGE});
    myr_sheet sheet = myr_sheet_load(stage.context, path, &desc);
    assert_false(MYR_IS_NULL(sheet));
    return sheet;
}

/* The same 32 x 32 frame three times: whole, trimmed, and trimmed and turned clockwise. Its art
 * is 8 wide, at (2, 4). */
static myr_sheet load_trimmed(uint32_t height, const char *more) {
    fill_page((myr_region){0, 0, PAGE, PAGE}, neighbour);
    fill_page((myr_region){0, 0, 32, 32}, (myr_color){0});
    for (uint32_t y = 0; y < height; y++)
        for (uint32_t x = 0; x < 8; x++)
            page[4 + y][2 + x] = page[1 + y][36 + x] = page[20 + x][36 + height - 1 - y] =
                art(x, y);
    char trim[256];
    snprintf(trim, sizeof trim,
             "'w': 8, 'h': %u}, 'trimmed': true, 'sourceSize': {'w': 32, 'h': 32},"
             "'spriteSourceSize': {'x': 2, 'y': 4, 'w': 8, 'h': %u}%s",
             height, height, more);
    test_write_json("a.json",
                    "{'frames': {'whole': {'frame': {'x': 0, 'y': 0, 'w': 32, 'h': 32}%s},"
                    "'trimmed': {'frame': {'x': 36, 'y': 1, %s},"
                    "'turned': {'rotated': true, 'frame': {'x': 36, 'y': 20, %s}}}",
                    more, trim, trim);
    return load("a.json", (myr_sheet_desc){0});
}

static void expect_art(uint32_t left, uint32_t top, uint32_t height, myr_flip flip) {
    for (uint32_t y = 0; y < height; y++)
        for (uint32_t x = 0; x < 8; x++)
            stage.expected[top + y][left + x] =
                art(flip & MYR_FLIP_X ? 7 - x : x, flip & MYR_FLIP_Y ? height - 1 - y : y);
}

static void a_flipped_trimmed_frame_lies_where_the_whole_one_would(void **state) {
    (void)state;
    myr_sheet sheet = load_trimmed(8, "");
    for (uint32_t frame = 0; frame < 3; frame++) {
        myr_image image = myr_sheet_frame_at(sheet, frame);
        assert_true(myr_image_size(image).x == 32 && myr_image_size(image).y == 32);
        for (myr_flip flip = MYR_FLIP_NONE; flip <= MYR_FLIP_XY; flip++) {
            stage_add((myr_sprite_desc){.image = image, .position = {16, 16}, .flip = flip});
            expect_art(flip & MYR_FLIP_X ? 22 : 2, flip & MYR_FLIP_Y ? 20 : 4, 8, flip);
        }
        stage_check();
    }
    assert_ok(myr_sheet_destroy(sheet));
}

static void a_rotated_frame_stands_upright_on_its_pivot(void **state) {
    (void)state;
    myr_sheet sheet = load_trimmed(5, ", 'pivot': {'x': 0.25, 'y': 1}");
    for (uint32_t frame = 0; frame < 3; frame++) {
        myr_image image = myr_sheet_frame_at(sheet, frame);
        stage_add((myr_sprite_desc){.image = image, .position = {10, 40}});
        expect_art(10 - 8 + 2, 40 - 32 + 4, 5, MYR_FLIP_NONE);
        stage_add((myr_sprite_desc){.image = image, .position = {40, 10}, .rotation = 3.14159265F});
        expect_art(40 + 8 - 10, 10 + 32 - 9, 5, MYR_FLIP_XY);
        stage_check();
    }
    assert_ok(myr_sheet_destroy(sheet));
    sheet = load("a.json", (myr_sheet_desc){.ignore_pivots = true, .pivot = {-0.5F, -0.5F}});
    stage_add((myr_sprite_desc){.image = myr_sheet_frame(sheet, "turned")});
    expect_art(2, 4, 5, MYR_FLIP_NONE);
    stage_check();
    assert_ok(myr_sheet_destroy(sheet));
}

static void grid_cells_never_show_their_neighbours(void **state) {
    (void)state;
    fill_page((myr_region){0, 0, PAGE, PAGE}, neighbour);
    fill_page((myr_region){8, 8, 8, 8}, art(7, 0));
    myr_sheet sheet = load("a.png", (myr_sheet_desc){.grid = {8, 8}});
    static const float scales[] = {0.3F, 1, 1.5F, 3};
    for (int i = 0; i < 4; i++)
        stage_add(
            (myr_sprite_desc){.image = myr_sheet_frame(sheet, "7"),
                              .scale = scales[i],
                              .position = {i & 1 ? 47.375F : 15.125F, i & 2 ? 47.5F : 15.75F}});
    stage_draw();
    stage_clear();
    int covered = 0;
    for (int i = 0; i < STAGE_SIZE * STAGE_SIZE; i++) {
        assert_int_equal(stage.shown[i / STAGE_SIZE][i % STAGE_SIZE].g, 0);
        covered += stage.shown[i / STAGE_SIZE][i % STAGE_SIZE].a > 127;
    }
    assert_in_range(covered, 750, 830); /* their areas come to 790 */
    assert_ok(myr_sheet_destroy(sheet));
}

static void frames_cut_at_gaps_stand_on_their_feet(void **state) {
    (void)state;
    memset(page, 0, sizeof page);
    fill_page((myr_region){1, 3, 10, 6}, art(1, 1));
    fill_page((myr_region){20, 1, 6, 12}, art(5, 5));
    myr_sheet sheet = myr_sheet_create(stage.context, (myr_pixels){page, 30, 20, sizeof *page},
                                       &(myr_sheet_desc){.align_feet = true, .pivot = {0, 0.5F}});
    stage_add((myr_sprite_desc){.image = myr_sheet_frame_at(sheet, 0), .position = {10, 30}});
    stage_add((myr_sprite_desc){.image = myr_sheet_frame_at(sheet, 1), .position = {30, 30}});
    stage_expect((myr_region){5, 24, 10, 6}, art(1, 1));
    stage_expect((myr_region){27, 18, 6, 12}, art(5, 5));
    stage_check();
    assert_ok(myr_sheet_destroy(sheet));
}

/* Four frames of 2 x 2, of which the third lasts twice as long and the fourth has no duration. */
static myr_sheet load_tagged(void) {
    for (uint32_t i = 0; i < 4; i++)
        fill_page((myr_region){i * 2, 0, 2, 2}, art(i, 0));
    test_write_json("a.json",
                    "{'frames': {"
                    "'run.png': {'frame': {'x': 0, 'y': 0, 'w': 2, 'h': 2}, 'duration': 100},"
                    "'run': {'frame': {'x': 2, 'y': 0, 'w': 2, 'h': 2}, 'duration': 100},"
                    "'héros.png': {'frame': {'x': 4, 'y': 0, 'w': 2, 'h': 2}, 'duration': 200},"
                    "'last': {'frame': {'x': 6, 'y': 0, 'w': 2, 'h': 2}}},"
                    "'meta': {'scale': '0.5', 'frameTags': ["
                    "{'name': 'on', 'from': 0, 'to': 2, 'direction': 'forward'},"
                    "{'name': 'back', 'from': 0, 'to': 2, 'direction': 'reverse'},"
                    "{'name': 'both', 'from': 0, 'to': 2, 'direction': 'pingpong'},"
                    "{'name': 'both back', 'from': 0, 'to': 2, 'direction': 'pingpong_reverse'},"
                    "{'name': 'twice', 'from': 0, 'to': 1, 'repeat': '2'}]}}");
    return load("a.json", (myr_sheet_desc){.frames_per_second = 2.5F});
}

static void tags_play_with_their_directions_and_durations(void **state) {
    (void)state;
    /* The frame in each tenth of a second. */
    static const char *const plays[][2] = {{"on", "012201220122"},    {"back", "221022102210"},
                                           {"both", "012210122101"},  {"both back", "221012210122"},
                                           {"twice", "010111111111"}, {NULL, "012233330122"}};
    myr_sheet sheet = load_tagged();
    for (uint32_t row = 0; row < MYR_COUNT_OF(plays); row++) {
        for (uint32_t tenth = 0; plays[row][1][tenth]; tenth++) {
            stage_add((myr_sprite_desc){.image = myr_sheet_animation(sheet, plays[row][0]),
                                        .position = {(float)tenth * 4 + 1, (float)row * 4 + 1},
                                        .animation_time = (float)tenth / 10 + 0.05F});
            stage_expect((myr_region){tenth * 4, row * 4, 2, 2},
                         art((uint32_t)plays[row][1][tenth] - '0', 0));
        }
    }
    stage_check();
    assert_ok(myr_sheet_destroy(sheet));
}

static void frames_and_animations_are_found_by_name(void **state) {
    (void)state;
    myr_sheet sheet = load_tagged();
    myr_sheet_info info;
    assert_ok(myr_sheet_describe(sheet, &info));
    assert_true(info.frame_count == 4 && info.animation_count == 5 && info.file_count == 2);
    assert_true(info.scale == 0.5F);
    assert_string_equal(info.frame_names[3], "last");
    assert_string_equal(info.animation_names[1], "back");
    assert_string_equal(info.files[1], "a.png");
    assert_true(MYR_IS_SAME(myr_sheet_frame(sheet, "run"), info.frames[1]));
    assert_true(MYR_IS_SAME(myr_sheet_frame(sheet, "héros"), info.frames[2]));
    assert_true(MYR_IS_SAME(myr_sheet_animation(sheet, "back"), myr_sheet_animation_at(sheet, 1)));
    assert_null_id(myr_sheet_frame(sheet, "ru"), MYR_ERROR_ARGUMENT,
                   "no frame \"ru\"; the sheet has \"run.png\", \"run\"");
    assert_null_id(myr_sheet_frame(sheet, NULL), MYR_ERROR_ARGUMENT, "null");
    assert_null_id(myr_sheet_frame_at(sheet, 4), MYR_ERROR_ARGUMENT, "no frame 4");
    assert_null_id(myr_sheet_animation(sheet, "On"), MYR_ERROR_ARGUMENT, "no animation \"On\"");
    assert_null_id(myr_sheet_animation_at(sheet, 5), MYR_ERROR_ARGUMENT, "no animation 5");
    assert_ok(myr_sheet_destroy(sheet));
}

static void a_destroyed_sheet_takes_its_images_with_it(void **state) {
    (void)state;
    myr_sheet sheet = load_tagged();
    myr_image images[] = {myr_sheet_frame_at(sheet, 0), myr_sheet_animation(sheet, "on")};
    for (int i = 0; i < 2; i++)
        stage_add((myr_sprite_desc){.image = images[i], .position = {9, 9}});
    assert_ok(myr_sheet_destroy(sheet));
    stage_check();
    for (int i = 0; i < 2; i++)
        assert_int_equal(myr_image_destroy(images[i]), MYR_ERROR_STALE_ID);
    assert_null_id(myr_sheet_frame_at(sheet, 0), MYR_ERROR_STALE_ID, "sheet");
    myr_sheet_info info = {.frame_count = 9};
    assert_int_equal(myr_sheet_describe(sheet, &info), MYR_ERROR_STALE_ID);
    assert_int_equal(info.frame_count, 0);
    assert_false(MYR_IS_NULL(myr_sheet_animation(load_tagged(), "on"))); /* left to the context */
}

static void a_multipack_draws_from_each_picture_or_fails_whole(void **state) {
    (void)state;
    fill_page((myr_region){0, 0, 2, 2}, art(0, 0));
    test_write_png("b.png", (myr_pixels){"\x40\x20\x10\x80", 1, 1});
    test_write_json("a.json", "{'textures': ["
                              "{'image': 'a.png', 'frames': [{'frame': {'x': 0, 'y': 0, 'w': 2, "
                              "'h': 2}}, {'frame': {'x': 0, 'y': 0, 'w': 0, 'h': 0}}]},"
                              "{'image': 'b.png', 'premultipliedAlpha': true, 'frames': [{'frame': "
                              "{'x': 0, 'y': 0, 'w': 1, 'h': 1}}]}]}");
    myr_sheet sheet = load("a.json", (myr_sheet_desc){0});
    for (uint32_t i = 0; i < 3; i++)
        stage_add((myr_sprite_desc){.image = myr_sheet_frame_at(sheet, i),
                                    .position = {(float)i * 8 + 2, 2},
                                    .size = {4, 4}});
    stage_expect((myr_region){0, 0, 4, 4}, art(0, 0));
    stage_expect((myr_region){16, 0, 4, 4}, (myr_color){128, 64, 32, 128});
    stage_check();
    assert_ok(myr_sheet_destroy(sheet));

    test_write_file("b.png", "", 0);
    int blocks = test_seen.blocks;
    assert_null_id(myr_sheet_load(stage.context, "a.json", NULL), MYR_ERROR_FORMAT, "empty");
    assert_string_equal(myr_last_error(stage.context)->file, "b.png");
    assert_true(test_seen.blocks <= blocks);
    assert_null_id(myr_sheet_load(stage.context, "a.json", &(myr_sheet_desc){.grid = {8, 8}}),
                   MYR_ERROR_ARGUMENT, "cannot apply");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_flipped_trimmed_frame_lies_where_the_whole_one_would),
        cmocka_unit_test(a_rotated_frame_stands_upright_on_its_pivot),
        cmocka_unit_test(grid_cells_never_show_their_neighbours),
        cmocka_unit_test(frames_cut_at_gaps_stand_on_their_feet),
        cmocka_unit_test(tags_play_with_their_directions_and_durations),
        cmocka_unit_test(frames_and_animations_are_found_by_name),
        cmocka_unit_test(a_destroyed_sheet_takes_its_images_with_it),
        cmocka_unit_test(a_multipack_draws_from_each_picture_or_fails_whole),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
