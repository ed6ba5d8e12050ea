/* Pictures written by the frame loop. These also pass in a build without windows. */
#include "support/png.h"
#include "support/shell.h"

#include <string.h>

static uint32_t navy(uint32_t x, uint32_t y) {
    (void)x, (void)y;
    return 0x000080FF;
}

static void with_no_display_it_writes_its_own_name(void **state) {
    (void)state;
    assert_exit(0, ", so writing app_subject.png", "app_subject");
    test_png_check("app_subject.png", 32, 16, navy);
    assert_exit(0, ", so writing app_subject.png", "DISPLAY= app_subject --size 3x5");
    test_png_check("app_subject.png", 3, 5, navy);
}

static void the_background_can_be_overruled(void **state) {
    (void)state;
    assert_runs("app_subject --background '#ff8001' -o 'caf\xC3\xA9 100%%.PNG'");
    assert_int_equal(test_png_color(test_png_read("caf\xC3\xA9 100%.PNG", 32, 16), 31, 15),
                     0xFF8001FF);
    assert_runs("app_subject --background none -o /dev/stdout | cat > clear.png");
    assert_int_equal(test_png_color(test_png_read("clear.png", 32, 16), 0, 0), 0);
}

static void time_goes_by_frames_and_ends_exactly(void **state) {
    (void)state;
    const char *out =
        assert_runs("app_subject --time 0.25 --fps 10 --frames 1:1 -o /dev/null")->out;
    assert_contains(out, "frame 0 at 0.000 after 0.000");
    assert_contains(out, "frame 2 at 0.200 after 0.100");
    assert_contains(out, "frame 3 at 0.250 after 0.050");
    assert_contains(out, "frame 4 at 0.350 after 0.100");
    assert_null(strstr(out, "frame 5"));
}

static void the_seed_alone_decides_the_numbers(void **state) {
    (void)state;
    assert_runs("numbers() { app_subject --seed $1 --time 0.1 -o /dev/null | grep ^frame; }; "
                "numbers 1 > one && numbers 1 | cmp - one && ! numbers 2 | cmp - one");
}

static void check_red_square(const char *path, uint32_t left) {
    myr_pixels pixels = test_png_read(path, 32, 16);
    for (uint32_t x = 0; x < 32; x++)
        assert_int_equal(test_png_color(pixels, x, 3),
                         x >= left && x < left + 4 ? 0xFF0000FF : 0x000080FF);
}

/* At 20 frames a second the red square moves 3 pixels a frame. */
static void a_range_equals_the_same_frames_of_a_full_run(void **state) {
    (void)state;
    assert_runs("mkdir full part");
    assert_runs("app_subject --squares --fps 20 --time 0.1 --frames 0:5 -o full/%%03d.png");
    assert_runs("app_subject --squares --fps 20 --time 0.1 --frames 3:4 -o part/%%03d.png");
    assert_string_equal(assert_runs("ls -A full | xargs; ls -A part | xargs")->out,
                        "000.png 001.png 002.png 003.png 004.png 005.png\n003.png 004.png\n");
    assert_runs("cmp full/003.png part/003.png && cmp full/004.png part/004.png");
    check_red_square("full/000.png", 6);
    check_red_square("full/005.png", 21);
}

static void either_rasteriser_can_be_chosen(void **state) {
    (void)state;
    assert_runs("app_subject --squares --time 0.2 --raster hardware -o hardware.png");
    check_red_square("hardware.png", 12);
    assert_runs("app_subject --squares --time 0.2 --raster compute -o compute.png");
    check_red_square("compute.png", 12);
}

static void a_failed_write_is_status_1(void **state) {
    (void)state;
    const test_output *output =
        assert_exit(1, "absent/a.png: error: cannot write the file: there is no folder absent/",
                    "app_subject --time 9 -o absent/a.png");
    assert_null(strstr(output->out, "frame 0"));
    assert_exit(1, "/dev/full: error: cannot write the file: No space", "app_subject -o /dev/full");
    assert_exit(1, "f1.png: error: cannot write the file",
                "mkdir f1.png && app_subject --frames 0:2 -o f%%d.png");
    assert_runs("test -s f0.png && test ! -e f2.png");
}

static void an_input_is_never_overwritten(void **state) {
    (void)state;
    assert_exit(2, "would overwrite an input",
                "echo mine > app_subject.png && app_subject --image ./app_subject.png");
    assert_string_equal(assert_runs("cat app_subject.png")->out, "mine\n");
}

static void progress_shows_only_on_a_terminal(void **state) {
    (void)state;
    test_require_program("script");
    const char *slow = "app_subject --count 1 --dawdle --frames 0:1 -o slow%d.png";
    assert_contains(assert_runs("script -qec '%s' /dev/null", slow)->out, "writing frame 2 of 2");
    assert_string_equal(assert_runs("%s", slow)->err, "");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(with_no_display_it_writes_its_own_name),
        cmocka_unit_test(the_background_can_be_overruled),
        cmocka_unit_test(time_goes_by_frames_and_ends_exactly),
        cmocka_unit_test(the_seed_alone_decides_the_numbers),
        cmocka_unit_test(a_range_equals_the_same_frames_of_a_full_run),
        cmocka_unit_test(either_rasteriser_can_be_chosen),
        cmocka_unit_test(a_failed_write_is_status_1),
        cmocka_unit_test(an_input_is_never_overwritten),
        cmocka_unit_test(progress_shows_only_on_a_terminal),
    };
    return cmocka_run_group_tests(tests, test_enter_scratch, test_leave_scratch);
}
