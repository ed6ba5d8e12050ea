#include "gpu/pipeline.h"

#include <assert.h>

/* As in gpu/groups.wgsl. */
#define MOST_GROUPS_IN_A_ROW 65535U

void myr_program_add(myr_program *program, const myr_program *more) {
    for (size_t i = 0; i < MYR_MAX_PARTS; i++)
        if (more->shader.parts[i])
            myr_shader_add_part(&program->shader, more->shader.parts[i]);
    for (size_t i = 0; i < MYR_MAX_DEFINES; i++)
        if (more->shader.defines[i].name)
            myr_shader_add_define(&program->shader, more->shader.defines[i].name,
                                  more->shader.defines[i].value);
    size_t free_at = 0;
    for (size_t i = 0; i < MYR_MAX_BINDINGS; i++) {
        if (!more->bindings[i].name)
            continue;
        while (free_at < MYR_MAX_BINDINGS - 1 && program->bindings[free_at].name)
            free_at++;
        assert(!program->bindings[free_at].name);
        program->bindings[free_at] = more->bindings[i];
    }
}

myr_status myr_gpu_compile(myr_gpu *gpu, const myr_shader *shader) {
    return myr_pipeline_get(gpu, shader, NULL) ? MYR_OK : gpu->env->error.status;
}

static myr_pipeline *prepare(myr_gpu *gpu, const myr_program *program, const myr_render *render,
                             myr_bound *bound) {
    if (gpu->recording != MYR_OK)
        return NULL;
    myr_pipeline *pipeline = myr_pipeline_get(gpu, &program->shader, render);
    if (pipeline && myr_pipeline_bind(gpu, pipeline, program->bindings, bound) == MYR_OK)
        return pipeline;
    myr_gpu_remember(gpu, gpu->env->error.status);
    return NULL;
}

static WGPUComputePassEncoder prepare_compute(myr_gpu *gpu, const myr_program *program) {
    myr_bound bound;
    const myr_pipeline *pipeline = prepare(gpu, program, NULL, &bound);
    if (!pipeline)
        return NULL;
    WGPUComputePassEncoder pass = myr_gpu_compute_pass(gpu);
    wgpuComputePassEncoderSetPipeline(pass, pipeline->compute);
    wgpuComputePassEncoderSetBindGroup(pass, 0, bound.group, bound.offset_count, bound.offsets);
    gpu->tally.dispatches++;
    return pass;
}

void myr_gpu_dispatch_grid(myr_gpu *gpu, const myr_program *program, uint32_t columns,
                           uint32_t rows) {
    WGPUComputePassEncoder pass = columns && rows ? prepare_compute(gpu, program) : NULL;
    if (pass)
        wgpuComputePassEncoderDispatchWorkgroups(pass, columns, rows, 1);
}

void myr_gpu_dispatch(myr_gpu *gpu, const myr_program *program, uint64_t groups) {
    uint64_t rows = MYR_MAX(myr_divide_up(groups, MOST_GROUPS_IN_A_ROW), 1);
    myr_gpu_dispatch_grid(gpu, program, (uint32_t)myr_divide_up(groups, rows), (uint32_t)rows);
}

void myr_gpu_dispatch_indirect(myr_gpu *gpu, const myr_program *program,
                               const myr_buffer *arguments, uint64_t offset) {
    WGPUComputePassEncoder pass = prepare_compute(gpu, program);
    if (pass)
        wgpuComputePassEncoderDispatchWorkgroupsIndirect(pass, arguments->handle, offset);
}

WGPURenderPassEncoder myr_gpu_begin_render(myr_gpu *gpu, const myr_render *render) {
    if (gpu->recording != MYR_OK)
        return NULL;
    WGPURenderPassColorAttachment color = {.view = render->target ? render->target->view : NULL,
                                           .depthSlice = WGPU_DEPTH_SLICE_UNDEFINED,
                                           .loadOp = WGPULoadOp_Load,
                                           .storeOp = WGPUStoreOp_Store};
    if (render->clear) {
        color.loadOp = WGPULoadOp_Clear;
        color.clearValue =
            (WGPUColor){render->clear[0], render->clear[1], render->clear[2], render->clear[3]};
    }
    WGPURenderPassDepthStencilAttachment depth = {
        .view = render->depth ? render->depth->view : NULL,
        .depthLoadOp = render->clear_depth ? WGPULoadOp_Clear : WGPULoadOp_Load,
        .depthStoreOp = WGPUStoreOp_Store};
    WGPUCommandEncoder encoder = myr_gpu_encoder_for_pass(gpu);
    WGPURenderPassTimestampWrites stamp = {.endOfPassWriteIndex = WGPU_QUERY_SET_INDEX_UNDEFINED};
    stamp.querySet = myr_timers_claim_stamp(gpu, &stamp.beginningOfPassWriteIndex);
    WGPURenderPassEncoder pass = wgpuCommandEncoderBeginRenderPass(
        encoder, &(WGPURenderPassDescriptor){.colorAttachmentCount = color.view != NULL,
                                             .colorAttachments = &color,
                                             .depthStencilAttachment = depth.view ? &depth : NULL,
                                             .timestampWrites = stamp.querySet ? &stamp : NULL});
    myr_region area = render->viewport;
    if (area.width)
        wgpuRenderPassEncoderSetViewport(pass, (float)area.x, (float)area.y, (float)area.width,
                                         (float)area.height, 0, 1);
    area = render->scissor;
    wgpuRenderPassEncoderSetScissorRect(pass, area.x, area.y, area.width, area.height);
    return pass;
}

void myr_gpu_draw(myr_gpu *gpu, WGPURenderPassEncoder pass, const myr_program *program,
                  const myr_render *render) {
    myr_bound bound;
    const myr_pipeline *pipeline = prepare(gpu, program, render, &bound);
    if (!pipeline)
        return;
    wgpuRenderPassEncoderSetPipeline(pass, pipeline->render);
    wgpuRenderPassEncoderSetBindGroup(pass, 0, bound.group, bound.offset_count, bound.offsets);
    if (render->indices) {
        wgpuRenderPassEncoderSetIndexBuffer(pass, render->indices->handle, WGPUIndexFormat_Uint32,
                                            0, WGPU_WHOLE_SIZE);
        wgpuRenderPassEncoderDrawIndexedIndirect(pass, render->arguments->handle,
                                                 render->arguments_offset);
    } else if (render->arguments) {
        wgpuRenderPassEncoderDrawIndirect(pass, render->arguments->handle,
                                          render->arguments_offset);
    } else {
        wgpuRenderPassEncoderDraw(pass, 4, 1, 0, 0);
    }
    gpu->tally.draws++;
}

void myr_gpu_end_render(WGPURenderPassEncoder pass) {
    if (!pass)
        return;
    wgpuRenderPassEncoderEnd(pass);
    wgpuRenderPassEncoderRelease(pass);
}

void myr_gpu_render(myr_gpu *gpu, const myr_program *program, const myr_render *render) {
    WGPURenderPassEncoder pass = myr_gpu_begin_render(gpu, render);
    myr_gpu_draw(gpu, pass, program, render);
    myr_gpu_end_render(pass);
}
