#include "draw/pass.h"
#include "shaders.h"

static myr_status make_room(const myr_pass *pass) {
    myr_gpu *gpu = &pass->context->gpu;
    myr_scratch *scratch = &pass->context->scratch;
    uint64_t bytes = pass->most * sizeof(uint32_t);
    MYR_TRY(myr_buffer_ensure(gpu, &scratch->counts, "counts", MYR_COUNT_WORDS * sizeof(uint32_t)));
    MYR_TRY(myr_buffer_ensure(gpu, &scratch->sorted, "the draw list", bytes));
    MYR_TRY(myr_buffer_ensure(gpu, &scratch->keys[0], "the sort's keys", bytes));
    if (pass->in_order)
        return MYR_OK;
    MYR_TRY(myr_buffer_ensure(gpu, &scratch->keys[1], "the sort's keys", bytes));
    return myr_buffer_ensure(gpu, &scratch->values[0], "the sort's values", bytes);
}

myr_status myr_pass_list_quads(const myr_pass *pass, bool picking) {
    myr_context *context = pass->context;
    myr_gpu *gpu = &context->gpu;
    myr_scratch *scratch = &context->scratch;
    MYR_TRY(make_room(pass));

    myr_gpu_section(gpu, picking ? "pick" : "cull");
    myr_program cull =
        myr_pass_program(pass, picking,
                         &(myr_program){{{&myr_wgsl_parallel_float_key, &myr_wgsl_draw_cull},
                                         {{"PICKING", picking}}},
                                        {{"keys", &scratch->keys[0]}}});
    myr_compact(&context->parallel, &cull, (myr_count){.most = pass->items}, &scratch->counts,
                MYR_COUNT_VISIBLE);
    if (!picking)
        myr_gpu_dispatch(
            gpu,
            &(myr_program){{{&myr_wgsl_gpu_groups, &myr_wgsl_draw_counts, &myr_wgsl_draw_plan},
                            {{"BIN_BLOCK", MYR_BIN_BLOCK}}},
                           {{"counts", &scratch->counts}, {"statistics", &gpu->timers.counters}}},
            1);
    if (!pass->in_order) {
        myr_gpu_section(gpu, picking ? "pick" : "sort");
        myr_sort_pairs(&context->parallel,
                       (myr_sort_buffers){{&scratch->keys[0], &scratch->keys[1]},
                                          {&scratch->sorted, &scratch->values[0]}},
                       (myr_count){&scratch->counts, MYR_COUNT_VISIBLE, pass->most}, 32);
    }
    return myr_gpu_check(gpu);
}
