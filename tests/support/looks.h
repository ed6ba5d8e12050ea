/* Questions about the pictures that tests draw. */
#ifndef TESTS_SUPPORT_LOOKS_H
#define TESTS_SUPPORT_LOOKS_H

#include "support/stage.h"

myr_color *test_at(test_picture picture, uint32_t x, uint32_t y);
void test_paint(test_picture picture, myr_region area, myr_color color);
test_picture test_noise_picture(test_stage *stage, uint32_t width, uint32_t height, uint64_t seed);

/* The greatest difference in any channel. */
int test_color_distance(myr_color a, myr_color b);
size_t test_count_color(test_picture picture, myr_color color);

/* Where red light is, with 255 counting as 1 and a pixel's centre at (x + 0.5, y + 0.5). */
typedef struct test_light {
    double total;
    myr_dvec2 center;
    myr_region bounds;
} test_light;
test_light test_measure_red(test_picture picture);

/* If MYRIAD_TEST_PICTURES names a folder, saves a picture there as FILE-LINE-NAME.png. Checks that
 * fail do so, and every comparison with the CPU rasteriser. */
void test_show(test_picture picture, const char *name, const char *file, int line);

#define assert_near(actual, expected, tolerance)                                                   \
    test_check_near(actual, expected, tolerance, __FILE__, __LINE__)
void test_check_near(double actual, double expected, double tolerance, const char *file, int line);

/* The pixel is that colour: exactly, or within `tolerance` of 255 in each channel. */
#define assert_pixel(picture, x, y, color) assert_pixel_near(picture, x, y, color, 0)
#define assert_pixel_near(picture, x, y, color, tolerance)                                         \
    test_check_pixel(picture, x, y, color, tolerance, __FILE__, __LINE__)
void test_check_pixel(test_picture picture, uint32_t x, uint32_t y, myr_color color, int tolerance,
                      const char *file, int line);

#define assert_same_picture(actual, expected, tolerance)                                           \
    test_check_same_picture(actual, expected, tolerance, __FILE__, __LINE__)
void test_check_same_picture(test_picture actual, test_picture expected, int tolerance,
                             const char *file, int line);

/* The pixels that hold any red fill just these bounds. */
#define assert_red_bounds(picture, x, y, width, height)                                            \
    test_check_red_bounds(picture, (myr_region){x, y, width, height}, __FILE__, __LINE__)
void test_check_red_bounds(test_picture picture, myr_region bounds, const char *file, int line);

#endif
