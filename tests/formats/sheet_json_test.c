/* The JSON of Aseprite and TexturePacker. Unless a case says otherwise, a.json names a.png. */
#include "base/text.h"
#include "formats/sheet_file.h"
#include "support/files.h"

#include <stdio.h>
#include <string.h>

#define CELL "'frame': {'x': 0, 'y': 0, 'w': 4, 'h': 4}"
#define ASEPRITE "'app': 'https://www.aseprite.org/'"

static const myr_color blank[16 * 8];
static myr_sheet_layout layout;
static uint32_t page_widths[4];

static myr_status note_page(void *user, uint32_t page, myr_pixels pixels) {
    (void)user;
    page_widths[page] = pixels.width;
    return MYR_OK;
}

static int set_up(void **state) {
    if (test_enter_scratch(state))
        return 1;
    test_write_png("a.png", (myr_pixels){blank, 16, 8});
    return 0;
}

static myr_status load(const char *path) {
    myr_sheet_layout_free(&test_env, &layout);
    return myr_sheet_read(&test_env, path, &(myr_sheet_desc){0}, &layout, note_page, NULL);
}

static int free_layout(void **state) {
    myr_sheet_layout_free(&test_env, &layout);
    return test_watch_end(state);
}

static void check_frame(size_t index, const char *expected) {
    assert_true(index < layout.frames.count);
    const myr_frame *f = &layout.frames.items[index];
    myr_string text = {.env = &test_env};
    myr_string_printf(&text, "%s: %u,%u %ux%u%s at %u,%u of %ux%u", f->name, f->region.x,
                      f->region.y, f->region.width, f->region.height, f->rotated ? " rotated" : "",
                      f->trim_left, f->trim_top, f->untrimmed_width, f->untrimmed_height);
    if (f->has_pivot)
        myr_string_printf(&text, ", pivot %g,%g", f->pivot.x, f->pivot.y);
    if (f->duration > 0)
        myr_string_printf(&text, ", %g s", f->duration);
    assert_string_equal(text.text, expected);
    myr_string_free(&text);
}

static void check_animations(const char *expected) {
    static const char *const playbacks[] = {"loop", "once", "ping-pong"};
    myr_string text = {.env = &test_env};
    myr_string_append(&text, "", 0);
    for (size_t i = 0; i < layout.sequences.count; i++) {
        const myr_sequence *sequence = &layout.sequences.items[i];
        myr_string_printf(&text, "%s%s %s ", i ? "; " : "", sequence->name,
                          playbacks[sequence->playback]);
        for (uint32_t k = 0; k < sequence->count; k++)
            myr_string_printf(&text, "%u", sequence->frames[k]);
    }
    assert_string_equal(text.text, expected);
    myr_string_free(&text);
}

/* Loads an Aseprite sheet that has a frame for each of the names, which end in commas. */
static void load_aseprite(const char *names, const char *meta) {
    myr_string frames = {.env = &test_env};
    for (; *names; names = strchr(names, ',') + 1)
        myr_string_printf(&frames, "%s{'filename': '%.*s', " CELL "}", frames.length ? "," : "",
                          (int)strcspn(names, ","), names);
    test_write_json("a.json", "{'frames': [%s], 'meta': {" ASEPRITE ", %s}}", frames.text, meta);
    myr_string_free(&frames);
    assert_ok(load("a.json"));
}

static void hash_array_and_texture_list_read_alike(void **state) {
    (void)state;
    const char *turned =
        "'frame': {'x': 8, 'y': 1, 'w': 3, 'h': 8}, 'rotated': true, 'trimmed': true,"
        "'spriteSourceSize': {'x': 2, 'y': 1, 'w': 3, 'h': 8},"
        "'sourceSize': {'w': 10, 'h': 12}, 'pivot': {'x': 0.25, 'y': 1}";
    const char *meta = "'image': 'a.png', 'size': {'w': 16, 'h': 8}, 'scale': '0.5'";
    test_write_json("0.json",
                    "{'frames': {'z': {%s}, '1': {" CELL ", 'duration': 250}}, 'meta': {%s}}",
                    turned, meta);
    test_write_json("1.txt",
                    "\xEF\xBB\xBF\r\n{'frames': [{'filename': 'z', %s},\r\n{" CELL
                    ", 'duration': '250'}], 'meta': {%s}}",
                    turned, meta);
    test_write_json("2.png",
                    "{'textures': [{%s, 'frames': [{'filename': 'z', %s}, {" CELL
                    ", 'duration': 250.0}]}]}",
                    meta, turned);
    static const char *const paths[] = {"0.json", "1.txt", "2.png"};
    for (size_t i = 0; i < MYR_COUNT_OF(paths); i++) {
        assert_ok(load(paths[i]));
        assert_int_equal(layout.frames.count, 2);
        check_frame(0, "z: 8,1 3x8 rotated at 2,1 of 10x12, pivot -0.25,0.5");
        check_frame(1, "1: 0,0 4x4 at 0,0 of 4x4, 0.25 s");
        assert_true(layout.scale == 0.5F);
    }
    assert_int_equal(test_seen.warnings, 0);
}

static void exporters_quirks_keep_a_frame_in_place(void **state) {
    (void)state;
    test_write_json(
        "a.json",
        "{'meta': {" ASEPRITE "}, 'frames': {"
        "'padded': {" CELL
        ", 'spriteSourceSize': {'x': 3, 'y': 0, 'w': 2, 'h': 2}, 'sourceSize': {'w': 8, 'h': 8}},"
        "'overhanging': {" CELL ", 'spriteSourceSize': {'x': -1, 'y': 1}, 'sourceSize': {'w': 3, "
        "'h': 4}, 'anchor': {'x': 0, 'y': 0}},"
        "'cropped': {" CELL
        ", 'trimmed': false, 'spriteSourceSize': {'x': 3, 'y': 3}, 'sourceSize': {'w': 8, 'h': 8}},"
        "'empty': {'frame': {'x': 99, 'y': 0, 'w': 0, 'h': 0}, 'sourceSize': {'w': 8, 'h': 8}}}}");
    assert_ok(load("a.json"));
    assert_string_equal(layout.format, "Aseprite");
    check_frame(0, "padded: 1,1 2x2 at 3,0 of 8x8");
    check_frame(1, "overhanging: 0,0 4x4 at 0,1 of 4x5, pivot -0.25,-0.5");
    check_frame(2, "cropped: 0,0 4x4 at 0,0 of 4x4");
    check_frame(3, "empty: 99,0 0x0 at 0,0 of 8x8");
}

static void tags_play_in_their_direction_and_repeat(void **state) {
    (void)state;
    static const char *const cases[][3] = {{"forward", "0", "t loop 123"},
                                           {"reverse", "0", "t loop 321"},
                                           {"pingpong", "0", "t ping-pong 123"},
                                           {"pingpong_reverse", "0", "t ping-pong 321"},
                                           {"forward", "1", "t once 123"},
                                           {"reverse", "2", "t once 321321"},
                                           {"pingpong", "1", "t once 123"},
                                           {"pingpong", "2", "t once 12321"},
                                           {"pingpong_reverse", "3", "t once 3212321"}};
    for (size_t i = 0; i < MYR_COUNT_OF(cases); i++) {
        char meta[128];
        snprintf(
            meta, sizeof meta,
            "'frameTags': [{'name': 't', 'from': 1, 'to': 3, 'direction': '%s', 'repeat': '%s'}]",
            cases[i][0], cases[i][1]);
        load_aseprite("a 0,a 1,a 2,a 3,a 4,", meta);
        check_animations(cases[i][2]);
    }
    load_aseprite("a 0,a 1,", "'frameTags': [{'name': 'all', 'from': 0, 'to': 1}, {'name': "
                              "'still', 'from': 0, 'to': 0, 'direction': 'pingpong'}]");
    check_animations("all loop 01; still loop 0");
    assert_int_equal(test_seen.warnings, 0);
}

static void a_tag_past_the_exported_frames_is_left_out(void **state) {
    (void)state;
    load_aseprite(
        "a 0,a 1,",
        "'frameTags': [{'name': 'in', 'from': 0, 'to': 1}, {'name': 'out', 'from': 1, 'to': 2}]");
    check_animations("in loop 01");
    assert_contains(test_seen.warning.message, "tag \"out\" is left out");
}

static void tags_of_joined_files_follow_their_frames_names(void **state) {
    (void)state;
    const char *tags =
        "'frameTags': [{'name': 'fly', 'from': 0, 'to': 1}, {'name': 'fly', 'from': 0, 'to': 1},"
        "{'name': 'sit', 'from': 2, 'to': 2}]";
    load_aseprite("butterfly 0,butterfly 1,bat fly 0,bat fly 1,owl fly 0,owl fly 1,owl sit 0,",
                  tags);
    check_animations("fly loop 23; fly loop 45; sit loop 6");
    assert_int_equal(test_seen.warnings, 0);
    load_aseprite("bat 0.ase,bat 1.ase,owl 0.ase,owl 1.ase,owl 2.ase,", tags);
    assert_contains(test_seen.warning.message, "tag \"fly\" may play the wrong frames");
}

static void tags_on_a_hash_that_was_sorted_by_key_warn(void **state) {
    (void)state;
    for (int sorted = 0; sorted < 2; sorted++) {
        test_write_json("a.json",
                        "{'frames': {'a %d.ase': {" CELL "}, 'a %d.ase': {" CELL "}},"
                        "'meta': {" ASEPRITE ", 'frameTags': [{'name': 't', 'from': 0, 'to': 1}]}}",
                        9 + sorted, 10 - sorted);
        assert_ok(load("a.json"));
        assert_int_equal(test_seen.warnings, sorted);
    }
    assert_contains(test_seen.warning.message, "\"a 10.ase\" comes before \"a 9.ase\"");
}

static void slices_give_pivots_from_their_frame_on(void **state) {
    (void)state;
    load_aseprite("a,b,c,d,",
                  "'slices': [{'name': 'hit', 'keys': [{'frame': 0, 'bounds': {'x': 1, 'y': 1}}]},"
                  "{'name': 'hand', 'keys': [{'frame': 1, 'bounds': {'x': 1, 'y': 2}, 'pivot': "
                  "{'x': 2, 'y': 2}}]},"
                  "{'name': 'Pivot', 'keys': [{'frame': 2, 'bounds': {'x': 0, 'y': 0}, 'pivot': "
                  "{'x': 0, 'y': 1}},"
                  "{'frame': 3, 'bounds': {'x': 2, 'y': 2}, 'pivot': {'x': 0, 'y': 0}}]}]");
    check_frame(0, "a: 0,0 4x4 at 0,0 of 4x4");
    check_frame(1, "b: 0,0 4x4 at 0,0 of 4x4, pivot 0.25,0.5");
    check_frame(2, "c: 0,0 4x4 at 0,0 of 4x4, pivot -0.5,-0.25");
    check_frame(3, "d: 0,0 4x4 at 0,0 of 4x4, pivot 0,0");
}

static void write_multipack(void) {
    test_write_png("b.png", (myr_pixels){blank, 4, 4});
    test_write_json(
        "a.json",
        "{'frames': {'one': {" CELL "}}, 'animations': {'walk': ['two', 'one', 'two']},"
        "'meta': {'image': 'a.png', 'related_multi_packs': ['b.json'], 'app': 'TexturePacker'}}");
    test_write_json(
        "b.json",
        "{'frames': {'two': {" CELL "}}, 'meta': {'image': 'b.png',"
        "'related_multi_packs': ['a.json'], 'frameTags': [{'name': 'own', 'from': 0, 'to': 0}]}}");
}

static void a_multipack_is_one_sheet(void **state) {
    (void)state;
    write_multipack();
    assert_ok(load("a.json"));
    assert_string_equal(layout.format, "TexturePacker");
    check_animations("walk loop 101; own loop 1");
    assert_int_equal(page_widths[layout.frames.items[0].page], 16);
    assert_int_equal(page_widths[layout.frames.items[1].page], 4);
    assert_int_equal(layout.files.count, 4);
    test_write_json("b.json", "{\n'frames': 1}");
    assert_int_equal(load("a.json"), MYR_ERROR_FORMAT);
    assert_string_equal(test_env.error.file, "b.json");
    assert_int_equal(test_env.error.line, 2);
}

static void the_picture_is_found_from_the_json_s_folder(void **state) {
    (void)state;
    assert_runs("mkdir -p 'my art/décor' && cd 'my art' && cp ../a.png 'décor/été 1.png' &&"
                "cp ../a.png beside.png && cp ../a.png héros.png");
    static const struct {
        const char *named, *found;
        bool warns;
    } cases[] = {{"décor\\\\été 1.png", "my art/décor/été 1.png"},
                 {"../a.png", "my art/../a.png"},
                 {"C:\\\\Users\\\\me\\\\beside.png", "my art/beside.png", true},
                 {"old name.png", "my art/héros.png", true}};
    for (size_t i = 0; i < MYR_COUNT_OF(cases); i++) {
        test_seen.warnings = 0;
        test_write_json("my art/héros.json", "{'frames': [{" CELL "}], 'meta': {'image': '%s'}}",
                        cases[i].named);
        assert_ok(load("my art/héros.json"));
        assert_string_equal(layout.files.items[1], cases[i].found);
        assert_int_equal(test_seen.warnings, cases[i].warns);
    }
    test_write_json("lost.json", "{'frames': [{" CELL "}], 'meta': {\n'image': 'gone.png'}}");
    assert_int_equal(load("lost.json"), MYR_ERROR_FILE);
    assert_error(&test_env.error, MYR_ERROR_FILE, "cannot find the sheet's picture, gone.png");
    assert_int_equal(test_env.error.line, 2);
}

static void what_may_look_wrong_is_a_warning(void **state) {
    (void)state;
    load_aseprite("a,", "'size': {'w': 32, 'h': 16}");
    assert_contains(test_seen.warning.message, "of 32 x 16, but a.png is 16 x 8");
    test_write_json("a.json", "{'frames': [{" CELL ", 'triangles': []}]}");
    assert_ok(load("a.json"));
    assert_contains(test_seen.warning.message, "polygons");
}

/* In each case the fault starts the second line. */
static void a_fault_is_named_with_its_place(void **state) {
    (void)state;
#define ONE_FRAME "{'frames': {'a': {" CELL "}}, "
    static const char *const cases[][2] = {
        {"\n{'name': 'a package'}", "not a sprite sheet"},
        {"\n[1, 2]", "not a sprite sheet"},
        {"{'frames':\n{}}", "no frames"},
        {"{'frames':\n'a'}", "an object or an array"},
        {"{'frames': [\n7]}", "frame \"0\": \"frame.x\" is missing"},
        {"{'frames': {'a': {'frame':\n{'x': 0, 'y': 0, 'w': 4}}}}",
         "frame \"a\": \"frame.h\" is missing"},
        {"{'frames': {'a': {'frame': {'x':\n-1}}}}", "\"frame.x\" is -1"},
        {"{'frames': {'a': {" CELL ", 'rotated':\n90}}}", "true or false"},
        {"{'frames': {'a': {" CELL ", 'duration':\n'slow'}}}", "\"slow\", but must be a number"},
        {"{'frames': {'a': {" CELL ", 'sourceSize': {'w':\n1e9}}}}", "from 0 to 65535"},
        {"{'frames': {'a': {" CELL "}, 'b': {'frame':\n{'x': 13, 'y': 0, 'w': 4, 'h': 4}}}}",
         "frame \"b\": it reaches to (17, 4), but a.png is only 16 x 8"},
        {"{'frames': [{'rotated': true, 'frame':\n{'x': 0, 'y': 0, 'w': 9, 'h': 4}}]}", "(4, 9)"},
        {ONE_FRAME "'animations': {'run': ['a',\n'b']}}",
         "animation \"run\": there is no frame \"b\""},
        {ONE_FRAME "'animations': {'run':\n[]}}", "at least one"},
        {ONE_FRAME "'meta': {'image':\n3}}", "\"image\" must be a string"},
        {ONE_FRAME "'meta': {'frameTags': [{'name': 't', 'to': 0, 'from':\n1}]}}", "is after"},
        {ONE_FRAME
         "'meta': {'frameTags': [{'name': 't', 'from': 0, 'to': 0, 'direction':\n'up'}]}}",
         "tag \"t\": \"direction\" is \"up\""}};
    for (size_t i = 0; i < MYR_COUNT_OF(cases); i++) {
        test_write_json("a.json", "%s", cases[i][0]);
        assert_int_equal(load("a.json"), MYR_ERROR_FORMAT);
        assert_error(&test_env.error, MYR_ERROR_FORMAT, cases[i][1]);
        assert_string_equal(test_env.error.file, "a.json");
        assert_int_equal(test_env.error.line, 2);
        assert_int_equal(test_env.error.column, 1);
        assert_int_equal(test_seen.errors, i + 1);
    }
    test_write_json("a.json", ONE_FRAME
                    "'meta': {'frameTags': [{'name': 't', 'from': 0, 'to': 0, 'repeat': 2e9}]}}");
    assert_int_equal(load("a.json"), MYR_ERROR_LIMIT);
    assert_error(&test_env.error, MYR_ERROR_LIMIT, "plays 2000000000 frames");
}

static myr_status load_and_free(void) {
    myr_status status = load("a.json");
    myr_sheet_layout_free(&test_env, &layout);
    return status;
}

static void running_out_of_memory_is_an_error(void **state) {
    (void)state;
    write_multipack();
    test_starve(load_and_free);
}

#define sheet_case(name) cmocka_unit_test_setup_teardown(name, test_watch_start, free_layout)

int main(void) {
    const struct CMUnitTest tests[] = {
        sheet_case(hash_array_and_texture_list_read_alike),
        sheet_case(exporters_quirks_keep_a_frame_in_place),
        sheet_case(tags_play_in_their_direction_and_repeat),
        sheet_case(a_tag_past_the_exported_frames_is_left_out),
        sheet_case(tags_of_joined_files_follow_their_frames_names),
        sheet_case(tags_on_a_hash_that_was_sorted_by_key_warn),
        sheet_case(slices_give_pivots_from_their_frame_on),
        sheet_case(a_multipack_is_one_sheet),
        sheet_case(the_picture_is_found_from_the_json_s_folder),
        sheet_case(what_may_look_wrong_is_a_warning),
        sheet_case(a_fault_is_named_with_its_place),
        sheet_case(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, set_up, test_leave_scratch);
}
