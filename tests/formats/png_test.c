/* The inputs are put together here from the specification, without a PNG library. */
#include "formats/picture_file.h"
#include "support/files.h"

#include <string.h>

enum { GREY = 0, RGB = 2, PALETTE = 3, GREY_ALPHA = 4, RGBA = 6 };

typedef struct png_kind {
    int color_type, depth;
    bool interlaced, has_trns;
    uint32_t width, height;
} png_kind;

static void put_chunk(test_blob *png, const char *type, const void *data, size_t size) {
    test_put_u32(png, (uint32_t)size);
    size_t start = png->size;
    test_put(png, type, 4);
    test_put(png, data, size);
    uint32_t crc = UINT32_MAX;
    for (size_t i = start; i < png->size; i++) {
        crc ^= png->data[i];
        for (int bit = 0; bit < 8; bit++)
            crc = crc >> 1 ^ (crc & 1 ? 0xEDB88320U : 0);
    }
    test_put_u32(png, ~crc);
}

static int channel_count(png_kind kind) {
    static const int counts[] = {
        [GREY] = 1, [RGB] = 3, [PALETTE] = 1, [GREY_ALPHA] = 2, [RGBA] = 4};
    return counts[kind.color_type];
}

/* Pixel (1, 0) differs from (0, 0), whose colour tRNS names, only in the lowest bit. */
static uint32_t sample(png_kind kind, uint32_t x, uint32_t y, int channel) {
    bool is_near_key = x == 1 && y == 0;
    uint64_t seed = (y * 100 + x - is_near_key) * 4 + (uint32_t)channel;
    return test_random(&seed) >> (32 - kind.depth) ^ is_near_key;
}

static myr_color palette_entry(uint32_t index) {
    return (myr_color){(uint8_t)(index * 7), (uint8_t)(255 - index), (uint8_t)(index * 31 + 5),
                       (uint8_t)(index * 50)};
}

/* As is allowed, tRNS covers only the start of the palette. */
static uint32_t palette_alpha_count(png_kind kind) {
    return kind.has_trns ? 1U << (kind.depth - 1) : 0;
}

static myr_color expected_pixel(png_kind kind, uint32_t x, uint32_t y) {
    if (kind.color_type == PALETTE) {
        myr_color color = palette_entry(sample(kind, x, y, 0));
        color.a = sample(kind, x, y, 0) < palette_alpha_count(kind) ? color.a : 255;
        return color;
    }
    uint8_t v[4] = {0};
    bool is_key = kind.has_trns;
    for (int c = 0; c < channel_count(kind); c++) {
        uint32_t value = sample(kind, x, y, c);
        v[c] = (uint8_t)(kind.depth == 16 ? value >> 8 : value * 255 / ((1U << kind.depth) - 1));
        is_key &= value == sample(kind, 0, 0, c);
    }
    uint8_t alpha = kind.color_type & GREY_ALPHA ? v[channel_count(kind) - 1] : is_key ? 0 : 255;
    return kind.color_type & RGB ? (myr_color){v[0], v[1], v[2], alpha}
                                 : (myr_color){v[0], v[0], v[0], alpha};
}

static void put_row(test_blob *rows, png_kind kind, uint32_t y, uint32_t first, uint32_t step) {
    uint8_t row[256] = {0};
    size_t bit = 8; /* after the filter, which is none */
    for (uint32_t x = first; x < kind.width; x += step)
        for (int c = 0; c < channel_count(kind); c++)
            for (int b = kind.depth - 1; b >= 0; b--, bit++)
                row[bit / 8] |= (uint8_t)((sample(kind, x, y, c) >> b & 1) << (7 - bit % 8));
    if (first < kind.width)
        test_put(rows, row, (bit + 7) / 8);
}

/* One stored deflate block, spread over two chunks. */
static void put_pixels(test_blob *png, png_kind kind) {
    static const struct {
        uint32_t x, y, across, down;
    } passes[] = {{0, 0, 1, 1}, {0, 0, 8, 8}, {4, 0, 8, 8}, {0, 4, 4, 8},
                  {2, 0, 4, 4}, {0, 2, 2, 4}, {1, 0, 2, 2}, {0, 1, 1, 2}};
    test_blob rows = {0};
    for (size_t i = kind.interlaced; i < (kind.interlaced ? MYR_COUNT_OF(passes) : 1); i++)
        for (uint32_t y = passes[i].y; y < kind.height; y += passes[i].down)
            put_row(&rows, kind, y, passes[i].x, passes[i].across);
    uint8_t low = (uint8_t)rows.size;
    uint8_t high = (uint8_t)(rows.size >> 8);
    put_chunk(png, "IDAT", (uint8_t[]){0x78, 1, 1, low, high, (uint8_t)~low, (uint8_t)~high}, 7);
    int sum = 1;
    int sum_of_sums = 0;
    for (size_t i = 0; i < rows.size; i++) {
        sum = (sum + rows.data[i]) % 65521;
        sum_of_sums = (sum_of_sums + sum) % 65521;
    }
    test_put_u16(&rows, sum_of_sums, sum);
    put_chunk(png, "IDAT", rows.data, rows.size);
}

static void put_header(test_blob *png, png_kind kind) {
    test_blob data = {0};
    png->size = 0;
    test_put(png, "\x89PNG\r\n\x1A\n", 8);
    test_put_u32(&data, kind.width);
    test_put_u32(&data, kind.height);
    test_put(&data,
             (uint8_t[]){(uint8_t)kind.depth, (uint8_t)kind.color_type, 0, 0, kind.interlaced}, 5);
    put_chunk(png, "IHDR", data.data, data.size);
    data.size = 0;
    if (kind.color_type == PALETTE) {
        for (uint32_t i = 0; i < 1U << kind.depth; i++)
            test_put(&data, (myr_color[]){palette_entry(i)}, 3);
        put_chunk(png, "PLTE", data.data, data.size);
        data.size = 0;
        for (uint32_t i = 0; i < palette_alpha_count(kind); i++)
            test_put(&data, (uint8_t[]){palette_entry(i).a}, 1);
    } else {
        for (int c = 0; c < channel_count(kind); c++)
            test_put_u16(&data, (int)sample(kind, 0, 0, c));
    }
    if (kind.has_trns)
        put_chunk(png, "tRNS", data.data, data.size);
}

static void finish(test_blob *png, png_kind kind) {
    put_pixels(png, kind);
    put_chunk(png, "IEND", "", 0);
}

static void check_decodes(myr_bytes png, png_kind kind) {
    myr_picture picture;
    assert_ok(myr_picture_decode(&test_env, "a.png", png, &picture));
    assert_string_equal(picture.format, "PNG");
    assert_int_equal(picture.width, kind.width);
    assert_int_equal(picture.height, kind.height);
    for (uint32_t i = 0; i < kind.width * kind.height; i++) {
        myr_color expected = expected_pixel(kind, i % kind.width, i / kind.width);
        if (memcmp(picture.rgba + (size_t)i * 4, &expected, 4) != 0)
            fail_msg("pixel %u of colour type %d, depth %d, interlaced %d, tRNS %d", i,
                     kind.color_type, kind.depth, kind.interlaced, kind.has_trns);
    }
    myr_picture_free(&test_env, &picture);
}

static void check_refused(myr_bytes png, myr_status status, const char *words) {
    myr_picture picture;
    test_seen.errors = 0;
    assert_int_equal(myr_picture_decode(&test_env, "a.png", png, &picture), status);
    assert_error(&test_env.error, status, words);
    assert_string_equal(test_env.error.file, "a.png");
    assert_int_equal(test_seen.errors, 1);
}

static const png_kind plain = {RGBA, 8, .width = 5, .height = 3};
static test_blob png;

static void every_color_type_and_depth_decodes(void **state) {
    (void)state;
    static const png_kind kinds[] = {{GREY, 1},    {GREY, 2},       {GREY, 4},       {GREY, 8},
                                     {GREY, 16},   {RGB, 8},        {RGB, 16},       {PALETTE, 1},
                                     {PALETTE, 2}, {PALETTE, 4},    {PALETTE, 8},    {RGBA, 8},
                                     {RGBA, 16},   {GREY_ALPHA, 8}, {GREY_ALPHA, 16}};
    static const uint32_t sizes[][2] = {{1, 1}, {2, 5}, {13, 9}};
    for (size_t i = 0; i < MYR_COUNT_OF(kinds); i++) {
        for (size_t variant = 0; variant < 4 * MYR_COUNT_OF(sizes); variant++) {
            png_kind kind = kinds[i];
            kind.interlaced = variant & 1;
            kind.has_trns = variant & 2 && !(kind.color_type & GREY_ALPHA);
            kind.width = sizes[variant / 4][0];
            kind.height = sizes[variant / 4][1];
            put_header(&png, kind);
            finish(&png, kind);
            check_decodes(test_blob_bytes(&png), kind);
        }
    }
}

static void metadata_changes_nothing_even_when_damaged(void **state) {
    (void)state;
    put_header(&png, plain);
    put_chunk(&png, "gAMA", "\0\1\x86\xA0", 4);
    put_chunk(&png, "iCCP", "profile\0\0not deflate", 20);
    put_chunk(&png, "acTL", "\0\0\0\1\0\0\0\0", 8);
    put_chunk(&png, "tEXt", "Title\0bad sum", 13);
    png.data[png.size - 1] ^= 1;
    for (int i = 0; i < 1100; i++)
        put_chunk(&png, "tEXt", "Layer\0sky", 9);
    finish(&png, plain);
    test_put(&png, "trailing bytes", 14);
    check_decodes(test_blob_bytes(&png), plain);
}

static void exif_turns_the_picture(void **state) {
    (void)state;
    test_blob exif = {0};
    test_put_u16(&exif, 0x4D4D, 42, 0, 8, 1, 0x0112, 3, 0, 1, 6, 0, 0, 0);
    put_header(&png, plain);
    put_chunk(&png, "eXIf", exif.data, exif.size);
    finish(&png, plain);
    myr_picture picture;
    assert_ok(myr_picture_decode(&test_env, NULL, test_blob_bytes(&png), &picture));
    assert_int_equal(picture.width, 3);
    myr_color bottom_left = expected_pixel(plain, 0, 2);
    assert_memory_equal(picture.rgba, &bottom_left, 4);
    myr_picture_free(&test_env, &picture);
}

static void a_file_cut_anywhere_in_its_pixels_says_so(void **state) {
    (void)state;
    put_header(&png, plain);
    put_pixels(&png, plain);
    size_t sums = 8; /* of the pixels and of their chunk */
    for (size_t size = 4; size < png.size - sums; size++)
        check_refused((myr_bytes){png.data, size}, MYR_ERROR_FORMAT, "cut short");
    check_decodes(test_blob_bytes(&png), plain); /* without IEND */
}

static void no_changed_byte_gives_wrong_pixels(void **state) {
    (void)state;
    put_header(&png, plain);
    finish(&png, plain);
    int refused = 0;
    for (size_t i = 0; i < png.size; i++) {
        myr_picture picture;
        png.data[i] ^= 0x10;
        if (myr_picture_decode(&test_env, NULL, test_blob_bytes(&png), &picture) == MYR_OK)
            check_decodes(test_blob_bytes(&png), plain);
        else
            refused++;
        myr_picture_free(&test_env, &picture);
        png.data[i] ^= 0x10;
    }
    assert_true(refused > 100);
    png.data[70] ^= 1;
    check_refused(test_blob_bytes(&png), MYR_ERROR_FORMAT, "the PNG file is damaged");
}

static void a_huge_header_is_refused_before_memory_is_taken(void **state) {
    (void)state;
    static const struct {
        uint32_t width, height;
        myr_status status;
        const char *words;
    } cases[] = {{65536, 1, MYR_ERROR_LIMIT, "65536 x 1 pixels"},
                 {16385, 16384, MYR_ERROR_LIMIT, "268435456 in all"},
                 {16384, 16384, MYR_ERROR_FORMAT, "cut short"},
                 {0, 4, MYR_ERROR_FORMAT, "width"}};
    for (size_t i = 0; i < MYR_COUNT_OF(cases); i++) {
        put_header(&png, (png_kind){RGBA, 8, .width = cases[i].width, .height = cases[i].height});
        finish(&png, plain);
        check_refused(test_blob_bytes(&png), cases[i].status, cases[i].words);
    }
    assert_true(test_seen.largest < 4096);
}

static void xcode_s_variant_is_named(void **state) {
    (void)state;
    png.size = 0;
    test_put(&png, "\x89PNG\r\n\x1A\n", 8);
    put_chunk(&png, "CgBI", "\x50\0\x20\6", 4);
    check_refused(test_blob_bytes(&png), MYR_ERROR_FORMAT, "Xcode");
}

static void saved_pixels_come_back_and_opaque_ones_lose_their_alpha(void **state) {
    (void)state;
    enum { WIDTH = 7, HEIGHT = 5, STRIDE = WIDTH * 4 + 3, COLOR_TYPE_AT = 25 };
    for (int opaque = 0; opaque < 2; opaque++) {
        uint8_t rows[HEIGHT][STRIDE];
        uint64_t seed = 1;
        for (int y = 0; y < HEIGHT; y++)
            for (int i = 0; i < STRIDE; i++)
                rows[y][i] = opaque && i % 4 == 3 ? 255 : (uint8_t)test_random(&seed);
        myr_bytes saved;
        myr_picture picture;
        assert_ok(myr_png_encode(&test_env, (myr_pixels){rows, WIDTH, HEIGHT, STRIDE}, &saved));
        assert_int_equal(saved.data[COLOR_TYPE_AT], opaque ? RGB : RGBA);
        assert_memory_equal(saved.data + saved.size - 8, "IEND", 4);
        assert_ok(myr_picture_decode(&test_env, NULL, saved, &picture));
        for (size_t y = 0; y < HEIGHT; y++)
            assert_memory_equal(picture.rgba + y * WIDTH * 4, rows[y], WIDTH * 4);
        myr_picture_free(&test_env, &picture);
        myr_bytes_free(&test_env, &saved);
    }
}

static void bad_pixels_are_not_saved(void **state) {
    (void)state;
    static const struct {
        myr_pixels pixels;
        myr_status status;
        const char *words;
    } cases[] = {{{NULL, 1, 1}, MYR_ERROR_ARGUMENT, "null"},
                 {{png.data, 0, 1}, MYR_ERROR_ARGUMENT, "0 x 1"},
                 {{png.data, 2, 2, 7}, MYR_ERROR_ARGUMENT, "stride of 7"},
                 {{png.data, 1, 65536}, MYR_ERROR_LIMIT, "65535 a side"}};
    for (size_t i = 0; i < MYR_COUNT_OF(cases); i++) {
        myr_bytes saved;
        assert_int_equal(myr_png_encode(&test_env, cases[i].pixels, &saved), cases[i].status);
        assert_error(&test_env.error, cases[i].status, cases[i].words);
    }
}

static myr_status save_and_load(void) {
    myr_bytes saved;
    myr_picture picture;
    MYR_TRY(myr_png_encode(&test_env, (myr_pixels){png.data, 9, 9}, &saved));
    myr_status status = myr_picture_decode(&test_env, NULL, saved, &picture);
    myr_picture_free(&test_env, &picture);
    myr_bytes_free(&test_env, &saved);
    return status;
}

static void running_out_of_memory_is_an_error(void **state) {
    (void)state;
    test_starve(save_and_load);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_watched(every_color_type_and_depth_decodes),
        test_watched(metadata_changes_nothing_even_when_damaged),
        test_watched(exif_turns_the_picture),
        test_watched(a_file_cut_anywhere_in_its_pixels_says_so),
        test_watched(no_changed_byte_gives_wrong_pixels),
        test_watched(a_huge_header_is_refused_before_memory_is_taken),
        test_watched(xcode_s_variant_is_named),
        test_watched(saved_pixels_come_back_and_opaque_ones_lose_their_alpha),
        test_watched(bad_pixels_are_not_saved),
        test_watched(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
