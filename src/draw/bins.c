#include "draw/bins.h"

#include "shaders.h"

#define LEVELS 4
/* Walking this many quads costs a tile less than binning them would. */
#define MOST_UNBINNED 64U
#define STARTS_GROUP_SIZE 64U
/* As in draw/bins.wgsl. */
enum { BINS_PAIRS = 0, BINS_STARTS = 2 };

typedef struct grid_constants {
    uint32_t first[LEVELS], columns[LEVELS];
    uint32_t bin_count, capacity;
} grid_constants;

/* Room for ten pairs for each of a million quads, and beyond that for little more than one: so
 * many quads are seldom large. */
static uint32_t pair_capacity(const myr_pass *pass) {
    uint64_t quads = pass->most;
    uint64_t pairs = MYR_MIN(10 * quads, MYR_MAX(12U << 20, quads + quads / 4 + (4U << 20)));
    pairs = MYR_MIN(pairs, pass->context->gpu.info.max_binding_bytes / sizeof(uint32_t));
    uint32_t limit = pass->context->pair_limit;
    return (uint32_t)(limit ? MYR_MIN(pairs, limit) : pairs);
}

static grid_constants lay_out_grid(const myr_pass *pass) {
    static const uint32_t sides[LEVELS] = {MYR_TILE_SIDE, 32, 128, 1024};
    myr_region viewport = pass->scene->view.viewport;
    grid_constants grid = {.capacity = pass->most > MOST_UNBINNED ? pair_capacity(pass) : 0};
    for (size_t level = 0; level < LEVELS; level++) {
        grid.first[level] = grid.bin_count;
        grid.columns[level] = (uint32_t)myr_divide_up(viewport.width, sides[level]);
        grid.bin_count +=
            grid.columns[level] * (uint32_t)myr_divide_up(viewport.height, sides[level]);
    }
    return grid;
}

static uint32_t most_sums(const myr_pass *pass) {
    return LEVELS * (uint32_t)myr_divide_up(pass->most, MYR_BIN_BLOCK) + 1;
}

static myr_status make_room(const myr_pass *pass, const grid_constants *grid) {
    myr_gpu *gpu = &pass->context->gpu;
    myr_scratch *scratch = &pass->context->scratch;
    const char *label = "the lists of the compute rasteriser";
    uint64_t bytes = grid->capacity * sizeof(uint32_t);
    MYR_TRY(myr_buffer_ensure(gpu, &scratch->keys[0], label, bytes));
    MYR_TRY(myr_buffer_ensure(gpu, &scratch->keys[1], label,
                              MYR_MAX(bytes, pass->most * sizeof(uint32_t))));
    MYR_TRY(myr_buffer_ensure(gpu, &scratch->values[0], label, bytes));
    MYR_TRY(myr_buffer_ensure(gpu, &scratch->values[1], label, bytes));
    MYR_TRY(myr_buffer_ensure(gpu, &scratch->sums, label, most_sums(pass) * sizeof(uint32_t)));
    return myr_buffer_ensure(gpu, &scratch->bins, label,
                             (BINS_STARTS + grid->bin_count + 1) * sizeof(uint32_t));
}

/* Leaves the bins' numbers in keys[0] and the quads' ranks in values[0], in the order of rank. */
static void list_pairs(const myr_pass *pass, myr_binding grid) {
    myr_context *context = pass->context;
    myr_scratch *scratch = &context->scratch;
    myr_program common = {{{&myr_wgsl_gpu_groups, &myr_wgsl_draw_counts, &myr_wgsl_draw_bins,
                            &myr_wgsl_draw_bin_span},
                           {{"BIN_BLOCK", MYR_BIN_BLOCK}}},
                          {grid,
                           {"counts", &scratch->counts},
                           {"spans", &scratch->keys[1]},
                           {"sums", &scratch->sums},
                           {"bins", &scratch->bins},
                           {"pair_bins", &scratch->keys[0]},
                           {"pair_ranks", &scratch->values[0]}}};
    uint64_t arguments = MYR_COUNT_BLOCKS * sizeof(uint32_t);
    myr_program count = myr_pass_program(pass, false, &common);
    myr_shader_add_part(&count.shader, &myr_wgsl_draw_bin_count);
    myr_gpu_dispatch_indirect(&context->gpu, &count, &scratch->counts, arguments);
    myr_scan(&context->parallel, &scratch->sums,
             (myr_count){&scratch->counts, MYR_COUNT_SUMS, most_sums(pass)}, NULL, 0);
    myr_shader_add_part(&common.shader, &myr_wgsl_draw_bin_pairs);
    myr_gpu_dispatch_indirect(&context->gpu, &common, &scratch->counts, arguments);
}

/* Returns the side of the scratch buffers that holds them. */
static uint32_t sort_pairs(const myr_pass *pass, const grid_constants *grid, myr_binding bound) {
    myr_context *context = pass->context;
    myr_scratch *scratch = &context->scratch;
    uint32_t key_bits = 1;
    while ((grid->bin_count - 1) >> key_bits)
        key_bits++;
    uint32_t side =
        myr_sort_pairs(&context->parallel,
                       (myr_sort_buffers){{&scratch->keys[0], &scratch->keys[1]},
                                          {&scratch->values[0], &scratch->values[1]}},
                       (myr_count){&scratch->bins, BINS_PAIRS, grid->capacity}, key_bits);
    myr_gpu_dispatch(
        &context->gpu,
        &(myr_program){{{&myr_wgsl_gpu_groups, &myr_wgsl_draw_bins, &myr_wgsl_draw_bin_starts},
                        {{"GROUP_SIZE", STARTS_GROUP_SIZE}}},
                       {bound, {"bins", &scratch->bins}, {"pair_bins", &scratch->keys[side]}}},
        myr_divide_up(grid->bin_count + 1, STARTS_GROUP_SIZE));
    return side;
}

myr_status myr_fill_bins(const myr_pass *pass, myr_program *lists) {
    myr_gpu *gpu = &pass->context->gpu;
    myr_scratch *scratch = &pass->context->scratch;
    grid_constants grid = lay_out_grid(pass);
    MYR_TRY(make_room(pass, &grid));
    myr_binding bound = {"grid", .constants = myr_gpu_constants(gpu, &grid, sizeof grid)};
    uint32_t side = 0;
    if (grid.capacity) {
        myr_gpu_section(gpu, "bin");
        list_pairs(pass, bound);
        side = sort_pairs(pass, &grid, bound);
    }
    *lists =
        (myr_program){{{&myr_wgsl_draw_counts, &myr_wgsl_draw_bins, &myr_wgsl_draw_tile_lists}},
                      {bound,
                       {"counts", &scratch->counts},
                       {"bins", &scratch->bins},
                       {"pair_ranks", &scratch->values[side]}}};
    return myr_gpu_check(gpu);
}
