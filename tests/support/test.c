#include "support/test.h"

#include "base/hash.h"

#include <stdlib.h>
#include <string.h>

void test_check_error(const myr_diagnostic *error, myr_status status, const char *words,
                      const char *file, int line) {
    if (error->status == status && strstr(error->message, words))
        return;
    print_error("expected status %d with \"%s\", got %d: \"%s\"\n", status, words, error->status,
                error->message);
    _fail(file, line);
}

void test_ignore_log(void *user, const myr_diagnostic *diagnostic) {
    (void)user;
    (void)diagnostic;
}

bool test_is_long(void) {
    return getenv("MYRIAD_TEST_LONG") != NULL;
}

uint32_t test_random(uint64_t *state) {
    *state += 0x9E3779B97F4A7C15U;
    return (uint32_t)(myr_hash_mix(*state, 0) >> 32);
}

float test_random_between(uint64_t *state, float low, float high) {
    return low + (high - low) * (float)(test_random(state) >> 8) / 16777216.0F;
}
