/* For tests that make files, and read them without a GPU. */
#ifndef TESTS_SUPPORT_FILES_H
#define TESTS_SUPPORT_FILES_H

#include "base/file.h"
#include "support/shell.h"

/* What the hooks of `test_env` have seen. */
typedef struct test_watch {
    int errors, warnings;
    myr_diagnostic warning; /* the latest */
    int blocks;             /* allocated and not freed */
    size_t largest;         /* of the requests, in bytes */
    int fail_in;            /* if positive, the request that many from now is refused */
} test_watch;

extern myr_env test_env;
extern test_watch test_seen;

/* A case that starts with nothing seen, and must free all that it allocates from `test_env`. */
#define test_watched(name) cmocka_unit_test_setup_teardown(name, test_watch_start, test_watch_end)
int test_watch_start(void **state);
int test_watch_end(void **state);

/* Refuses each of an action's allocations in turn; each must end in one error, and leak nothing. */
void test_starve(myr_status (*action)(void));

/* Bytes put together in big-endian order. Start it zeroed. */
typedef struct test_blob {
    uint8_t data[1 << 16];
    size_t size;
} test_blob;

void test_put(test_blob *blob, const void *bytes, size_t size);
void test_put_u32(test_blob *blob, uint32_t value);
void test_put_words(test_blob *blob, const int *words, size_t count);
#define test_put_u16(blob, ...)                                                                    \
    test_put_words(blob, (const int[]){__VA_ARGS__}, sizeof(int[]){__VA_ARGS__} / sizeof(int))

static inline myr_bytes test_blob_bytes(const test_blob *blob) {
    return (myr_bytes){blob->data, blob->size};
}

void test_write_file(const char *path, const void *bytes, size_t size);

/* Writes formatted text, with each ' as ". */
void test_write_json(const char *path, const char *format, ...) MYR_PRINTF(2);

void test_write_png(const char *path, myr_pixels pixels);

/* Sets LC_NUMERIC to a locale that writes 0,5, or skips the case. Set it back to "C". */
void test_use_decimal_comma(void);

#endif
