/* An X server of the test's own, for windows. Use it inside test_enter_scratch. */
#ifndef TESTS_SUPPORT_DISPLAY_H
#define TESTS_SUPPORT_DISPLAY_H

#include "support/shell.h"

enum { TEST_SCREEN_WIDTH = 640, TEST_SCREEN_HEIGHT = 480 };

/* Starts Xvfb the first time, and sets DISPLAY. Skips the running case in a build without windows,
 * and where Xvfb or xdotool is missing. No window manager runs, so a window opens in the middle. */
void test_require_display(void);

/* A group's tear-down in place of test_leave_scratch: also stops the server. */
int test_leave_display(void **state);

typedef struct test_screen {
    uint32_t rgb[TEST_SCREEN_HEIGHT][TEST_SCREEN_WIDTH]; /* 0xRRGGBB */
} test_screen;

/* What is on the screen now. It lasts until the next call. */
const test_screen *test_screenshot(void);

/* The box around every pixel of one colour; all zero if there is none. */
myr_region test_screen_find(const test_screen *screen, uint32_t rgb);

/* For `for (int tries = 0; !condition; test_wait(&tries))`: sleeps a moment, and fails the case
 * once so many have passed that the condition will never hold. */
#define test_wait(tries) test_wait_at(tries, __FILE__, __LINE__)
void test_wait_at(int *tries, const char *file, int line);

#endif
