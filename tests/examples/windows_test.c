/* Uses the examples in their windows. */
#include "support/display.h"

enum { BACKGROUND = 0x102030, PIXELS = TEST_SCREEN_WIDTH * TEST_SCREEN_HEIGHT };

/* The window fills the screen. If a case fails, it goes when the X server does. */
static void start(const char *command) {
    test_require_display();
    assert_runs("xdotool mousemove 5 5; rm -f status; "
                "(%s --size %dx%d --background %06x; echo $? >ended; mv ended status) >log 2>&1 &",
                command, TEST_SCREEN_WIDTH, TEST_SCREEN_HEIGHT, BACKGROUND);
}

static void quit(void) {
    assert_runs("xdotool key Escape");
    for (int tries = 0; test_shell("test -e status")->status;)
        test_wait(&tries);
    assert_runs("cat log >&2; exit $(cat status)");
}

/* How many pixels of a part of the screen show the background. */
static uint32_t bare(uint32_t left, uint32_t top, uint32_t width, uint32_t height) {
    const test_screen *screen = test_screenshot();
    uint32_t count = 0;
    for (uint32_t y = top; y < top + height; y++)
        for (uint32_t x = left; x < left + width; x++)
            count += screen->rgb[y][x] == BACKGROUND;
    return count;
}

#define wait_until(condition)                                                                      \
    for (int tries = 0; !(condition);)                                                             \
    test_wait(&tries)

static void sprites_zooms_out_to_the_whole_world_wherever_the_pointer_is(void **state) {
    (void)state;
    start("sprites --count 2000 --zoom 2");
    wait_until(bare(0, 0, TEST_SCREEN_WIDTH, TEST_SCREEN_HEIGHT) > 0);
    assert_true(bare(0, 430, 640, 50) < 640 * 45);

    /* The world is 16:9, so it ends up between two bare bands, with a margin on either side. */
    assert_runs("xdotool mousemove 600 400 click --repeat 20 --delay 1 5");
    wait_until(bare(0, 430, 640, 50) == 640 * 50 && bare(320, 0, 320, 50) == 320 * 50);
    assert_true(bare(560, 80, 60, 320) < 60 * 280 && bare(20, 320, 60, 80) < 60 * 70);

    assert_runs("xdotool key space");
    wait_until(bare(0, 430, 640, 50) < 640 * 45);
    quit();
}

static void shapes_grows_what_the_pointer_is_on(void **state) {
    (void)state;
    start("shapes --count 0");
    /* The plain circle has a radius of 19 about (184, 116). */
    wait_until(bare(204, 112, 4, 8) == 32 && bare(180, 112, 8, 8) == 0);
    assert_runs("xdotool mousemove 184 116");
    wait_until(bare(204, 112, 4, 8) == 0);
    assert_runs("xdotool mousemove 5 5");
    wait_until(bare(204, 112, 4, 8) == 32);
    quit();
}

/* How many pixels of the 8 by 8 about a point are the colour of the tiles example's beach. */
static uint32_t sand(uint32_t middle_x, uint32_t middle_y) {
    const test_screen *screen = test_screenshot();
    uint32_t count = 0;
    for (uint32_t y = middle_y - 4; y < middle_y + 4; y++) {
        for (uint32_t x = middle_x - 4; x < middle_x + 4; x++) {
            myr_color color = myr_rgb(screen->rgb[y][x]);
            count += color.r > 200 && color.r > color.g + 10 && color.g > color.b + 30;
        }
    }
    return count;
}

static void tiles_paints_saves_and_loads(void **state) {
    (void)state;
    start("tiles --zoom 0.03 --file 'my world'");
    wait_until(test_screenshot()->rgb[400][600] != 0);
    assert_int_equal(sand(400, 400) + sand(480, 400) + sand(560, 400), 0);

    /* A quick stroke leaves no gaps, and does not drag the world along. */
    assert_runs("xdotool key 2 mousemove 400 400 mousedown 1");
    wait_until(sand(400, 400) == 64);
    assert_runs("xdotool mousemove 560 400 mouseup 1");
    wait_until(sand(400, 400) + sand(480, 400) + sand(560, 400) == 3 * 64);
    assert_int_equal(sand(480, 360) + sand(360, 400) + sand(600, 400), 0);

    /* There is no file yet, and that loses nothing. */
    assert_runs("xdotool key F9");
    wait_until(test_shell("grep 'my world' log")->status == 0);
    assert_runs("xdotool key F5");
    wait_until(test_shell("test -e 'my world'")->status == 0);

    assert_runs("xdotool key 1 mousemove 480 400 click 1");
    wait_until(sand(480, 400) == 0 && sand(400, 400) == 64);
    assert_runs("xdotool key F9");
    wait_until(sand(480, 400) == 64);

    assert_runs("xdotool mousedown 3 mousemove 480 300 mouseup 3");
    wait_until(sand(400, 300) == 64 && sand(400, 400) == 0);
    quit();

    assert_runs("tiles --zoom all --size 64x64 -o new.png");
    assert_runs("tiles --zoom all --size 64x64 --load --file 'my world' -o painted.png");
    assert_exit(1, "", "cmp new.png painted.png");
}

static void embed_follows_the_size_of_its_window(void **state) {
    (void)state;
    start("embed --count 300");
    wait_until(bare(0, 0, 640, 480) > PIXELS * 9 / 10 && bare(0, 0, 640, 480) < PIXELS - 300);
    assert_runs("xdotool search --name 'Myriad: embed' windowsize 300 200");
    wait_until(bare(300, 0, 340, 480) == 0 && bare(0, 0, 300, 200) > 300 * 200 * 8 / 10);
    quit();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(sprites_zooms_out_to_the_whole_world_wherever_the_pointer_is),
        cmocka_unit_test(shapes_grows_what_the_pointer_is_on),
        cmocka_unit_test(tiles_paints_saves_and_loads),
        cmocka_unit_test(embed_follows_the_size_of_its_window),
    };
    return cmocka_run_group_tests(tests, test_enter_scratch, test_leave_display);
}
