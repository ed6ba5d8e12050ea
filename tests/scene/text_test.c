/* Text through the public API, in the font of rectangles that support/font.h describes. */
#include "formats/typeface.h"
#include "stage.h"
#include "support/font.h"

#include <math.h>

#include <ft2build.h>
#include FT_FREETYPE_H

static const myr_color white = {255, 255, 255, 255};
static myr_font font;

static int set_up(void **state) {
    if (stage_open(state))
        return 1;
    test_write_font("boîtes 1.ttf", NULL);
    font = myr_font_load(stage.context, "boîtes 1.ttf", NULL);
    return MYR_IS_NULL(font);
}

static myr_sprite_span add(const char *text, myr_text_desc desc, uint32_t sprites) {
    myr_sprite_span span = myr_text_add(stage.pool, font, text, &desc);
    assert_false(MYR_IS_NULL(span.first));
    assert_int_equal(span.count, sprites);
    return span;
}

/* These take the pen's place on the baseline. */
static void expect_a(uint32_t x, uint32_t y) {
    stage_expect((myr_region){x + 1, y - 10, 8, 10}, white);
}

static void expect_v(uint32_t x, uint32_t y) {
    stage_expect((myr_region){x, y - 10, 7, 10}, white);
}

static void check_box(const char *text, myr_text_desc desc, myr_rect expected) {
    myr_rect box = myr_text_measure(font, text, &desc);
    assert_float_equal(box.x, expected.x, 1e-4);
    assert_float_equal(box.y, expected.y, 1e-4);
    assert_float_equal(box.width, expected.width, 1e-4);
    assert_float_equal(box.height, expected.height, 1e-4);
}

static void glyphs_lie_by_their_bearings_advances_and_kerning(void **state) {
    (void)state;
    add("VA V", (myr_text_desc){.position = {2, 1}}, 3);
    expect_v(2, 13);
    expect_a(10, 13);
    expect_v(24, 13);
    add("AV", (myr_text_desc){.position = {2, 20}}, 2);
    expect_a(2, 32);
    expect_v(10, 32);
    add("é😀", (myr_text_desc){.position = {4, 40}, .color = myr_rgb(0xFF8000)}, 2);
    stage_expect((myr_region){3, 46, 5, 9}, myr_rgb(0xFF8000));
    stage_expect((myr_region){13, 43, 8, 8}, myr_rgb(0xFF8000));
    stage_check();
    check_box("AV", (myr_text_desc){.position = {2, 20}}, (myr_rect){2, 20, 16, 16});
}

static void each_line_is_aligned_alone(void **state) {
    (void)state;
    static const struct {
        myr_align align;
        uint32_t first, second;
    } cases[] = {{MYR_ALIGN_LEFT, 30, 30}, {MYR_ALIGN_CENTER, 20, 26}, {MYR_ALIGN_RIGHT, 10, 22}};
    for (size_t i = 0; i < MYR_COUNT_OF(cases); i++) {
        myr_text_desc desc = {.position = {30, 0}, .align = cases[i].align};
        add("AA\nV", desc, 3);
        expect_a(cases[i].first, 12);
        expect_a(cases[i].first + 10, 12);
        expect_v(cases[i].second, 30);
        stage_check();
        check_box("AA\nV", desc, (myr_rect){(float)cases[i].first, 0, 20, 34});
    }
}

static void the_anchor_names_a_height_of_the_whole_text(void **state) {
    (void)state;
    static const uint32_t tops[] = {[MYR_ANCHOR_TOP] = 34,
                                    [MYR_ANCHOR_MIDDLE] = 20,
                                    [MYR_ANCHOR_BOTTOM] = 6,
                                    [MYR_ANCHOR_BASELINE] = 22};
    for (uint32_t i = 0; i < MYR_COUNT_OF(tops); i++) {
        myr_text_desc desc = {
            .position = {(float)i * 12, 34}, .anchor = i, .line_spacing = 12.0F / 18};
        add("A\nV", desc, 2);
        expect_a(i * 12, tops[i] + 12);
        expect_v(i * 12, tops[i] + 24);
        check_box("A\nV", desc, (myr_rect){(float)i * 12, (float)tops[i], 10, 28});
    }
    stage_check();
}

static void line_ends_tabs_and_invisible_characters_only_move_the_pen(void **state) {
    (void)state;
    add("\xEF\xBB\xBF"
        "A\tV\r\nV\xE2\x80\x8D\xC2\xAD\t\tA\rV",
        (myr_text_desc){0}, 5);
    expect_a(0, 12);
    expect_v(16, 12);
    expect_v(0, 30);
    expect_a(32, 30);
    expect_v(0, 48);
    stage_check();
    check_box("A\tV", (myr_text_desc){.tab_size = 3}, (myr_rect){0, 0, 20, 16});
    check_box("\n\r\n", (myr_text_desc){0}, (myr_rect){0, 0, 0, 52});
}

static void a_missing_character_shows_notdef(void **state) {
    (void)state;
    add("雪A", (myr_text_desc){0}, 2);
    stage_expect((myr_region){1, 7, 4, 5}, white);
    expect_a(6, 12);
    stage_check();
}

static void text_is_scaled_and_turned_about_its_position(void **state) {
    (void)state;
    myr_font blocky = myr_font_load(stage.context, "boîtes 1.ttf",
                                    &(myr_font_desc){.filter = MYR_FILTER_NEAREST});
    myr_text_desc desc = {.position = {40, 10}, .size = 32, .rotation = 3.14159265F / 2};
    assert_int_equal(myr_text_add(stage.pool, blocky, "VA", &desc).count, 2);
    stage_expect((myr_region){40 - 24, 10, 20, 14}, white);
    stage_expect((myr_region){40 - 24, 10 + 18, 20, 16}, white);
    stage_check();
    check_box("VA", desc, (myr_rect){40, 10, 36, 32});
    assert_int_equal(myr_text_add(stage.pool, blocky, "VA", &desc).count, 2);
    assert_ok(myr_font_destroy(blocky));
    stage_check();
    assert_null_id(myr_text_add(stage.pool, blocky, "A", NULL).first, MYR_ERROR_STALE_ID, "font");
}

static void text_sorts_and_is_removed_like_any_sprites(void **state) {
    (void)state;
    add("A", (myr_text_desc){.depth = 1}, 1);
    add("A", (myr_text_desc){.color = myr_rgb(0xFF0000)}, 1);
    assert_ok(myr_sprites_remove(stage.pool, add("VVV", (myr_text_desc){.depth = 2}, 3)));
    assert_ok(myr_sprites_remove(stage.pool, add("", (myr_text_desc){0}, 1)));
    add(" \n", (myr_text_desc){.position = {30.5F, 30.5F}}, 1);
    expect_a(0, 12);
    stage_check();
}

static void bad_text_is_an_error_and_adds_nothing(void **state) {
    (void)state;
    static const struct {
        const char *text;
        myr_text_desc desc;
        const char *words;
    } cases[] = {{"Ah\xE9ros", {{0}}, "not valid UTF-8: byte 0xE9 at offset 2"},
                 {"A\xF0\x9F", {{0}}, "offset 1"},
                 {NULL, {{0}}, "null"},
                 {"A", {.position.y = NAN}, "position.y"},
                 {"A", {.size = -1}, "size is -1"},
                 {"A", {.align = 3}, "alignment"},
                 {"A", {.anchor = 4}, "anchor"}};
    for (size_t i = 0; i < MYR_COUNT_OF(cases); i++) {
        assert_null_id(myr_text_add(stage.pool, font, cases[i].text, &cases[i].desc).first,
                       MYR_ERROR_ARGUMENT, cases[i].words);
        check_box(cases[i].text, cases[i].desc, (myr_rect){0});
    }
    assert_null_id(myr_text_add(stage.pool, (myr_font){0}, "A", NULL).first, MYR_ERROR_STALE_ID,
                   "null");
    assert_int_equal(myr_sprites_count(stage.pool), 0);
    assert_null_id(myr_font_load(stage.context, "none.ttf", NULL), MYR_ERROR_FILE, "No such file");
    assert_null_id(myr_font_load(stage.context, "boîtes 1.ttf", &(myr_font_desc){.size = 1025}),
                   MYR_ERROR_ARGUMENT, "from 1 to 1024");
}

/* At its own size a glyph is FreeType's bitmap, with nothing blurred. */
static void the_default_font_is_drawn_pixel_for_pixel(void **state) {
    (void)state;
    char buffer[4096];
    assert_true(myr_font_has_default());
    FT_Library library = NULL;
    FT_Face face = NULL;
    assert_int_equal(FT_Init_FreeType(&library), 0);
    assert_int_equal(
        FT_New_Face(library, myr_typeface_find_default(buffer, sizeof buffer), 0, &face), 0);
    assert_int_equal(FT_Set_Pixel_Sizes(face, 0, 40), 0);
    assert_int_equal(FT_Load_Char(face, 0xE7, FT_LOAD_RENDER | FT_LOAD_TARGET_LIGHT), 0);
    FT_GlyphSlot glyph = face->glyph;
    for (int y = 0; y < (int)glyph->bitmap.rows; y++)
        for (int x = 0; x < (int)glyph->bitmap.width; x++)
            stage.expected[40 - glyph->bitmap_top + y][9 + glyph->bitmap_left + x] =
                (myr_color){255, 255, 255, glyph->bitmap.buffer[y * glyph->bitmap.pitch + x]};
    FT_Done_FreeType(library);
    myr_font dejavu = myr_font_load(stage.context, NULL, &(myr_font_desc){.size = 40});
    myr_text_add(stage.pool, dejavu, "ç",
                 &(myr_text_desc){.position = {9, 40}, .anchor = MYR_ANCHOR_BASELINE});
    stage_check();
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(glyphs_lie_by_their_bearings_advances_and_kerning),
        cmocka_unit_test(each_line_is_aligned_alone),
        cmocka_unit_test(the_anchor_names_a_height_of_the_whole_text),
        cmocka_unit_test(line_ends_tabs_and_invisible_characters_only_move_the_pen),
        cmocka_unit_test(a_missing_character_shows_notdef),
        cmocka_unit_test(text_is_scaled_and_turned_about_its_position),
        cmocka_unit_test(text_sorts_and_is_removed_like_any_sprites),
        cmocka_unit_test(bad_text_is_an_error_and_adds_nothing),
        cmocka_unit_test(the_default_font_is_drawn_pixel_for_pixel),
    };
    return cmocka_run_group_tests(tests, set_up, stage_close);
}
