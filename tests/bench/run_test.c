/* myriad-bench as a user runs it. Times are only checked for being there. */
#include "support/shell.h"

#include <jansson.h>
#include <math.h>
#include <string.h>

#define COUNT 2000
#define QUICK "--count 2000 --samples 2 --json"

static json_t *parse(const test_output *output) {
    json_error_t error;
    json_t *report = json_loads(output->out, JSON_REJECT_DUPLICATES, &error);
    if (!report)
        fail_msg("%s: %s", output->command, error.text);
    return report;
}

static const json_t *result_named(const json_t *report, const char *name) {
    const json_t *results = json_object_get(report, "results");
    for (size_t i = 0; i < json_array_size(results); i++) {
        const json_t *result = json_array_get(results, i);
        if (strcmp(json_string_value(json_object_get(result, "name")), name) == 0)
            return result;
    }
    fail_msg("no result is named %s", name);
    return NULL;
}

static double number(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    if (!json_is_number(value))
        fail_msg("%s is no number", key);
    return json_number_value(value);
}

static const char *text(const json_t *object, const char *key) {
    const json_t *value = json_object_get(object, key);
    if (!json_is_string(value))
        fail_msg("%s is no string", key);
    return json_string_value(value);
}

static bool is_null(const json_t *object, const char *key) {
    return json_is_null(json_object_get(object, key));
}

static bool was_checked(const json_t *result, const char *against) {
    const json_t *check = json_object_get(json_object_get(result, "checks"), against);
    return check && number(check, "compared") > 0;
}

static void check_figures(const json_t *result) {
    assert_true(is_null(result, "skipped") && is_null(result, "failed"));
    assert_true(number(result, "count") == COUNT);
    assert_true(number(result, "frames") == 2);
    assert_true(number(result, "gpu_ms") > 0);
    assert_true(number(result, "gpu_p99_ms") >= number(result, "gpu_ms"));
    assert_true(number(result, "cpu_ms") > 0);
    assert_true(number(result, "gpu_bytes") > 8 * COUNT);
    assert_true(number(result, "upload_bytes") > 0);
    assert_true(json_object_size(json_object_get(result, "passes")) > 0);
}

static void check_sprite_figures(const json_t *result) {
    assert_in_range(number(result, "visible_quads"), 1, COUNT);
    assert_true(fabs(number(result, "bytes_per_sprite") * COUNT / number(result, "gpu_bytes") - 1) <
                1e-4);
    assert_true(number(result, "hardware_gpu_ms") > 0);
}

static void every_row_is_checked_and_reported(void **state) {
    (void)state;
    static const struct {
        const char *name, *check;
        bool has_baseline;
    } rows[] = {
        {"sort", "the CPU's order", true},
        {"sprites", "the baseline", true},
        {"sprites-100m", "a CPU picture", false},
        {"sprites-all", "the baseline", true},
        {"sprites-cpu", "the baseline", true},
        {"sprites-mixed", "our other rasteriser", true},
        {"sprites-smooth", "a CPU picture", true},
        {"sprites-sparse", "the CPU's positions", false},
        {"tiles", "a supersampled CPU picture", true},
        {"tiles-3d", "the baseline", true},
    };
    json_t *report = parse(assert_exit(0, "rough", "myriad-bench --raster hardware " QUICK));
    assert_true(text(report, "adapter")[0] && text(report, "commit")[0]);
    assert_int_equal(json_array_size(json_object_get(report, "results")), MYR_COUNT_OF(rows));
    for (size_t i = 0; i < MYR_COUNT_OF(rows); i++) {
        print_message("%s\n", rows[i].name);
        const json_t *result = result_named(report, rows[i].name);
        check_figures(result);
        if (strncmp(rows[i].name, "sprites", 7) == 0)
            check_sprite_figures(result);
        assert_true(was_checked(result, rows[i].check));
        assert_true(rows[i].has_baseline ? number(result, "baseline_gpu_ms") > 0
                                         : is_null(result, "baseline_gpu_ms"));
    }

    const json_t *from_cpu = result_named(report, "sprites-cpu");
    assert_in_range(number(from_cpu, "upload_bytes"), 8 * COUNT, 8 * COUNT + 4096);
    assert_in_range(number(from_cpu, "baseline_upload_bytes"), 80 * COUNT, 81 * COUNT);
    assert_in_range(number(result_named(report, "sprites-sparse"), "upload_bytes"), 30 * 8, 4096);
    assert_true(number(result_named(report, "sprites-all"), "baseline_visible_quads") == COUNT);
    json_decref(report);
}

static void the_compute_rasteriser_is_shown_beside_the_hardware_one(void **state) {
    (void)state;
    json_t *report = parse(assert_runs("myriad-bench sprites-smooth --raster compute " QUICK));
    const json_t *result = result_named(report, "sprites-smooth");
    assert_string_equal(text(result, "raster"), "compute");
    assert_true(was_checked(result, "a CPU picture") &&
                was_checked(result, "our other rasteriser"));
    assert_true(number(json_object_get(result, "passes"), "bin") >= 0);
    assert_null(json_object_get(json_object_get(result, "hardware_passes"), "bin"));
    assert_true(number(result, "baseline_gpu_ms") == number(result, "hardware_gpu_ms"));
    json_decref(report);
}

static void tuning_leaves_out_the_baseline_but_not_the_check(void **state) {
    (void)state;
    json_t *report =
        parse(assert_exit(0, "baselines are not timed",
                          "myriad-bench sprites --no-baseline --raster hardware " QUICK));
    assert_int_equal(json_array_size(json_object_get(report, "results")), 1);
    const json_t *result = result_named(report, "sprites");
    check_figures(result);
    assert_string_equal(text(result, "raster"), "hardware");
    assert_true(is_null(result, "baseline_gpu_ms") && is_null(result, "hardware_gpu_ms"));
    assert_true(was_checked(result, "a CPU picture"));
    json_decref(report);
}

static void a_hundred_frames_are_timed_by_default(void **state) {
    (void)state;
    const test_output *output = assert_runs("myriad-bench sort --count 1001");
    assert_contains(output->out, "sort (1,001)");
    assert_contains(output->out, "100 frames");
    assert_contains(output->out, "passes: sort");
}

/* The demo's first sprite is outside the default view. */
static void a_row_that_fails_its_check_gives_no_time(void **state) {
    (void)state;
    json_t *report = parse(
        assert_exit(1, "sprites: the picture is blank", "myriad-bench sprites --count 1 --json"));
    const json_t *result = result_named(report, "sprites");
    assert_contains(text(result, "failed"), "blank");
    assert_true(is_null(result, "gpu_ms"));
    json_decref(report);
}

static void rows_too_big_for_the_adapter_are_skipped(void **state) {
    (void)state;
    json_t *report = parse(assert_runs("myriad-bench --count 4e9 --json"));
    const json_t *results = json_object_get(report, "results");
    assert_true(json_array_size(results) > 0);
    for (size_t i = 0; i < json_array_size(results); i++) {
        const json_t *result = json_array_get(results, i);
        /* A grid meets the library's own limit first. */
        bool of_grid = strncmp(text(result, "name"), "tiles", 5) == 0;
        assert_contains(text(result, "skipped"), of_grid ? "268435456" : "adapter");
        assert_true(is_null(result, "gpu_ms"));
    }
    json_decref(report);
}

static void mistakes_have_their_exit_statuses(void **state) {
    (void)state;
    assert_contains(assert_runs("myriad-bench --help")->out, "sprites-sparse");
    assert_exit(2, "no benchmark is named 'sprite'", "myriad-bench sort sprite");
    assert_exit(2, "--count", "myriad-bench --count 0");
    assert_exit(2, "--count", "myriad-bench --count many");
    assert_exit(2, "--samples", "myriad-bench --samples 0");
    assert_exit(2, "--raster", "myriad-bench --raster quick");
    assert_exit(3, "no such card", "myriad-bench --adapter 'no such card'");
    assert_exit(1, "could not write", "myriad-bench sort " QUICK " > /dev/full");
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(every_row_is_checked_and_reported),
        cmocka_unit_test(the_compute_rasteriser_is_shown_beside_the_hardware_one),
        cmocka_unit_test(tuning_leaves_out_the_baseline_but_not_the_check),
        cmocka_unit_test(a_hundred_frames_are_timed_by_default),
        cmocka_unit_test(a_row_that_fails_its_check_gives_no_time),
        cmocka_unit_test(rows_too_big_for_the_adapter_are_skipped),
        cmocka_unit_test(mistakes_have_their_exit_statuses),
    };
    return cmocka_run_group_tests(tests, test_enter_scratch, test_leave_scratch);
}
