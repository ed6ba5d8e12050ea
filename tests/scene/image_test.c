/* Loading and saving pictures through the public API. */
#include "formats/picture_file.h"
#include "stage.h"

static const myr_color art[2][3] = {{{255, 0, 0, 255}, {0, 255, 0, 255}, {0, 0, 255, 255}},
                                    {{200, 100, 50, 128}, {9, 9, 9, 0}, {255, 255, 0, 255}}};
static const myr_image_desc at_corner = {.filter = MYR_FILTER_NEAREST, .pivot = {-0.5F, -0.5F}};

static void show_art(myr_image image, uint32_t left, uint32_t scale) {
    stage_add(
        (myr_sprite_desc){.image = image, .position = {(float)left, 5}, .scale = (float)scale});
    for (uint32_t y = 0; y < 2; y++)
        for (uint32_t x = 0; x < 3; x++)
            stage_expect((myr_region){left + x * scale, 5 + y * scale, scale, scale}, art[y][x]);
}

static void a_saved_picture_shows_from_its_file_and_from_memory(void **state) {
    (void)state;
    assert_ok(myr_pixels_save(stage.context, (myr_pixels){art, 3, 2}, "mon été.png"));
    show_art(myr_image_load(stage.context, "mon été.png", &at_corner), 2, 1);
    myr_bytes bytes;
    assert_ok(myr_file_read(&test_env, "mon été.png", 1000, &bytes));
    myr_image image = myr_image_load_memory(stage.context, bytes.data, bytes.size, &at_corner);
    myr_bytes_free(&test_env, &bytes);
    show_art(image, 20, 4);
    stage_check();
}

static void a_saved_target_holds_what_was_drawn(void **state) {
    (void)state;
    show_art(myr_image_create(stage.context, (myr_pixels){art, 3, 2}, &at_corner), 7, 3);
    stage_check();
    assert_ok(myr_target_save(stage.target, "frame.png"));
    myr_picture saved;
    assert_ok(myr_picture_read(&test_env, "frame.png", &saved));
    assert_int_equal(saved.width, STAGE_SIZE);
    assert_memory_equal(saved.rgba, stage.shown, sizeof stage.shown);
    myr_picture_free(&test_env, &saved);
}

static void a_broken_picture_is_an_error_and_the_pool_stays_whole(void **state) {
    (void)state;
    assert_ok(myr_pixels_save(stage.context, (myr_pixels){art, 3, 2}, "good.png"));
    show_art(myr_image_load(stage.context, "good.png", &at_corner), 2, 2);
    assert_runs("head -c 50 good.png >cut.png");
    assert_null_id(myr_image_load(stage.context, "cut.png", NULL), MYR_ERROR_FORMAT, "cut short");
    assert_string_equal(myr_last_error(stage.context)->file, "cut.png");
    assert_null_id(myr_image_load(stage.context, "none.png", NULL), MYR_ERROR_FILE, "No such file");
    assert_null_id(myr_image_load(stage.context, NULL, NULL), MYR_ERROR_ARGUMENT, "null");
    assert_null_id(myr_image_load_memory(stage.context, NULL, 9, NULL), MYR_ERROR_ARGUMENT, "null");
    assert_null_id(myr_image_load_memory(stage.context, "", 0, NULL), MYR_ERROR_FORMAT, "empty");
    assert_true(MYR_IS_NULL(myr_image_load(NULL, "good.png", NULL)));
    stage_check();
}

static void a_save_that_cannot_be_is_an_error(void **state) {
    (void)state;
    assert_int_equal(myr_target_save(stage.target, "no folder/a.png"), MYR_ERROR_FILE);
    assert_error(myr_last_error(stage.context), MYR_ERROR_FILE, "cannot write");
    myr_target gone = myr_target_create(stage.context, &(myr_target_desc){4, 4});
    assert_ok(myr_target_destroy(gone));
    assert_int_equal(myr_target_save(gone, "gone.png"), MYR_ERROR_STALE_ID);
    assert_int_equal(myr_target_save((myr_target){0}, "gone.png"), MYR_ERROR_STALE_ID);
    assert_false(myr_file_exists("gone.png"));
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_saved_picture_shows_from_its_file_and_from_memory),
        cmocka_unit_test(a_saved_target_holds_what_was_drawn),
        cmocka_unit_test(a_broken_picture_is_an_error_and_the_pool_stays_whole),
        cmocka_unit_test(a_save_that_cannot_be_is_an_error),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
