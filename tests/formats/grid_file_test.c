/* The grid file's bytes, against docs/grid-file.md. */
#include "formats/grid_file.h"
#include "support/files.h"

#include <string.h>
#include <zlib.h>

/* The manual's example. Files of version 1 must load for good. */
static const uint8_t version_1[] = "\x89MYG\r\n\x1A\n"
                                   "\x01\0\0\0"
                                   "\x2F\0\0\0"
                                   "\x0A\0\0\0\x03\0\0\0"
                                   "\x98\x01"
                                   "\x15\x01\x02\x03"
                                   "\x1A\x34\x12"
                                   "\x17\xFF\xFF\x0F\0\0\x01\x07\0\0"
                                   "\x27\xAF\x44\xA5";
enum { EXAMPLE_SIZE = sizeof version_1 - 1 };
static const uint32_t example[30] = {[20] = 1, 2, 3, 4660, 4660, 4660, 4660, 1048575, 65536, 7};

static myr_grid_reader reader;

static myr_status open_bytes(const uint8_t *data, size_t size) {
    return myr_grid_reader_open(&test_env, "a.myrgrid", (myr_bytes){data, size}, &reader);
}

static void put_little(test_blob *blob, uint32_t value) {
    for (int i = 0; i < 4; i++)
        test_put(blob, &(uint8_t){(uint8_t)(value >> (8 * i))}, 1);
}

/* A file whose length and checksum are right, whatever it holds. */
#define open_sealed(version, width, height, runs)                                                  \
    seal_and_open(version, width, height, runs, sizeof(runs) - 1)
static myr_status seal_and_open(uint32_t version, uint32_t width, uint32_t height, const char *runs,
                                uint32_t size) {
    static test_blob blob;
    blob.size = 0;
    test_put(&blob, version_1, 8);
    put_little(&blob, version);
    put_little(&blob, 28 + size);
    put_little(&blob, width);
    put_little(&blob, height);
    test_put(&blob, runs, size);
    put_little(&blob, (uint32_t)crc32_z(0, blob.data, blob.size));
    return open_bytes(blob.data, blob.size);
}

#define assert_refused(call, status, words)                                                        \
    do {                                                                                           \
        assert_int_equal(call, status);                                                            \
        assert_error(&test_env.error, status, words);                                              \
        assert_string_equal(test_env.error.file, "a.myrgrid");                                     \
    } while (0)

static void version_1_reads(void **state) {
    (void)state;
    assert_true(myr_is_grid_file((myr_bytes){version_1, 8}));
    assert_false(myr_is_grid_file((myr_bytes){(const uint8_t *)"\x89PNG\r\n\x1A\n", 8}));
    assert_false(myr_is_grid_file((myr_bytes){0}));
    assert_ok(open_bytes(version_1, EXAMPLE_SIZE));
    assert_int_equal(reader.width, 10);
    assert_int_equal(reader.height, 3);
    uint32_t ids[31];
    memset(ids, 0xFF, sizeof ids);
    myr_grid_reader_take(&reader, ids, 31);
    assert_memory_equal(ids, example, sizeof example);
    assert_int_equal(ids[30], 0);
}

static myr_status write_example(void) {
    myr_grid_writer writer = {&test_env, 10, 3};
    myr_bytes file = {0};
    myr_status status = myr_grid_writer_add(&writer, example, 30);
    if (status == MYR_OK && (status = myr_grid_writer_finish(&writer, &file)) == MYR_OK) {
        assert_int_equal(file.size, EXAMPLE_SIZE);
        assert_memory_equal(file.data, version_1, EXAMPLE_SIZE);
    }
    myr_grid_writer_free(&writer);
    return status;
}

static void the_example_is_written_byte_for_byte(void **state) {
    (void)state;
    test_starve(write_example);
}

enum { SIDE = 256, CELLS = SIDE * SIDE };

/* Writes `piece` ids at a time, and reads in pieces of any length. Returns the file's size. */
static size_t round_trip(const uint32_t *ids, uint32_t piece, uint64_t *seed) {
    static uint32_t back[CELLS];
    myr_grid_writer writer = {&test_env, SIDE, SIDE};
    for (size_t at = 0; at < CELLS; at += piece)
        assert_ok(myr_grid_writer_add(&writer, ids + at, MYR_MIN(piece, CELLS - at)));
    myr_bytes file;
    assert_ok(myr_grid_writer_finish(&writer, &file));
    assert_ok(open_bytes(file.data, file.size));
    for (size_t at = 0, count; at < CELLS; at += count) {
        count = test_random(seed) % 700;
        count = MYR_MIN(count, CELLS - at);
        myr_grid_reader_take(&reader, back + at, count);
    }
    assert_memory_equal(back, ids, sizeof back);
    myr_grid_writer_free(&writer);
    return file.size;
}

static void any_ids_come_back_and_take_little_more_than_themselves(void **state) {
    (void)state;
    static uint32_t ids[CELLS];
    static const uint32_t greatest[] = {1, 0xFF, 0xFFFF, MYR_MAX_TILE_ID};
    static const uint32_t longest[] = {1, 2, 4, 5, 40, 5000};
    uint64_t seed = 1;
    for (size_t kind = 0; kind < MYR_COUNT_OF(greatest) * MYR_COUNT_OF(longest); kind++) {
        for (uint32_t i = 0, left = 0, id = 0; i < CELLS; i++, left--) {
            if (left == 0) {
                left = 1 + test_random(&seed) % longest[kind / 4];
                id = test_random(&seed) & greatest[kind % 4];
            }
            ids[i] = id;
        }
        size_t raw = CELLS * MYR_MAX(kind % 4, 1);
        assert_in_range(round_trip(ids, CELLS, &seed), 28, 28 + raw + raw / 1000);
        round_trip(ids, 1 + test_random(&seed) % 50, &seed);
    }
    memset(ids, 0, sizeof ids);
    assert_int_equal(round_trip(ids, CELLS, &seed), 28 + 3);
}

static void every_cut_and_every_changed_bit_is_refused(void **state) {
    (void)state;
    assert_refused(open_bytes(version_1, 0), MYR_ERROR_FORMAT, "it is empty");
    for (size_t size = 1; size < EXAMPLE_SIZE; size++)
        assert_refused(open_bytes(version_1, size), MYR_ERROR_FORMAT, "cut short");
    assert_refused(open_bytes(version_1, EXAMPLE_SIZE + 1), MYR_ERROR_FORMAT,
                   "corrupt: it has 48 bytes, and should have 47");
    for (size_t bit = 0; bit < EXAMPLE_SIZE * 8; bit++) {
        uint8_t changed[EXAMPLE_SIZE];
        memcpy(changed, version_1, sizeof changed);
        changed[bit / 8] ^= (uint8_t)(1U << bit % 8);
        const char *cause = bit / 8 < 4    ? "not a grid file"
                            : bit / 8 < 8  ? "copied as text"
                            : bit / 8 < 16 ? "the grid file is"
                                           : "checksum";
        assert_refused(open_bytes(changed, sizeof changed), MYR_ERROR_FORMAT, cause);
    }
}

static void a_right_checksum_does_not_excuse_wrong_content(void **state) {
    (void)state;
    assert_ok(open_sealed(1, 2, 1, "\x08"));
    assert_ok(open_sealed(1, 65536, 4096, "\xF8\xFF\xFF\xFF\x07"));
    assert_refused(open_sealed(2, 2, 1, "\x08"), MYR_ERROR_FORMAT, "of version 2");
    assert_refused(open_sealed(0, 2, 1, "\x08"), MYR_ERROR_FORMAT, "corrupt");
    assert_refused(open_sealed(1, 0, 1, ""), MYR_ERROR_FORMAT, "0 by 1 cells is empty");
    assert_refused(open_sealed(1, 65537, 1, "\x08"), MYR_ERROR_LIMIT, "65537 by 1 cells");
    assert_refused(open_sealed(1, 65536, 65536, ""), MYR_ERROR_LIMIT, "65536 by 65536 cells");
    assert_refused(open_sealed(1, 16384, 16384, "\x08"), MYR_ERROR_FORMAT, "only 2 of 16384 by");
    assert_refused(open_sealed(1, 2, 1, "\x10"), MYR_ERROR_FORMAT, "go on past 2 by 1");
    assert_refused(open_sealed(1, 2, 1, "\x08\0"), MYR_ERROR_FORMAT, "go on past 2 by 1");
    assert_refused(open_sealed(1, 2, 1, "\x0D\x01"), MYR_ERROR_FORMAT, "only 0 of");
    assert_refused(open_sealed(1, 2, 1, "\x88"), MYR_ERROR_FORMAT, "only 0 of");
    assert_refused(open_sealed(1, 2, 1, "\x88\x80\x80\x80\x80\0"), MYR_ERROR_FORMAT, "corrupt");
    assert_refused(open_sealed(1, 2, 1, "\xF8\xFF\xFF\xFF\x7F\x08"), MYR_ERROR_FORMAT, "corrupt");
    assert_refused(open_sealed(1, 2, 2, "\x08\x0F\x01\0\0\0\0\x10"), MYR_ERROR_LIMIT,
                   "cell (1, 1) holds id 1048576");
    assert_int_equal(test_seen.largest, 0);
}

static void a_large_file_of_another_kind_is_not_read(void **state) {
    (void)state;
    myr_bytes bytes;
    test_write_file("a.myrgrid", "GIF89a", 6);
    assert_runs("truncate -s 300M a.myrgrid");
    assert_refused(myr_grid_file_read(&test_env, "a.myrgrid", &bytes), MYR_ERROR_FORMAT,
                   "not a grid file");
    test_write_file("a.myrgrid", version_1, EXAMPLE_SIZE);
    assert_runs("truncate -s 5G a.myrgrid");
    assert_refused(myr_grid_file_read(&test_env, "a.myrgrid", &bytes), MYR_ERROR_FORMAT,
                   "it has 5368709120 bytes, and should have 47");
    assert_int_equal(test_seen.largest, 0);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_watched(version_1_reads),
        test_watched(the_example_is_written_byte_for_byte),
        test_watched(any_ids_come_back_and_take_little_more_than_themselves),
        test_watched(every_cut_and_every_changed_bit_is_refused),
        test_watched(a_right_checksum_does_not_excuse_wrong_content),
        test_watched(a_large_file_of_another_kind_is_not_read),
    };
    return cmocka_run_group_tests(tests, test_enter_scratch, test_leave_scratch);
}
