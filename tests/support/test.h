/* What every test program includes. */
#ifndef TESTS_SUPPORT_TEST_H
#define TESTS_SUPPORT_TEST_H

#include <myriad/myriad.h>

#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define assert_ok(call) assert_int_equal((call), MYR_OK)

/* Checks an error's status, and that its message holds `words`. */
#define assert_error(diagnostic, status, words)                                                    \
    test_check_error(diagnostic, status, words, __FILE__, __LINE__)
void test_check_error(const myr_diagnostic *error, myr_status status, const char *words,
                      const char *file, int line);

/* A log hook for tests that expect errors. */
void test_ignore_log(void *user, const myr_diagnostic *diagnostic);

/* True under `./run test --long`. */
bool test_is_long(void);

/* A seeded generator; any value is a valid state. */
uint32_t test_random(uint64_t *state);
float test_random_between(uint64_t *state, float low, float high);

#endif
