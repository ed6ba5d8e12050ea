/* The `run` script, in a mock project, with mocks for the tools that install and build. */
#include "support/shell.h"

#define RUN "PATH=\"$PWD/mock:$PATH\" 'a project/run'"

static void write_mock(const char *path, const char *script) {
    assert_runs("cat > '%s' <<'END' && chmod +x '%s'\n#!/bin/sh\n%s\nEND", path, path, script);
}

static int set_up(void **state) {
    if (test_enter_scratch(state))
        return 1;
    assert_runs("mkdir mock 'a project' && cd 'a project' && cp \"$SOURCE/run\" . && "
                "mkdir -p examples build/bin build/examples build/Testing/Temporary && "
                "touch examples/sprites.c examples/hello.c");
    write_mock("mock/dpkg-query", "case \" $MISSING \" in *\" $4 \"*) exit 1;; esac; echo 'ii '");
    write_mock("mock/apt-get", "echo \"apt-get $*\" >> installed");
    write_mock("mock/sudo", "exec \"$@\"");
    write_mock("mock/cmake", "echo building; test -z \"$BROKEN\"");
    write_mock("mock/ctest", "echo \"long: $MYRIAD_TEST_LONG\"; test -z \"$FAILING\"");
    const char *const programs[] = {
        "a project/build/bin/myriad", "a project/build/bin/myriad-bench",
        "a project/build/examples/sprites", "a project/build/examples/hello"};
    for (size_t i = 0; i < MYR_COUNT_OF(programs); i++)
        write_mock(programs[i], "printf '[%s]' \"${0##*/}\" \"${PWD##*/}\" \"$@\"; exit 5");
    return 0;
}

static void a_program_gets_its_arguments_folder_and_output(void **state) {
    (void)state;
    const char *const cases[][2] = {
        {"", "[sprites][work]"},
        {"--image 'my art.png'", "[sprites][work][--image][my art.png]"},
        {"hello ''", "[hello][work][]"},
        {"bench sort", "[myriad-bench][work][sort]"},
        {"check a --json", "[myriad][work][check][a][--json]"}};
    for (size_t i = 0; i < MYR_COUNT_OF(cases); i++)
        assert_string_equal(assert_exit(5, "building", RUN " %s", cases[i][0])->out, cases[i][1]);
}

static void only_missing_packages_are_installed(void **state) {
    (void)state;
    assert_runs(RUN " setup && test ! -e installed");
    assert_exit(0, "installing with apt-get: cmake libspng-dev\n",
                "MISSING='cmake libspng-dev' " RUN " setup");
    assert_contains(assert_runs("cat installed")->out,
                    "--no-install-recommends cmake libspng-dev\n");
}

static void nothing_runs_after_a_failed_build(void **state) {
    (void)state;
    assert_string_equal(assert_exit(1, "building", "BROKEN=1 " RUN " hello")->out, "");
}

static void bad_usage_is_status_2(void **state) {
    (void)state;
    assert_exit(2, "Examples: hello sprites.", RUN " sprits");
    assert_exit(2, "only --long", RUN " test --short");
}

static void cases_are_counted(void **state) {
    (void)state;
    const char *const log[] = {"1/2 Testing: a",       "[       OK ] one",
                               "[       OK ] two",     "[  SKIPPED ] three",
                               "[  FAILED  ] four",    "[  SKIPPED ] 1 test(s), listed below:",
                               "[  SKIPPED ] three",   "[  FAILED  ] 1 test(s), listed below:",
                               "[  FAILED  ] four",    "Test Failed.",
                               "2/2 Testing: crashes", "Test Failed."};
    for (size_t i = 0; i < MYR_COUNT_OF(log); i++)
        assert_runs("echo '%s' >> 'a project/build/Testing/Temporary/LastTest.log'", log[i]);
    assert_string_equal(assert_exit(1, "", "FAILING=1 " RUN " test --long")->out,
                        "long: 1\n2 passed, 2 failed, 1 skipped\n");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_program_gets_its_arguments_folder_and_output),
        cmocka_unit_test(only_missing_packages_are_installed),
        cmocka_unit_test(nothing_runs_after_a_failed_build),
        cmocka_unit_test(bad_usage_is_status_2),
        cmocka_unit_test(cases_are_counted),
    };
    return cmocka_run_group_tests(tests, set_up, test_leave_scratch);
}
