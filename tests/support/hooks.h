/* A context whose allocations are counted, and can be made to fail. */
#ifndef TESTS_SUPPORT_HOOKS_H
#define TESTS_SUPPORT_HOOKS_H

#include "support/test.h"

typedef struct test_hooks {
    long live_blocks;
    long calls_until_failure; /* 0: never fail */
    bool failed;
    unsigned errors;
    myr_diagnostic last;
} test_hooks;

myr_context *test_open_with(test_hooks *seen, const char *adapter, myr_diagnostic *error);

/* Repeats a call with its first, second, … allocation failing, until none does. */
#define until_it_fits(seen, succeeds)                                                              \
    for (long nth = 1;; nth++) {                                                                   \
        *(seen) = (test_hooks){.live_blocks = (seen)->live_blocks, .calls_until_failure = nth};    \
        if (test_ran_whole(seen, succeeds))                                                        \
            break;                                                                                 \
    }
bool test_ran_whole(test_hooks *seen, bool succeeded);

#endif
