/* The files that the tests of the myriad program start with. */
#ifndef TESTS_CLI_ART_H
#define TESTS_CLI_ART_H

#include "support/png.h"
#include "support/shell.h"

#define RED 0xFF0000FFU
#define GREEN 0x00FF00FFU
#define BLUE 0x0000FFFFU

/* photo.png, 13 × 7: no two opaque pixels alike, and one clear. */
static inline uint32_t paint_photo(uint32_t x, uint32_t y) {
    return x == 3 && y == 2 ? 0 : x * 19 << 24 | y * 37 << 16 | (x ^ y) * 16 << 8 | 255;
}

/* art/hero.png, 24 × 8: three frames, each a square of 6 in a cell of 8. */
static inline uint32_t paint_hero(uint32_t x, uint32_t y) {
    static const uint32_t colors[] = {RED, GREEN, BLUE};
    return x % 8 >= 1 && x % 8 < 7 && y >= 1 && y < 7 ? colors[x / 8] : 0;
}

#define HERO_FRAME(x, duration)                                                                    \
    "{\"filename\": \"hero " #x "\", \"frame\": {\"x\": " #x ", \"y\": 0, \"w\": 8, \"h\": 8}, "   \
    "\"duration\": " #duration "}"

/* art/hero.json. "walk" is green for 0.2 s, then blue for 0.3 s. */
#define HERO_JSON                                                                                  \
    "{\"frames\": [" HERO_FRAME(0, 100) ", " HERO_FRAME(8, 200) ", " HERO_FRAME(                   \
        16, 300) "], "                                                                             \
                 "\"meta\": {\"app\": \"Aseprite\", \"image\": \"hero.png\", \"frameTags\": "      \
                 "[{\"name\": \"walk\", \"from\": 1, \"to\": 2, \"direction\": \"forward\"}]}}"

/* A group's set-up. */
static inline int enter_with_art(void **state) {
    if (test_enter_scratch(state))
        return 1;
    assert_runs("mkdir art && echo '%s' > art/hero.json", HERO_JSON);
    test_png_write("art/hero.png", 24, 8, paint_hero);
    test_png_write("photo.png", 13, 7, paint_photo);
    return 0;
}

#endif
