/* Videos, made by ffmpeg and read back by it. */
#include "support/png.h"
#include "support/shell.h"

#include <stdlib.h>

static void check_color(myr_pixels pixels, uint32_t x, uint32_t y, uint32_t expected,
                        int tolerance) {
    uint32_t color = test_png_color(pixels, x, y);
    for (int shift = 0; shift < 32; shift += 8)
        if (abs((int)(color >> shift & 255) - (int)(expected >> shift & 255)) > tolerance)
            fail_msg("the pixel at %u, %u is %08x, not near %08x", x, y, color, expected);
}

static const char *probe(const char *path) {
    return assert_runs("ffprobe -v error -count_frames -of csv=p=0 -show_entries "
                       "stream=width,height,r_frame_rate,nb_read_frames 'file:%s'",
                       path)
        ->out;
}

static void an_mp4_has_even_sides_and_true_colours(void **state) {
    (void)state;
    test_require_program("ffmpeg");
    assert_runs(
        "app_subject --size 33x17 --background c04020 --fps 12.5 --frames 2:8 -o './-a: b.MP4'");
    assert_string_equal(probe("-a: b.MP4"), "34,18,25/2,7\n");
    assert_runs("ffmpeg -v error -i 'file:-a: b.MP4' -frames:v 1 first.png");
    check_color(test_png_read("first.png", 34, 18), 8, 8, 0xC04020FF, 4);
}

static void a_video_lasts_four_seconds_by_default(void **state) {
    (void)state;
    test_require_program("ffmpeg");
    assert_runs("app_subject --fps 5 -o default.mp4");
    assert_string_equal(probe("default.mp4"), "32,16,5/1,20\n");
}

static void a_gif_moves_and_keeps_transparency(void **state) {
    (void)state;
    test_require_program("ffmpeg");
    assert_runs("app_subject --squares --background none --fps 10 --frames 0:3 -o moving.gif");
    assert_string_equal(probe("moving.gif"), "32,16,10/1,4\n");
    assert_runs("ffmpeg -v error -i moving.gif -start_number 0 gif%%d.png");
    myr_pixels last = test_png_read("gif3.png", 32, 16);
    check_color(last, 19, 3, 0xFF0000FF, 4);
    assert_int_equal(test_png_color(last, 13, 3) & 255, 0); /* where the square was before */
}

static void a_failed_run_leaves_the_old_video(void **state) {
    (void)state;
    test_require_program("ffmpeg");
    assert_exit(1, "absent.png",
                "mkdir kept && echo old > kept/a.mp4 && app_subject --fail-at 2 -o kept/a.mp4");
    assert_string_equal(assert_runs("cat kept/*")->out, "old\n");
}

static void a_missing_ffmpeg_is_named(void **state) {
    (void)state;
    assert_exit(1, "a.gif: error: video needs ffmpeg, which is not on the PATH",
                "mkdir none && PATH=\"$BUILD/tests\" app_subject -o none/a.gif");
    assert_string_equal(assert_runs("ls -A none")->out, "");
}

static void an_ffmpeg_that_fails_is_status_1(void **state) {
    (void)state;
    const char *const cases[][2] = {{"exit 1", "ffmpeg stopped before it had read every frame"},
                                    {"cat >/dev/null; exit 1", "ffmpeg failed"}};
    for (size_t i = 0; i < MYR_COUNT_OF(cases); i++) {
        assert_runs("mkdir -p mock failed && printf '#!/bin/sh\\n%s\\n' > mock/ffmpeg && chmod +x "
                    "mock/ffmpeg",
                    cases[i][0]);
        /* A frame is more than a pipe holds. */
        assert_exit(
            1, cases[i][1],
            "PATH=\"$PWD/mock:$PATH\" app_subject --size 640x480 --frames 0:0 -o failed/a.mp4");
        assert_string_equal(assert_runs("ls -A failed")->out, "");
    }
}

static void a_video_cannot_replace_a_folder(void **state) {
    (void)state;
    assert_exit(1, "must be an ordinary file", "mkdir folder.mp4 && app_subject -o folder.mp4");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_mp4_has_even_sides_and_true_colours),
        cmocka_unit_test(a_video_lasts_four_seconds_by_default),
        cmocka_unit_test(a_gif_moves_and_keeps_transparency),
        cmocka_unit_test(a_failed_run_leaves_the_old_video),
        cmocka_unit_test(a_missing_ffmpeg_is_named),
        cmocka_unit_test(an_ffmpeg_that_fails_is_status_1),
        cmocka_unit_test(a_video_cannot_replace_a_folder),
    };
    return cmocka_run_group_tests(tests, test_enter_scratch, test_leave_scratch);
}
