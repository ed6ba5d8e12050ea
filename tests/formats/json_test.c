/* Encodings, numbers, and where errors point. */
#include "formats/json.h"
#include "formats/unicode.h"
#include "support/files.h"

#include <locale.h>
#include <string.h>

static myr_json json;
static const myr_json_part top = {&json};

static myr_status parse_bytes(myr_bytes bytes) {
    myr_json_free(&json);
    return myr_json_parse(&test_env, "a.json", bytes, &json);
}

static myr_status parse(const char *text) {
    return parse_bytes((myr_bytes){(const uint8_t *)text, strlen(text)});
}

static void check_position(uint32_t line, uint32_t column) {
    assert_string_equal(test_env.error.file, "a.json");
    assert_int_equal(test_env.error.line, line);
    assert_int_equal(test_env.error.column, column);
}

static void check_name(void) {
    const char *name = NULL;
    assert_ok(myr_json_text(&top, json.root, "n", &name));
    assert_string_equal(name, "é雪😀");
}

static void every_unicode_encoding_reads_alike(void **state) {
    (void)state;
    assert_ok(parse("\xEF\xBB\xBF{\r\n\"n\":\t\"é雪😀\"\r\n}\r\n"));
    check_name();
    assert_ok(parse("{\"n\": \"\\u00e9\\u96ea\\ud83d\\ude00\"}"));
    check_name();
    test_blob utf16 = {0};
    test_put_u16(&utf16, 0xFEFF, '{', '"', 'n', '"', ':', '"', 0xE9, 0x96EA, 0xD83D, 0xDE00, '"',
                 '}');
    for (int order = 0; order < 2; order++) {
        for (size_t mark = 0; mark <= 2; mark += 2) {
            assert_ok(parse_bytes((myr_bytes){utf16.data + mark, utf16.size - mark}));
            check_name();
        }
        for (uint8_t *unit = utf16.data; unit < utf16.data + utf16.size; unit += 2)
            memcpy(unit, (uint8_t[]){unit[1], unit[0]}, 2);
    }
    myr_json_free(&json);
}

static void bad_syntax_gives_its_line_and_column(void **state) {
    (void)state;
    static const struct {
        const char *text, *words;
        uint32_t line, column;
    } cases[] = {{"", "it is empty", 0, 0},
                 {"<html>", "a web page", 0, 0},
                 {"{\r\n  \"a\": 1,\r\n}", "invalid JSON", 3, 1},
                 {"\xEF\xBB\xBF{\"é\" 1}", "':' expected", 1, 6},
                 {"{\n\"a\": [1,", "cut short", 2, 8},
                 {"{\n\"h\xE9ros\": 1}", "save the file as UTF-8", 2, 2},
                 {"{\"a\": 1,\n \"a\": 2}", "give each its own name", 2, 4}};
    for (size_t i = 0; i < MYR_COUNT_OF(cases); i++) {
        assert_int_equal(parse(cases[i].text), MYR_ERROR_FORMAT);
        assert_error(&test_env.error, MYR_ERROR_FORMAT, cases[i].words);
        check_position(cases[i].line, cases[i].column);
    }
    myr_json_free(&json);
}

static void a_bad_value_gives_its_line_and_column(void **state) {
    (void)state;
    assert_ok(parse(" {\"skip\": [true, {}, [[], null], \"],\\\"{\\\\\", -1e3],\r\n"
                    "  \"été\": {\"xx\": true, \"x\": true,\r\n"
                    "\t\"y\":-2, \"z\" : \"1,5\"}}"));
    static const struct {
        const char *path, *words;
        uint32_t line, column;
    } cases[] = {{"skip", "\"skip\" must be a number", 1, 11},
                 {"été.x", "must be a number", 2, 28},
                 {"été.y", "is -2, but must be from 0 to 9", 3, 6},
                 {"été.z", "is \"1,5\", but must be a number", 3, 16},
                 {"été.w", "\"été.w\" is missing", 2, 10},
                 {"none.w", "is missing", 1, 2}};
    uint32_t number = 0;
    for (size_t i = 0; i < MYR_COUNT_OF(cases); i++) {
        assert_int_equal(myr_json_whole(&top, json.root, cases[i].path, 9, &number),
                         MYR_ERROR_FORMAT);
        assert_error(&test_env.error, MYR_ERROR_FORMAT, cases[i].words);
        check_position(cases[i].line, cases[i].column);
    }
    myr_json_part part = {&json, "frame", "summer"};
    myr_json_whole(&part, myr_json_at(json.root, "été"), "y", 9, &number);
    assert_error(&test_env.error, MYR_ERROR_FORMAT, "frame \"summer\": \"y\" is -2");
    check_position(3, 6);
    myr_json_free(&json);
}

static void numbers_ignore_a_locale_with_a_decimal_comma(void **state) {
    (void)state;
    test_use_decimal_comma();
    double bare = 0;
    double quoted = 0;
    assert_ok(parse("{\"bare\": 0.25, \"quoted\": \"1.5\"}"));
    assert_ok(myr_json_number(&top, json.root, "bare", 0, 9, &bare));
    assert_ok(myr_json_number(&top, json.root, "quoted", 0, 9, &quoted));
    assert_non_null(setlocale(LC_NUMERIC, "C"));
    assert_true(bare == 0.25 && quoted == 1.5);
    myr_json_free(&json);
}

static void utf8_is_decoded_strictly(void **state) {
    (void)state;
    static const struct {
        const char *text;
        uint32_t character;
    } good[] = {{"\x7F", 0x7F},
                {"\xC2\x80", 0x80},
                {"\xDF\xBF", 0x7FF},
                {"\xE0\xA0\x80", 0x800},
                {"\xEF\xBF\xBF", 0xFFFF},
                {"\xF0\x90\x80\x80", 0x10000},
                {"\xF4\x8F\xBF\xBF", 0x10FFFF}};
    static const char *const bad[] = {
        "\x80",         "\xC3",         "\xE9t",        "\xC0\xAF",
        "\xE0\x9F\xBF", "\xED\xA0\x80", "\xF0\x9F\x98", "\xF4\x90\x80\x80",
        "\xFF"};
    uint32_t character = 0;
    for (size_t i = 0; i < MYR_COUNT_OF(good); i++) {
        assert_int_equal(myr_utf8_decode(good[i].text, &character), strlen(good[i].text));
        assert_int_equal(character, good[i].character);
    }
    for (size_t i = 0; i < MYR_COUNT_OF(bad); i++)
        assert_int_equal(myr_utf8_decode(bad[i], &character), 0);
}

int main(void) {
    json.text.env = &test_env;
    const struct CMUnitTest tests[] = {
        test_watched(every_unicode_encoding_reads_alike),
        test_watched(bad_syntax_gives_its_line_and_column),
        test_watched(a_bad_value_gives_its_line_and_column),
        test_watched(numbers_ignore_a_locale_with_a_decimal_comma),
        test_watched(utf8_is_decoded_strictly),
    };
    return cmocka_run_group_tests(tests, test_enter_scratch, test_leave_scratch);
}
