#include "cli/art.h"

#include <jansson.h>

/* `expected` is JSON with ' for ". */
static void check_json(const test_output *output, const char *expected) {
    char text[1024] = "";
    for (size_t i = 0; expected[i] && i < sizeof text - 1; i++)
        text[i] = expected[i] == '\'' ? '"' : expected[i];
    json_t *wanted = json_loads(text, 0, NULL);
    json_t *printed = json_loads(output->out, 0, NULL);
    bool is_equal = json_equal(wanted, printed);
    json_decref(wanted);
    json_decref(printed);
    if (!is_equal)
        fail_msg("expected %s, got %s", text, output->out);
}

static void a_picture_is_summed_up(void **state) {
    (void)state;
    assert_string_equal(assert_runs("myriad check photo.png")->out, "photo.png: PNG image, 13x7\n");
    check_json(assert_runs("cp photo.png ./-named.jpg && myriad check --json -- -named.jpg"),
               "{'status': 'ok', 'diagnostics': [], 'summary': {'kind': 'image', 'format': 'PNG', "
               "'width': 13, 'height': 7, 'files': ['-named.jpg']}}");
}

static void a_sheet_is_summed_up(void **state) {
    (void)state;
    assert_string_equal(assert_runs("myriad check art/hero.json")->out,
                        "art/hero.json: Aseprite sheet, 24x8, 3 frames of up to 8x8, 1 animation\n"
                        "  walk: 2 frames, 0.5 s, loop\n");
    check_json(
        assert_runs("myriad check art/hero.json --json"),
        "{'status': 'ok', 'diagnostics': [], 'summary': {'kind': 'sheet', 'format': 'Aseprite', "
        "'width': 24, 'height': 8, 'frames': 3, 'frame_width': 8, 'frame_height': 8, "
        "'animations': [{'name': 'walk', 'frames': 2, 'seconds': 0.5, 'playback': 'loop'}], "
        "'files': ['art/hero.json', 'art/hero.png']}}");
}

static void flags_cut_a_picture(void **state) {
    (void)state;
    const char *const cases[][2] = {{"--grid 6x2", "12 frames of up to 4x4"},
                                    {"--cell 12x8", "2 frames of up to 12x8"},
                                    {"--cell 6x6 --margin 1 --spacing 2", "3 frames of up to 6x6"},
                                    {"--gaps", "3 frames of up to 6x6"},
                                    {"--min-gap 3", "1 frame of up to 22x6"}};
    for (size_t i = 0; i < MYR_COUNT_OF(cases); i++)
        assert_contains(assert_runs("myriad check art/hero.png %s", cases[i][0])->out, cases[i][1]);
}

static void a_bad_file_is_status_1_for_every_command(void **state) {
    (void)state;
    assert_runs(
        "head -c 60 photo.png > cut.png; : > empty.png; echo hello > notes.txt; mkfifo pipe; "
        "printf '{\\n  \"frames\": [,]}' > comma.json; cp art/hero.json alone.json");
    const char *const cases[][2] = {{"absent.png", "absent.png: error: cannot read the file"},
                                    {"art", "art: error: cannot read the file"},
                                    {"cut.png", "cut.png: error: "},
                                    {"empty.png", "empty.png: error: "},
                                    {"notes.txt", "notes.txt: error: not a PNG, JPEG or Aseprite"},
                                    {"pipe", "pipe: error: a pipe"},
                                    {"comma.json", "comma.json:2:14: error: "},
                                    {"alone.json", "hero.png"},
                                    {"photo.png --cell 20x20", "photo.png: error: "}};
    const char *const commands[] = {"check", "view", "render -o out.png"};
    for (size_t i = 0; i < MYR_COUNT_OF(cases); i++)
        for (size_t k = 0; k < MYR_COUNT_OF(commands); k++)
            assert_string_equal(
                assert_exit(1, cases[i][1], "myriad %s %s", commands[k], cases[i][0])->out, "");
    assert_runs("test ! -e out.png");
}

static void json_holds_an_error_and_its_place(void **state) {
    (void)state;
    const test_output *output =
        assert_exit(1, "bad.json:2:1: error: ",
                    "printf '{\"frames\":\\n]' > bad.json; myriad check bad.json --json");
    json_t *report = json_loads(output->out, 0, NULL);
    const char *status = "", *severity = "", *file = "", *message = "";
    int line = 0, column = 0;
    assert_int_equal(json_unpack(report, "{ss s[{ss ss si si ss !} !] s{!} !}", "status", &status,
                                 "diagnostics", "severity", &severity, "file", &file, "line", &line,
                                 "column", &column, "message", &message, "summary"),
                     0);
    assert_string_equal(status, "error");
    assert_string_equal(severity, "error");
    assert_string_equal(file, "bad.json");
    assert_true(line == 2 && column == 1 && message[0]);
    assert_contains(output->err, message);
    json_decref(report);
}

static void a_warning_is_no_failure(void **state) {
    (void)state;
    const test_output *output = assert_exit(0, "renamed.json: warning: ",
                                            "cp art/hero.json renamed.json && cp art/hero.png "
                                            "renamed.png && myriad check renamed.json --json");
    assert_contains(output->out, "\"status\": \"ok\"");
    assert_contains(output->out, "\"severity\": \"warning\"");
}

static void a_name_that_is_not_utf8_still_gives_json(void **state) {
    (void)state;
    check_json(assert_runs("cp photo.png caf\xE9.png && myriad check caf\xE9.png --json"),
               "{'status': 'ok', 'diagnostics': [], 'summary': {'kind': 'image', 'format': 'PNG', "
               "'width': 13, 'height': 7, 'files': ['caf?.png']}}");
}

static void a_full_standard_output_is_status_1(void **state) {
    (void)state;
    assert_exit(1, "cannot write to standard output", "myriad check photo.png > /dev/full");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_picture_is_summed_up),
        cmocka_unit_test(a_sheet_is_summed_up),
        cmocka_unit_test(flags_cut_a_picture),
        cmocka_unit_test(a_bad_file_is_status_1_for_every_command),
        cmocka_unit_test(json_holds_an_error_and_its_place),
        cmocka_unit_test(a_warning_is_no_failure),
        cmocka_unit_test(a_name_that_is_not_utf8_still_gives_json),
        cmocka_unit_test(a_full_standard_output_is_status_1),
    };
    return cmocka_run_group_tests(tests, enter_with_art, test_leave_scratch);
}
