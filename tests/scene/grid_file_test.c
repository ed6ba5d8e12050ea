/* Saving and loading grids through the public API. */
#include "stage.h"

/* Stretches of one id, of noise and of nothing. */
static uint32_t id_at(uint32_t x, uint32_t y, uint32_t mask) {
    uint64_t seed = (uint64_t)y << 32 | x;
    uint32_t patch = (x / 37 + y / 11) % 5;
    return patch == 0 ? 0 : patch == 1 ? test_random(&seed) & mask : mask / (patch - 1);
}

static myr_grid make_grid(uint32_t width, uint32_t height, uint32_t mask) {
    myr_grid grid = myr_grid_create(stage.context, width, height);
    static uint32_t row[MYR_MAX_GRID_SIZE];
    for (uint32_t y = 0; y < height; y++) {
        for (uint32_t x = 0; x < width; x++)
            row[x] = id_at(x, y, mask);
        assert_ok(myr_grid_write(grid, (myr_region){0, y, width, 1}, row, sizeof *row));
    }
    return grid;
}

static void check_file(const char *path, uint32_t width, uint32_t height, uint32_t mask) {
    myr_grid grid = myr_grid_load(stage.context, path);
    assert_int_equal(myr_grid_region(grid).width, width);
    assert_int_equal(myr_grid_region(grid).height, height);
    uint32_t wrong = 0;
    for (uint32_t y = 0; y < height; y++)
        for (uint32_t x = 0; x < width; x++)
            wrong += myr_grid_get(grid, (myr_cell){(int32_t)x, (int32_t)y}) != id_at(x, y, mask);
    assert_int_equal(wrong, 0);
    assert_ok(myr_grid_destroy(grid));
}

static void round_trip(uint32_t width, uint32_t height, uint32_t mask) {
    myr_grid grid = make_grid(width, height, mask);
    assert_ok(myr_grid_save(grid, "mon été.myrgrid"));
    assert_ok(myr_grid_destroy(grid));
    check_file("mon été.myrgrid", width, height, mask);
    assert_ok(myr_submit(stage.context));
}

static void grids_of_every_shape_come_back(void **state) {
    (void)state;
    round_trip(1, 1, 0xFF);
    round_trip(211, 1, 0xFF);
    round_trip(1, 3000, 0xFFFF);
    round_trip(MYR_MAX_GRID_SIZE, 2, 0xFFFF);
    round_trip(1001, 333, 0xFFFF);
    round_trip(1001, 333, MYR_MAX_TILE_ID);
}

static void sixteen_million_cells_come_back(void **state) {
    (void)state;
    if (!test_is_long())
        skip();
    round_trip(4096, 4096, 0xFFFF);
}

static void a_broken_file_is_refused_by_name(void **state) {
    (void)state;
    assert_ok(myr_grid_save(make_grid(100, 50, 0xFF), "good"));
    assert_runs("head -c 200 good >cut && { cat cut; tail -c +201 good | tr '\\0-~' x; } >bad");
    assert_null_id(myr_grid_load(stage.context, "cut"), MYR_ERROR_FORMAT, "cut short");
    assert_string_equal(myr_last_error(stage.context)->file, "cut");
    assert_null_id(myr_grid_load(stage.context, "bad"), MYR_ERROR_FORMAT, "checksum");
    assert_string_equal(myr_last_error(stage.context)->file, "bad");
    assert_null_id(myr_grid_load(stage.context, "none"), MYR_ERROR_FILE, "No such file");
    assert_null_id(myr_grid_load(stage.context, "."), MYR_ERROR_FILE, "directory");
    assert_null_id(myr_grid_load(stage.context, NULL), MYR_ERROR_ARGUMENT, "null");
    assert_true(MYR_IS_NULL(myr_grid_load(NULL, "good")));
}

static void a_failed_save_leaves_the_old_file(void **state) {
    (void)state;
    assert_ok(myr_grid_save(make_grid(100, 50, 0xFF), "kept"));
    myr_grid grid = make_grid(300, 300, 0xFFFF);
    for (int request = 1; request <= 2; request++) {
        test_seen.fail_in = request;
        assert_int_equal(myr_grid_save(grid, "kept"), MYR_ERROR_MEMORY);
    }
    assert_int_equal(myr_grid_save(grid, "no folder/a"), MYR_ERROR_FILE);
    assert_int_equal(myr_grid_save(grid, NULL), MYR_ERROR_ARGUMENT);
    assert_ok(myr_grid_destroy(grid));
    assert_int_equal(myr_grid_save(grid, "kept"), MYR_ERROR_STALE_ID);
    assert_int_equal(myr_grid_save((myr_grid){0}, "kept"), MYR_ERROR_STALE_ID);
    check_file("kept", 100, 50, 0xFF);
}

static void a_load_without_memory_is_an_error(void **state) {
    (void)state;
    assert_ok(myr_grid_save(make_grid(100, 50, MYR_MAX_TILE_ID), "wide"));
    for (int request = 1;; request++) {
        test_seen.fail_in = request;
        myr_grid grid = myr_grid_load(stage.context, "wide");
        if (test_seen.fail_in > 0)
            break;
        assert_null_id(grid, MYR_ERROR_MEMORY, "out of memory");
    }
    test_seen.fail_in = 0;
    check_file("wide", 100, 50, MYR_MAX_TILE_ID);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(grids_of_every_shape_come_back),
        cmocka_unit_test(sixteen_million_cells_come_back),
        cmocka_unit_test(a_broken_file_is_refused_by_name),
        cmocka_unit_test(a_failed_save_leaves_the_old_file),
        cmocka_unit_test(a_load_without_memory_is_an_error),
    };
    return cmocka_run_group_tests(tests, stage_open, stage_close);
}
