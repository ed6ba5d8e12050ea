/* Runs programs as a user would: through a shell, in an empty folder. */
#ifndef TESTS_SUPPORT_SHELL_H
#define TESTS_SUPPORT_SHELL_H

#include "base/env.h"
#include "support/test.h"

/* A cmocka group's set-up and tear-down. Between them the working folder is a new one, there is no
 * display, myriad, myriad-bench and the examples are on the PATH, and $SOURCE and $BUILD name the
 * project's folders. */
int test_enter_scratch(void **state);
int test_leave_scratch(void **state);

typedef struct test_output {
    char command[4096];
    int status;                      /* 128 and more if a signal ended it */
    char out[1 << 16], err[1 << 16]; /* the start of what it printed */
} test_output;

/* Put before a command, hides every Vulkan driver from it. */
#define TEST_NO_ADAPTER "VK_DRIVER_FILES=absent.json VK_ICD_FILENAMES=absent.json "

/* The result lasts until the next call. */
const test_output *test_shell(const char *format, ...) MYR_PRINTF(1);

/* Runs a command, and checks its exit status and that its standard error holds `words`. */
#define assert_exit(status, words, ...)                                                            \
    test_check_exit(test_shell(__VA_ARGS__), status, words, __FILE__, __LINE__)
#define assert_runs(...) assert_exit(0, "", __VA_ARGS__)
const test_output *test_check_exit(const test_output *output, int status, const char *words,
                                   const char *file, int line);

#define assert_contains(text, words) test_check_contains(text, words, __FILE__, __LINE__)
void test_check_contains(const char *text, const char *words, const char *file, int line);

/* Skips the running case unless the program is on the PATH. */
void test_require_program(const char *name);

#endif
