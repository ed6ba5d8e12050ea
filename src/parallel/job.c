#include "parallel/job.h"

#include "shaders.h"

#include <string.h>

/* Enough to fill a large card, yet those that find no work cost less than an indirect dispatch. */
#define MOST_RUNS 1280U

/* On a CPU an idle workgroup costs as much as a busy one, but a long run's loops are cut short. */
#define SOFTWARE_RUNS 16U
#define SOFTWARE_TILES_IN_A_RUN 128U

void myr_parallel_release(myr_parallel *parallel) {
    myr_buffer *buffers[] = {&parallel->arguments, &parallel->sums, &parallel->masks,
                             &parallel->digits, &parallel->bands};
    for (size_t i = 0; i < MYR_COUNT_OF(buffers); i++)
        myr_buffer_release(parallel->gpu, buffers[i]);
}

bool myr_parallel_uses_subgroups(const myr_parallel *parallel) {
    return parallel->gpu->info.subgroups && !parallel->portable;
}

bool myr_parallel_reserve(myr_parallel *parallel, myr_buffer *buffer, uint64_t words) {
    myr_gpu *gpu = parallel->gpu;
    if (gpu->recording == MYR_OK)
        myr_gpu_remember(gpu, myr_buffer_ensure(gpu, buffer, "working memory", words * 4));
    return gpu->recording == MYR_OK;
}

uint32_t myr_parallel_runs(const myr_parallel *parallel, uint32_t most, uint32_t tile) {
    uint32_t tiles = (uint32_t)myr_divide_up(MYR_MAX(most, 1), tile);
    uint32_t runs = MOST_RUNS;
    if (parallel->gpu->info.software)
        runs = MYR_MAX(SOFTWARE_RUNS, tiles / SOFTWARE_TILES_IN_A_RUN);
    return MYR_MIN(tiles, runs);
}

void myr_parallel_run(myr_parallel *parallel, myr_program program, uint32_t groups, myr_count count,
                      const uint32_t task[4], const myr_buffer *spare) {
    uint32_t job[8] = {count.most, count.buffer ? count.word : MYR_NO_WORD};
    memcpy(job + 4, task, 4 * sizeof *task);
    myr_program_add(&program,
                    &(myr_program){.shader.parts = {&myr_wgsl_gpu_groups, &myr_wgsl_parallel_job},
                                   .bindings = {{"job", .constants = myr_gpu_constants(
                                                            parallel->gpu, job, sizeof job)},
                                                {"counts", count.buffer ? count.buffer : spare}}});
    myr_gpu_dispatch(parallel->gpu, &program, groups);
}
