#include "bench_shaders.h"
#include "measure.h"
#include "parallel/parallel.h"
#include "shaders.h"

/* As in sort.wgsl. */
enum { GROUP_SIZE = 256, COPIED_WORDS = 4 };

typedef struct sort_state {
    bench_run *run;
    myr_gpu gpu;
    myr_parallel parallel;
    myr_buffer keys[2], values[2];
    uint32_t round; /* each has new keys */
} sort_state;

static uint32_t random_key(uint32_t item, uint32_t round) {
    uint32_t key = (item + round * 0x9E3779B9U) * 0x7FEB352DU;
    key = (key ^ (key >> 15)) * 0x846CA68BU;
    return (key ^ (key >> 16)) + item;
}

static void dispatch(sort_state *sorter, bool copy) {
    uint32_t count = sorter->run->count, constants[] = {count, sorter->round};
    myr_program program = {
        {{&myr_wgsl_gpu_groups, &myr_wgsl_rows_sort}, {{"COPY", copy}}},
        {{"work", .constants = myr_gpu_constants(&sorter->gpu, constants, sizeof constants)},
         {"keys", &sorter->keys[0]},
         {"values", &sorter->values[0]},
         {"key_copies", &sorter->keys[1]},
         {"value_copies", &sorter->values[1]}}};
    myr_gpu_dispatch(&sorter->gpu, &program,
                     myr_divide_up(count, copy ? GROUP_SIZE * COPIED_WORDS : GROUP_SIZE));
}

/* Outside any section, so it is not timed. */
static myr_status make_pairs(void *user) {
    sort_state *sorter = user;
    sorter->round++;
    myr_gpu_section(&sorter->gpu, NULL);
    dispatch(sorter, false);
    return myr_gpu_wait(&sorter->gpu);
}

static myr_status sort_pairs(void *user) {
    sort_state *sorter = user;
    myr_gpu_section(&sorter->gpu, "sort");
    myr_sort_pairs(&sorter->parallel,
                   (myr_sort_buffers){{&sorter->keys[0], &sorter->keys[1]},
                                      {&sorter->values[0], &sorter->values[1]}},
                   (myr_count){.most = sorter->run->count}, 32);
    return myr_gpu_check(&sorter->gpu);
}

static myr_status copy_pairs(void *user) {
    sort_state *sorter = user;
    myr_gpu_section(&sorter->gpu, "copy");
    dispatch(sorter, true);
    return myr_gpu_check(&sorter->gpu);
}

/* A value is its pair's first place. Pairs that are all genuine and strictly ascend by key, then
 * value, are the input sorted stably. */
static myr_status compare(sort_state *sorter, const uint32_t *keys, const uint32_t *values,
                          bool sorted) {
    bench_run *run = sorter->run;
    uint64_t least = 0;
    for (uint32_t i = 0; i < run->count; i++) {
        uint64_t rank = (uint64_t)(sorted ? keys[i] : 0) << 32 | values[i];
        if (values[i] >= run->count || keys[i] != random_key(values[i], sorter->round) ||
            rank < least)
            return bench_fail_check(run, "pair %u is wrong after the %s", i,
                                    sorted ? "sort" : "copy");
        least = rank + 1;
    }
    bench_add_check(run,
                    (bench_check){sorted ? "the CPU's order" : "the pairs copied", run->count});
    return MYR_OK;
}

static myr_status check(sort_state *sorter, bool sorted) {
    myr_gpu *gpu = &sorter->gpu;
    uint64_t bytes = sorter->run->count * sizeof(uint32_t);
    myr_mapping *download = myr_download_create(gpu, 2 * bytes);
    if (!download)
        return gpu->env->error.status;
    myr_gpu_copy(gpu, &sorter->keys[!sorted], 0, &download->buffer, 0, bytes);
    myr_gpu_copy(gpu, &sorter->values[!sorted], 0, &download->buffer, bytes, bytes);
    const uint32_t *words = myr_download_wait(gpu, download);
    myr_status status =
        words ? compare(sorter, words, words + sorter->run->count, sorted) : gpu->env->error.status;
    myr_download_abandon(gpu, download);
    return status;
}

static myr_status check_and_measure(sort_state *sorter, bool sorted, bench_timing *timing) {
    bench_subject subject = {.gpu = &sorter->gpu,
                             .think = {make_pairs, sorter},
                             .record = {sorted ? sort_pairs : copy_pairs, sorter}};
    MYR_TRY(bench_call(subject.think));
    MYR_TRY(bench_call(subject.record));
    MYR_TRY(check(sorter, sorted));
    return bench_measure(sorter->run, &subject, timing);
}

static myr_status play(sort_state *sorter) {
    bench_run *run = sorter->run;
    MYR_TRY(myr_gpu_adopt(&sorter->gpu, &run->env, run->wgpu));
    uint64_t bytes = run->count * sizeof(uint32_t);
    for (int side = 0; side < 2; side++) {
        MYR_TRY(myr_buffer_ensure(&sorter->gpu, &sorter->keys[side], "the keys", bytes));
        MYR_TRY(myr_buffer_ensure(&sorter->gpu, &sorter->values[side], "the values", bytes));
    }
    MYR_TRY(check_and_measure(sorter, true, &run->ours));
    return run->settings.baselines ? check_and_measure(sorter, false, &run->baseline) : MYR_OK;
}

static myr_status run_row(bench_run *run) {
    sort_state sorter = {.run = run, .parallel = {.gpu = &sorter.gpu}};
    myr_status status = play(&sorter);
    myr_parallel_release(&sorter.parallel);
    for (int side = 0; side < 2; side++) {
        myr_buffer_release(&sorter.gpu, &sorter.keys[side]);
        myr_buffer_release(&sorter.gpu, &sorter.values[side]);
    }
    myr_gpu_close(&sorter.gpu);
    return status;
}

const bench_row bench_row_sort = {
    .name = "sort",
    .work = "random 32-bit keys with 32-bit values, sorted stably",
    .baseline = "a plain copy of the same bytes",
    .count = 10000000,
    .software_count = 200000,
    .run = run_row,
};
