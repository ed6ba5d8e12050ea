#define _POSIX_C_SOURCE 200809L

#include "support/display.h"

#include "base/file.h"

#include <signal.h>
#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

extern char **environ;

enum { WAIT_NANOSECONDS = 20000000, MOST_TRIES = 3000 };

static pid_t server;
static char display[16] = ":";

/* It finds a free display, and prints its number once it is listening. */
static void start_server(void) {
    int ends[2];
    assert_int_equal(pipe(ends), 0);
    char command[160];
    snprintf(command, sizeof command,
             "exec Xvfb -displayfd %d -screen 0 %dx%dx24 -fbdir \"$TEST_SCRATCH\" -nolisten tcp "
             "-nocursor -noreset >/dev/null 2>&1",
             ends[1], TEST_SCREEN_WIDTH, TEST_SCREEN_HEIGHT);
    char *const argv[] = {"sh", "-c", command, NULL};
    assert_int_equal(posix_spawnp(&server, argv[0], NULL, NULL, argv, environ), 0);
    close(ends[1]);
    FILE *answer = fdopen(ends[0], "r");
    assert_non_null(answer);
    assert_non_null(fgets(display + 1, sizeof display - 1, answer));
    (void)fclose(answer);
    display[strcspn(display, "\n")] = '\0';
}

void test_require_display(void) {
    if (!TEST_HAS_WINDOW)
        skip();
    test_require_program("Xvfb");
    test_require_program("xdotool");
    if (!server)
        start_server();
    assert_int_equal(setenv("DISPLAY", display, 1), 0);
}

int test_leave_display(void **state) {
    if (server && kill(server, SIGTERM) == 0)
        waitpid(server, NULL, 0);
    server = 0;
    return test_leave_scratch(state);
}

/* The server keeps its screen in an XWD file, which ends with the pixels. */
const test_screen *test_screenshot(void) {
    static test_screen screen;
    myr_env env = {0};
    myr_bytes file = {0};
    assert_ok(myr_file_read(&env, "../Xvfb_screen0", 2 * sizeof screen, &file));
    assert_true(file.size > sizeof screen);
    memcpy(&screen, file.data + file.size - sizeof screen, sizeof screen);
    myr_bytes_free(&env, &file);
    for (int y = 0; y < TEST_SCREEN_HEIGHT; y++)
        for (int x = 0; x < TEST_SCREEN_WIDTH; x++)
            screen.rgb[y][x] &= 0xFFFFFF;
    return &screen;
}

myr_region test_screen_find(const test_screen *screen, uint32_t rgb) {
    uint32_t left = TEST_SCREEN_WIDTH, top = TEST_SCREEN_HEIGHT, right = 0, bottom = 0;
    for (uint32_t y = 0; y < TEST_SCREEN_HEIGHT; y++) {
        for (uint32_t x = 0; x < TEST_SCREEN_WIDTH; x++) {
            if (screen->rgb[y][x] != rgb)
                continue;
            left = MYR_MIN(left, x);
            top = MYR_MIN(top, y);
            right = MYR_MAX(right, x + 1);
            bottom = y + 1;
        }
    }
    return right ? (myr_region){left, top, right - left, bottom - top} : (myr_region){0};
}

void test_wait_at(int *tries, const char *file, int line) {
    if (++*tries > MOST_TRIES) {
        print_error("gave up waiting\n");
        _fail(file, line);
    }
    nanosleep(&(struct timespec){.tv_nsec = WAIT_NANOSECONDS}, NULL);
}
