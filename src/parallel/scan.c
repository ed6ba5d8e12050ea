#include "parallel/job.h"

#include "shaders.h"

#define TILE 2048U

/* Up to here one workgroup is done sooner than two dispatches. */
#define MOST_FOR_ONE_GROUP (3 * TILE)

void myr_scan(myr_parallel *parallel, const myr_buffer *values, myr_count count,
              const myr_buffer *total, uint32_t total_word) {
    uint32_t runs =
        count.most <= MOST_FOR_ONE_GROUP ? 1 : myr_parallel_runs(parallel, count.most, TILE);
    if (!myr_parallel_reserve(parallel, &parallel->sums, runs))
        return;
    const myr_buffer *sums = &parallel->sums;
    myr_program scan = {
        .shader = {.parts = {&myr_wgsl_parallel_group_scan, &myr_wgsl_parallel_scan},
                   .defines = {{"TILE", TILE},
                               {"SUBGROUPS", myr_parallel_uses_subgroups(parallel)}}},
        .bindings = {{"values", count.most ? values : sums},
                     {"run_sums", sums},
                     {"total", total ? total : sums}}};
    if (runs > 1)
        myr_parallel_run(parallel, scan, runs, count, (uint32_t[4]){true}, sums);
    myr_parallel_run(parallel, scan, runs, count,
                     (uint32_t[4]){false, total ? total_word : MYR_NO_WORD}, sums);
}
