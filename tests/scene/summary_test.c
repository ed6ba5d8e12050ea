/* What a file is said to be, without a GPU. */
#include "scene/summary.h"
#include "support/files.h"

static const myr_color blank[8 * 4];

static void write_sheet(const char *path, const char *image) {
    test_write_png("a.png", (myr_pixels){blank, 8, 4});
    test_write_json(
        path,
        "{'frames': [{'frame': {'x': 0, 'y': 0, 'w': 3, 'h': 4}, 'duration': 500},"
        "{'frame': {'x': 3, 'y': 0, 'w': 5, 'h': 2}, 'duration': 250}], 'meta': {'image': '%s',"
        "'frameTags': [{'name': 'hop', 'from': 0, 'to': 1, 'repeat': 2}]}}",
        image);
}

static void content_decides_before_the_name(void **state) {
    (void)state;
    write_sheet("sheet.png", "a.png");
    test_write_png("picture.json", (myr_pixels){blank, 8, 4});
    assert_runs("echo x >broken.JSON && echo x >broken.Jpg && echo x >notes.txt");
    static const struct {
        const char *path;
        myr_file_kind kind;
    } cases[] = {{"sheet.png", MYR_FILE_SHEET},
                 {"picture.json", MYR_FILE_IMAGE},
                 {"broken.JSON", MYR_FILE_SHEET},
                 {"broken.Jpg", MYR_FILE_IMAGE},
                 {"notes.txt", MYR_FILE_UNKNOWN}};
    for (size_t i = 0; i < MYR_COUNT_OF(cases); i++) {
        myr_file_kind kind;
        assert_ok(myr_file_identify(&test_env, cases[i].path, &kind));
        assert_int_equal(kind, cases[i].kind);
    }
}

static void a_sheet_and_a_cut_picture_are_summed_up(void **state) {
    (void)state;
    myr_summary summary;
    write_sheet("a.json", "a.png");
    assert_ok(myr_file_summarize(&test_env, "a.json", NULL, &summary));
    assert_true(summary.width == 8 && summary.height == 4 && summary.frame_count == 2);
    assert_true(summary.frame_width == 5 && summary.frame_height == 4);
    assert_int_equal(summary.animations.count, 1);
    myr_animation_summary hop = summary.animations.items[0];
    assert_string_equal(hop.name, "hop");
    assert_true(hop.frame_count == 4 && hop.seconds == 1.5 && hop.playback == MYR_PLAY_ONCE);
    myr_summary_free(&test_env, &summary);
    assert_ok(myr_file_summarize(&test_env, "a.png", &(myr_sheet_desc){.grid = {2, 2}}, &summary));
    assert_string_equal(summary.format, "PNG");
    assert_int_equal(summary.frame_count, 8);
    myr_summary_free(&test_env, &summary);
}

static void a_missing_picture_is_still_listed(void **state) {
    (void)state;
    myr_summary summary;
    write_sheet("b.json", "later.png");
    assert_int_equal(myr_file_summarize(&test_env, "b.json", NULL, &summary), MYR_ERROR_FILE);
    assert_int_equal(summary.files.count, 2);
    assert_string_equal(summary.files.items[1], "later.png");
    myr_summary_free(&test_env, &summary);
}

static myr_status summarize(void) {
    myr_summary summary;
    myr_status status = myr_file_summarize(&test_env, "a.json", NULL, &summary);
    myr_summary_free(&test_env, &summary);
    return status;
}

static void running_out_of_memory_is_an_error(void **state) {
    (void)state;
    write_sheet("a.json", "a.png");
    test_starve(summarize);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        test_watched(content_decides_before_the_name),
        test_watched(a_sheet_and_a_cut_picture_are_summed_up),
        test_watched(a_missing_picture_is_still_listed),
        test_watched(running_out_of_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, test_enter_scratch, test_leave_scratch);
}
