/* The cubes example, in files and in its window. */
#include "support/display.h"
#include "support/png.h"

enum { WIDTH = 240, HEIGHT = 135 };

static bool is_green(uint32_t rgb) {
    myr_color color = myr_rgb(rgb);
    return color.g > color.r + 20 && color.g > color.b + 20;
}

static void it_circles_green_land_and_water_under_a_sky(void **state) {
    (void)state;
    assert_runs("cubes --count 25600 --size %dx%d --fps 1 --frames 0:1 -o isles%%d.png", WIDTH,
                HEIGHT);
    assert_exit(1, "", "cmp isles0.png isles1.png");
    myr_pixels picture = test_png_read("isles0.png", WIDTH, HEIGHT);
    uint32_t green = 0, water = 0, blossom = 0;
    for (uint32_t y = HEIGHT / 3; y < HEIGHT; y++) {
        for (uint32_t x = 0; x < WIDTH; x++) {
            uint32_t rgb = test_png_color(picture, x, y) >> 8;
            myr_color color = myr_rgb(rgb);
            green += is_green(rgb);
            water += color.b > color.r + 80;
            blossom += color.r > color.g + 30 && color.b > color.g + 10;
        }
    }
    assert_in_range(green, WIDTH * HEIGHT / 4, WIDTH * HEIGHT * 6 / 10);
    assert_in_range(water, WIDTH * HEIGHT / 40, WIDTH * HEIGHT / 4);
    assert_in_range(blossom, 30, WIDTH * HEIGHT / 20);
    myr_color sky = myr_rgb(test_png_color(picture, 0, 0) >> 8);
    assert_true(sky.b > 220 && sky.b > sky.r + 40);
}

static void it_explains_itself_and_refuses_bad_input(void **state) {
    (void)state;
    assert_contains(assert_runs("cubes --help")->out, "--distance");
    assert_exit(2, "--distance", "cubes --count 1 --distance -3 -o no.png");
    assert_exit(1, "limit", "cubes --count 4000000000 -o no.png");
    assert_runs("test ! -e no.png");
}

/* In the lower half of the screen. */
static uint32_t count_green(void) {
    const test_screen *screen = test_screenshot();
    uint32_t count = 0;
    for (uint32_t y = TEST_SCREEN_HEIGHT / 2; y < TEST_SCREEN_HEIGHT; y++)
        for (uint32_t x = 0; x < TEST_SCREEN_WIDTH; x++)
            count += is_green(screen->rgb[y][x]);
    return count;
}

static void its_camera_walks_off_the_edge_of_a_small_world(void **state) {
    (void)state;
    test_require_display();
    assert_runs("xdotool mousemove 320 240; "
                "(cubes --count 400 --size 320x240; echo $? >ended; mv ended status) >log 2>&1 &");
    for (int tries = 0; count_green() < 1000;)
        test_wait(&tries);
    assert_runs("xdotool keydown w");
    for (int tries = 0; count_green() > 0;)
        test_wait(&tries);
    assert_runs("xdotool keyup w key Escape");
    for (int tries = 0; test_shell("test -e status")->status;)
        test_wait(&tries);
    assert_runs("cat log >&2; exit $(cat status)");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(it_circles_green_land_and_water_under_a_sky),
        cmocka_unit_test(it_explains_itself_and_refuses_bad_input),
        cmocka_unit_test(its_camera_walks_off_the_edge_of_a_small_world),
    };
    return cmocka_run_group_tests(tests, test_enter_scratch, test_leave_display);
}
