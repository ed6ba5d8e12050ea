/* Adding sprites that the GPU sets up. */
#include "draw/timeline.h"
#include "shaders.h"
#include "sprites/pool.h"

static myr_status run_fill(myr_pool *pool, const myr_code *code, myr_sprite_span run) {
    myr_context *context = pool->context;
    MYR_TRY(myr_image_table_send(context));
    MYR_TRY(myr_heaps_flush(&context->gpu));
    myr_gpu_checkpoint(&context->gpu);
    myr_gpu_section(&context->gpu, "fill");
    uint32_t job[] = {run.first.index, run.count};
    myr_program program = myr_pool_program(
        pool, &code->part,
        (myr_program){{{&myr_wgsl_sprites_fill}},
                      {myr_clock_now(context),
                       {"job", .constants = myr_gpu_constants(&context->gpu, job, sizeof job)}}});
    myr_pool_dispatch(pool, &program, run.count);
    MYR_TRY(myr_gpu_check(&context->gpu));
    return myr_streams_settle(pool, run.first.index, run.count);
}

myr_sprite_span myr_sprites_fill_sized(myr_sprites id, uint32_t count, const myr_sprite_desc *given,
                                       size_t given_size, const char *wgsl) {
    myr_pool *pool = myr_pool_get(id);
    myr_sprite_span run = {0};
    if (!pool)
        return run;
    myr_sprite_desc common;
    myr_copy_struct(&common, sizeof common, given, given_size);
    myr_code code = {{&id.context->env}};
    uint32_t set_streams = 0;
    if (myr_user_code_for_fill(pool, wgsl, &code, &set_streams) == MYR_OK)
        run = myr_pool_add(pool, count, &common, &(myr_sprite_arrays){0}, set_streams);
    if (run.count > 0 && run_fill(pool, &code, run) != MYR_OK) {
        myr_sprites_remove(id, run);
        run = (myr_sprite_span){0};
    }
    myr_string_free(&code.text);
    return run;
}
