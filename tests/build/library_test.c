/* The headers and libraries, as a user's compiler and linker meet them. */
#define _POSIX_C_SOURCE 200809L

#include "support/shell.h"

#include <stdlib.h>

/* Prints the functions that these headers declare for export. */
#define DECLARED(headers)                                                                          \
    "(cd \"$SOURCE/include/myriad\" && sed -n 's/^MYR_API "                                        \
    "[^(]*\\(myr_[a-z0-9_]*\\)(.*/\\1/p' " headers ") | sort"

static void compile_each_header(const char *compiler) {
    assert_runs(
        "for header in \"$SOURCE\"/include/myriad/*.h; do "
        "  case $header in *interop.h) wgpu=$WGPU_INCLUDE;; *) wgpu=.;; esac; "
        "  printf '#include \"%%s\"\\n' \"$header\" \"$header\" | %s -fsyntax-only -Wall -Wextra "
        "  -Wpedantic -Wconversion -Wshadow -Werror -I\"$SOURCE/include\" -isystem \"$wgpu\" - || "
        "exit; "
        "done",
        compiler);
}

static void each_header_compiles_alone_as_c11(void **state) {
    (void)state;
    compile_each_header("\"$CC\" -x c -std=c11");
}

static void each_header_compiles_alone_as_cpp(void **state) {
    (void)state;
    test_require_program("c++");
    compile_each_header("c++ -x c++ -std=c++11");
}

static void cpp_finds_every_function(void **state) {
    (void)state;
    test_require_program("c++");
    assert_runs(
        "{ for header in \"$SOURCE\"/include/myriad/*.h; do echo \"#include \\\"$header\\\"\"; "
        "done; " DECLARED(
            "*.h") " | sed 's/.*/auto *use_& = &;/'; } | "
                   "c++ -x c++ -c -I\"$SOURCE/include\" -isystem \"$WGPU_INCLUDE\" -o uses.o - && "
                   "nm -u uses.o | awk '{print $2}' | grep myr_ | sort > used && " DECLARED(
                       "*.h") " | diff - used");
}

static void check_exports(const char *library) {
    assert_runs(
        "grep -q '^myr_' declared && nm -D --defined-only \"$BUILD/lib/%s\" | awk '{print $3}' | "
        "sort | diff declared -",
        library);
}

static void shared_libraries_export_exactly_the_api(void **state) {
    (void)state;
    assert_runs(DECLARED("*.h") " | grep -v ^myr_app_ > declared");
    check_exports("libmyriad.so");
    assert_runs(DECLARED("app.h") " > declared");
    check_exports("libmyriad_app.so");
}

static void static_libraries_define_only_prefixed_names(void **state) {
    (void)state;
    const char *others = assert_runs("nm -g --defined-only \"$BUILD\"/lib/libmyriad*.a > names && "
                                     "awk '/^[0-9a-f]+ . / && $3 !~ /^(myr_|__odr_asan)/' names")
                             ->out;
    assert_string_equal(others, "");
}

static void the_core_needs_wgpu_by_name_and_no_sdl(void **state) {
    (void)state;
    assert_runs("objdump -p \"$BUILD/lib/libmyriad.so\" > needed && grep 'NEEDED *libwgpu' needed "
                "&& ! grep SDL needed");
}

/* -u makes the linker take each function, as a call would. */
#define LINK_STATICALLY                                                                            \
    "echo 'int main(void) { return 0; }' > main.c && \"$CC\" $CFLAGS main.c $(sed 's/^/-u /' "     \
    "used) "                                                                                       \
    "\"$BUILD/lib/libmyriad.a\" \"$WGPU_LIBRARY\" -lm"

static void a_program_that_loads_no_files_needs_no_format_library(void **state) {
    (void)state;
    assert_runs(DECLARED(
        "*.h") " | grep -Ev '^myr_(app|font|text)_|_load|_save' > used && grep myr_draw used");
    assert_runs(LINK_STATICALLY);
    assert_exit(1, "spng_", "echo myr_image_load_sized > used && " LINK_STATICALLY);
}

static int set_up(void **state) {
    return setenv("CC", TEST_CC, 1) || setenv("CFLAGS", TEST_CFLAGS, 1) ||
           setenv("LC_ALL", "C", 1) || setenv("WGPU_INCLUDE", TEST_WGPU_INCLUDE, 1) ||
           setenv("WGPU_LIBRARY", TEST_WGPU_LIBRARY, 1) || test_enter_scratch(state);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(each_header_compiles_alone_as_c11),
        cmocka_unit_test(each_header_compiles_alone_as_cpp),
        cmocka_unit_test(cpp_finds_every_function),
        cmocka_unit_test(shared_libraries_export_exactly_the_api),
        cmocka_unit_test(static_libraries_define_only_prefixed_names),
        cmocka_unit_test(the_core_needs_wgpu_by_name_and_no_sdl),
        cmocka_unit_test(a_program_that_loads_no_files_needs_no_format_library),
    };
    return cmocka_run_group_tests(tests, set_up, test_leave_scratch);
}
