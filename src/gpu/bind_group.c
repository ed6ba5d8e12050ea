#include "gpu/pipeline.h"

#include <string.h>

static myr_binding find_binding(myr_gpu *gpu, const myr_binding *bindings, const char *name) {
    for (size_t i = 0; i < MYR_MAX_BINDINGS; i++)
        if (bindings[i].name && bindings[i].name[0] == name[0] &&
            strcmp(bindings[i].name, name) == 0)
            return bindings[i];
    const myr_buffer *heap = myr_heap_named(gpu, name);
    return (myr_binding){.name = heap ? name : NULL, .buffer = heap};
}

/* Fills in `entry`, and returns the handle in it; null if the binding has none of that kind. */
static const void *fill_entry(const myr_gpu *gpu, const WGPUBindGroupLayoutEntry *layout,
                              myr_binding binding, WGPUBindGroupEntry *entry) {
    *entry = (WGPUBindGroupEntry){.binding = layout->binding, .size = WGPU_WHOLE_SIZE};
    if (!binding.name)
        return NULL;
    if (layout->buffer.hasDynamicOffset) {
        entry->size = MYR_MAX_CONSTANT_BYTES;
        return entry->buffer = gpu->constants.handle;
    }
    if (layout->buffer.type != WGPUBufferBindingType_BindingNotUsed)
        return entry->buffer = binding.buffer ? binding.buffer->handle : NULL;
    if (layout->sampler.type != WGPUSamplerBindingType_BindingNotUsed)
        return entry->sampler = binding.sampler;
    return entry->textureView = binding.texture ? binding.texture->view : NULL;
}

static void evict(myr_cached_group *cached) {
    if (cached->group)
        wgpuBindGroupRelease(cached->group);
    *cached = (myr_cached_group){0};
}

myr_status myr_pipeline_bind(myr_gpu *gpu, myr_pipeline *pipeline, const myr_binding *bindings,
                             myr_bound *bound) {
    WGPUBindGroupEntry entries[MYR_MAX_BINDINGS];
    myr_cached_group wanted = {0};
    bound->offset_count = 0;
    for (uint32_t i = 0; i < pipeline->resource_count; i++) {
        const myr_resource *resource = &pipeline->resources[i];
        myr_binding binding = find_binding(gpu, bindings, resource->name);
        wanted.handles[i] = fill_entry(gpu, &resource->layout, binding, &entries[i]);
        if (!wanted.handles[i])
            return myr_fail(gpu->env, MYR_ERROR_SHADER, "nothing is bound to %s", resource->name);
        if (resource->layout.buffer.hasDynamicOffset)
            bound->offsets[bound->offset_count++] = binding.constants;
    }
    for (size_t i = 0; i < MYR_CACHED_GROUPS; i++) {
        bound->group = pipeline->groups[i].group;
        if (bound->group &&
            memcmp(pipeline->groups[i].handles, wanted.handles, sizeof wanted.handles) == 0)
            return MYR_OK;
    }

    myr_gpu_begin_scope(gpu);
    wanted.group = wgpuDeviceCreateBindGroup(
        gpu->wgpu.device, &(WGPUBindGroupDescriptor){.layout = pipeline->layout,
                                                     .entryCount = pipeline->resource_count,
                                                     .entries = entries});
    myr_status status = myr_gpu_end_scope(gpu, "bind a shader's resources");
    if (status != MYR_OK) {
        evict(&wanted);
        return status;
    }
    myr_cached_group *cached = &pipeline->groups[pipeline->next_evicted++ % MYR_CACHED_GROUPS];
    evict(cached);
    *cached = wanted;
    bound->group = wanted.group;
    return MYR_OK;
}

void myr_pipelines_forget(myr_gpu *gpu, const void *handle) {
    for (size_t i = 0; i < gpu->pipelines.count; i++) {
        myr_pipeline *pipeline = gpu->pipelines.items[i];
        for (size_t group = 0; group < MYR_CACHED_GROUPS; group++)
            for (uint32_t resource = 0; resource < pipeline->resource_count; resource++)
                if (pipeline->groups[group].handles[resource] == handle)
                    evict(&pipeline->groups[group]);
    }
}
