#define _POSIX_C_SOURCE 200809L

#include "support/shell.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static char scratch[] = TEST_BINARY_DIR "/tests/scratch-XXXXXX";

static int run(const char *command) {
    int status = system(command); /* NOLINT(cert-env33-c): the tests' own commands */
    return WIFEXITED(status) ? WEXITSTATUS(status) : 128 + WTERMSIG(status);
}

int test_enter_scratch(void **state) {
    (void)state;
    const char *inherited = getenv("PATH");
    static char path[1 << 16];
    snprintf(path, sizeof path, "%s/bin:%s/examples:%s/tests:%s", TEST_BINARY_DIR, TEST_BINARY_DIR,
             TEST_BINARY_DIR, inherited ? inherited : "");
    return !mkdtemp(scratch) || setenv("TEST_SCRATCH", scratch, 1) || setenv("PATH", path, 1) ||
           setenv("SOURCE", TEST_SOURCE_DIR, 1) || setenv("BUILD", TEST_BINARY_DIR, 1) ||
           unsetenv("DISPLAY") || unsetenv("WAYLAND_DISPLAY") ||
           run("mkdir \"$TEST_SCRATCH/work\"") || chdir(scratch) || chdir("work");
}

int test_leave_scratch(void **state) {
    (void)state;
    /* Only our own folder, even after a set-up that failed. */
    return setenv("TEST_SCRATCH", scratch, 1) || chdir(TEST_BINARY_DIR) ||
           run("rm -rf \"$TEST_SCRATCH\"");
}

static void read_start(const char *name, char *text, size_t size) {
    char path[sizeof scratch + 8];
    snprintf(path, sizeof path, "%s/%s", scratch, name);
    FILE *file = fopen(path, "rb");
    assert_non_null(file);
    text[fread(text, 1, size - 1, file)] = '\0';
    (void)fclose(file);
}

const test_output *test_shell(const char *format, ...) {
    static test_output output;
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(output.command, sizeof output.command, format, arguments);
    va_end(arguments);
    assert_in_range(length, 1, sizeof output.command - 1);
    char line[sizeof output.command + 64];
    snprintf(line, sizeof line, "(%s\n) </dev/null >\"$TEST_SCRATCH/out\" 2>\"$TEST_SCRATCH/err\"",
             output.command);
    output.status = run(line);
    read_start("out", output.out, sizeof output.out);
    read_start("err", output.err, sizeof output.err);
    return &output;
}

const test_output *test_check_exit(const test_output *output, int status, const char *words,
                                   const char *file, int line) {
    if (output->status != status || !strstr(output->err, words)) {
        fprintf(stderr, "%s\nexpected status %d with \"%s\", got %d with:\n%s%s", output->command,
                status, words, output->status, output->out, output->err);
        _fail(file, line);
    }
    return output;
}

void test_check_contains(const char *text, const char *words, const char *file, int line) {
    if (strstr(text, words))
        return;
    fprintf(stderr, "expected \"%s\" in:\n%s\n", words, text);
    _fail(file, line);
}

void test_require_program(const char *name) {
    if (test_shell("command -v %s", name)->status == 0)
        return;
    print_message("%s is not installed\n", name);
    skip();
}
