/* Memory and errors: the two services that every other module needs. */
#ifndef MYR_BASE_ENV_H
#define MYR_BASE_ENV_H

#include <myriad/context.h>

#if defined(__GNUC__)
#define MYR_PRINTF(format_at) __attribute__((format(printf, format_at, (format_at) + 1)))
#define MYR_PRINTF_LIST(format_at) __attribute__((format(printf, format_at, 0)))
#else
#define MYR_PRINTF(format_at)
#define MYR_PRINTF_LIST(format_at)
#endif

#define MYR_COUNT_OF(array) (sizeof(array) / sizeof((array)[0]))
#define MYR_MIN(a, b) ((a) < (b) ? (a) : (b))
#define MYR_MAX(a, b) ((a) > (b) ? (a) : (b))

/* Returns from the calling function if `call` fails. */
#define MYR_TRY(call)                                                                              \
    do {                                                                                           \
        myr_status tried = (call);                                                                 \
        if (tried != MYR_OK)                                                                       \
            return tried;                                                                          \
    } while (0)

/* A zeroed one uses realloc and logs to standard error. */
typedef struct myr_env {
    myr_allocate_fn allocate;
    myr_log_fn log;
    void *user;
    myr_diagnostic error;
} myr_env;

/* These record and log an error, and return `status`. Whoever finds a fault reports it, once;
 * callers only pass the status on. */
myr_status myr_fail(myr_env *env, myr_status status, const char *format, ...) MYR_PRINTF(3);
myr_status myr_fail_at(myr_env *env, myr_status status, const char *file, uint32_t line,
                       uint32_t column, const char *format, ...) MYR_PRINTF(6);

/* `file` may be null. */
void myr_warn(myr_env *env, const char *file, const char *format, ...) MYR_PRINTF(3);

/* Zeroed memory for `count` items, or null with the error reported. */
void *myr_alloc(myr_env *env, size_t count, size_t item_size);
void myr_free(myr_env *env, void *memory);
char *myr_copy_string(myr_env *env, const char *text);

/* Grows the array that `items` points to until it holds `needed` items. New items are zeroed. */
myr_status myr_reserve(myr_env *env, void *items, size_t *capacity, size_t needed,
                       size_t item_size);

/* A growing array: MYR_ARRAY(int) numbers; MYR_RESERVE(env, numbers, numbers.count + 1). */
#define MYR_ARRAY(type)                                                                            \
    struct {                                                                                       \
        type *items; /* NOLINT(bugprone-macro-parentheses): a type */                              \
        size_t count, capacity;                                                                    \
    }
#define MYR_RESERVE(env, array, needed)                                                            \
    myr_reserve(env, &(array).items, &(array).capacity, needed, sizeof *(array).items)

/* Copies between two versions of a public struct: what `from` lacks, or all if it is null,
 * becomes zero. */
void myr_copy_struct(void *to, size_t to_size, const void *from, size_t from_size);

static inline uint64_t myr_divide_up(uint64_t value, uint64_t divisor) {
    return (value + divisor - 1) / divisor;
}

static inline uint64_t myr_round_up(uint64_t value, uint64_t multiple) {
    return myr_divide_up(value, multiple) * multiple;
}

#endif
