#include "base/env.h"

#include <stdlib.h>
#include <string.h>

static void *resize(myr_env *env, void *memory, size_t count, size_t item_size) {
    void *resized = NULL;
    if (item_size == 0 || count <= PTRDIFF_MAX / item_size) {
        size_t size = MYR_MAX(count * item_size, 1);
        resized = env->allocate ? env->allocate(env->user, memory, size) : realloc(memory, size);
    }
    if (!resized)
        myr_fail(env, MYR_ERROR_MEMORY, "out of memory, asking for %.0f bytes",
                 (double)count * (double)item_size);
    return resized;
}

void *myr_alloc(myr_env *env, size_t count, size_t item_size) {
    void *memory = resize(env, NULL, count, item_size);
    if (memory)
        memset(memory, 0, count * item_size);
    return memory;
}

void myr_free(myr_env *env, void *memory) {
    if (!env->allocate)
        free(memory);
    else if (memory)
        env->allocate(env->user, memory, 0);
}

char *myr_copy_string(myr_env *env, const char *text) {
    size_t size = strlen(text) + 1;
    char *copy = resize(env, NULL, size, 1);
    if (copy)
        memcpy(copy, text, size);
    return copy;
}

myr_status myr_reserve(myr_env *env, void *items, size_t *capacity, size_t needed,
                       size_t item_size) {
    if (needed <= *capacity)
        return MYR_OK;
    size_t grown = MYR_MAX(needed, *capacity + *capacity / 2 + 8);
    char *memory;
    memcpy(&memory, items, sizeof memory);
    memory = resize(env, memory, grown, item_size);
    if (!memory)
        return MYR_ERROR_MEMORY;
    memset(memory + *capacity * item_size, 0, (grown - *capacity) * item_size);
    memcpy(items, &memory, sizeof memory);
    *capacity = grown;
    return MYR_OK;
}

void myr_copy_struct(void *to, size_t to_size, const void *from, size_t from_size) {
    size_t shared = from ? MYR_MIN(to_size, from_size) : 0;
    if (shared)
        memcpy(to, from, shared);
    memset((char *)to + shared, 0, to_size - shared);
}
