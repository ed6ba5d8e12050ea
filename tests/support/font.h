/* A TrueType font whose glyphs are rectangles. At 16 pixels to the em, in pixels:
 *
 *   character   advance   from x to x   from y to y, up from the baseline
 *   .notdef        6         1    5         0    5
 *   space          4
 *   A             10         1    9         0   10
 *   V              8         0    7         0   10
 *   U+00E9         7        -1    4        -3    6
 *   U+1F600       12         2   10         1    9
 *
 * The ascent is 12, the descent 4, and lines are 18 apart. */
#ifndef TESTS_SUPPORT_FONT_H
#define TESTS_SUPPORT_FONT_H

#include "support/files.h"

enum { TEST_GLYPH_SPACE = 1, TEST_GLYPH_A, TEST_GLYPH_V, TEST_GLYPH_E, TEST_GLYPH_FACE };
enum { TEST_FONT_UNITS = 64 }; /* to one of those pixels */

/* Its "kern" table brings AV 2 pixels closer. `gpos` is a further table, or null. */
void test_make_font(test_blob *font, const test_blob *gpos);
void test_write_font(const char *path, const test_blob *gpos);

#endif
