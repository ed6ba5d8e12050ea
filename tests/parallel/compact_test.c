#include "parallel/paths.h"

#include "test_shaders.h"

/* Compacts with parallel/keep.wgsl, which keeps about `percent` of the items. */
static void check_share(trial *run, extent size, uint32_t percent) {
    myr_gpu *gpu = run->parallel.gpu;
    size_t length = (size_t)size.most + GUARD_WORDS;
    uint32_t *words = random_words(run, length);
    for (size_t i = 0; i < length; i++)
        words[i] = words[i] << 1 | (words[i] % 100 < percent);
    myr_buffer input = test_buffer(gpu, words, length * 4);
    myr_buffer emitted = {0};
    assert_ok(myr_buffer_ensure(gpu, &emitted, "kept items", length * 8));
    myr_program program = {.shader.parts = {&myr_wgsl_parallel_keep},
                           .bindings = {{"words", &input}, {"emitted", &emitted}}};
    myr_compact(&run->parallel, &program, count_of(run, size), &run->counts, RESULT_WORD);

    uint32_t *expected = calloc(length, 8);
    size_t kept = 0;
    for (uint32_t item = 0; item < length_of(size); item++) {
        words[item] += 2;
        if (words[item] % 2) {
            expected[2 * kept] = item;
            expected[2 * kept++ + 1] = words[item];
        }
    }
    assert_result(run, size, (uint32_t)kept);
    assert_words(run, size, &input, words, length);
    assert_words(run, size, &emitted, expected, 2 * length);
    myr_buffer_release(gpu, &input);
    myr_buffer_release(gpu, &emitted);
    free(expected);
    free(words);
}

static void check_half(trial *run, extent size) {
    check_share(run, size, 50);
}

PATH_TEST(lengths_at_each_boundary) {
    at_each_boundary(run, check_half);
}

PATH_TEST(none_few_most_or_all_are_kept) {
    static const uint32_t shares[] = {0, 1, 4, 99, 100};
    for (size_t i = 0; i < MYR_COUNT_OF(shares); i++) {
        check_share(run, (extent){.most = MYR_COMPACT_BLOCK}, shares[i]);
        check_share(run, (extent){.most = 5 * MYR_COMPACT_BLOCK + 77}, shares[i]);
    }
}

PATH_TEST(random_lengths_and_shares) {
    for (int i = 0; i < 30; i++) {
        extent size = random_extent(run);
        check_share(run, size, test_random(&run->seed) % 101);
    }
}

PATH_TEST(many_blocks_and_then_few_of_them) {
    uint32_t most = 513 * MYR_COMPACT_BLOCK;
    uint64_t bytes_before = run->parallel.gpu->tally.gpu_bytes;
    check_share(run, (extent){.most = most}, 4);
    assert_in_range(run->parallel.gpu->tally.gpu_bytes - bytes_before, 1, most / 4);
    check_share(run, (extent){most, true, 10000}, 50);
}

LONG_PATH_TEST(the_longest) {
    uint32_t most = longest_length(run, 8);
    check_share(run, (extent){.most = 10000000}, 4);
    check_share(run, (extent){.most = most}, 97);
    check_share(run, (extent){most, true, 370000}, 50);
    /* More blocks than one row of workgroups holds. */
    uint32_t folded = 65536 * MYR_COMPACT_BLOCK + 1;
    if (run->parallel.gpu->info.max_binding_bytes / 8 >= folded + GUARD_WORDS)
        check_share(run, (extent){folded, !run->parallel.portable, folded}, 4);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lengths_at_each_boundary),
        cmocka_unit_test(none_few_most_or_all_are_kept),
        cmocka_unit_test(random_lengths_and_shares),
        cmocka_unit_test(many_blocks_and_then_few_of_them),
        cmocka_unit_test(the_longest),
    };
    return cmocka_run_group_tests(tests, test_open_gpu, test_close_gpu);
}
