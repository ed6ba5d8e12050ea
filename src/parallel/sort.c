#include "parallel/job.h"

#include "shaders.h"

#include <assert.h>

#define MOST_DIGIT_BITS 8U
#define DIGITS (1U << MOST_DIGIT_BITS)
#define RUNS_IN_A_BAND 32U

/* See sort_pass.wgsl. Large tiles need more workgroup memory than WebGPU promises. */
#define BATCH 1024U
#define SMALL_TILE_BATCHES 2U
#define LARGE_TILE_BATCHES 4U
#define LARGE_TILE_WORKGROUP_BYTES 24576U
#define MOST_IN_SMALL_TILES 524288U

/* See sort_serial.wgsl. */
#define SERIAL_THREADS 8U
#define SERIAL_STRETCH 4096U

typedef struct sorting {
    myr_parallel *parallel;
    myr_sort_buffers buffers;
    myr_count count;
    uint32_t passes, digit_bits;
    uint32_t batches; /* the most in a tile */
} sorting;

/* The pairs as a pass reads and writes them. */
static myr_program bind_pairs(const sorting *sort, uint32_t pass) {
    uint32_t from = pass % 2;
    return (myr_program){.bindings = {{"keys", sort->buffers.keys[from]},
                                      {"values", sort->buffers.values[from]},
                                      {"sorted_keys", sort->buffers.keys[!from]},
                                      {"sorted_values", sort->buffers.values[!from]},
                                      {"run_digits", &sort->parallel->digits},
                                      {"band_digits", &sort->parallel->bands}}};
}

static myr_shader counting_shader(const sorting *sort) {
    return (myr_shader){.parts = {&myr_wgsl_parallel_sort_count, &myr_wgsl_parallel_sort_pass},
                        .defines = {{"BATCH", BATCH},
                                    {"BATCHES", sort->batches},
                                    {"SMALL_TILE_BATCHES", SMALL_TILE_BATCHES},
                                    {"MOST_IN_SMALL_TILES", MOST_IN_SMALL_TILES},
                                    {"RUNS_IN_A_BAND", RUNS_IN_A_BAND}}};
}

static myr_shader ordering_shader(const sorting *sort, const myr_wgsl *entry) {
    myr_shader shader = counting_shader(sort);
    shader.parts[0] = entry;
    myr_shader_add_part(&shader, &myr_wgsl_parallel_group_scan);
    myr_shader_add_part(&shader, &myr_wgsl_parallel_sort_tile);
    myr_shader_add_define(&shader, "SUBGROUPS", myr_parallel_uses_subgroups(sort->parallel));
    return shader;
}

static void run(const sorting *sort, const myr_program *program, uint32_t groups,
                const uint32_t task[4]) {
    myr_parallel_run(sort->parallel, *program, groups, sort->count, task,
                     &sort->parallel->arguments);
}

static void sort_in_one_group(const sorting *sort) {
    myr_program program = bind_pairs(sort, 0);
    program.shader = ordering_shader(sort, &myr_wgsl_parallel_sort_small);
    run(sort, &program, 1, (uint32_t[4]){sort->passes * sort->digit_bits, sort->digit_bits});
}

/* Counts are added to a set of bands, which must start as zeros. So there are several sets, and
 * each pass clears the next one's; the first is left clear from one sort to the next. */
static void sort_in_runs(const sorting *sort) {
    myr_parallel *parallel = sort->parallel;
    uint32_t runs = myr_parallel_runs(parallel, sort->count.most, SMALL_TILE_BATCHES * BATCH);
    uint32_t most_runs = myr_parallel_runs(parallel, UINT32_MAX, SMALL_TILE_BATCHES * BATCH);
    uint32_t set_words = (uint32_t)myr_divide_up(most_runs, RUNS_IN_A_BAND) * DIGITS;
    uint32_t sets = MYR_MAX(sort->passes, 2);
    if (!myr_parallel_reserve(parallel, &parallel->digits, (uint64_t)runs * DIGITS) ||
        !myr_parallel_reserve(parallel, &parallel->bands, 32 / MOST_DIGIT_BITS * set_words))
        return;
    for (uint32_t pass = 0; pass < sets; pass++) {
        uint32_t task[4] = {pass * sort->digit_bits, sort->digit_bits, pass * set_words,
                            (pass + 1) % sets * set_words};
        myr_program program = bind_pairs(sort, pass);
        program.shader = counting_shader(sort);
        if (pass == sort->passes) {
            /* A lone pass cannot clear its own bands, so a count of nothing does. */
            myr_parallel_run(parallel, program, runs, (myr_count){0}, task, &parallel->arguments);
            break;
        }
        run(sort, &program, runs, task);
        program.shader = ordering_shader(sort, &myr_wgsl_parallel_sort_scatter);
        run(sort, &program, runs, task);
    }
    /* A sort cut short leaves counts behind, and a new buffer has none. */
    if (parallel->gpu->recording != MYR_OK)
        myr_buffer_release(parallel->gpu, &parallel->bands);
}

static void sort_serially(const sorting *sort) {
    myr_parallel *parallel = sort->parallel;
    uint32_t groups = (uint32_t)myr_divide_up(sort->count.most, SERIAL_STRETCH * SERIAL_THREADS);
    myr_count tallies = {&parallel->arguments, 0, groups * SERIAL_THREADS << sort->digit_bits};
    if (!myr_parallel_reserve(parallel, &parallel->digits, tallies.most))
        return;
    for (uint32_t pass = 0; pass < sort->passes; pass++) {
        myr_program program = bind_pairs(sort, pass);
        myr_program_add(
            &program,
            &(myr_program){
                .shader = {{&myr_wgsl_parallel_sort_serial},
                           {{"THREADS", SERIAL_THREADS}, {"MOST_IN_A_STRETCH", SERIAL_STRETCH}}},
                .bindings = {{"tallies", &parallel->digits}, {"tally_count", tallies.buffer}}});
        uint32_t shift = pass * sort->digit_bits;
        run(sort, &program, groups, (uint32_t[4]){shift, sort->digit_bits, false});
        myr_scan(parallel, &parallel->digits, tallies, NULL, 0);
        run(sort, &program, groups, (uint32_t[4]){shift, sort->digit_bits, true});
    }
}

uint32_t myr_sort_pairs(myr_parallel *parallel, myr_sort_buffers buffers, myr_count count,
                        uint32_t key_bits) {
    assert(key_bits <= 32);
    if (key_bits == 0 || count.most < 2 || !myr_parallel_reserve(parallel, &parallel->arguments, 4))
        return 0;
    /* The bits are shared out evenly, since narrower digits make longer stretches to write. */
    uint32_t passes = (uint32_t)myr_divide_up(key_bits, MOST_DIGIT_BITS);
    uint32_t digit_bits = (uint32_t)myr_divide_up(key_bits, passes);
    bool roomy = parallel->gpu->limits.maxComputeWorkgroupStorageSize >= LARGE_TILE_WORKGROUP_BYTES;
    sorting sort = {parallel, buffers,    count,
                    passes,   digit_bits, roomy ? LARGE_TILE_BATCHES : SMALL_TILE_BATCHES};
    if (parallel->gpu->info.software) {
        sort_serially(&sort);
    } else if (count.most <= sort.batches * BATCH) {
        sort_in_one_group(&sort);
        return 0;
    } else {
        sort_in_runs(&sort);
    }
    return passes % 2;
}
