#include "gpu/gpu.h"
#include "gpu/pipeline.h"

#include <stdio.h>

static myr_status end_creation(myr_gpu *gpu, const char *label, uint64_t bytes) {
    char doing[160];
    snprintf(doing, sizeof doing, "make room for %s (%llu bytes)", label,
             (unsigned long long)bytes);
    return myr_gpu_end_scope(gpu, doing);
}

myr_status myr_buffer_create(myr_gpu *gpu, myr_buffer *buffer, const char *label, uint64_t bytes,
                             WGPUBufferUsage usage) {
    MYR_TRY(myr_gpu_usable(gpu));
    bytes = myr_round_up(MYR_MAX(bytes, 1), 16);
    uint64_t limit =
        usage & WGPUBufferUsage_Storage ? gpu->info.max_binding_bytes : gpu->limits.maxBufferSize;
    if (bytes > limit)
        return myr_fail(gpu->env, MYR_ERROR_LIMIT,
                        "%s would take %llu bytes, past this adapter's limit of %llu for a buffer",
                        label, (unsigned long long)bytes, (unsigned long long)limit);
    myr_gpu_begin_scope(gpu);
    WGPUBuffer handle = wgpuDeviceCreateBuffer(
        gpu->wgpu.device,
        &(WGPUBufferDescriptor){.label = myr_string_view(label),
                                .usage = usage,
                                .size = bytes,
                                .mappedAtCreation = (usage & WGPUBufferUsage_MapWrite) != 0});
    myr_status status = end_creation(gpu, label, bytes);
    if (status != MYR_OK) {
        if (handle)
            wgpuBufferRelease(handle);
        return status;
    }
    *buffer = (myr_buffer){handle, bytes};
    /* Buffers that the CPU maps are in its own memory. */
    if (!(usage & (WGPUBufferUsage_MapRead | WGPUBufferUsage_MapWrite)))
        gpu->tally.gpu_bytes += bytes;
    return MYR_OK;
}

myr_status myr_buffer_ensure(myr_gpu *gpu, myr_buffer *buffer, const char *label, uint64_t bytes) {
    if (buffer->handle && buffer->bytes >= bytes)
        return MYR_OK;
    uint64_t roomy = MYR_MIN(buffer->bytes + buffer->bytes / 2, gpu->info.max_binding_bytes);
    myr_buffer_release(gpu, buffer);
    return myr_buffer_create(gpu, buffer, label, MYR_MAX(bytes, roomy),
                             WGPUBufferUsage_Storage | WGPUBufferUsage_CopySrc |
                                 WGPUBufferUsage_CopyDst | WGPUBufferUsage_Indirect);
}

void myr_buffer_release(myr_gpu *gpu, myr_buffer *buffer) {
    if (!buffer->handle)
        return;
    myr_pipelines_forget(gpu, buffer->handle);
    wgpuBufferRelease(buffer->handle);
    gpu->tally.gpu_bytes -= buffer->bytes;
    *buffer = (myr_buffer){0};
}

static void add_view(myr_texture *texture, uint32_t layers) {
    texture->view = wgpuTextureCreateView(
        texture->handle,
        &(WGPUTextureViewDescriptor){.dimension = layers ? WGPUTextureViewDimension_2DArray
                                                         : WGPUTextureViewDimension_2D,
                                     .mipLevelCount = 1,
                                     .arrayLayerCount = MYR_MAX(layers, 1)});
}

static uint64_t sample_bytes(WGPUTextureFormat format) {
    switch (format) {
    case WGPUTextureFormat_RGBA32Float:
        return 16;
    case WGPUTextureFormat_RGBA16Float:
    case WGPUTextureFormat_RGBA16Uint:
        return 8;
    case WGPUTextureFormat_Depth16Unorm:
        return 2;
    default:
        return 4;
    }
}

myr_status myr_texture_create(myr_gpu *gpu, myr_texture *texture, const myr_texture_desc *desc) {
    MYR_TRY(myr_gpu_usable(gpu));
    WGPUExtent3D size = {desc->width, desc->height, MYR_MAX(desc->layers, 1)};
    uint32_t samples = MYR_MAX(desc->samples, 1);
    uint64_t texel_bytes = sample_bytes(desc->format) * samples;
    myr_texture made = {.width = size.width,
                        .height = size.height,
                        .bytes = texel_bytes * size.width * size.height * size.depthOrArrayLayers};
    myr_gpu_begin_scope(gpu);
    made.handle = wgpuDeviceCreateTexture(
        gpu->wgpu.device, &(WGPUTextureDescriptor){.label = myr_string_view(desc->label),
                                                   .usage = desc->usage,
                                                   .dimension = WGPUTextureDimension_2D,
                                                   .size = size,
                                                   .format = desc->format,
                                                   .mipLevelCount = 1,
                                                   .sampleCount = samples});
    add_view(&made, desc->layers);
    gpu->tally.gpu_bytes += made.bytes;
    myr_status status = end_creation(gpu, desc->label, made.bytes);
    if (status == MYR_OK)
        *texture = made;
    else
        myr_texture_release(gpu, &made);
    return status;
}

myr_status myr_texture_ensure(myr_gpu *gpu, myr_texture *texture, myr_texture_desc desc) {
    if (texture->width >= desc.width && texture->height >= desc.height)
        return MYR_OK;
    desc.width = MYR_MAX(desc.width, texture->width);
    desc.height = MYR_MAX(desc.height, texture->height);
    myr_texture_release(gpu, texture);
    return myr_texture_create(gpu, texture, &desc);
}

myr_status myr_texture_adopt(myr_gpu *gpu, myr_texture *texture, WGPUTexture handle) {
    MYR_TRY(myr_gpu_usable(gpu));
    wgpuTextureAddRef(handle);
    *texture = (myr_texture){.handle = handle,
                             .width = wgpuTextureGetWidth(handle),
                             .height = wgpuTextureGetHeight(handle)};
    myr_gpu_begin_scope(gpu);
    add_view(texture, 0);
    myr_status status = myr_gpu_end_scope(gpu, "use the texture");
    if (status != MYR_OK)
        myr_texture_release(gpu, texture);
    return status;
}

void myr_texture_release(myr_gpu *gpu, myr_texture *texture) {
    if (!texture->handle)
        return;
    myr_pipelines_forget(gpu, texture->view);
    wgpuTextureViewRelease(texture->view);
    wgpuTextureRelease(texture->handle);
    gpu->tally.gpu_bytes -= texture->bytes;
    *texture = (myr_texture){0};
}
