#include "cli/art.h"

static void a_picture_comes_out_as_it_went_in(void **state) {
    (void)state;
    assert_string_equal(assert_runs("myriad render photo.png -o out.png")->err, "");
    test_png_check("out.png", 13, 7, paint_photo);
}

/* Three times the size, with two rows of white above and below. */
static uint32_t paint_enlarged(uint32_t x, uint32_t y) {
    uint32_t color = y >= 2 && y < 23 ? paint_photo(x / 3, (y - 2) / 3) : 0;
    return color ? color : 0xFFFFFFFF;
}

static void a_picture_is_fitted_to_the_size(void **state) {
    (void)state;
    assert_runs("myriad render photo.png --size 39x25 --background white -o out.png");
    test_png_check("out.png", 39, 25, paint_enlarged);
}

/* Cells of 8, 2 apart: "walk" alone in the first row, and the three frames in the second. */
static uint32_t paint_contact_sheet(uint32_t x, uint32_t y) {
    if (x % 10 < 2 || y % 10 < 2 || (y < 10 && x >= 10))
        return 0;
    return paint_hero((y < 10 ? 1 : x / 10) * 8 + x % 10 - 2, y % 10 - 2);
}

static void a_sheet_shows_its_animations_and_frames(void **state) {
    (void)state;
    assert_runs("myriad render art/hero.json -o out.png");
    test_png_check("out.png", 32, 22, paint_contact_sheet);
}

static void pivots_do_not_move_frames_out_of_their_cells(void **state) {
    (void)state;
    assert_runs("sed 's/\"duration\"/\"pivot\": {\"x\": 0, \"y\": 1}, &/g' art/hero.json > "
                "art/pivots.json");
    assert_runs("myriad render art/pivots.json -o out.png");
    test_png_check("out.png", 32, 22, paint_contact_sheet);
}

static void check_frames(const uint32_t *colors, size_t count) {
    for (size_t i = 0; i < count; i++) {
        char path[] = "0.png";
        path[0] = (char)('0' + i);
        assert_int_equal(test_png_color(test_png_read(path, 8, 8), 4, 4), colors[i]);
    }
}

static void an_animation_plays_with_its_durations(void **state) {
    (void)state;
    assert_runs("myriad render art/hero.json --animation walk --time 0.05 --fps 10 --frames 0:5 -o "
                "%%d.png");
    check_frames((uint32_t[]){GREEN, GREEN, BLUE, BLUE, BLUE, GREEN}, 6);
}

static void a_cut_picture_plays_all_its_frames(void **state) {
    (void)state;
    assert_runs(
        "myriad render art/hero.png --grid 3x1 --animation all --fps 10 --frames 0:3 -o %%d.png");
    check_frames((uint32_t[]){RED, GREEN, BLUE, RED}, 4);
}

static void an_unknown_animation_is_status_1(void **state) {
    (void)state;
    assert_exit(1, "\"run\"", "myriad render art/hero.json --animation run -o none.png");
    assert_runs("test ! -e none.png");
}

static void a_failed_write_is_status_1(void **state) {
    (void)state;
    assert_exit(1, "absent/out.png: error: cannot write",
                "myriad render photo.png -o absent/out.png");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picture_comes_out_as_it_went_in),
        cmocka_unit_test(a_picture_is_fitted_to_the_size),
        cmocka_unit_test(a_sheet_shows_its_animations_and_frames),
        cmocka_unit_test(pivots_do_not_move_frames_out_of_their_cells),
        cmocka_unit_test(an_animation_plays_with_its_durations),
        cmocka_unit_test(a_cut_picture_plays_all_its_frames),
        cmocka_unit_test(an_unknown_animation_is_status_1),
        cmocka_unit_test(a_failed_write_is_status_1),
    };
    return cmocka_run_group_tests(tests, enter_with_art, test_leave_scratch);
}
