#define _POSIX_C_SOURCE 200809L

#include "support/files.h"

#include "formats/picture_file.h"

#include <locale.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

test_watch test_seen;

static void *allocate(void *user, void *memory, size_t size) {
    (void)user;
    if (!size) {
        test_seen.blocks--;
        free(memory);
        return NULL;
    }
    test_seen.largest = MYR_MAX(test_seen.largest, size);
    if (test_seen.fail_in > 0 && --test_seen.fail_in == 0)
        return NULL;
    test_seen.blocks += !memory;
    return realloc(memory, size);
}

static void note(void *user, const myr_diagnostic *diagnostic) {
    (void)user;
    if (diagnostic->status != MYR_OK) {
        test_seen.errors++;
    } else {
        test_seen.warnings++;
        test_seen.warning = *diagnostic;
    }
}

myr_env test_env = {.allocate = allocate, .log = note};

int test_watch_start(void **state) {
    (void)state;
    test_seen = (test_watch){0};
    test_env.error = (myr_diagnostic){0};
    return 0;
}

int test_watch_end(void **state) {
    (void)state;
    assert_int_equal(test_seen.blocks, 0);
    return 0;
}

void test_starve(myr_status (*action)(void)) {
    for (int request = 1;; request++) {
        test_seen = (test_watch){.fail_in = request};
        myr_status status = action();
        assert_int_equal(test_seen.blocks, 0);
        if (test_seen.fail_in > 0) {
            test_seen.fail_in = 0;
            assert_ok(status);
            assert_true(request > 1);
            return;
        }
        assert_int_equal(status, MYR_ERROR_MEMORY);
        assert_int_equal(test_seen.errors, 1);
    }
}

void test_put(test_blob *blob, const void *bytes, size_t size) {
    assert_true(blob->size + size <= sizeof blob->data);
    memcpy(blob->data + blob->size, bytes, size);
    blob->size += size;
}

void test_put_words(test_blob *blob, const int *words, size_t count) {
    for (size_t i = 0; i < count; i++)
        test_put(blob, (uint8_t[]){(uint8_t)((unsigned)words[i] >> 8), (uint8_t)words[i]}, 2);
}

void test_put_u32(test_blob *blob, uint32_t value) {
    test_put_u16(blob, (int)(value >> 16), (int)(value & 0xFFFF));
}

void test_write_file(const char *path, const void *bytes, size_t size) {
    FILE *file = fopen(path, "wb");
    assert_non_null(file);
    assert_int_equal(fwrite(bytes, 1, size, file), size);
    assert_int_equal(fclose(file), 0);
}

void test_write_json(const char *path, const char *format, ...) {
    char text[8192];
    va_list arguments;
    va_start(arguments, format);
    int length = vsnprintf(text, sizeof text, format, arguments);
    va_end(arguments);
    assert_in_range(length, 0, sizeof text - 1);
    for (char *quote = strchr(text, '\''); quote; quote = strchr(quote, '\''))
        *quote = '"';
    test_write_file(path, text, (size_t)length);
}

void test_write_png(const char *path, myr_pixels pixels) {
    myr_env env = {0};
    myr_bytes png = {0};
    assert_ok(myr_png_encode(&env, pixels, &png));
    test_write_file(path, png.data, png.size);
    myr_bytes_free(&env, &png);
}

void test_use_decimal_comma(void) {
    test_require_program("localedef");
    test_write_json(
        "comma", "LC_NUMERIC\ndecimal_point ','\nthousands_sep '.'\ngrouping 3\nEND LC_NUMERIC\n");
    test_write_json(
        "signs",
        "<code_set_name> ANSI_X3.4-1968\nCHARMAP\n<U002C> \\x2c\n<U002E> \\x2e\nEND CHARMAP\n");
    test_shell("localedef -c -f ./signs -i ./comma \"$TEST_SCRATCH/comma\"");
    assert_int_equal(setenv("LOCPATH", "..", 1), 0);
    assert_non_null(setlocale(LC_NUMERIC, "comma"));
    assert_string_equal(localeconv()->decimal_point, ",");
}
