#include "draw/context.h"

#include "base/clock.h"

#include <math.h>

static myr_status start(myr_context *context, const myr_context_desc *desc, const myr_wgpu *wgpu) {
    double rate = desc->steps_per_second != 0 ? desc->steps_per_second : 60;
    if (!isfinite(rate) || rate < 0)
        return myr_fail(&context->env, MYR_ERROR_ARGUMENT,
                        "steps_per_second is %g; it must be a positive number", rate);
    context->timeline = (myr_timeline){.steps_per_second = rate, .seed = desc->seed};
    myr_gpu *gpu = &context->gpu;
    MYR_TRY(wgpu ? myr_gpu_adopt(gpu, &context->env, *wgpu)
                 : myr_gpu_open(gpu, &context->env, desc->adapter));
    context->parallel.gpu = gpu;
    MYR_TRY(myr_texture_create(gpu, &context->scratch.blank,
                               &(myr_texture_desc){"a texel", WGPUTextureFormat_RGBA8Unorm,
                                                   WGPUTextureUsage_TextureBinding, 1, 1}));
    MYR_TRY(myr_atlas_start(&context->atlas, gpu));
    return myr_images_start(context);
}

static myr_context *create(const myr_wgpu *wgpu, const myr_context_desc *given, size_t given_size,
                           myr_diagnostic *error) {
    myr_context_desc desc;
    myr_copy_struct(&desc, sizeof desc, given, given_size);
    myr_env env = {desc.allocate, desc.log, desc.user};
    myr_context *context = myr_alloc(&env, 1, sizeof *context);
    if (context) {
        context->env = env;
        if (start(context, &desc, wgpu) != MYR_OK) {
            env.error = context->env.error;
            myr_context_destroy(context);
            context = NULL;
        }
    }
    if (error)
        *error = env.error;
    return context;
}

myr_context *myr_context_create_sized(const myr_context_desc *desc, size_t desc_size,
                                      myr_diagnostic *error) {
    return create(NULL, desc, desc_size, error);
}

myr_context *myr_context_create_on_sized(myr_wgpu wgpu, const myr_context_desc *desc,
                                         size_t desc_size, myr_diagnostic *error) {
    return create(&wgpu, desc, desc_size, error);
}

static void release_scratch(myr_gpu *gpu, myr_scratch *scratch) {
    myr_buffer *buffers[] = {&scratch->counts, &scratch->sorted,   &scratch->sums, &scratch->bins,
                             &scratch->rounds, &scratch->progress, &scratch->picks};
    for (size_t i = 0; i < MYR_COUNT_OF(buffers); i++)
        myr_buffer_release(gpu, buffers[i]);
    for (size_t side = 0; side < 2; side++) {
        myr_buffer_release(gpu, &scratch->keys[side]);
        myr_buffer_release(gpu, &scratch->values[side]);
        myr_texture_release(gpu, &scratch->canvases[side]);
        myr_texture_release(gpu, &scratch->mipmaps[side]);
        myr_texture_release(gpu, &scratch->labels[side]);
        myr_texture_release(gpu, &scratch->depths[side]);
    }
    myr_buffer_release(gpu, &scratch->mesh_draws);
    myr_texture_release(gpu, &scratch->shadows);
    myr_texture_release(gpu, &scratch->quad_depth);
    myr_texture_release(gpu, &scratch->blank);
}

void myr_context_destroy(myr_context *context) {
    if (!context)
        return;
    context->gpu.closing = true;
    for (size_t i = context->ids.slots.count; i-- > 0;)
        myr_object_discard((myr_id){context, (uint32_t)i, context->ids.slots.items[i].generation});
    myr_images_stop(context);
    myr_atlas_stop(&context->atlas);
    release_scratch(&context->gpu, &context->scratch);
    if (context->parallel.gpu)
        myr_parallel_release(&context->parallel);
    myr_gpu_close(&context->gpu);
    myr_env env = context->env;
    myr_free(&env, context->layers.items);
    myr_free(&env, context->bodies.items);
    myr_free(&env, context->ids.slots.items);
    myr_free(&env, context);
}

const myr_diagnostic *myr_last_error(const myr_context *context) {
    static const myr_diagnostic no_context = {MYR_ERROR_ARGUMENT, .message = "the context is null"};
    return context ? &context->env.error : &no_context;
}

myr_wgpu myr_context_wgpu(const myr_context *context) {
    return context ? context->gpu.wgpu : (myr_wgpu){0};
}

double myr_work_begin(void) {
    return myr_clock_ms();
}

void myr_work_end(myr_context *context, double began) {
    context->gpu.tally.cpu_ms += MYR_MAX(myr_clock_ms() - began, 0);
}

myr_status myr_context_check(myr_context *context, myr_status status) {
    myr_status recorded = myr_gpu_check(&context->gpu);
    return status != MYR_OK ? status : recorded;
}

myr_status myr_submit(myr_context *context) {
    if (!context)
        return MYR_ERROR_ARGUMENT;
    double began = myr_work_begin();
    myr_status status = myr_heaps_flush(&context->gpu);
    myr_work_end(context, began);
    if (status == MYR_OK)
        status = myr_gpu_end_frame(&context->gpu);
    if (status == MYR_OK)
        status = myr_gpu_catch_up(&context->gpu);
    return myr_context_check(context, status);
}

myr_status myr_wait(myr_context *context) {
    if (!context)
        return MYR_ERROR_ARGUMENT;
    MYR_TRY(myr_heaps_flush(&context->gpu));
    return myr_context_check(context, myr_gpu_wait(&context->gpu));
}

myr_status myr_give_struct(myr_context *context, void *out, size_t out_size, const void *value,
                           size_t value_size) {
    if (!out)
        return myr_fail(&context->env, MYR_ERROR_ARGUMENT, "the struct to fill is null");
    myr_copy_struct(out, out_size, value, value_size);
    return MYR_OK;
}

myr_status myr_context_adapter_sized(myr_context *context, myr_adapter_info *info,
                                     size_t info_size) {
    if (!context)
        return MYR_ERROR_ARGUMENT;
    return myr_give_struct(context, info, info_size, &context->gpu.info, sizeof context->gpu.info);
}

myr_status myr_context_stats_sized(myr_context *context, myr_stats *stats, size_t stats_size) {
    if (!context)
        return MYR_ERROR_ARGUMENT;
    MYR_TRY(myr_gpu_catch_up(&context->gpu));
    return myr_give_struct(context, stats, stats_size, &context->gpu.timers.latest, sizeof *stats);
}
