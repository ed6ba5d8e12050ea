#include "support/gpu.h"

#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>

#define RANGES 6
#define MOST_ELEMENTS 300000U

/* A range, and what it should hold. */
typedef struct twin {
    myr_range range;
    uint32_t *words;
} twin;

static void assert_same(myr_gpu *gpu, const twin *pair) {
    size_t bytes = (size_t)pair->range.count * pair->range.width * 4;
    uint32_t *held = malloc(bytes + 1);
    assert_ok(myr_heaps_flush(gpu));
    test_download(gpu, &myr_heap_of(gpu, &pair->range)->buffer, myr_range_byte(&pair->range, 0),
                  held, bytes);
    assert_true(memcmp(held, pair->words, bytes) == 0);
    free(held);
}

static void fill(myr_gpu *gpu, twin *pair, uint32_t first, uint32_t count, uint64_t *seed) {
    uint32_t width = pair->range.width;
    uint32_t pattern[] = {test_random(seed), test_random(seed), test_random(seed)};
    uint32_t period = width == 2 ? 1 : 1 + test_random(seed) % 3;
    assert_ok(myr_range_fill(gpu, &pair->range, first, count, pattern, period));
    for (size_t i = 0; i < (size_t)count * width; i++)
        pair->words[(size_t)first * width + i] = pattern[i % ((size_t)period * width)];
}

static void grow(myr_gpu *gpu, twin *pair, uint64_t *seed) {
    uint32_t before = pair->range.count;
    uint32_t more = 1 + test_random(seed) % (test_random(seed) % 4 ? 500 : 100000);
    if (before + more > MOST_ELEMENTS)
        return;
    assert_ok(myr_range_grow(gpu, &pair->range, before + more, "a test"));
    fill(gpu, pair, before, more, seed);
}

static void write_some(myr_gpu *gpu, twin *pair, const twin *other, uint64_t *seed) {
    uint32_t width = pair->range.width;
    uint32_t first = test_random(seed) % pair->range.count;
    uint32_t count = 1 + test_random(seed) % MYR_MIN(pair->range.count - first, 200);
    uint32_t *words = pair->words + (size_t)first * width;
    uint32_t how = test_random(seed) % 4;
    if (how == 0) {
        fill(gpu, pair, first, count, seed);
    } else if (how == 1 && first + count <= other->range.count) {
        assert_ok(myr_range_copy(gpu, &other->range, &pair->range, first, count));
        memcpy(words, other->words + (size_t)first * width, (size_t)count * width * 4);
    } else if (how == 2) {
        for (uint32_t i = 0; i < count * width; i++)
            words[i] = test_random(seed);
        memcpy(myr_range_stage(gpu, &pair->range, first, count), words, (size_t)count * width * 4);
    } else {
        for (uint32_t i = 0; i < 3 * count; i++) {
            uint32_t at = test_random(seed) % count;
            words[(size_t)at * width] = test_random(seed);
            assert_ok(myr_range_set(gpu, &pair->range, first + at, words + (size_t)at * width));
        }
    }
}

static void random_writes_equal_a_plain_array(void **state) {
    myr_gpu *gpu = *state;
    /* Small bindings make ranges move between banks. */
    uint64_t real_limit = gpu->info.max_binding_bytes;
    gpu->info.max_binding_bytes = (uint64_t)MOST_ELEMENTS * 8;
    twin twins[RANGES];
    for (uint32_t i = 0; i < RANGES; i++)
        twins[i] = (twin){{.width = 1 + i % 2}, calloc(MOST_ELEMENTS, 8)};
    uint64_t seed = 1;
    for (int round = 0; round < 1500; round++) {
        uint32_t which = test_random(&seed) % RANGES;
        uint32_t action = test_random(&seed) % 100;
        if (action < 1)
            myr_range_free(gpu, &twins[which].range);
        else if (action < 30 || twins[which].range.count == 0)
            grow(gpu, &twins[which], &seed);
        else if (action < 97)
            write_some(gpu, &twins[which], &twins[(which + 2) % RANGES], &seed);
        else
            assert_same(gpu, &twins[which]);
    }
    assert_true(gpu->heaps.bank_count > 1);
    for (uint32_t i = 0; i < RANGES; i++) {
        assert_same(gpu, &twins[i]);
        myr_range_free(gpu, &twins[i].range);
        free(twins[i].words);
    }
    gpu->info.max_binding_bytes = real_limit;
}

static void more_edits_than_one_list_holds_all_arrive(void **state) {
    myr_gpu *gpu = *state;
    twin pair = {{.width = 1}, calloc(100000, 4)};
    assert_ok(myr_range_grow(gpu, &pair.range, 100000, "a test"));
    for (uint32_t i = 0; i < 250000; i++) {
        pair.words[i % 100000] = i;
        assert_ok(myr_range_set(gpu, &pair.range, i % 100000, &i));
    }
    assert_same(gpu, &pair);
    myr_range_free(gpu, &pair.range);
    free(pair.words);
}

static void freed_memory_is_given_back(void **state) {
    myr_gpu *gpu = *state;
    uint64_t before = gpu->tally.gpu_bytes;
    myr_range range = {.width = 2};
    assert_ok(myr_range_grow(gpu, &range, 8000000, "a test"));
    assert_true(gpu->tally.gpu_bytes >= before + 60000000);
    myr_range_free(gpu, &range);
    assert_true(gpu->tally.gpu_bytes <= before);
}

static long peak_megabytes(void) {
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    return usage.ru_maxrss / 1024;
}

/* A software adapter's buffers are this process's memory. These add up to 1,500 MB. */
static void replaced_buffers_do_not_pile_up_within_a_frame(void **state) {
    myr_gpu *gpu = *state;
    long before = peak_megabytes();
    myr_range kept = {.width = 1}, passing = {.width = 1};
    assert_ok(myr_range_grow(gpu, &kept, 8000000, "a test"));
    for (int i = 0; i < 35; i++) {
        assert_ok(myr_range_grow(gpu, &passing, 2000000, "a test"));
        myr_range_free(gpu, &passing);
    }
    myr_range_free(gpu, &kept);
    assert_ok(myr_gpu_wait(gpu));
    assert_in_range(peak_megabytes() - before, 0, 800);
}

static void a_range_past_the_limit_is_refused(void **state) {
    myr_gpu *gpu = *state;
    gpu->env->log = test_ignore_log;
    myr_range range = {.width = 2};
    assert_int_equal(myr_range_grow(gpu, &range, gpu->info.max_binding_bytes / 8 + 1, "too much"),
                     MYR_ERROR_LIMIT);
    assert_error(&gpu->env->error, MYR_ERROR_LIMIT, "no room for too much");
    assert_int_equal(range.count, 0);
    gpu->env->log = NULL;
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_writes_equal_a_plain_array),
        cmocka_unit_test(more_edits_than_one_list_holds_all_arrive),
        cmocka_unit_test(freed_memory_is_given_back),
        cmocka_unit_test(replaced_buffers_do_not_pile_up_within_a_frame),
        cmocka_unit_test(a_range_past_the_limit_is_refused),
    };
    return cmocka_run_group_tests(tests, test_open_gpu, test_close_gpu);
}
