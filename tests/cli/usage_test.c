/* The myriad program's help, its bad usage, and `info`. */
#include "cli/art.h"

#include <string.h>

static void help_is_for_each_command(void **state) {
    (void)state;
    assert_contains(assert_runs("myriad --help")->out, "  render ");
    assert_contains(assert_runs("myriad render --help")->out, "usage: myriad render FILE -o OUT");
    assert_contains(assert_runs("myriad view -h")->out, "--grid");
    const char *check = assert_runs("myriad check --help")->out;
    assert_contains(check, "--json");
    assert_null(strstr(check, "--size"));
    assert_contains(assert_runs("myriad --version")->out, myr_version());
}

static void bad_usage_is_status_2(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"", "usage: myriad COMMAND"},
        {"draw photo.png", "unknown command 'draw'"},
        {"info photo.png", "unexpected argument 'photo.png'"},
        {"info --size 4x4", "unknown flag '--size'"},
        {"check", "myriad check: error: FILE is missing"},
        {"check photo.png art/hero.png", "one file at a time"},
        {"check photo.png -o out.png", "unknown flag '-o'"},
        {"check photo.png --grid 3", "--grid takes"},
        {"check photo.png --cell 0x8", "--cell takes"},
        {"check photo.png --grid 1x1 --margin -1", "--margin takes"},
        {"check photo.png --grid 1x1 --gaps", "not both"},
        {"check photo.png --spacing 1", "need --grid or --cell"},
        {"render photo.png", "-o OUT is needed"},
        {"render -o out.png", "FILE is missing"},
        {"render photo.png -o out.png --count 5", "unknown flag '--count'"},
        {"render photo.png -o out.png --filter cubic", "nearest or linear"},
        {"render photo.png -o out.png --animation walk", "--animation needs a sheet"},
        {"render photo.png -o ./photo.png", "would overwrite an input"},
        {"render art/hero.json -o art/hero.png", "would overwrite an input"},
        {"view photo.png", "; -o NAME.png writes a file instead"},
    };
    for (size_t i = 0; i < MYR_COUNT_OF(cases); i++)
        assert_string_equal(assert_exit(2, cases[i][1], "myriad %s", cases[i][0])->out, "");
    assert_string_equal(assert_runs("ls -A")->out, "art\nphoto.png\n");
    test_png_check("art/hero.png", 24, 8, paint_hero);
}

static void info_describes_the_adapter(void **state) {
    (void)state;
    myr_context *context = myr_context_create(NULL, NULL);
    myr_adapter_info adapter = {0};
    assert_ok(myr_context_adapter(context, &adapter));
    myr_context_destroy(context);
    const test_output *info = assert_runs("unset XDG_RUNTIME_DIR; myriad info");
    const char *const words[] = {myr_version(), adapter.name, adapter.backend, "largest binding",
                                 "--adapter 0 "};
    for (size_t i = 0; i < MYR_COUNT_OF(words); i++)
        assert_contains(info->out, words[i]);
    assert_string_equal(info->err, "");
}

static void only_check_works_without_an_adapter(void **state) {
    (void)state;
    assert_exit(3, "no GPU adapter was found", TEST_NO_ADAPTER "myriad info");
    assert_exit(3, "no GPU adapter was found",
                TEST_NO_ADAPTER "myriad render photo.png -o out.png");
    assert_exit(3, "no adapter matches", "myriad info --adapter abacus");
    assert_runs(TEST_NO_ADAPTER "myriad check art/hero.json");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(help_is_for_each_command),
        cmocka_unit_test(bad_usage_is_status_2),
        cmocka_unit_test(info_describes_the_adapter),
        cmocka_unit_test(only_check_works_without_an_adapter),
    };
    return cmocka_run_group_tests(tests, enter_with_art, test_leave_scratch);
}
