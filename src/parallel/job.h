/* What scan, compaction and sort share: how their shaders learn what to do. */
#ifndef MYR_PARALLEL_JOB_H
#define MYR_PARALLEL_JOB_H

#include "parallel/parallel.h"

/* Stands for a word that there is none of. */
#define MYR_NO_WORD UINT32_MAX

bool myr_parallel_uses_subgroups(const myr_parallel *parallel);

/* Makes room in a working buffer. A failure is remembered, for myr_gpu_check. */
bool myr_parallel_reserve(myr_parallel *parallel, myr_buffer *buffer, uint64_t words);

/* How many workgroups share out up to `most` items, a `tile` at a time: at least one. */
uint32_t myr_parallel_runs(const myr_parallel *parallel, uint32_t most, uint32_t tile);

/* Completes `program` with gpu/groups.wgsl and parallel/job.wgsl, and dispatches it. `task` is
 * for the program to interpret. `spare` is any buffer that it may bind for writing. */
void myr_parallel_run(myr_parallel *parallel, myr_program program, uint32_t groups, myr_count count,
                      const uint32_t task[4], const myr_buffer *spare);

#endif
