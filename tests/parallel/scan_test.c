#include "parallel/paths.h"

static void check_scan(trial *run, extent size) {
    myr_gpu *gpu = run->parallel.gpu;
    size_t words = (size_t)size.most + GUARD_WORDS;
    uint32_t *expected = random_words(run, words);
    myr_buffer values = test_buffer(gpu, expected, words * 4);
    bool wants_total = test_random(&run->seed) % 8;
    myr_scan(&run->parallel, &values, count_of(run, size), wants_total ? &run->counts : NULL,
             RESULT_WORD);

    uint32_t sum = 0;
    for (uint32_t i = 0; i < length_of(size); i++) {
        uint32_t value = expected[i];
        expected[i] = sum;
        sum += value;
    }
    assert_words(run, size, &values, expected, words);
    assert_result(run, size, wants_total ? sum : UNTOUCHED);
    myr_buffer_release(gpu, &values);
    free(expected);
}

PATH_TEST(lengths_at_each_boundary) {
    at_each_boundary(run, check_scan);
}

PATH_TEST(random_lengths) {
    for (int i = 0; i < 30; i++)
        check_scan(run, random_extent(run));
}

PATH_TEST(the_total_can_follow_the_values) {
    enum { LENGTH = 7001 };
    static uint32_t words[LENGTH + 1];
    for (uint32_t i = 0; i <= LENGTH; i++)
        words[i] = 3;
    myr_buffer values = test_buffer(run->parallel.gpu, words, sizeof words);
    myr_scan(&run->parallel, &values, (myr_count){.most = LENGTH}, &values, LENGTH);
    for (uint32_t i = 0; i <= LENGTH; i++)
        words[i] = 3 * i;
    assert_words(run, (extent){.most = LENGTH}, &values, words, LENGTH + 1);
    myr_buffer_release(run->parallel.gpu, &values);
}

PATH_TEST(more_tiles_than_workgroups) {
    check_scan(run, (extent){.most = 1280 * 2048 + 1});
}

LONG_PATH_TEST(the_longest) {
    uint32_t most = longest_length(run, 4);
    check_scan(run, (extent){.most = most});
    check_scan(run, (extent){most, true, 370000});
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lengths_at_each_boundary),
        cmocka_unit_test(random_lengths),
        cmocka_unit_test(the_total_can_follow_the_values),
        cmocka_unit_test(more_tiles_than_workgroups),
        cmocka_unit_test(the_longest),
    };
    return cmocka_run_group_tests(tests, test_open_gpu, test_close_gpu);
}
