/* The common flags and the exit statuses. Nothing here draws a sprite. */
#include "support/shell.h"

#include <string.h>

static void help_lists_every_flag(void **state) {
    (void)state;
    const test_output *help = assert_runs("app_subject --help");
    const char *const words[] = {
        "usage: app_subject", "Is tested.",          "--image FILE", "-o OUT",   "--size WxH",
        "--time SECONDS",     "--frames FIRST:LAST", "--fps N",      "--seed N", "--background",
        "--raster",           "--adapter",           "--count N"};
    for (size_t i = 0; i < MYR_COUNT_OF(words); i++)
        assert_contains(help->out, words[i]);
    assert_null(strstr(help->out, "frame 0 at"));
    assert_string_equal(help->err, "");
}

static void bad_usage_is_named_and_writes_nothing(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"--sise 3x3", "unknown flag '--sise'"},
        {"--sizes 3x3", "unknown flag '--sizes'"},
        {"stray", "unexpected argument 'stray'"},
        {"-- --size", "unexpected argument '--size'"},
        {"--size", "--size needs a value: WxH"},
        {"-o --squares", "-o needs a value"},
        {"--image", "--image needs a value: FILE"},
        {"--squares=yes", "--squares takes no value"},
        {"--size 640", "--size takes a size"},
        {"--size 0x480", "not '0x480'"},
        {"--size 1x65536", "from 1 to 65535"},
        {"--size -4x4", "--size takes"},
        {"--size 4x4x4", "--size takes"},
        {"--time -1", "--time takes"},
        {"--time nan", "--time takes"},
        {"--time 1e7", "--time takes"},
        {"--fps 0", "--fps takes"},
        {"--fps 1e5", "--fps takes"},
        {"--seed -1", "--seed takes"},
        {"--seed 18446744073709551616", "--seed takes"},
        {"--count 1.000", "--count takes"},
        {"--count 4294967296", "--count takes"},
        {"--background puce", "--background takes"},
        {"--raster fast", "auto, hardware or compute, not 'fast'"},
        {"--adapter ''", "--adapter takes"},
        {"-o ''", "-o takes"},
        {"-o -", "-o takes"},
        {"-o a.jpg", ".png, .mp4 or .gif, not 'a.jpg'"},
        {"--frames 0:3", "--frames needs -o"},
        {"--frames 3 -o a%d.png", "--frames takes"},
        {"--frames 3:2 -o a%d.png", "the first not after the last"},
        {"--frames 0:3 -o a.png", "several frames need a name with %d"},
        {"-o a%d%d.png", "more than once"},
        {"-o a%d.mp4", "a video is one file"},
        {"--fail-at soon -o a.png", "--fail-at takes a number, not 'soon'"},
        {"--quit-at 2000 -o a.png", "error: --quit-at is too late"},
    };
    for (size_t i = 0; i < MYR_COUNT_OF(cases); i++) {
        const test_output *output = assert_exit(2, cases[i][1], "app_subject %s", cases[i][0]);
        assert_contains(output->err, "app_subject: error: ");
        assert_contains(output->err, "See 'app_subject --help'.");
        assert_null(strstr(output->out, "frame 0"));
    }
    assert_string_equal(assert_runs("ls -A")->out, "");
}

static void values_reach_the_program(void **state) {
    (void)state;
    const test_output *output =
        assert_runs("app_subject --count=1e6 --seed 18446744073709551615 --size 9x9 "
                    "--size=20X10 --image '-a b=c' -o /dev/null");
    assert_contains(
        output->out,
        "count 1000000, seed 18446744073709551615, size 20x10, image [-a b=c], others\n");
    assert_string_equal(output->err, "");
}

static void unknown_words_can_be_passed_on(void **state) {
    (void)state;
    assert_contains(
        assert_runs("PASS_UNKNOWN=1 app_subject a --mine 3 -o /dev/null -- --seed")->out,
        "seed 0, size 32x16, image [none], others [a] [--mine] [3] [--seed]\n");
}

static void only_a_software_adapter_lowers_the_count(void **state) {
    (void)state;
    myr_context *context = myr_context_create(NULL, NULL);
    myr_adapter_info adapter = {0};
    assert_ok(myr_context_adapter(context, &adapter));
    myr_context_destroy(context);
    const test_output *output = assert_runs("app_subject -o /dev/null");
    assert_contains(output->out, adapter.software ? "count 1000," : "count 2000000,");
    assert_int_equal(strstr(output->err, "the count is 1,000, not 2,000,000") != NULL,
                     adapter.software);
}

static void no_adapter_is_status_3(void **state) {
    (void)state;
    assert_exit(3, "app_subject: error: no GPU adapter was found",
                TEST_NO_ADAPTER "app_subject --squares -o none.png");
    assert_exit(3, "no adapter matches \"abacus\"; there are 0: ",
                "app_subject --adapter abacus -o none.png");
    assert_exit(3, "no adapter matches \"99\"", "app_subject --adapter 99 -o none.png");
    assert_runs("test ! -e none.png && app_subject --adapter 0 -o /dev/null");
}

static void an_error_ends_the_loop_unless_it_is_cleared(void **state) {
    (void)state;
    const test_output *output =
        assert_exit(1, "absent.png: error: ", "app_subject --fail-at 1 --frames 3:3 -o /dev/null");
    assert_contains(output->out, "frame 1");
    assert_null(strstr(output->out, "frame 2"));
    assert_contains(assert_runs("app_subject --fail-at 1 --forgive --frames 3:3 -o /dev/null")->out,
                    "frame 3");
}

static void the_program_can_choose_its_status(void **state) {
    (void)state;
    assert_null(strstr(assert_exit(7, "", "app_subject --quit-at 1 --frames 3:3 -o /dev/null")->out,
                       "frame 2"));
}

static void a_size_past_the_adapter_is_status_1(void **state) {
    (void)state;
    assert_exit(1, "65535", "app_subject --size 65535x1 -o /dev/null");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_lists_every_flag),
        cmocka_unit_test(bad_usage_is_named_and_writes_nothing),
        cmocka_unit_test(values_reach_the_program),
        cmocka_unit_test(unknown_words_can_be_passed_on),
        cmocka_unit_test(only_a_software_adapter_lowers_the_count),
        cmocka_unit_test(no_adapter_is_status_3),
        cmocka_unit_test(an_error_ends_the_loop_unless_it_is_cleared),
        cmocka_unit_test(the_program_can_choose_its_status),
        cmocka_unit_test(a_size_past_the_adapter_is_status_1),
    };
    return cmocka_run_group_tests(tests, test_enter_scratch, test_leave_scratch);
}
