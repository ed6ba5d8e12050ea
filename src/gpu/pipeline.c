#include "gpu/pipeline.h"

#include "base/hash.h"
#include "shaders.h"

#include <string.h>

/* A pipeline is idle once this many submissions have not used it. */
#define IDLE_SUBMISSIONS 16U

static void destroy_pipeline(myr_gpu *gpu, myr_pipeline *pipeline) {
    for (size_t i = 0; i < MYR_CACHED_GROUPS; i++)
        if (pipeline->groups[i].group)
            wgpuBindGroupRelease(pipeline->groups[i].group);
    if (pipeline->compute)
        wgpuComputePipelineRelease(pipeline->compute);
    if (pipeline->render)
        wgpuRenderPipelineRelease(pipeline->render);
    if (pipeline->layout)
        wgpuBindGroupLayoutRelease(pipeline->layout);
    myr_free(gpu->env, pipeline);
}

void myr_pipelines_stop(myr_gpu *gpu) {
    for (size_t i = 0; i < gpu->pipelines.count; i++)
        destroy_pipeline(gpu, gpu->pipelines.items[i]);
    myr_free(gpu->env, gpu->pipelines.items);
    gpu->pipelines.count = 0;
}

static myr_status create_module(myr_gpu *gpu, const myr_assembly *assembly, bool quiet,
                                WGPUShaderModule *module) {
    WGPUShaderSourceWGSL source = {.chain.sType = WGPUSType_ShaderSourceWGSL,
                                   .code = {assembly->code.text, assembly->code.length}};
    myr_gpu_begin_scope(gpu);
    *module = wgpuDeviceCreateShaderModule(
        gpu->wgpu.device, &(WGPUShaderModuleDescriptor){.nextInChain = &source.chain,
                                                        .label = myr_string_view("wgsl")});
    myr_status status = MYR_OK;
    char *message = myr_gpu_end_scope_quietly(gpu, &status);
    if (status == MYR_ERROR_GPU)
        status = quiet ? MYR_ERROR_SHADER : myr_assembly_report(assembly, message);
    else if (status != MYR_OK)
        myr_fail(gpu->env, status, "could not compile a shader: %s", message ? message : "");
    myr_free(gpu->env, message);
    return status;
}

myr_status myr_gpu_validate(myr_gpu *gpu, const myr_shader *shader, bool quiet) {
    MYR_TRY(myr_gpu_usable(gpu));
    myr_assembly assembly;
    WGPUShaderModule module = NULL;
    myr_status status = myr_assemble(gpu->env, shader, &assembly);
    if (status == MYR_OK)
        status = create_module(gpu, &assembly, quiet, &module);
    if (module)
        wgpuShaderModuleRelease(module);
    myr_assembly_free(&assembly);
    return status;
}

static WGPUPipelineLayout create_layout(myr_gpu *gpu, myr_pipeline *pipeline,
                                        WGPUShaderStage stages) {
    WGPUBindGroupLayoutEntry entries[MYR_MAX_BINDINGS] = {0};
    for (uint32_t i = 0; i < pipeline->resource_count; i++) {
        entries[i] = pipeline->resources[i].layout;
        entries[i].visibility = stages;
    }
    pipeline->layout = wgpuDeviceCreateBindGroupLayout(
        gpu->wgpu.device, &(WGPUBindGroupLayoutDescriptor){.entryCount = pipeline->resource_count,
                                                           .entries = entries});
    return wgpuDeviceCreatePipelineLayout(
        gpu->wgpu.device, &(WGPUPipelineLayoutDescriptor){.bindGroupLayoutCount = 1,
                                                          .bindGroupLayouts = &pipeline->layout});
}

static WGPUTextureFormat format_of(const myr_texture *texture) {
    return texture ? wgpuTextureGetFormat(texture->handle) : WGPUTextureFormat_Undefined;
}

static uint32_t sample_count(const myr_render *render) {
    return wgpuTextureGetSampleCount((render->target ? render->target : render->depth)->handle);
}

static WGPURenderPipeline create_render_pipeline(myr_gpu *gpu, WGPUPipelineLayout layout,
                                                 WGPUShaderModule module,
                                                 const myr_render *render) {
    static const WGPUBlendState over = {
        {WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_OneMinusSrcAlpha},
        {WGPUBlendOperation_Add, WGPUBlendFactor_One, WGPUBlendFactor_OneMinusSrcAlpha}};
    static const WGPUBlendState multiply = {
        {WGPUBlendOperation_Add, WGPUBlendFactor_Dst, WGPUBlendFactor_OneMinusSrcAlpha},
        {WGPUBlendOperation_Add, WGPUBlendFactor_Zero, WGPUBlendFactor_One}};
    static const WGPUBlendState *const blends[] = {[MYR_COMBINE_REPLACE] = NULL,
                                                   [MYR_COMBINE_OVER] = &over,
                                                   [MYR_COMBINE_MULTIPLY] = &multiply};
    WGPUColorTargetState target = {.format = format_of(render->target),
                                   .blend = blends[render->combine],
                                   .writeMask = WGPUColorWriteMask_All};
    WGPUFragmentState fragment = {.module = module,
                                  .entryPoint = myr_string_view("fragment_main"),
                                  .targetCount = render->target != NULL,
                                  .targets = &target};
    WGPUDepthStencilState depth = {.format = format_of(render->depth),
                                   .depthWriteEnabled = WGPUOptionalBool_True,
                                   .depthCompare = WGPUCompareFunction_Greater};
    WGPUPrimitiveState primitive = {.topology = render->primitive == MYR_PRIMITIVE_STRIP
                                                    ? WGPUPrimitiveTopology_TriangleStrip
                                                    : WGPUPrimitiveTopology_TriangleList};
    if (render->primitive == MYR_PRIMITIVE_LIST_FRONTS)
        primitive.cullMode = WGPUCullMode_Back;
    return wgpuDeviceCreateRenderPipeline(
        gpu->wgpu.device,
        &(WGPURenderPipelineDescriptor){
            .layout = layout,
            .vertex = {.module = module, .entryPoint = myr_string_view("vertex_main")},
            .primitive = primitive,
            .depthStencil = render->depth ? &depth : NULL,
            .multisample = {.count = sample_count(render), .mask = UINT32_MAX},
            .fragment = render->no_fragments ? NULL : &fragment});
}

static myr_status link_pipeline(myr_gpu *gpu, myr_pipeline *pipeline, WGPUShaderModule module,
                                const myr_render *render) {
    myr_gpu_begin_scope(gpu);
    WGPUPipelineLayout layout = create_layout(
        gpu, pipeline,
        render ? WGPUShaderStage_Vertex | WGPUShaderStage_Fragment : WGPUShaderStage_Compute);
    if (render)
        pipeline->render = create_render_pipeline(gpu, layout, module, render);
    else
        pipeline->compute = wgpuDeviceCreateComputePipeline(
            gpu->wgpu.device,
            &(WGPUComputePipelineDescriptor){
                .layout = layout,
                .compute = {.module = module, .entryPoint = myr_string_view("main")}});
    wgpuPipelineLayoutRelease(layout);
    return myr_gpu_end_scope(gpu, "create a pipeline");
}

static myr_status build_pipeline(myr_gpu *gpu, myr_pipeline *pipeline, const myr_shader *shader,
                                 const myr_render *render) {
    myr_shader complete = *shader;
    myr_shader_add_define(&complete, "BANKS", gpu->heaps.bank_count);
    myr_assembly assembly;
    WGPUShaderModule module = NULL;
    myr_status status = myr_assemble(gpu->env, &complete, &assembly);
    if (status == MYR_OK)
        status = create_module(gpu, &assembly, false, &module);
    if (status == MYR_OK) {
        memcpy(pipeline->resources, assembly.resources, sizeof assembly.resources);
        pipeline->resource_count = assembly.resource_count;
        status = link_pipeline(gpu, pipeline, module, render);
    }
    if (module)
        wgpuShaderModuleRelease(module);
    myr_assembly_free(&assembly);
    return status;
}

static uint64_t pipeline_key(const myr_gpu *gpu, const myr_shader *shader,
                             const myr_render *render) {
    uint64_t key = myr_shader_hash(shader);
    for (size_t i = 0; i < MYR_MAX_PARTS; i++)
        if (shader->parts[i] == &myr_wgsl_gpu_heaps)
            key = myr_hash_mix(key, gpu->heaps.bank_count);
    if (render) {
        key = myr_hash_mix(key, format_of(render->target));
        key = myr_hash_mix(key, format_of(render->depth));
        key = myr_hash_mix(key, sample_count(render));
        key = myr_hash_mix(key, render->primitive);
        key = myr_hash_mix(key, render->combine);
    }
    return key;
}

static void drop_longest_idle(myr_gpu *gpu) {
    myr_pipeline **all = gpu->pipelines.items;
    size_t oldest = 0;
    for (size_t i = 1; i < gpu->pipelines.count; i++)
        if (all[i]->used_after < all[oldest]->used_after)
            oldest = i;
    if (gpu->submissions - all[oldest]->used_after < IDLE_SUBMISSIONS)
        return;
    destroy_pipeline(gpu, all[oldest]);
    all[oldest] = all[--gpu->pipelines.count];
}

myr_pipeline *myr_pipeline_get(myr_gpu *gpu, const myr_shader *shader, const myr_render *render) {
    if (myr_gpu_usable(gpu) != MYR_OK)
        return NULL;
    uint64_t key = pipeline_key(gpu, shader, render);
    for (size_t i = 0; i < gpu->pipelines.count; i++) {
        if (gpu->pipelines.items[i]->key == key) {
            gpu->pipelines.items[i]->used_after = gpu->submissions;
            return gpu->pipelines.items[i];
        }
    }

    if (gpu->pipelines.count >= MYR_CACHED_PIPELINES)
        drop_longest_idle(gpu);
    if (myr_reserve(gpu->env, &gpu->pipelines.items, &gpu->pipelines.capacity,
                    gpu->pipelines.count + 1, sizeof(myr_pipeline *)) != MYR_OK)
        return NULL;
    myr_pipeline *pipeline = myr_alloc(gpu->env, 1, sizeof *pipeline);
    if (!pipeline)
        return NULL;
    if (build_pipeline(gpu, pipeline, shader, render) != MYR_OK) {
        destroy_pipeline(gpu, pipeline);
        return NULL;
    }
    pipeline->key = key;
    pipeline->used_after = gpu->submissions;
    gpu->pipelines.items[gpu->pipelines.count++] = pipeline;
    return pipeline;
}
