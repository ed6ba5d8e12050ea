/* The manual's examples compile. */
#include "support/shell.h"

static void the_examples_compile(void **state) {
    (void)state;
    test_require_program("cc");
    assert_runs("cd \"$SOURCE\" && awk '"
                "/^```c$/ { print \"void example\" NR \"(myr_context *context, myr_sprites pool,\";"
                "           print \"myr_target target) {\"; inside = 1; next }"
                "/^```$/ && inside { print \"}\"; inside = 0 }"
                "inside' docs/images.md docs/text.md docs/sprites.md docs/views.md docs/wgsl.md "
                "docs/maps.md docs/tiles.md docs/tiles-3d.md "
                ">\"$OLDPWD/examples.c\"");
    assert_runs("grep -q myr_sheet_load examples.c && grep -q myr_text_add examples.c");
    assert_runs(
        "cc -std=c11 -Wall -Wno-unused-variable -Werror -fsyntax-only -I\"$SOURCE/include\" "
        "-include myriad/myriad.h examples.c");
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(the_examples_compile)};
    return cmocka_run_group_tests(tests, test_enter_scratch, test_leave_scratch);
}
