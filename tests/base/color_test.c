#include "support/test.h"

static void assert_color(myr_color color, myr_color expected) {
    assert_memory_equal(&color, &expected, sizeof color);
}

static void hex_is_read_from_the_left(void **state) {
    (void)state;
    assert_color(myr_rgb(0x123456), (myr_color){0x12, 0x34, 0x56, 255});
    assert_color(myr_rgba(0x12345678), (myr_color){0x12, 0x34, 0x56, 0x78});
}

static void hues_go_round_from_red(void **state) {
    (void)state;
    assert_color(myr_hsv(0, 1, 1), (myr_color){255, 0, 0, 255});
    assert_color(myr_hsv(1.0F / 3, 1, 1), (myr_color){0, 255, 0, 255});
    assert_color(myr_hsv(-0.5F, 1, 0.4F), (myr_color){0, 102, 102, 255});
    assert_color(myr_hsv(2.0F / 3, 0.2F, 1), (myr_color){204, 204, 255, 255});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(hex_is_read_from_the_left),
        cmocka_unit_test(hues_go_round_from_red),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
