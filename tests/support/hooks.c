#include "support/hooks.h"

#include <stdlib.h>

/* Blocks are offset, so that one given to the C library's free would be noticed. */
static void *allocate(void *user, void *memory, size_t size) {
    test_hooks *seen = user;
    max_align_t *block = memory ? (max_align_t *)memory - 1 : NULL;
    if (size == 0) {
        seen->live_blocks -= memory != NULL;
        free(block);
        return NULL;
    }
    if (seen->calls_until_failure > 0 && --seen->calls_until_failure == 0) {
        seen->failed = true;
        return NULL;
    }
    block = realloc(block, size + sizeof *block);
    seen->live_blocks += block && !memory;
    return block ? block + 1 : NULL;
}

static void remember(void *user, const myr_diagnostic *diagnostic) {
    test_hooks *seen = user;
    seen->errors += diagnostic->status != MYR_OK;
    seen->last = *diagnostic;
}

myr_context *test_open_with(test_hooks *seen, const char *adapter, myr_diagnostic *error) {
    return myr_context_create(
        &(myr_context_desc){
            .adapter = adapter, .allocate = allocate, .log = remember, .user = seen},
        error);
}

bool test_ran_whole(test_hooks *seen, bool succeeded) {
    seen->calls_until_failure = 0;
    if (!succeeded) {
        assert_true(seen->failed);
        assert_error(&seen->last, MYR_ERROR_MEMORY, "memory");
    }
    return succeeded;
}
