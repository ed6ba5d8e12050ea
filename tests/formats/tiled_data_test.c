/* The cells of Tiled's layers, in every encoding. */
#include "support/tiled.h"

#define ZLIB_CONST
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <zlib.h>
#include <zstd.h>

typedef enum encoding { ELEMENTS, CSV, RAW, ZLIB, GZIP, ZSTD, ENCODING_COUNT } encoding;

static const char *const compressions[] = {
    [RAW] = "", [ZLIB] = "zlib", [GZIP] = "gzip", [ZSTD] = "zstd"};

static uint32_t cell_at(size_t index) {
    uint64_t state = index / 3;
    uint32_t bits = test_random(&state);
    return bits % 4 ? bits & (MYR_GID_FLAGS | 0x1FFFF) : 0;
}

static size_t pack(encoding kind, const uint8_t *raw, size_t size, uint8_t *packed, size_t room) {
    if (kind == RAW) {
        memcpy(packed, raw, size);
        return size;
    }
    if (kind == ZSTD)
        return ZSTD_compress(packed, room, raw, size, 1);
    z_stream zlib = {
        .next_in = raw, .avail_in = (uInt)size, .next_out = packed, .avail_out = (uInt)room};
    assert_int_equal(deflateInit2(&zlib, 1, Z_DEFLATED, kind == GZIP ? 31 : 15, 8, 0), Z_OK);
    assert_int_equal(deflate(&zlib, Z_FINISH), Z_STREAM_END);
    deflateEnd(&zlib);
    return zlib.total_out;
}

static void put_base64(FILE *file, const uint8_t *bytes, size_t size) {
    static const char digits[] = "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";
    for (size_t at = 0; at < size; at += 3) {
        uint32_t bits = 0;
        for (size_t i = at; i < at + 3; i++)
            bits = bits << 8 | (i < size ? bytes[i] : 0);
        for (size_t i = 0; i < 4; i++)
            fputc(at + i <= size ? digits[bits >> (18 - 6 * i) & 63] : '=', file);
    }
}

/* `lost` bytes are cut from the end of a binary encoding. */
static void put_cells(FILE *file, encoding kind, size_t count, size_t lost) {
    if (kind < RAW) {
        for (size_t i = 0; i < count; i++) {
            if (kind == CSV)
                fprintf(file, "%s%u", !i ? "" : i % 64 ? "," : ",\r\n", cell_at(i));
            else
                fprintf(file, cell_at(i) ? "<tile gid=\"%u\"/>\n" : "<tile/>\n", cell_at(i));
        }
        return;
    }
    size_t room = count * 5 + 100;
    uint8_t *raw = test_malloc(room);
    uint8_t *packed = test_malloc(room);
    for (size_t i = 0; i < count * 4; i++)
        raw[i] = (uint8_t)(cell_at(i / 4) >> i % 4 * 8);
    put_base64(file, packed, pack(kind, raw, count * 4, packed, room) - lost);
    test_free(raw);
    test_free(packed);
}

typedef struct sample {
    encoding kind;
    bool is_json, is_infinite;
    uint32_t side;
    size_t count, lost;
} sample;

static void put_xml(FILE *file, sample map) {
    fprintf(file,
            "<map width='%u' height='%u' tilewidth='8' tileheight='8' infinite='%d'>"
            "<layer name='soil'>%s<data",
            map.side, map.side, map.is_infinite, map.is_infinite ? "" : "\n");
    if (map.kind == CSV)
        fputs(" encoding='csv'", file);
    else if (map.kind != ELEMENTS)
        fprintf(file, " encoding='base64' compression='%s'", compressions[map.kind]);
    fputs(">\n", file);
    if (map.is_infinite)
        fprintf(file, "<chunk x='-16' y='32' width='%u' height='%u'>", map.side, map.side);
    put_cells(file, map.kind, map.count, map.lost);
    fprintf(file, "\n%s</data></layer></map>", map.is_infinite ? "</chunk>" : "");
}

static void put_json(FILE *file, sample map) {
    fprintf(file,
            "{\"width\":%u,\"height\":%u,\"tilewidth\":8,\"tileheight\":8,"
            "\"layers\":[{\"type\":\"tilelayer\",\"name\":\"soil\",",
            map.side, map.side);
    if (map.kind != CSV)
        fprintf(file, "\"encoding\":\"base64\",\"compression\":\"%s\",", compressions[map.kind]);
    if (map.is_infinite)
        fprintf(file, "\"chunks\":[{\"x\":-16,\"y\":32,\"width\":%u,\"height\":%u,", map.side,
                map.side);
    fputs(map.kind == CSV ? "\"data\":\n[" : "\"data\":\n\"", file);
    put_cells(file, map.kind, map.count, map.lost);
    fprintf(file, "%c%s}]}", map.kind == CSV ? ']' : '"', map.is_infinite ? "}]" : "");
}

/* The data starts at line 2, column 1. Returns the file's size. */
static size_t write_map(sample map) {
    FILE *file = fopen("map", "wb");
    assert_non_null(file);
    (map.is_json ? put_json : put_xml)(file, map);
    size_t size = (size_t)ftell(file);
    assert_int_equal(fclose(file), 0);
    return size;
}

static void for_each_sample(uint32_t side, void (*check)(sample)) {
    for (encoding kind = ELEMENTS; kind < ENCODING_COUNT; kind++)
        for (int form = 0; form < (kind == ELEMENTS ? 2 : 4); form++)
            check((sample){kind, form / 2, form % 2, side, (size_t)side * side});
}

static void check_cells(sample map) {
    size_t size = write_map(map);
    myr_map_model model;
    test_seen.largest = 0;
    assert_ok(test_tiled_read("map", &model));
    assert_true(test_seen.largest < 2 * MYR_MAX(size, map.count * 4) + (1 << 17));
    const myr_model_chunk *chunk = model.layers->chunks;
    assert_null(chunk->next);
    assert_int_equal(chunk->place.line, 2);
    assert_int_equal(chunk->corner.x, map.is_infinite ? -16 : 0);
    assert_int_equal(chunk->corner.y, map.is_infinite ? 32 : 0);
    assert_true(chunk->width == map.side && chunk->height == map.side);
    size_t wrong = 0;
    for (size_t i = 0; i < map.count; i++)
        wrong += chunk->cells[i] != cell_at(i);
    assert_int_equal(wrong, 0);
    myr_model_free(&model);
}

static void every_encoding_gives_the_same_cells(void **state) {
    (void)state;
    static const uint32_t sides[] = {1, 2, 3, 32, 200};
    for (size_t i = 0; i < MYR_COUNT_OF(sides); i++)
        for_each_sample(sides[i], check_cells);
}

static void check_finite_cells(sample map) {
    if (!map.is_infinite)
        check_cells(map);
}

static void reads_16_million_cells(void **state) {
    (void)state;
    if (!test_is_long())
        skip();
    for_each_sample(4096, check_finite_cells);
}

static void check_wrong_lengths(sample map) {
    map.count = 8;
    write_map(map);
    assert_refused("map", MYR_ERROR_FORMAT, "map:2:1",
                   "layer \"soil\": the data has 8 cells, but 3 by 3 needs 9");
    map.count = 10;
    write_map(map);
    assert_refused("map", MYR_ERROR_FORMAT, "map:2:1",
                   map.kind < RAW ? "has 10 cells" : "more than the 9 cells");
    if (map.kind < RAW)
        return;
    map.count = 9;
    map.lost = 1;
    write_map(map);
    assert_refused("map", MYR_ERROR_FORMAT, "map:2:1",
                   map.kind == RAW ? "35 bytes, but 3 by 3 cells need 36" : "it is cut short");
}

static void refuses_data_of_the_wrong_length(void **state) {
    (void)state;
    for_each_sample(3, check_wrong_lengths);
}

static void memory_follows_the_lesser_of_claim_and_data(void **state) {
    (void)state;
    for (encoding kind = ELEMENTS; kind < ENCODING_COUNT; kind++) {
        write_map((sample){.kind = kind, .side = 16384, .count = 4});
        test_seen.largest = 0;
        assert_refused("map", MYR_ERROR_FORMAT, "map:2:1", "has 4 cells");
        assert_true(test_seen.largest < 1 << 17);
    }
    enum { SIZE = 8 << 20 };
    uint8_t *zeros = test_calloc(SIZE, 1);
    static uint8_t packed[1 << 16];
    for (encoding kind = ZLIB; kind <= ZSTD; kind++) {
        FILE *file = fopen("map", "wb");
        assert_non_null(file);
        fprintf(file, TEST_TMX "><layer>\n<data encoding='base64' compression='%s'>",
                compressions[kind]);
        put_base64(file, packed, pack(kind, zeros, SIZE, packed, sizeof packed));
        fputs("</data></layer></map>", file);
        assert_int_equal(fclose(file), 0);
        assert_refused("map", MYR_ERROR_FORMAT, "map:2:1", "more than the 4 cells");
        assert_true(test_seen.largest < 1 << 17);
    }
    test_free(zeros);
}

static void reads_chunks_empty_layers_and_loose_csv(void **state) {
    (void)state;
    static const char expected[] = TEST_MAP_WORDS
        " infinite\ntiles\n chunk -2,-1 2x1 1 ffffffff\n chunk 4096,0 1x2 3 4\ntiles";
    test_write_json("map",
                    TEST_TMX " infinite='1'><layer><data encoding='csv'>"
                             "<chunk x='-2' y='-1' width='2' height='1'> 1, 4294967295,</chunk>"
                             "<chunk x='4096' y='0' width='1' height='2'>3\n4.0</chunk></data>"
                             "</layer><layer><data encoding='csv'/></layer></map>");
    assert_string_equal(test_tiled_describe("map"), expected);
    test_write_json("map",
                    TEST_TMJ ", 'infinite': true, 'layers': [{'type': 'tilelayer', 'chunks': ["
                             "{'x': -2, 'y': -1, 'width': 2, 'height': 1, 'data': [1, 4294967295]},"
                             "{'x': 4096, 'y': 0, 'width': 1, 'height': 2, 'data' : [3, 4.0]}]},"
                             "{'type': 'tilelayer', 'chunks': [], 'width': 0}]}");
    assert_string_equal(test_tiled_describe("map"), expected);
    test_write_json("map", TEST_TMX "><layer x='1' y='2' width='1' height='1'>"
                                    "<data><tile gid='5'><a/></tile></data></layer><layer/></map>");
    assert_string_equal(test_tiled_describe("map"),
                        TEST_MAP_WORDS "\ntiles\n chunk 1,2 1x1 5\ntiles");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_watched(every_encoding_gives_the_same_cells),
        test_watched(reads_16_million_cells),
        test_watched(refuses_data_of_the_wrong_length),
        test_watched(memory_follows_the_lesser_of_claim_and_data),
        test_watched(reads_chunks_empty_layers_and_loose_csv),
    };
    return cmocka_run_group_tests(tests, test_enter_scratch, test_leave_scratch);
}
