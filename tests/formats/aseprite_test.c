/* The inputs are put together here from the specification. */
#include "formats/picture_file.h"
#include "formats/sheet_file.h"
#include "support/files.h"

#include <stdlib.h>
#include <string.h>

enum { VISIBLE = 1, BACKGROUND = 8, REFERENCE = 64 };
enum { IMAGE, GROUP, TILES };
enum { RAW, LINKED, COMPRESSED, TILEMAP };
enum { HAS_OPACITY = 1, FLATTENS_GROUPS = 2 };

#define RED "\xFF\0\0\xFF"
#define GREEN "\0\xFF\0\xFF"
#define BLUE "\0\0\xFF\xFF"
#define CLEAR "\0\0\0\0"
#define BYTES(literal) ((myr_bytes){(const uint8_t *)(literal), sizeof(literal) - 1})

static test_blob file;
static size_t frame_at, chunk_at;

static void set(size_t at, size_t value, size_t size) {
    for (size_t i = 0; i < size; i++)
        file.data[at + i] = (uint8_t)(value >> 8 * i);
}

static void put_words(const int *words, size_t count) {
    for (size_t i = 0; i < count; i++, file.size += 2)
        set(file.size, (size_t)words[i], 2);
}

#define WORDS(...) put_words((const int[]){__VA_ARGS__}, sizeof(int[]){__VA_ARGS__} / sizeof(int))

/* A zlib stream of one stored block. */
static void put_compressed(myr_bytes bytes) {
    test_put(&file, "\x78\x01\x01", 3);
    WORDS((int)bytes.size, ~(int)bytes.size);
    test_put(&file, bytes.data, bytes.size);
    uint32_t low = 1;
    uint32_t high = 0;
    for (size_t i = 0; i < bytes.size; i++) {
        low = (low + bytes.data[i]) % 65521;
        high = (high + low) % 65521;
    }
    test_put_u32(&file, high << 16 | low);
}

static void set_sizes(void) {
    set(0, file.size, 4);
    if (frame_at)
        set(frame_at, file.size - frame_at, 4);
    if (chunk_at)
        set(chunk_at, file.size - chunk_at, 4);
}

static void frame(void) {
    set_sizes();
    file.data[6]++;
    frame_at = file.size;
    chunk_at = 0;
    WORDS(0, 0, 0xF1FA, 0, 100, 0, 0, 0);
}

static void start(int width, int height, int bits, int flags) {
    memset(&file, 0, sizeof file);
    frame_at = chunk_at = 0;
    WORDS(0, 0, 0xA5E0, 0, width, height, bits, flags);
    file.size = 128;
    frame();
}

static void chunk(int type) {
    set_sizes();
    file.data[frame_at + 6]++;
    chunk_at = file.size;
    WORDS(0, 0, type);
}

static void layer(int flags, int type, int level, int blend, int opacity) {
    chunk(0x2004);
    WORDS(flags, type, level, 0, 0, blend, opacity, 0, 3);
    test_put(&file, "Ink", 3);
    if (type == TILES)
        WORDS(7, 0);
}

static void plain_layer(void) {
    layer(VISIBLE, IMAGE, 0, 0, 255);
}

typedef struct cel_desc {
    int layer, x, y, type, z_index;
    uint8_t transparency;
} cel_desc;

static void cel_start(cel_desc desc) {
    chunk(0x2005);
    WORDS(desc.layer, desc.x, desc.y);
    file.data[file.size++] = 255 - desc.transparency;
    WORDS(desc.type, desc.z_index);
    file.size += 5;
}

static void cel(cel_desc desc, int width, int height, myr_bytes pixels) {
    cel_start(desc);
    WORDS(width, height);
    if (desc.type == TILEMAP)
        WORDS(32, 0xFFFF, 0x1FFF, 0, 0x8000, 0, 0x4000, 0, 0x2000, 0, 0, 0, 0, 0);
    if (desc.type == RAW)
        test_put(&file, pixels.data, pixels.size);
    else
        put_compressed(pixels);
}

static void dot(int layer_index, const char *rgba) {
    cel((cel_desc){layer_index}, 1, 1, (myr_bytes){(const uint8_t *)rgba, 4});
}

/* Of tiles 2 pixels square. */
static void tileset(int flags, int count, myr_bytes pixels) {
    chunk(0x2023);
    WORDS(7, 0, flags, 0, count, 0, 2, 2, 1, 0, 0, 0, 0, 0, 0, 0, 0, (int)pixels.size + 11, 0);
    if (flags & 1)
        WORDS(0, 0);
    else
        put_compressed(pixels);
}

/* From a copy of just that size, so that a sanitizer sees any read past it. */
static myr_status decode(size_t size, myr_picture *picture) {
    uint8_t *copy = malloc(size);
    assert_non_null(copy);
    memcpy(copy, file.data, size);
    myr_status status = myr_picture_decode(&test_env, "a.ase", (myr_bytes){copy, size}, picture);
    free(copy);
    return status;
}

static myr_status try_file(void) {
    myr_picture picture;
    myr_status status = decode(file.size, &picture);
    myr_picture_free(&test_env, &picture);
    return status;
}

static void expect(myr_bytes rgba) {
    set_sizes();
    myr_picture picture;
    assert_ok(decode(file.size, &picture));
    assert_string_equal(picture.format, "Aseprite");
    assert_int_equal(picture.width * picture.height * 4, rgba.size);
    assert_memory_equal(picture.rgba, rgba.data, rgba.size);
    myr_picture_free(&test_env, &picture);
}

static void expect_error(myr_status status, const char *words) {
    set_sizes();
    assert_int_equal(try_file(), status);
    assert_error(&test_env.error, status, words);
    assert_string_equal(test_env.error.file, "a.ase");
    assert_in_range(test_seen.largest, 0, 1 << 20);
}

static void cels_are_placed_and_cut_to_the_canvas(void **state) {
    (void)state;
    for (int type = RAW; type <= COMPRESSED; type += COMPRESSED) {
        start(2, 2, 32, HAS_OPACITY);
        plain_layer();
        plain_layer();
        cel((cel_desc){0, -1, -1, type}, 2, 2, BYTES(BLUE BLUE BLUE "\1\2\3\4"));
        cel((cel_desc){1, 1, 1, type}, 2, 2, BYTES(GREEN BLUE BLUE BLUE));
        frame();
        dot(1, RED);
        expect(BYTES("\1\2\3\4" CLEAR CLEAR GREEN));
    }
    start(2, 1, 16, HAS_OPACITY);
    plain_layer();
    cel((cel_desc){.type = COMPRESSED}, 2, 1, BYTES("\x10\xFF\x20\x80"));
    expect(BYTES("\x10\x10\x10\xFF\x20\x20\x20\x80"));
}

static void a_size_that_looks_like_another_format_does_not_mislead(void **state) {
    (void)state;
    static const size_t sizes[] = {0x0AFF, 0x4D42, 0x0100 + '{'}; /* JPEG XL, BMP and JSON */
    for (size_t i = 0; i < MYR_COUNT_OF(sizes); i++) {
        start(1, 1, 32, 0);
        chunk(0x2020);
        file.size = sizes[i];
        expect(BYTES(CLEAR));
        bool is_json = true;
        assert_ok(
            myr_looks_like_json(&(myr_env){0}, (myr_bytes){file.data, file.size}, "", &is_json));
        assert_false(is_json);
    }
}

static void old_palette(int type) {
    chunk(type);
    WORDS(2);
    test_put(&file, "\0\1\x3F\0\0\1\1\0\x15\x3F", 10);
}

static void indexed_pixels(int layer_flags) {
    layer(layer_flags, IMAGE, 0, 0, 255);
    cel((cel_desc){0}, 2, 1, BYTES("\0\2"));
}

static void indices_go_through_any_kind_of_palette(void **state) {
    (void)state;
    start(2, 1, 8, 0);
    old_palette(0x0004);
    indexed_pixels(VISIBLE);
    expect(BYTES(CLEAR "\0\x15\x3F\xFF"));

    start(2, 1, 8, 0);
    old_palette(0x0011);
    indexed_pixels(VISIBLE | BACKGROUND);
    expect(BYTES(RED "\0\x55\xFF\xFF"));

    start(2, 1, 8, 0);
    file.data[28] = 1;
    chunk(0x2019);
    WORDS(3, 0, 0, 0, 2, 0, 0, 0, 0, 0);
    test_put(&file, "\1\0" GREEN "\2\0up\0\0" RED "\0\0\1\2\3\4", 22);
    old_palette(0x0004);
    indexed_pixels(VISIBLE);
    expect(BYTES(GREEN "\1\2\3\4"));
}

static void hidden_and_reference_layers_are_left_out(void **state) {
    (void)state;
    for (int flags = 0; flags <= FLATTENS_GROUPS; flags += FLATTENS_GROUPS) {
        start(1, 1, 32, flags);
        layer(VISIBLE, GROUP, 0, 0, 255);
        layer(0, GROUP, 1, 0, 255);
        layer(VISIBLE, IMAGE, 2, 0, 255);
        layer(VISIBLE, IMAGE, 1, 0, 255);
        layer(0, IMAGE, 0, 0, 255);
        layer(VISIBLE | REFERENCE, IMAGE, 0, 0, 255);
        for (int i = 2; i < 6; i++)
            dot(i, i == 3 ? "\0\xFF\0\x80" : RED);
        expect(BYTES("\0\xFF\0\x80"));
    }
}

static void opacities_apply_where_the_header_says(void **state) {
    (void)state;
    start(1, 1, 32, HAS_OPACITY);
    layer(VISIBLE, IMAGE, 0, 0, 51);
    cel((cel_desc){.transparency = 55}, 1, 1, BYTES(RED));
    expect(BYTES("\xFF\0\0\x28"));
    file.data[14] = 0;
    expect(BYTES("\xFF\0\0\xC8"));

    start(1, 1, 32, HAS_OPACITY);
    plain_layer();
    layer(VISIBLE, GROUP, 0, 0, 51);
    layer(VISIBLE, IMAGE, 1, 0, 255);
    layer(VISIBLE, IMAGE, 1, 0, 255);
    dot(0, BLUE);
    dot(2, RED);
    dot(3, GREEN);
    expect(BYTES(GREEN));
    file.data[14] |= FLATTENS_GROUPS;
    expect(BYTES("\0\x33\xCC\xFF"));
}

static void a_z_index_moves_a_cel_past_that_many_layers(void **state) {
    (void)state;
    static const char *const colors[] = {RED, GREEN, BLUE};
    /* Three z-indices, and the layer in front. */
    static const int cases[][4] = {{1, 0, 0, 2}, {2, 0, 0, 0}, {0, 0, -1, 1}, {1, 0, -2, 0}};
    for (size_t i = 0; i < MYR_COUNT_OF(cases); i++) {
        start(1, 1, 32, 0);
        for (int j = 0; j < 3; j++) {
            plain_layer();
            cel((cel_desc){j, .z_index = cases[i][j]}, 1, 1,
                (myr_bytes){(const uint8_t *)colors[j], 4});
        }
        expect((myr_bytes){(const uint8_t *)colors[cases[i][3]], 4});
    }
}

static void a_linked_cel_shows_the_frame_that_it_names(void **state) {
    (void)state;
    start(1, 1, 32, 0);
    plain_layer();
    cel_start((cel_desc){.type = LINKED});
    WORDS(2);
    frame();
    dot(0, RED);
    expect_error(MYR_ERROR_FORMAT, "layer \"Ink\": its cel is linked to one that is missing");
    frame();
    dot(0, GREEN);
    expect(BYTES(GREEN));
}

static void tiles_are_flipped_and_empty_ones_skipped(void **state) {
    (void)state;
    start(12, 2, 32, 0);
    tileset(2 | 4, 2, BYTES(RED RED RED RED RED GREEN BLUE CLEAR));
    layer(VISIBLE, TILES, 0, 0, 255);
    cel((cel_desc){.type = TILEMAP}, 6, 1,
        BYTES("\1\0\0\0\1\0\0\x80\1\0\0\x40\1\0\0\xA0\0\0\0\0\2\0\0\0"));
    expect(BYTES(RED GREEN GREEN RED BLUE CLEAR BLUE RED CLEAR CLEAR CLEAR CLEAR /* next row */
                     BLUE CLEAR CLEAR BLUE RED GREEN CLEAR GREEN CLEAR CLEAR CLEAR CLEAR));

    start(1, 1, 32, 0);
    tileset(1, 2, BYTES(""));
    layer(VISIBLE, TILES, 0, 0, 255);
    cel((cel_desc){.type = TILEMAP}, 1, 1, BYTES("\1\0\0\0"));
    expect(BYTES(CLEAR));
    assert_contains(test_seen.warning.message, "its tileset is in another file");
}

/* (204, 102, 51) under (51, 153, 102), by the formulas of CSS. */
static void every_blend_mode_gives_its_color(void **state) {
    (void)state;
    static const uint8_t results[][4] = {
        {51, 153, 102, 255},  {41, 61, 20, 255},    {214, 194, 133, 255}, {173, 122, 41, 255},
        {51, 102, 51, 255},   {204, 153, 102, 255}, {255, 255, 85, 255},  {0, 0, 0, 255},
        {82, 133, 41, 255},   {180, 114, 43, 255},  {153, 51, 51, 255},   {173, 133, 112, 255},
        {28, 181, 105, 255},  {178, 110, 76, 255},  {61, 163, 112, 255},  {194, 92, 41, 255},
        {255, 255, 153, 255}, {153, 0, 0, 255},     {255, 170, 128, 255}, {51, 153, 102, 255}};
    for (int mode = 0; mode < (int)MYR_COUNT_OF(results); mode++) {
        assert_int_equal(test_seen.warnings, 0);
        start(2, 1, 32, HAS_OPACITY);
        plain_layer();
        layer(VISIBLE, IMAGE, 0, mode, 255);
        dot(0, "\xCC\x66\x33\xFF");
        cel((cel_desc){1}, 2, 1, BYTES("\x33\x99\x66\xFF" RED));
        uint8_t expected[8] = {[4] = 255, [7] = 255};
        memcpy(expected, results[mode], 4);
        expect((myr_bytes){expected, 8});
    }
    assert_contains(test_seen.warning.message, "layer \"Ink\": blend mode 19 is unknown");
}

static void expect_cel_error(int type, int side, myr_status status, const char *words) {
    start(1, 1, 32, 0);
    plain_layer();
    cel((cel_desc){.type = type}, side, side, BYTES(RED RED));
    expect_error(status, words);
}

static void faults_are_named_without_a_large_allocation(void **state) {
    (void)state;
    start(65535, 65535, 32, 0);
    expect_error(MYR_ERROR_LIMIT, "65535 x 65535");
    start(1, 1, 24, 0);
    expect_error(MYR_ERROR_FORMAT, "8, 16 or 32 bits");
    start(16384, 16384, 32, 0);
    dot(0, RED);
    expect_error(MYR_ERROR_FORMAT, "a cel's layer is missing");
    expect_cel_error(RAW, 2, MYR_ERROR_FORMAT, "does not match its size");
    expect_cel_error(COMPRESSED, 1, MYR_ERROR_FORMAT, "does not match its size");
    expect_cel_error(COMPRESSED, 16384, MYR_ERROR_FORMAT, "does not match its size");
    file.data[file.size - 1] ^= 1;
    expect_error(MYR_ERROR_FORMAT, "layer \"Ink\" cannot be decompressed");
    expect_cel_error(COMPRESSED, 65535, MYR_ERROR_LIMIT, "past the limits");
    expect_cel_error(TILEMAP, 1, MYR_ERROR_FORMAT, "its tileset is missing");
    expect_cel_error(4, 1, MYR_ERROR_FORMAT, "unknown type");
    start(16384, 16384, 32, FLATTENS_GROUPS);
    for (int i = 0; i < 5; i++)
        layer(VISIBLE, GROUP, 0, 0, 255);
    expect_error(MYR_ERROR_LIMIT, "past the limits");
    start(1, 1, 32, FLATTENS_GROUPS);
    for (int level = 0; level < 66; level++)
        layer(VISIBLE, GROUP, level, 0, 255);
    expect_error(MYR_ERROR_LIMIT, "64 groups within one another");
}

static void write_one_of_everything(void) {
    start(4, 4, 8, HAS_OPACITY | FLATTENS_GROUPS);
    old_palette(0x0004);
    chunk(0x2019);
    WORDS(2, 0, 1, 0, 1, 0, 0, 0, 0, 0, 0, 0x2010, 0x8030);
    tileset(2 | 4, 2, BYTES("\0\0\0\0\1\2\2\1"));
    plain_layer();
    layer(VISIBLE, GROUP, 0, 1, 200);
    layer(VISIBLE, TILES, 1, 0, 255);
    layer(VISIBLE, IMAGE, 1, 12, 100);
    cel((cel_desc){0}, 2, 2, BYTES("\1\2\1\2"));
    cel((cel_desc){2, .type = TILEMAP}, 2, 1, BYTES("\1\0\0\0\1\0\0\xE0"));
    cel_start((cel_desc){3, .type = LINKED});
    WORDS(1);
    frame();
    cel((cel_desc){3, .type = COMPRESSED}, 2, 2, BYTES("\2\2\1\1"));
    set_sizes();
    assert_ok(try_file());
}

static void a_file_cut_anywhere_says_so(void **state) {
    (void)state;
    write_one_of_everything();
    for (size_t size = 6; size < file.size; size++) {
        myr_picture picture;
        assert_int_equal(decode(size, &picture), MYR_ERROR_FORMAT);
        assert_error(&test_env.error, MYR_ERROR_FORMAT, "the Aseprite file is cut short");
    }
}

/* The canvas keeps its size, as any size within the limits is a sound file. */
static void a_corrupt_file_loads_or_gives_one_error(void **state) {
    (void)state;
    write_one_of_everything();
    static test_blob sound;
    sound = file;
    uint64_t seed = 1;
    for (int round = 0; round < (test_is_long() ? 1000000 : 20000); round++) {
        memcpy(file.data, sound.data, sound.size);
        for (int i = 0; i <= round % 3; i++) {
            size_t at = 12 + test_random(&seed) % (file.size - 12);
            uint32_t value = test_random(&seed);
            file.data[at] = (uint8_t)(value & 256 ? value : value % 5 - 1);
        }
        test_seen.errors = 0;
        bool failed = try_file() != MYR_OK;
        assert_int_equal(test_seen.errors, failed);
    }
    assert_in_range(test_seen.largest, 0, 1 << 20);
}

static void a_lack_of_memory_is_survived(void **state) {
    (void)state;
    write_one_of_everything();
    test_starve(try_file);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_watched(cels_are_placed_and_cut_to_the_canvas),
        test_watched(a_size_that_looks_like_another_format_does_not_mislead),
        test_watched(indices_go_through_any_kind_of_palette),
        test_watched(hidden_and_reference_layers_are_left_out),
        test_watched(opacities_apply_where_the_header_says),
        test_watched(a_z_index_moves_a_cel_past_that_many_layers),
        test_watched(a_linked_cel_shows_the_frame_that_it_names),
        test_watched(tiles_are_flipped_and_empty_ones_skipped),
        test_watched(every_blend_mode_gives_its_color),
        test_watched(faults_are_named_without_a_large_allocation),
        test_watched(a_file_cut_anywhere_says_so),
        test_watched(a_corrupt_file_loads_or_gives_one_error),
        test_watched(a_lack_of_memory_is_survived),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
