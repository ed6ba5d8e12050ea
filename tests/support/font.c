#include "support/font.h"

enum { U = TEST_FONT_UNITS, GLYPHS = 6, OUTLINE_BYTES = 34 };

static const struct {
    uint32_t character;
    int advance, left, right, bottom, top;
} glyphs[GLYPHS] = {{0, 6, 1, 5, 0, 5},      {' ', 4},
                    {'A', 10, 1, 9, 0, 10},  {'V', 8, 0, 7, 0, 10},
                    {0xE9, 7, -1, 4, -3, 6}, {0x1F600, 12, 2, 10, 1, 9}};

static void put_cmap(test_blob *table) {
    test_put_u16(table, 0, 1, 3, 10, 0, 12, /* format: */ 12, 0, 0, 16 + 12 * (GLYPHS - 1), 0, 0, 0,
                 GLYPHS - 1);
    for (uint32_t i = 1; i < GLYPHS; i++) {
        test_put_u32(table, glyphs[i].character);
        test_put_u32(table, glyphs[i].character);
        test_put_u32(table, i);
    }
}

static void put_glyf(test_blob *table) {
    for (int i = 0; i < GLYPHS; i++) {
        int x = glyphs[i].left * U;
        int y = glyphs[i].bottom * U;
        int width = glyphs[i].right * U - x;
        int height = glyphs[i].top * U - y;
        if (i != TEST_GLYPH_SPACE)
            test_put_u16(table, 1, x, y, x + width, y + height, /* last point: */ 3, 0, 0x0101,
                         0x0101,
                         /* steps: */ x, 0, width, 0, y, height, 0, -height);
    }
}

static void put_head(test_blob *table) {
    test_put_u16(table, 1, 0, 1, 0, 0, 0, 0x5F0F, 0x3CF5, 0, /* the em: */ 16 * U, 0, 0, 0, 0, 0, 0,
                 0, 0,
                 /* bounds: */ -U, -3 * U, 10 * U, 10 * U, 0, 8, 2, 0, 0);
}

static void put_hhea(test_blob *table) {
    test_put_u16(table, 1, 0, 12 * U, -4 * U, 2 * U, 12 * U, 0, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0,
                 GLYPHS);
}

static void put_hmtx(test_blob *table) {
    for (int i = 0; i < GLYPHS; i++)
        test_put_u16(table, glyphs[i].advance * U, glyphs[i].left * U);
}

static void put_kern(test_blob *table) {
    test_put_u16(table, 0, 1, 0, 20, 1, /* pairs: */ 1, 6, 0, 0, TEST_GLYPH_A, TEST_GLYPH_V,
                 -2 * U);
}

static void put_loca(test_blob *table) {
    for (int i = 0; i <= GLYPHS; i++)
        test_put_u16(table, (i - (i > TEST_GLYPH_SPACE)) * OUTLINE_BYTES / 2);
}

static void put_maxp(test_blob *table) {
    test_put_u16(table, 1, 0, GLYPHS, 4, 1, 0, 0, 1, 0, 0, 0, 0, 0, 0, 0, 0);
}

void test_make_font(test_blob *font, const test_blob *gpos) {
    static const struct {
        const char *tag;
        void (*put)(test_blob *table);
    } tables[] = {{"GPOS"},           {"cmap", put_cmap}, {"glyf", put_glyf},
                  {"head", put_head}, {"hhea", put_hhea}, {"hmtx", put_hmtx},
                  {"kern", put_kern}, {"loca", put_loca}, {"maxp", put_maxp}};
    size_t count = MYR_COUNT_OF(tables) - !gpos;
    test_blob body = {0};
    font->size = 0;
    test_put_u16(font, 1, 0, (int)count, 128, 3, (int)count * 16 - 128);
    for (size_t i = !gpos; i < MYR_COUNT_OF(tables); i++) {
        size_t start = body.size;
        if (tables[i].put)
            tables[i].put(&body);
        else if (gpos)
            test_put(&body, gpos->data, gpos->size);
        test_put(font, tables[i].tag, 4);
        test_put_u16(font, 0, 0, 0, (int)(12 + 16 * count + start), 0, (int)(body.size - start));
        body.size = myr_round_up(body.size, 4);
    }
    test_put(font, body.data, body.size);
}

void test_write_font(const char *path, const test_blob *gpos) {
    test_blob font;
    test_make_font(&font, gpos);
    test_write_file(path, font.data, font.size);
}
