/* Myriad inside a user's CMake project. */
#include "support/shell.h"

#define CONFIGURE "cmake -S . -G Ninja -DCMAKE_C_COMPILER='" TEST_CC "' "

static int set_up(void **state) {
    if (test_enter_scratch(state))
        return 1;
    assert_runs("mkdir -p wgpu/lib && ln -s '" TEST_WGPU_LIBRARY
                "' wgpu/lib/ && ln -s '" TEST_WGPU_INCLUDE "' wgpu/include");
    assert_runs("cp \"$SOURCE/tests/app/subject.c\" . && cat > CMakeLists.txt <<END\n"
                "cmake_minimum_required(VERSION 3.21)\n"
                "project(game C)\n"
                "add_subdirectory(\"$SOURCE\" myriad EXCLUDE_FROM_ALL)\n"
                "add_executable(game subject.c)\n"
                "target_link_libraries(game PRIVATE myriad::myriad_app_static)\n"
                "END");
    return 0;
}

static void a_folder_without_wgpu_is_refused(void **state) {
    (void)state;
    assert_exit(1, "MYRIAD_WGPU_DIR", CONFIGURE "-B empty -DMYRIAD_WGPU_DIR=\"$PWD/empty\"");
}

static void another_version_of_wgpu_is_refused(void **state) {
    (void)state;
    assert_runs("mkdir -p newer/lib && ln -s ../wgpu/include newer/ && "
                "echo 'unsigned wgpuGetVersion(void) { return 0x1d000101; }' | "
                "'" TEST_CC "' -x c -shared -fPIC -o newer/lib/libwgpu_native.so -");
    assert_exit(1, "29.0.1.1", CONFIGURE "-B newer -DMYRIAD_WGPU_DIR=\"$PWD/newer\"");
}

static void a_project_builds_with_it_and_runs(void **state) {
    (void)state;
    if (!test_is_long())
        skip();
    assert_runs(
        CONFIGURE
        "-B game -DMYRIAD_WGPU_DIR=\"$PWD/wgpu\" -DMYRIAD_WINDOW=OFF && cmake --build game");
    assert_runs("game/game --squares && test -s game.png && test ! -e game/myriad/tests");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_folder_without_wgpu_is_refused),
        cmocka_unit_test(another_version_of_wgpu_is_refused),
        cmocka_unit_test(a_project_builds_with_it_and_runs),
    };
    return cmocka_run_group_tests(tests, set_up, test_leave_scratch);
}
