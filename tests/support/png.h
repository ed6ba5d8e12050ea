/* PNG files that tests give to programs, and get from them. Colours are 0xRRGGBBAA. */
#ifndef TESTS_SUPPORT_PNG_H
#define TESTS_SUPPORT_PNG_H

#include "support/test.h"

typedef uint32_t (*test_paint_fn)(uint32_t x, uint32_t y);

void test_png_write(const char *path, uint32_t width, uint32_t height, test_paint_fn paint);

/* Checks the size too. The pixels last until the next call. */
myr_pixels test_png_read(const char *path, uint32_t width, uint32_t height);

uint32_t test_png_color(myr_pixels pixels, uint32_t x, uint32_t y);

/* Checks the size, and that every pixel is exactly as painted. */
void test_png_check(const char *path, uint32_t width, uint32_t height, test_paint_fn paint);

#endif
