/* Font files: metrics, glyphs and kerning. */
#include "formats/kerning.h"
#include "formats/typeface.h"
#include "support/font.h"

enum {
    U = TEST_FONT_UNITS,
    A = TEST_GLYPH_A,
    V = TEST_GLYPH_V,
    E = TEST_GLYPH_E,
    FACE = TEST_GLYPH_FACE
};

static myr_typeface *open_font(const test_blob *gpos, float size) {
    myr_typeface *typeface = NULL;
    test_write_font("a.ttf", gpos);
    assert_ok(myr_typeface_open(&test_env, "a.ttf", 0, size, &typeface));
    return typeface;
}

static void metrics_follow_the_size(void **state) {
    (void)state;
    static const struct {
        float size;
        int32_t ascent, descent, line_height, advance, kerning;
    } cases[] = {
        {16, 12, 4, 18, 10, -2}, {10.4F, 8, 3, 12, 7, -1}, {1024, 768, 256, 1152, 640, -128}};
    for (size_t i = 0; i < MYR_COUNT_OF(cases); i++) {
        myr_typeface *typeface = open_font(NULL, cases[i].size);
        myr_typeface_metrics metrics = myr_typeface_measure(typeface);
        int32_t advance = 0;
        assert_ok(myr_typeface_advance(typeface, A, &advance));
        assert_int_equal(metrics.ascent, cases[i].ascent);
        assert_int_equal(metrics.descent, cases[i].descent);
        assert_int_equal(metrics.line_height, cases[i].line_height);
        assert_int_equal(advance, cases[i].advance);
        assert_int_equal(myr_typeface_kerning(typeface, A, V), cases[i].kerning);
        assert_int_equal(myr_typeface_kerning(typeface, V, A), 0);
        myr_typeface_close(typeface);
    }
}

static void a_glyph_is_white_inside_a_transparent_border(void **state) {
    (void)state;
    myr_typeface *typeface = open_font(NULL, 16);
    assert_int_equal(myr_typeface_glyph(typeface, 0x1F600), FACE);
    assert_int_equal(myr_typeface_glyph(typeface, 'Z'), 0);
    myr_glyph_picture glyph;
    assert_ok(myr_typeface_render(typeface, TEST_GLYPH_SPACE, &glyph));
    assert_null(glyph.picture.rgba);
    assert_ok(myr_typeface_render(typeface, myr_typeface_glyph(typeface, 0xE9), &glyph));
    assert_int_equal(glyph.left, -2);
    assert_int_equal(glyph.top, -7);
    assert_int_equal(glyph.picture.width, 7);
    assert_int_equal(glyph.picture.height, 11);
    for (size_t i = 0; i < 7 * 11; i++) {
        bool is_border = i % 7 % 6 == 0 || i / 7 % 10 == 0;
        assert_memory_equal(glyph.picture.rgba + i * 4,
                            is_border ? "\xFF\xFF\xFF" : "\xFF\xFF\xFF\xFF", 4);
    }
    myr_picture_free(&test_env, &glyph.picture);
    myr_typeface_close(typeface);
}

/* Lookup 0 lists pairs, and 1 has classes behind an extension. Offsets count
 * bytes from the start of the table that holds them. */
static void make_gpos(test_blob *gpos) {
    gpos->size = 0;
    test_put_u16(gpos, 1, 0, 0, /* features: */ 10, /* lookups: */ 26);
    test_put_u16(gpos, 1, 'k' << 8 | 'e', 'r' << 8 | 'n', 8, /* its lookups: */ 0, 2, 0, 1);
    test_put_u16(gpos, 2, 6, 42);

    test_put_u16(gpos, 2, 0, 1, 8);
    test_put_u16(gpos, 1, 22, 4, 0, 1, 12, /* after A: */ 2, V, -3 * U, E, 0, /* coverage: */ 1, 1,
                 A);

    test_put_u16(gpos, 9, 0, 1, 8, /* extension: */ 1, 2, 0, 8);
    test_put_u16(gpos, 2, 32, 5, 0, 42, 50, 2, 2);
    test_put_u16(gpos, 0, 0, 9, -U, 0, 0, 9, 2 * U); /* placement and advance, 2 x 2 */
    test_put_u16(gpos, 2, 1, A, V, 0);               /* coverage */
    test_put_u16(gpos, 1, V, 1, 1);                  /* left classes */
    test_put_u16(gpos, 2, 1, E, FACE, 1);            /* right classes */
}

static void gpos_kerns_by_pair_and_by_class(void **state) {
    (void)state;
    test_blob gpos;
    make_gpos(&gpos);
    myr_typeface *typeface = open_font(&gpos, 16);
    static const int32_t cases[][3] = {{A, V, -3},   {A, E, 0}, {A, FACE, -1}, {V, E, 2},
                                       {V, FACE, 2}, {V, A, 0}, {E, E, 0}};
    for (size_t i = 0; i < MYR_COUNT_OF(cases); i++)
        assert_int_equal(
            myr_typeface_kerning(typeface, (uint32_t)cases[i][0], (uint32_t)cases[i][1]),
            cases[i][2]);
    myr_typeface_close(typeface);
}

static void a_cut_gpos_only_loses_pairs(void **state) {
    (void)state;
    test_blob gpos;
    make_gpos(&gpos);
    for (size_t size = 0; size < gpos.size; size++) {
        myr_kerning kerning = {0};
        assert_ok(myr_kerning_find(&test_env, (myr_bytes){gpos.data, size}, &kerning));
        int32_t units = myr_kerning_between(&kerning, A, V);
        assert_true(units == 0 || units == -3 * U);
        myr_free(&test_env, kerning.items);
    }
}

static void check_refused(uint32_t face, myr_status status, const char *words) {
    myr_typeface *typeface = NULL;
    assert_int_equal(myr_typeface_open(&test_env, "a.ttf", face, 16, &typeface), status);
    assert_error(&test_env.error, status, words);
    assert_string_equal(test_env.error.file, "a.ttf");
}

static void a_bad_font_is_refused(void **state) {
    (void)state;
    test_blob font;
    test_make_font(&font, NULL);
    test_write_file("a.ttf", font.data, font.size);
    check_refused(1, MYR_ERROR_ARGUMENT, "no face 1: the file has 1");
    for (size_t size = 12; size < font.size; size += 7) {
        test_write_file("a.ttf", font.data, size);
        check_refused(0, MYR_ERROR_FORMAT, "cut short");
    }
    test_write_file("a.ttf", "", 0);
    check_refused(0, MYR_ERROR_FORMAT, "it is empty");
    test_write_png("a.ttf", (myr_pixels){font.data, 8, 8});
    check_refused(0, MYR_ERROR_FORMAT, "not a TrueType or OpenType font");
}

static myr_status render_a_glyph(void) {
    myr_typeface *typeface = NULL;
    myr_glyph_picture glyph;
    MYR_TRY(myr_typeface_open(&test_env, "a.ttf", 0, 16, &typeface));
    myr_status status = myr_typeface_render(typeface, A, &glyph);
    myr_picture_free(&test_env, &glyph.picture);
    myr_typeface_close(typeface);
    return status;
}

static void running_out_of_memory_is_an_error(void **state) {
    (void)state;
    test_blob gpos;
    make_gpos(&gpos);
    test_write_font("a.ttf", &gpos);
    test_starve(render_a_glyph);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_watched(metrics_follow_the_size),
        test_watched(a_glyph_is_white_inside_a_transparent_border),
        test_watched(gpos_kerns_by_pair_and_by_class),
        test_watched(a_cut_gpos_only_loses_pairs),
        test_watched(a_bad_font_is_refused),
        test_watched(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, test_enter_scratch, test_leave_scratch);
}
