/* The caches behind gpu/dispatch.h. */
#ifndef MYR_GPU_PIPELINE_H
#define MYR_GPU_PIPELINE_H

#include "gpu/dispatch.h"

#define MYR_CACHED_GROUPS 8

/* Each text that users give makes pipelines. Past this many, idle ones give way to new ones. */
#define MYR_CACHED_PIPELINES 256

typedef struct myr_cached_group {
    WGPUBindGroup group;
    const void *handles[MYR_MAX_BINDINGS];
} myr_cached_group;

struct myr_pipeline {
    uint64_t key;
    uint64_t used_after; /* this many submissions */
    WGPUComputePipeline compute;
    WGPURenderPipeline render;
    WGPUBindGroupLayout layout;
    myr_resource resources[MYR_MAX_BINDINGS];
    uint32_t resource_count;
    myr_cached_group groups[MYR_CACHED_GROUPS];
    uint32_t next_evicted;
};

/* A compute pipeline if `render` is null. Returns null with the error reported. */
myr_pipeline *myr_pipeline_get(myr_gpu *gpu, const myr_shader *shader, const myr_render *render);

typedef struct myr_bound {
    WGPUBindGroup group;
    uint32_t offsets[MYR_MAX_BINDINGS];
    uint32_t offset_count;
} myr_bound;

myr_status myr_pipeline_bind(myr_gpu *gpu, myr_pipeline *pipeline, const myr_binding *bindings,
                             myr_bound *bound);

/* Drops the bind groups that hold a buffer or view, which would keep it alive. */
void myr_pipelines_forget(myr_gpu *gpu, const void *handle);

void myr_pipelines_stop(myr_gpu *gpu);

#endif
