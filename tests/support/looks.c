#include "support/looks.h"

#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

myr_color *test_at(test_picture picture, uint32_t x, uint32_t y) {
    if (x >= picture.width || y >= picture.height)
        fail_msg("(%u, %u) is outside the picture", x, y);
    return &picture.pixels[(size_t)y * picture.width + x];
}

void test_paint(test_picture picture, myr_region area, myr_color color) {
    for (uint32_t y = 0; y < area.height; y++)
        for (uint32_t x = 0; x < area.width; x++)
            *test_at(picture, area.x + x, area.y + y) = color;
}

test_picture test_noise_picture(test_stage *stage, uint32_t width, uint32_t height, uint64_t seed) {
    test_picture picture = test_plain_picture(stage, width, height, TEST_CLEAR);
    for (size_t i = 0; i < (size_t)width * height; i++)
        picture.pixels[i] = myr_rgb(test_random(&seed));
    return picture;
}

int test_color_distance(myr_color a, myr_color b) {
    return MYR_MAX(MYR_MAX(abs(a.r - b.r), abs(a.g - b.g)),
                   MYR_MAX(abs(a.b - b.b), abs(a.a - b.a)));
}

size_t test_count_color(test_picture picture, myr_color color) {
    size_t count = 0;
    for (size_t i = 0; i < (size_t)picture.width * picture.height; i++)
        count += test_color_distance(picture.pixels[i], color) == 0;
    return count;
}

test_light test_measure_red(test_picture picture) {
    test_light light = {0};
    uint32_t left = UINT32_MAX, top = UINT32_MAX, right = 0, bottom = 0;
    for (uint32_t y = 0; y < picture.height; y++) {
        for (uint32_t x = 0; x < picture.width; x++) {
            double red = test_at(picture, x, y)->r / 255.0;
            if (red == 0)
                continue;
            light.total += red;
            light.center.x += red * (x + 0.5);
            light.center.y += red * (y + 0.5);
            left = MYR_MIN(left, x);
            top = MYR_MIN(top, y);
            right = MYR_MAX(right, x + 1);
            bottom = y + 1;
        }
    }
    if (light.total > 0) {
        light.center = (myr_dvec2){light.center.x / light.total, light.center.y / light.total};
        light.bounds = (myr_region){left, top, right - left, bottom - top};
    }
    return light;
}

void test_show(test_picture picture, const char *name, const char *file, int line) {
    const char *folder = getenv("MYRIAD_TEST_PICTURES");
    if (!folder)
        return;
    const char *slash = strrchr(file, '/');
    char path[1024];
    snprintf(path, sizeof path, "%s/%s-%d-%s.png", folder, slash ? slash + 1 : file, line, name);
    myr_context *context = myr_context_create(NULL, NULL);
    myr_pixels_save(context, (myr_pixels){picture.pixels, picture.width, picture.height}, path);
    myr_context_destroy(context);
}

void test_check_near(double actual, double expected, double tolerance, const char *file, int line) {
    if (fabs(actual - expected) <= tolerance)
        return;
    print_error("%.9g is not within %g of %.9g\n", actual, tolerance, expected);
    _fail(file, line);
}

void test_check_pixel(test_picture picture, uint32_t x, uint32_t y, myr_color color, int tolerance,
                      const char *file, int line) {
    myr_color seen = *test_at(picture, x, y);
    if (test_color_distance(seen, color) <= tolerance)
        return;
    print_error("pixel (%u, %u) is (%d %d %d %d), not (%d %d %d %d)\n", x, y, seen.r, seen.g,
                seen.b, seen.a, color.r, color.g, color.b, color.a);
    test_show(picture, "actual", file, line);
    _fail(file, line);
}

void test_check_same_picture(test_picture actual, test_picture expected, int tolerance,
                             const char *file, int line) {
    assert_int_equal(actual.width, expected.width);
    assert_int_equal(actual.height, expected.height);
    for (uint32_t y = 0; y < actual.height; y++) {
        for (uint32_t x = 0; x < actual.width; x++) {
            myr_color color = *test_at(expected, x, y);
            if (test_color_distance(*test_at(actual, x, y), color) > tolerance) {
                test_show(expected, "expected", file, line);
                test_check_pixel(actual, x, y, color, tolerance, file, line);
            }
        }
    }
}

void test_check_red_bounds(test_picture picture, myr_region bounds, const char *file, int line) {
    myr_region seen = test_measure_red(picture).bounds;
    if (memcmp(&seen, &bounds, sizeof seen) == 0)
        return;
    print_error("red fills %u × %u at (%u, %u), not %u × %u at (%u, %u)\n", seen.width, seen.height,
                seen.x, seen.y, bounds.width, bounds.height, bounds.x, bounds.y);
    test_show(picture, "actual", file, line);
    _fail(file, line);
}
