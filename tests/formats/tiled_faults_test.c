/* Each fault in one of Tiled's files is named once, with its file, line and column. */
#include "formats/tiled.h"
#include "support/tiled.h"

#include <stdio.h>
#include <string.h>

#define LAYER(data) TEST_TMX "><layer name='é'>\r\n" data "</layer></map>"
#define OBJECT(object) TEST_TMX ">\n<objectgroup>" object "</objectgroup></map>"
#define JSON_LAYER(members) TEST_TMJ ",\n'layers': [{'type': 'tilelayer', " members "}]}"

typedef struct fault {
    const char *text; /* with ^ before the place that the error must give */
    const char *cause;
    myr_status status; /* if not MYR_ERROR_FORMAT */
} fault;

/* Writes each text as `path`, and reads the file "map". */
static void check_faults(const char *path, const fault *faults, size_t count) {
    for (const fault *bad = faults; bad < faults + count; bad++) {
        const char *mark = strchr(bad->text, '^');
        int line = 1;
        int column = 1;
        for (const char *at = bad->text; at < mark; at++) {
            line += *at == '\n';
            column = *at == '\n' ? 1 : column + ((*at & 0xC0) != 0x80);
        }
        char place[64];
        snprintf(place, sizeof place, "%s:%d:%d", path, line, column);
        test_write_json(path, "%.*s%s", (int)(mark - bad->text), bad->text, mark + 1);
        assert_refused("map", bad->status ? bad->status : MYR_ERROR_FORMAT, place, bad->cause);
    }
}

static void faults_of_syntax(void **state) {
    (void)state;
    static const fault faults[] = {
        {"<map>\n<a></^b></map>", "invalid XML: mismatched tag"},
        {"\n\n<map>\n^<layer name='", "the file is cut short"},
        {"<map name='caf^\xE9s'/>", "save the file as UTF-8"},
        {"<map a='1' ^a='2'/>", "duplicate attribute"},
        {"<!DOCTYPE map [\n^<!ENTITY a 'b'>]><map c='&a;'/>", "entities are not expanded"},
        {"<!DOCTYPE map [^<!ENTITY a SYSTEM 'other'>]><map>&a;</map>", "entities are not expanded"},
        {"<!DOCTYPE map SYSTEM 'map.dtd'><map>^&nbsp;</map>", "undefined entity"},
        {"{'data': [1,\n2], 'b' ^5}", "invalid JSON"},
        {"\n^return {}", "neither XML nor a JSON object"},
        {"^<tileset/>", "not a Tiled map: it holds a \"tileset\""},
        {" ^{'type': 'template'}", "not a Tiled map: it holds a \"template\""},
    };
    check_faults("map", faults, MYR_COUNT_OF(faults));
    test_write_json("map", "version https://git-lfs.github.com/spec/v1\n");
    assert_refused("map", MYR_ERROR_FORMAT, "map:0:0", "Git LFS");
    test_write_file("map", "", 0);
    assert_refused("map", MYR_ERROR_FORMAT, "map:0:0", "it is empty");
}

static void faults_of_values(void **state) {
    (void)state;
    static const fault faults[] = {
        {"^<map/>", "\"tilewidth\" is missing"},
        {"<map a='>\n' ^tilewidth = '0'/>", "is 0, but must be from 1 to 65536"},
        {"{'é': '\\'', 'tilewidth': ^1.5}", "must be a whole number"},
        {"{'tilewidth': ^[]}", "\"tilewidth\" must be a number"},
        {TEST_TMX " ^orientation='round'/>", "one of: orthogonal, isometric"},
        {TEST_TMX " ^backgroundcolor='#12345'/>", "must be a colour"},
        {TEST_TMX " ^infinite='yes'/>", "must be true, false"},
        {TEST_TMJ ", 'layers': ^3}", "\"layers\" must be an array"},
        {TEST_TMJ ", 'layers': [^null]}", "each of \"layers\" must be an object"},
        {TEST_TMJ ", 'layers': [^{}]}", "\"type\" is missing"},
        {OBJECT("<object ^x='1,5'/>"), "with a decimal point"},
        {OBJECT("<object ^x='nan'/>"), "must be a number"},
        {OBJECT("<object ^x='1e99999999999999999999'/>"), "must be from"},
        {OBJECT("<object ^gid='-1'/>"), "from 0 to 4294967295"},
        {OBJECT("<object><polygon points='0,0 ^1;2'/></object>"), "a point is \"1;2\""},
        {OBJECT("<properties><property name='a' type='int' ^value='x'/></properties>"),
         "must be a number"},
        {TEST_TMX ">^<tileset/></map>", "\"firstgid\" is missing"},
        {TEST_TMX "><tileset firstgid='1' ^tilewidth='0'><image source='a'/></tileset></map>",
         "from 1 to 65536"},
        {TEST_TMJ ", 'tilesets': [{'firstgid': 1, 'tiles': {'x': ^{}}}]}", "\"id\" is \"x\""},
    };
    check_faults("map", faults, MYR_COUNT_OF(faults));
}

static void faults_of_cells(void **state) {
    (void)state;
    static const fault faults[] = {
        {LAYER("<data encoding='csv'>\r\n1,2,\r\n3,^4x</data>"), "layer \"é\": a cell is \"4x\""},
        {LAYER("<data encoding='csv'>1,^4294967296,3,4</data>"), "from 0 to 4294967295"},
        {LAYER("^<data encoding='csv'/>"), "has 0 cells"},
        {LAYER("<data><tile/>^<tile gid='-1'/></data>"), "\"gid\" is \"-1\""},
        {LAYER("<data ^encoding='hex'>00</data>"), "one of: csv, base64"},
        {LAYER("<data encoding='base64' ^compression='lzma'>AA</data>"), "zlib, gzip, zstd"},
        {LAYER("<data encoding='base64'>\n AA^!A</data>"), "invalid base64"},
        {LAYER("<data encoding='base64'>AA==^AA</data>"), "after the closing"},
        {LAYER("<data encoding='base64'>AAAAA^</data>"), "cut short"},
        {LAYER("^<data encoding='base64' compression='gzip'>AAAA</data>"), "invalid gzip data"},
        {LAYER("^<data encoding='base64' compression='zstd'>AAAAAAAA</data>"), "invalid zstd data"},
        {LAYER("^<data encoding='base64' compression='zlib'>eJxjYEAFAAAQAAI=</data>"),
         "incorrect data check"},
        {TEST_TMX "><imagelayer><image>^<data>AA</data></image></imagelayer></map>",
         "encoding must be \"base64\""},
        {LAYER("<data>^<chunk width='1'/></data>"), "\"height\" is missing"},
        {LAYER("<data>^<chunk width='65536' height='4097'/></data>"), "limit of 268435456",
         MYR_ERROR_LIMIT},
        {JSON_LAYER("'data': [1, 2,\n ^-3, 4]"), "a cell is \"-3\""},
        {JSON_LAYER("'data': [^null]"), "a cell is \"null\""},
        {JSON_LAYER("'data': ^[[1, 2], [3, 4]]"), "must be an array of numbers"},
        {JSON_LAYER("'data': ^[]"), "has 0 cells"},
        {TEST_TMJ ", 'layers': [^{'type': 'tilelayer'}]}", "\"data\" is missing"},
    };
    check_faults("map", faults, MYR_COUNT_OF(faults));
}

static void faults_of_other_files(void **state) {
    (void)state;
    static const fault missing[] = {
        {TEST_TMX "><tileset firstgid='1' ^source='a\\b.tsx'/></map>",
         "the tileset \"a\\b.tsx\" is missing: there is no file a/b.tsx", MYR_ERROR_FILE},
        {OBJECT("<object ^template='b.tx'/>"), "the template \"b.tx\" is missing", MYR_ERROR_FILE},
        {"^" TEST_TMX "><tileset firstgid='1' source='map'/></map>", "not a Tiled tileset"},
    };
    check_faults("map", missing, MYR_COUNT_OF(missing));

    test_write_json("map", TEST_TMX "><tileset firstgid='1' source='set'/><tileset firstgid='5'/>"
                                    "<objectgroup><object template='kit'/></objectgroup></map>");
    static const fault tilesets[] = {
        {"<tileset>\n<tile id='0'><animation>^<frame tileid='1'/></animation></tile></tileset>",
         "\"duration\" is missing"},
        {"^{'frames': []}", "\"tilewidth\" is missing"},
    };
    check_faults("set", tilesets, MYR_COUNT_OF(tilesets));

    test_write_json("set", "<tileset name='four'/>");
    static const fault templates[] = {
        {"^<template/>", "\"object\" is missing"},
        {"^<template><object gid='1'/></template>", "\"tileset\" is missing"},
        {"{'object': {'gid': 1}, 'tileset': {'firstgid': 1, 'source': ^'lost'}}",
         "the tileset \"lost\" is missing", MYR_ERROR_FILE},
        {"<template><tileset firstgid='1' source='set'/><object ^gid='5'/></template>",
         "unknown tile id 5: the tileset \"four\""},
        {"<template><tileset firstgid='3' source='set'/><object ^gid='2'/></template>",
         "unknown tile id 2"},
    };
    check_faults("kit", templates, MYR_COUNT_OF(templates));
}

/* The map's root is at depth 1. */
static void write_nested(const char *start, const char *open, const char *close, const char *end,
                         int depth) {
    myr_string text = {.env = &test_env};
    myr_string_printf(&text, "%s", start);
    for (int i = 2; i < 2 * depth; i++)
        myr_string_printf(&text, "\n%s", i <= depth ? open : close);
    test_write_json("map", "%s%s", text.text, end);
    myr_string_free(&text);
}

static void nesting_has_a_limit(void **state) {
    (void)state;
    write_nested(TEST_TMX ">", "<group>", "</group>", "</map>", MYR_MAX_TILED_DEPTH);
    assert_contains(test_tiled_describe("map"), "group\ngroup");
    write_nested(TEST_TMX ">", "<group>", "</group>", "</map>", MYR_MAX_TILED_DEPTH + 1);
    assert_refused("map", MYR_ERROR_LIMIT, "map:257:1", "deeper than the limit of 256");
    write_nested(TEST_TMJ ", 'a':", "[", "]", "}", MYR_MAX_TILED_DEPTH);
    assert_string_equal(test_tiled_describe("map"), TEST_MAP_WORDS);
    write_nested(TEST_TMJ ", 'a':", "[", "]", "}", MYR_MAX_TILED_DEPTH + 1);
    assert_refused("map", MYR_ERROR_LIMIT, "map:257:1", "deeper than the limit of 256");
}

static void check_damaged(const char *path) {
    static const char letters[] = "\"<>/&[]{},:-.09 ae\\\xC3";
    myr_bytes whole;
    assert_ok(myr_file_read(&test_env, path, SIZE_MAX, &whole));
    assert_string_not_equal(test_tiled_describe(path), "refused");
    uint64_t seed = 1;
    for (size_t round = 0; round < whole.size * 8; round++) {
        test_blob damaged;
        damaged.size = 0;
        test_put(&damaged, whole.data, MYR_MIN(round, whole.size));
        if (round >= whole.size)
            damaged.data[round % whole.size] =
                (uint8_t)letters[test_random(&seed) % sizeof letters];
        myr_map_model model;
        test_seen.errors = 0;
        assert_ok(myr_model_begin(&test_env, path, &model));
        myr_status status = myr_tiled_read(&model, test_blob_bytes(&damaged));
        assert_int_equal(test_seen.errors, status != MYR_OK);
        assert_true(status != MYR_OK || round >= whole.size);
        assert_true(status == MYR_OK || !round || test_env.error.line > 0);
        myr_model_free(&model);
    }
    myr_bytes_free(&test_env, &whole);
}

static void a_damaged_file_is_read_or_gives_one_error(void **state) {
    (void)state;
    test_write_json(
        "map",
        TEST_TMX "><tileset firstgid='1'><tile id='1'><image source='a'/><animation>"
                 "<frame tileid='1' duration='9'/></animation></tile></tileset><layer>"
                 "<data encoding='base64' compression='zlib'>eJxjYEAFAAAQAAE=</data></layer>"
                 "<layer><data><chunk width='1' height='1'><tile gid='1'/></chunk></data></layer>"
                 "<objectgroup><object><polygon points='1,2 3,4'/><properties>"
                 "<property name='a' type='list'><item>b</item></property></properties>"
                 "</object></objectgroup></map>");
    check_damaged("map");
    test_write_json("map", TEST_TMJ
                    ",'tilesets':[{'firstgid':1,'tiles':{'1':{'image':'a\\'b'}}}],'layers':["
                    "{'type':'tilelayer','data':[1,2,3,4]},{'type':'objectgroup','objects':["
                    "{'polygon':[{'x':1}],'visible':true,'name':null,'properties':["
                    "{'name':'a','type':'class','value':{'data':[1],'b':[{'value':2}]}}]}]}]}");
    check_damaged("map");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_watched(faults_of_syntax),    test_watched(faults_of_values),
        test_watched(faults_of_cells),     test_watched(faults_of_other_files),
        test_watched(nesting_has_a_limit), test_watched(a_damaged_file_is_read_or_gives_one_error),
    };
    return cmocka_run_group_tests(tests, test_enter_scratch, test_leave_scratch);
}
