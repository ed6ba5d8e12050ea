#include "app/options.h"
#include "app/values.h"
#include "support/test.h"

#include <stdio.h>

static void numbers_read_back_exactly(void **state) {
    (void)state;
    uint64_t seed = 1;
    for (int i = 0; i < 1000; i++) {
        double value = (double)test_random_between(&seed, -1e6F, 1e6F) / (test_random(&seed) + 1.0);
        char text[64];
        snprintf(text, sizeof text, i % 2 ? "%.17g" : "%+.17E", value);
        double read = 0;
        assert_true(myr_parse_number(text, &read));
        assert_true(read == value);
    }
    double read = 0;
    assert_true(myr_parse_number(".5", &read) && read == 0.5);
    assert_true(myr_parse_number("5.", &read) && read == 5);
}

static void what_is_no_number_sets_nothing(void **state) {
    (void)state;
    const char *const texts[] = {"",    ".",   "-",     "1,5",  " 1",    "1 ",  "1e",    "e1",
                                 "nan", "inf", "1e999", "0x10", "1.2.3", "--1", "1e+-1", "2s"};
    for (size_t i = 0; i < MYR_COUNT_OF(texts); i++) {
        double read = 7;
        assert_false(myr_parse_number(texts[i], &read));
        assert_true(read == 7);
    }
}

static void counts_are_whole_and_fit(void **state) {
    (void)state;
    uint32_t count = 0;
    assert_true(myr_parse_count("4294967295", &count) && count == UINT32_MAX);
    assert_true(myr_parse_count("2.5e6", &count) && count == 2500000);
    const char *const texts[] = {"4294967296", "-1", "1.5", "1.000", "1,000", "1e-1", ""};
    for (size_t i = 0; i < MYR_COUNT_OF(texts); i++)
        assert_false(myr_parse_count(texts[i], &count));

    uint64_t whole = 0;
    assert_true(myr_parse_whole("18446744073709551615", &whole) && whole == UINT64_MAX);
    assert_false(myr_parse_whole("18446744073709551616", &whole));
}

static void colours_take_every_form(void **state) {
    (void)state;
    const struct {
        const char *text;
        myr_color color;
    } cases[] = {{"102030", {16, 32, 48, 255}},   {"#A0b0C080", {160, 176, 192, 128}},
                 {"#f80", {255, 136, 0, 255}},    {"1234", {17, 34, 51, 68}},
                 {"White", {255, 255, 255, 255}}, {"none", {0, 0, 0, 0}}};
    myr_color color;
    for (size_t i = 0; i < MYR_COUNT_OF(cases); i++) {
        assert_true(myr_parse_color(cases[i].text, &color));
        assert_memory_equal(&color, &cases[i].color, sizeof color);
    }
    const char *const texts[] = {"", "#", "12", "12345", "1234567", "123456789", "ggg", "whiter"};
    for (size_t i = 0; i < MYR_COUNT_OF(texts); i++)
        assert_false(myr_parse_color(texts[i], &color));
}

static void counts_are_grouped_in_threes(void **state) {
    (void)state;
    char text[MYR_COUNT_TEXT_SIZE];
    assert_string_equal(myr_format_count(0, text), "0");
    assert_string_equal(myr_format_count(999, text), "999");
    assert_string_equal(myr_format_count(1000, text), "1,000");
    assert_string_equal(myr_format_count(UINT64_MAX, text), "18,446,744,073,709,551,615");
}

static void only_a_frame_number_is_a_pattern(void **state) {
    (void)state;
    myr_pattern pattern = myr_pattern_find("100% %s/f%04d.png");
    assert_string_equal(pattern.start, "%04d.png");
    assert_string_equal(pattern.end, ".png");
    assert_int_equal(pattern.digits, 4);
    assert_null(myr_pattern_find("%n%s 50%").start);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(numbers_read_back_exactly),
        cmocka_unit_test(what_is_no_number_sets_nothing),
        cmocka_unit_test(counts_are_whole_and_fit),
        cmocka_unit_test(colours_take_every_form),
        cmocka_unit_test(counts_are_grouped_in_threes),
        cmocka_unit_test(only_a_frame_number_is_a_pattern),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
