#include "support/png.h"

#include "formats/picture_file.h"
#include "support/files.h"

static myr_env env;

void test_png_write(const char *path, uint32_t width, uint32_t height, test_paint_fn paint) {
    myr_picture picture = {0};
    assert_ok(myr_picture_allocate(&env, width, height, &picture));
    for (uint32_t i = 0; i < width * height * 4; i++)
        picture.rgba[i] = (uint8_t)(paint(i / 4 % width, i / 4 / width) >> (24 - i % 4 * 8));
    test_write_png(path, myr_picture_pixels(&picture));
    myr_picture_free(&env, &picture);
}

myr_pixels test_png_read(const char *path, uint32_t width, uint32_t height) {
    static myr_picture picture;
    myr_picture_free(&env, &picture);
    assert_ok(myr_picture_read(&env, path, &picture));
    assert_int_equal(picture.width, width);
    assert_int_equal(picture.height, height);
    return myr_picture_pixels(&picture);
}

uint32_t test_png_color(myr_pixels pixels, uint32_t x, uint32_t y) {
    const uint8_t *rgba = myr_pixels_at(pixels, x, y);
    return (uint32_t)rgba[0] << 24 | (uint32_t)rgba[1] << 16 | (uint32_t)rgba[2] << 8 | rgba[3];
}

void test_png_check(const char *path, uint32_t width, uint32_t height, test_paint_fn paint) {
    myr_pixels pixels = test_png_read(path, width, height);
    for (uint32_t y = 0; y < height; y++)
        for (uint32_t x = 0; x < width; x++)
            if (test_png_color(pixels, x, y) != paint(x, y))
                fail_msg("%s at %u, %u is %08x, not %08x", path, x, y, test_png_color(pixels, x, y),
                         paint(x, y));
}
