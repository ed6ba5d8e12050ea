/* Runs a test of src/parallel down each of its paths, whatever the adapter. */
#ifndef TESTS_PARALLEL_PATHS_H
#define TESTS_PARALLEL_PATHS_H

#include "parallel/parallel.h"
#include "support/gpu.h"

#include <stdlib.h>
#include <string.h>

/* Words past the end of each buffer, which must stay as they are. */
#define GUARD_WORDS 5U

/* The word of a trial's `counts` that holds the count, and one that is free for a result. */
#define COUNT_WORD 2U
#define RESULT_WORD 1U
#define UNTOUCHED 0xC0FFEEU

/* A length: `most` alone, or also a count on the GPU. */
typedef struct extent {
    uint32_t most;
    bool on_gpu;
    uint32_t count;
} extent;

typedef struct trial {
    myr_parallel parallel;
    const char *path;
    uint64_t seed;
    uint32_t workgroup_bytes; /* the adapter's real limit */
    myr_buffer counts;
} trial;

static inline uint32_t length_of(extent size) {
    return size.on_gpu ? MYR_MIN(size.count, size.most) : size.most;
}

static inline myr_count count_of(trial *run, extent size) {
    uint32_t words[4] = {UNTOUCHED, UNTOUCHED, UNTOUCHED, UNTOUCHED};
    words[COUNT_WORD] = size.count;
    assert_ok(myr_gpu_upload(run->parallel.gpu, &run->counts, 0, words, sizeof words));
    myr_gpu_checkpoint(run->parallel.gpu);
    return (myr_count){size.on_gpu ? &run->counts : NULL, COUNT_WORD, size.most};
}

static inline uint32_t *random_words(trial *run, size_t count) {
    uint32_t *words = malloc((count + 1) * sizeof *words);
    assert_non_null(words);
    for (size_t i = 0; words && i < count; i++)
        words[i] = test_random(&run->seed);
    return words;
}

static inline void assert_words(const trial *run, extent size, const myr_buffer *buffer,
                                const uint32_t *expected, size_t count) {
    const size_t piece = 1U << 22;
    uint32_t *found = calloc(MYR_MIN(count, piece) + 1, sizeof *found);
    for (size_t i = 0; i < count; i++) {
        if (i % piece == 0)
            test_download(run->parallel.gpu, buffer, i * 4, found, MYR_MIN(count - i, piece) * 4);
        if (found[i % piece] != expected[i])
            fail_msg("%s path, %u items of at most %u: word %zu is %u, not %u", run->path,
                     length_of(size), size.most, i, found[i % piece], expected[i]);
    }
    free(found);
}

/* Checks that `counts` holds `result`, and is otherwise as count_of left it. */
static inline void assert_result(const trial *run, extent size, uint32_t result) {
    uint32_t words[4] = {UNTOUCHED, UNTOUCHED, UNTOUCHED, UNTOUCHED};
    words[COUNT_WORD] = size.count;
    words[RESULT_WORD] = result;
    assert_words(run, size, &run->counts, words, 4);
}

/* Calls `check` with no items, around each boundary of a team, tile or band, and with counts
 * on the GPU on either side of `most`. */
static inline void at_each_boundary(trial *run, void (*check)(trial *, extent)) {
    static const uint32_t edges[] = {1,    32,   64,   256,  512,   1024,
                                     2048, 4096, 6144, 8192, 32768, 65536};
    for (size_t i = 0; i < MYR_COUNT_OF(edges); i++)
        for (uint32_t most = edges[i] - 1; most <= edges[i] + 1; most++)
            check(run, (extent){.most = most});
    static const uint32_t limits[] = {0, 700, 5000, 40000};
    for (size_t i = 0; i < MYR_COUNT_OF(limits); i++) {
        uint32_t most = limits[i];
        const uint32_t counts[] = {0, 1, most / 2, most - 1, most, most + 1, UINT32_MAX};
        for (size_t k = 0; k < MYR_COUNT_OF(counts); k++)
            check(run, (extent){most, true, counts[k]});
    }
}

static inline extent random_extent(trial *run) {
    uint32_t most = test_random(&run->seed) % (64U << test_random(&run->seed) % 11);
    return (extent){most, test_random(&run->seed) % 2, test_random(&run->seed) % (most + 9)};
}

/* 100 million, or as many items of this size as a binding holds. */
static inline uint32_t longest_length(const trial *run, uint32_t item_bytes) {
    uint64_t fitting = run->parallel.gpu->info.max_binding_bytes / item_bytes - GUARD_WORDS;
    return (uint32_t)MYR_MIN(fitting, 100000000);
}

static inline void on_each_path(void **state, void (*test)(trial *)) {
    static const struct {
        const char *name;
        bool software, portable;
    } paths[] = {{"subgroup", false, false}, {"portable", false, true}, {"software", true, false}};
    myr_gpu *gpu = *state;
    bool software = gpu->info.software;
    uint32_t workgroup_bytes = gpu->limits.maxComputeWorkgroupStorageSize;
    for (size_t i = 0; i < MYR_COUNT_OF(paths); i++) {
        gpu->info.software = paths[i].software;
        /* The portable path makes do with WebGPU's default. */
        gpu->limits.maxComputeWorkgroupStorageSize = paths[i].portable ? 16384 : workgroup_bytes;
        trial run = {
            {.gpu = gpu, .portable = paths[i].portable}, paths[i].name, i, workgroup_bytes};
        assert_ok(myr_buffer_ensure(gpu, &run.counts, "counts", 16));
        test(&run);
        myr_buffer_release(gpu, &run.counts);
        myr_parallel_release(&run.parallel);
    }
    gpu->info.software = software;
}

/* Defines a cmocka test, whose body follows and is given `trial *run` for each path. */
#define PATH_TEST(name)                                                                            \
    static void name##_on(trial *run);                                                             \
    static void name(void **state) {                                                               \
        on_each_path(state, name##_on);                                                            \
    }                                                                                              \
    static void name##_on(trial *run)

/* The same, for one that only a long run includes. */
#define LONG_PATH_TEST(name)                                                                       \
    static void name##_on(trial *run);                                                             \
    static void name(void **state) {                                                               \
        if (!test_is_long())                                                                       \
            skip();                                                                                \
        on_each_path(state, name##_on);                                                            \
    }                                                                                              \
    static void name##_on(trial *run)

#endif
