#include "gpu/gpu.h"

#include <string.h>

/* A long upload is sent in pieces of this size, to bound the staging memory. */
#define MOST_STAGED_BYTES (64U << 20)

/* Claims `bytes`, which start at `*offset` of the mapping returned. */
static myr_mapping *claim(myr_gpu *gpu, size_t bytes, uint64_t *offset) {
    if (myr_gpu_usable(gpu) != MYR_OK)
        return NULL;
    if (gpu->staged_bytes + bytes > MOST_STAGED_BYTES) {
        uint64_t earlier = gpu->last_submission;
        if (myr_gpu_submit(gpu) != MYR_OK || myr_gpu_poll(gpu, earlier ? &earlier : NULL) != MYR_OK)
            return NULL;
    }
    myr_mapping *staging = myr_staging_find(gpu, bytes);
    if (!staging)
        return NULL;
    *offset = staging->used;
    staging->used += bytes;
    gpu->staged_bytes += bytes;
    myr_gpu_section(gpu, "upload");
    return staging;
}

myr_staged myr_gpu_claim_staging(myr_gpu *gpu, size_t bytes) {
    uint64_t from = 0;
    myr_mapping *staging = claim(gpu, bytes, &from);
    return staging ? (myr_staged){staging->memory + from, &staging->buffer, from, bytes}
                   : (myr_staged){0};
}

void myr_gpu_send_staged(myr_gpu *gpu, myr_staged staged, const myr_buffer *to, uint64_t offset) {
    myr_gpu_copy(gpu, staged.buffer, staged.offset, to, offset, staged.bytes);
    gpu->tally.upload_bytes += staged.bytes;
}

void *myr_gpu_stage(myr_gpu *gpu, const myr_buffer *to, uint64_t offset, size_t bytes) {
    myr_staged staged = myr_gpu_claim_staging(gpu, bytes);
    if (staged.memory)
        myr_gpu_send_staged(gpu, staged, to, offset);
    return staged.memory;
}

myr_status myr_gpu_upload(myr_gpu *gpu, const myr_buffer *to, uint64_t offset, const void *data,
                          size_t bytes) {
    for (size_t done = 0; done < bytes; done += MYR_MAX_STAGING_BYTES) {
        size_t piece = MYR_MIN(bytes - done, MYR_MAX_STAGING_BYTES);
        void *memory = myr_gpu_stage(gpu, to, offset + done, piece);
        if (!memory)
            return gpu->env->error.status;
        memcpy(memory, (const char *)data + done, piece);
    }
    return MYR_OK;
}

void *myr_gpu_stage_texels(myr_gpu *gpu, const myr_texture *to, uint32_t layer, myr_region region,
                           size_t *stride) {
    *stride = myr_round_up((size_t)region.width * 4, MYR_ROW_ALIGNMENT);
    uint64_t from = 0;
    myr_mapping *staging = claim(gpu, *stride * region.height, &from);
    if (!staging)
        return NULL;
    gpu->tally.upload_bytes += *stride * region.height;
    wgpuCommandEncoderCopyBufferToTexture(
        myr_gpu_encoder(gpu),
        &(WGPUTexelCopyBufferInfo){{from, (uint32_t)*stride, region.height},
                                   staging->buffer.handle},
        &(WGPUTexelCopyTextureInfo){.texture = to->handle, .origin = {region.x, region.y, layer}},
        &(WGPUExtent3D){region.width, region.height, 1});
    return staging->memory + from;
}
