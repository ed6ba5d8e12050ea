/* The picture is 3 x 2 flat blocks, A to F, which JPEG keeps almost exactly. */
#include "formats/picture_file.h"
#include "support/files.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <jpeglib.h>

enum { BLOCK = 16, WIDTH = 3 * BLOCK, HEIGHT = 2 * BLOCK, TOLERANCE = 3 };

static const uint8_t colors[6][3] = {{200, 20, 20},  {20, 180, 20}, {20, 20, 160},
                                     {220, 220, 40}, {90, 90, 90},  {240, 130, 250}};

typedef struct jpeg_kind {
    J_COLOR_SPACE space;
    bool progressive, arithmetic, restarts;
    bool plain_inks; /* 0 for no ink, and no Adobe marker */
    const test_blob *exif;
} jpeg_kind;

static test_blob file;

static void put_sample(test_blob *row, jpeg_kind kind, const uint8_t *rgb) {
    if (kind.space == JCS_GRAYSCALE) {
        test_put(row, rgb, 1);
    } else if (kind.space == JCS_CMYK || kind.space == JCS_YCCK) {
        int light = MYR_MAX(MYR_MAX(rgb[0], rgb[1]), rgb[2]);
        for (int c = 0; c < 4; c++) {
            int paper = c < 3 ? rgb[c] * 255 / light : light;
            test_put(row, (uint8_t[]){(uint8_t)(kind.plain_inks ? 255 - paper : paper)}, 1);
        }
    } else {
        test_put(row, rgb, 3);
    }
}

static void encode(jpeg_kind kind) {
    struct jpeg_compress_struct jpeg;
    struct jpeg_error_mgr errors;
    jpeg.err = jpeg_std_error(&errors);
    jpeg_create_compress(&jpeg);
    unsigned char *out = file.data;
    unsigned long size = sizeof file.data;
    jpeg_mem_dest(&jpeg, &out, &size);
    bool has_inks = kind.space == JCS_CMYK || kind.space == JCS_YCCK;
    bool is_grey = kind.space == JCS_GRAYSCALE;
    jpeg.image_width = WIDTH;
    jpeg.image_height = HEIGHT;
    jpeg.input_components = has_inks ? 4 : is_grey ? 1 : 3;
    jpeg.in_color_space = has_inks ? JCS_CMYK : is_grey ? JCS_GRAYSCALE : JCS_RGB;
    jpeg_set_defaults(&jpeg);
    jpeg_set_colorspace(&jpeg, kind.space);
    jpeg_set_quality(&jpeg, 100, TRUE);
    jpeg.write_Adobe_marker &= !kind.plain_inks;
    jpeg.arith_code = kind.arithmetic;
    jpeg.restart_interval = kind.restarts;
    if (kind.progressive)
        jpeg_simple_progression(&jpeg);
    jpeg_start_compress(&jpeg, TRUE);
    if (kind.exif) {
        jpeg_write_marker(&jpeg, JPEG_APP0 + 1, (const JOCTET *)"XMP comes first", 15);
        jpeg_write_marker(&jpeg, JPEG_APP0 + 1, kind.exif->data, (unsigned)kind.exif->size);
    }
    test_blob row;
    for (int y = 0; y < HEIGHT; y++) {
        row.size = 0;
        for (int x = 0; x < WIDTH; x++)
            put_sample(&row, kind, colors[y / BLOCK * 3 + x / BLOCK]);
        jpeg_write_scanlines(&jpeg, (JSAMPROW[]){row.data}, 1);
    }
    jpeg_finish_compress(&jpeg);
    jpeg_destroy_compress(&jpeg);
    file.size = size;
}

/* `blocks` spells the upright picture, with a space between rows. */
static void check_shows(const char *blocks, bool is_grey) {
    myr_picture picture;
    assert_ok(myr_picture_decode(&test_env, "a.jpg", test_blob_bytes(&file), &picture));
    assert_string_equal(picture.format, "JPEG");
    uint32_t columns = (uint32_t)strcspn(blocks, " ");
    assert_int_equal(picture.width, columns * BLOCK);
    assert_int_equal(picture.width * picture.height, WIDTH * HEIGHT);
    for (uint32_t i = 0; blocks[i]; i++) {
        if (blocks[i] == ' ')
            continue;
        const uint8_t *pixel =
            myr_pixels_at(myr_picture_pixels(&picture), i % (columns + 1) * BLOCK + BLOCK / 2,
                          i / (columns + 1) * BLOCK + BLOCK / 2);
        for (int c = 0; c < 3; c++)
            assert_in_range(abs(pixel[c] - colors[blocks[i] - 'A'][is_grey ? 0 : c]), 0, TOLERANCE);
        assert_int_equal(pixel[3], 255);
    }
    myr_picture_free(&test_env, &picture);
}

static void check_refused(size_t size, myr_status status, const char *words) {
    myr_picture picture;
    test_seen.errors = 0;
    assert_int_equal(myr_picture_decode(&test_env, "a.jpg", (myr_bytes){file.data, size}, &picture),
                     status);
    assert_error(&test_env.error, status, words);
    assert_string_equal(test_env.error.file, "a.jpg");
    assert_int_equal(test_seen.errors, 1);
}

static uint8_t *find_marker(uint8_t code) {
    size_t at = 2;
    while (file.data[at + 1] != code)
        at += 2 + (size_t)(file.data[at + 2] << 8 | file.data[at + 3]);
    return file.data + at;
}

static void every_color_space_and_coding_decodes(void **state) {
    (void)state;
    static const jpeg_kind kinds[] = {{JCS_YCbCr}, {JCS_RGB},  {JCS_GRAYSCALE},
                                      {JCS_CMYK},  {JCS_YCCK}, {JCS_CMYK, .plain_inks = true}};
    for (size_t i = 0; i < MYR_COUNT_OF(kinds) * 8; i++) {
        jpeg_kind kind = kinds[i / 8];
        kind.progressive = i & 1;
        kind.arithmetic = i & 2;
        kind.restarts = i & 4;
        encode(kind);
        check_shows("ABC DEF", kind.space == JCS_GRAYSCALE);
    }
}

static void make_exif(test_blob *exif, int orientation, bool little_endian) {
    exif->size = 0;
    test_put(exif, "Exif\0", 6);
    if (little_endian)
        test_put_u16(exif, 0x4949, 42 << 8, 8 << 8, 0, 2 << 8, 0x0001, 3 << 8, 1 << 8, 0, 7 << 8, 0,
                     0x1201, 3 << 8, 1 << 8, 0, orientation << 8, 0);
    else
        test_put_u16(exif, 0x4D4D, 42, 0, 8, 2, 0x0100, 3, 0, 1, 7, 0, 0x0112, 3, 0, 1, orientation,
                     0);
}

static void every_exif_orientation_stands_upright(void **state) {
    (void)state;
    static const char *const upright[] = {"ABC DEF",  "ABC DEF",  "CBA FED",  "FED CBA",
                                          "DEF ABC",  "AD BE CF", "DA EB FC", "FC EB DA",
                                          "CF BE AD", "ABC DEF"}; /* 0 and 9 mean nothing */
    test_blob exif;
    for (int i = 0; i < 2 * (int)MYR_COUNT_OF(upright); i++) {
        make_exif(&exif, i / 2, i % 2);
        encode((jpeg_kind){JCS_YCbCr, .exif = &exif});
        check_shows(upright[i / 2], false);
    }
}

static void damaged_exif_is_ignored(void **state) {
    (void)state;
    test_blob exif;
    make_exif(&exif, 6, false);
    for (exif.size -= 3; exif.size > 0; exif.size--) {
        encode((jpeg_kind){JCS_YCbCr, .exif = &exif});
        check_shows("ABC DEF", false);
    }
}

static void a_file_cut_anywhere_says_so(void **state) {
    (void)state;
    for (int i = 0; i < 8; i++) {
        encode(
            (jpeg_kind){JCS_YCbCr, .progressive = i & 1, .restarts = i & 2, .arithmetic = i & 4});
        for (size_t size = 3; size < file.size - 2; size++)
            check_refused(size, MYR_ERROR_FORMAT, "cut short");
    }
}

static void a_missing_end_marker_or_trailing_bytes_lose_nothing(void **state) {
    (void)state;
    encode((jpeg_kind){JCS_YCbCr});
    file.size -= 2;
    check_shows("ABC DEF", false);
    file.size += 2;
    test_put(&file, "a phone's video", 15);
    check_shows("ABC DEF", false);
}

static void damage_is_an_error_not_an_exit(void **state) {
    (void)state;
    encode((jpeg_kind){JCS_YCbCr});
    memcpy(find_marker(0xDA) + 20, (uint8_t[]){0xFF, 0xD9}, 2);
    check_refused(file.size, MYR_ERROR_FORMAT, "damaged");
    encode((jpeg_kind){JCS_YCbCr});
    find_marker(0xC0)[4] = 12;
    check_refused(file.size, MYR_ERROR_FORMAT, "precision 12");
}

static void a_huge_header_is_refused_before_memory_is_taken(void **state) {
    (void)state;
    encode((jpeg_kind){JCS_YCbCr});
    memset(find_marker(0xC0) + 5, 0x80, 4);
    check_refused(file.size, MYR_ERROR_LIMIT, "32896 x 32896 pixels");
    memset(find_marker(0xC0) + 5, 0x30, 4);
    check_refused(file.size, MYR_ERROR_FORMAT, "cut short");
    assert_true(test_seen.largest < 4096);
}

static myr_status load(void) {
    myr_picture picture;
    MYR_TRY(myr_picture_decode(&test_env, NULL, test_blob_bytes(&file), &picture));
    myr_picture_free(&test_env, &picture);
    return MYR_OK;
}

static void running_out_of_memory_is_an_error(void **state) {
    (void)state;
    test_blob exif;
    make_exif(&exif, 6, false);
    encode((jpeg_kind){JCS_YCbCr, .exif = &exif});
    test_starve(load);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_watched(every_color_space_and_coding_decodes),
        test_watched(every_exif_orientation_stands_upright),
        test_watched(damaged_exif_is_ignored),
        test_watched(a_file_cut_anywhere_says_so),
        test_watched(a_missing_end_marker_or_trailing_bytes_lose_nothing),
        test_watched(damage_is_an_error_not_an_exit),
        test_watched(a_huge_header_is_refused_before_memory_is_taken),
        test_watched(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
