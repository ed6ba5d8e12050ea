#include "parallel/job.h"

#include "shaders.h"

#define MASK_WORDS (MYR_COMPACT_BLOCK / 32)
#define MARK_THREADS 256U
#define EMIT_THREADS 128U
#define SOFTWARE_THREADS 64U

/* Up to here, workgroups that find no items cost less than sizing the dispatch on the GPU. */
#define MOST_IDLE_BLOCKS 4096U
#define SOFTWARE_MOST_IDLE_BLOCKS 4U

/* Up to here, each block adds up the counts before it sooner than a scan would. */
#define MOST_UNSCANNED_BLOCKS 8192U
#define SOFTWARE_MOST_UNSCANNED_BLOCKS 512U

/* Folding a dispatch adds fewer workgroups than it has rows. */
#define MOST_FOLDED_ROWS 64U

typedef enum stage { MARK = 1, EMIT = 2 } stage;

typedef struct compaction {
    myr_parallel *parallel;
    myr_program program;
    uint32_t blocks;
    bool indirect;
} compaction;

static void run_stages(const compaction *work, unsigned stages) {
    myr_parallel *parallel = work->parallel;
    bool marks = stages & MARK;
    uint32_t threads = marks ? MARK_THREADS : EMIT_THREADS;
    if (parallel->gpu->info.software)
        threads = SOFTWARE_THREADS;
    myr_program program = work->program;
    myr_program_add(&program,
                    &(myr_program){.shader.defines = {{"COMPACT_MARK", marks},
                                                      {"COMPACT_EMIT", (stages & EMIT) != 0},
                                                      {"COMPACT_THREADS", threads}}});
    if (work->indirect)
        myr_gpu_dispatch_indirect(parallel->gpu, &program, &parallel->arguments, 0);
    else
        myr_gpu_dispatch(parallel->gpu, &program, work->blocks);
}

static void size_on_gpu(myr_parallel *parallel, myr_count count) {
    if (!myr_parallel_reserve(parallel, &parallel->arguments, 4))
        return;
    myr_program sizing = {.shader.parts = {&myr_wgsl_parallel_compact_arguments},
                          .bindings = {{"arguments", &parallel->arguments}}};
    myr_parallel_run(parallel, sizing, 1, count, (uint32_t[4]){MYR_COMPACT_BLOCK}, NULL);
}

void myr_compact(myr_parallel *parallel, const myr_program *program, myr_count count,
                 const myr_buffer *kept, uint32_t kept_word) {
    myr_gpu *gpu = parallel->gpu;
    bool software = gpu->info.software;
    uint32_t blocks = (uint32_t)myr_divide_up(MYR_MAX(count.most, 1), MYR_COMPACT_BLOCK);
    uint32_t room = blocks + MOST_FOLDED_ROWS;
    bool scanned = blocks > (software ? SOFTWARE_MOST_UNSCANNED_BLOCKS : MOST_UNSCANNED_BLOCKS);
    bool indirect =
        count.buffer && blocks > (software ? SOFTWARE_MOST_IDLE_BLOCKS : MOST_IDLE_BLOCKS);
    if (!myr_parallel_reserve(parallel, &parallel->masks, (uint64_t)room * (1 + MASK_WORDS)))
        return;

    uint32_t job[] = {count.most, count.buffer ? count.word : MYR_NO_WORD, kept_word, room,
                      scanned};
    compaction work = {parallel, *program, blocks, indirect};
    myr_program_add(
        &work.program,
        &(myr_program){
            .shader = {.parts = {&myr_wgsl_gpu_groups, &myr_wgsl_parallel_compact},
                       .defines = {{"COMPACT_BLOCK", MYR_COMPACT_BLOCK}}},
            .bindings = {{"compact_job", .constants = myr_gpu_constants(gpu, job, sizeof job)},
                         {"compact_counts", count.buffer ? count.buffer : &parallel->masks},
                         {"compact_notes", &parallel->masks},
                         {"compact_kept", kept}}});
    if (blocks == 1) {
        run_stages(&work, MARK | EMIT);
        return;
    }
    if (indirect)
        size_on_gpu(parallel, count);
    run_stages(&work, MARK);
    /* Stale counts past the last block in use change no sum before them. */
    if (scanned)
        myr_scan(parallel, &parallel->masks, (myr_count){.most = room}, NULL, 0);
    run_stages(&work, EMIT);
}
