#include "cli/art.h"
#include "support/display.h"

#define YELLOW 0xFFFF00FFU

static uint32_t paint_yellow(uint32_t x, uint32_t y) {
    return paint_hero(x, y) ? YELLOW : 0;
}

static void await_file(const char *words, const char *path) {
    for (int tries = 0; test_shell("grep -q '%s' %s", words, path)->status;)
        test_wait(&tries);
}

/* Waits for the window to show a square of this colour and side. */
static myr_region await_square(uint32_t color, uint32_t side) {
    for (int tries = 0;; test_wait(&tries)) {
        myr_region found = test_screen_find(test_screenshot(), color >> 8);
        if (found.width == side && found.height == side)
            return found;
        assert_runs("test ! -e status || { cat log; false; }");
    }
}

/* A frame of 8 fills 200 points at 23 times its size, so its square of 6 is 138 pixels a side. */
static void the_window_follows_its_files(void **state) {
    (void)state;
    test_require_display();
    assert_runs("sed -i 's/\"to\": 2/\"to\": 1/' art/hero.json; cp art/hero.json good.json; "
                "(myriad view art/hero.json --animation walk --size 200x200; echo $? > status) "
                ">log 2>&1 &");
    await_square(GREEN, 138);

    assert_runs("sed -i 's/\"from\": 1, \"to\": 1/\"from\": 2, \"to\": 2/' art/hero.json");
    await_square(BLUE, 138);
    test_png_write("art/hero.png", 24, 8, paint_yellow);
    await_square(YELLOW, 138);

    assert_runs("echo '{\"frames\": [' > art/hero.json");
    await_file("art/hero.json:2.*: error: ", "log");
    assert_true(test_screen_find(test_screenshot(), YELLOW >> 8).width > 0);
    assert_runs("rm art/hero.png; cp good.json art/hero.json");
    await_file("hero.png", "log");
    test_png_write("art/hero.png", 24, 8, paint_hero);
    await_square(GREEN, 138);

    assert_runs(
        "xdotool search --name '^hero.json$' windowmove 0 0 windowsize 100 100 windowfocus");
    uint32_t left = await_square(GREEN, 66).x;
    assert_runs("xdotool mousemove 50 50 mousedown 1 mousemove 55 50 mouseup 1");
    for (int tries = 0; await_square(GREEN, 66).x != left + 5;)
        test_wait(&tries);
    assert_runs("xdotool key Home");
    for (int tries = 0; await_square(GREEN, 66).x != left;)
        test_wait(&tries);

    assert_runs("xdotool key Escape");
    await_file(".", "status");
    assert_string_equal(assert_runs("cat status")->out, "0\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(the_window_follows_its_files),
    };
    return cmocka_run_group_tests(tests, enter_with_art, test_leave_display);
}
