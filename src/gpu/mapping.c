#include "gpu/gpu.h"

#define LEAST_STAGING_BYTES (256U << 10)
#define STAGING_ALIGNMENT 512U
/* Staging that this many submissions did not need is given back. */
#define STAGING_LIFETIME 8U

static myr_mapping *create_mapping(myr_gpu *gpu, uint64_t bytes, bool upload) {
    myr_mapping *mapping = myr_alloc(gpu->env, 1, sizeof *mapping);
    if (!mapping)
        return NULL;
    WGPUBufferUsage usage = upload ? WGPUBufferUsage_MapWrite | WGPUBufferUsage_CopySrc
                                   : WGPUBufferUsage_MapRead | WGPUBufferUsage_CopyDst;
    if (myr_buffer_create(gpu, &mapping->buffer, upload ? "an upload" : "a read-back", bytes,
                          usage) != MYR_OK) {
        myr_free(gpu->env, mapping);
        return NULL;
    }
    mapping->upload = upload;
    mapping->state = MYR_MAPPING_RECORDING;
    mapping->next = gpu->mappings;
    gpu->mappings = mapping;
    return mapping;
}

myr_mapping *myr_download_create(myr_gpu *gpu, uint64_t bytes) {
    return create_mapping(gpu, bytes, false);
}

const void *myr_download_wait(myr_gpu *gpu, myr_mapping *download) {
    if (download->state == MYR_MAPPING_RECORDING && myr_gpu_submit(gpu) != MYR_OK)
        return NULL;
    while (download->state == MYR_MAPPING_PENDING)
        if (myr_gpu_poll(gpu, &download->submission) != MYR_OK)
            return NULL;
    if (myr_gpu_usable(gpu) != MYR_OK)
        return NULL;
    if (download->state != MYR_MAPPING_READY) {
        myr_fail(gpu->env, MYR_ERROR_GPU, "the GPU did not deliver a read-back");
        return NULL;
    }
    return wgpuBufferGetConstMappedRange(download->buffer.handle, 0, download->buffer.bytes);
}

void myr_download_recycle(myr_mapping *download) {
    if (download->state == MYR_MAPPING_READY)
        wgpuBufferUnmap(download->buffer.handle);
    download->state = MYR_MAPPING_IDLE;
}

void myr_download_abandon(myr_gpu *gpu, myr_mapping *download) {
    if (!download)
        return;
    download->abandoned = true;
    myr_mappings_sweep(gpu, false);
}

static myr_mapping *find_room(myr_gpu *gpu, size_t bytes) {
    myr_mapping *best = NULL;
    for (myr_mapping *mapping = gpu->mappings; mapping; mapping = mapping->next) {
        if (!mapping->upload)
            continue;
        if (mapping->state == MYR_MAPPING_RECORDING &&
            myr_round_up(mapping->used, STAGING_ALIGNMENT) + bytes <= mapping->buffer.bytes)
            return mapping;
        if (mapping->state == MYR_MAPPING_READY && bytes <= mapping->buffer.bytes &&
            (!best || mapping->buffer.bytes < best->buffer.bytes))
            best = mapping;
    }
    return best;
}

myr_mapping *myr_staging_find(myr_gpu *gpu, size_t bytes) {
    myr_mapping *staging = find_room(gpu, bytes);
    if (!staging) {
        uint64_t size = LEAST_STAGING_BYTES;
        while (size < bytes)
            size *= 2;
        staging = create_mapping(gpu, size, true);
    }
    if (!staging)
        return NULL;
    staging->state = MYR_MAPPING_RECORDING;
    staging->used = myr_round_up(staging->used, STAGING_ALIGNMENT);
    if (!staging->memory)
        staging->memory =
            wgpuBufferGetMappedRange(staging->buffer.handle, 0, staging->buffer.bytes);
    return staging;
}

void myr_mappings_before_submit(myr_gpu *gpu) {
    for (myr_mapping *mapping = gpu->mappings; mapping; mapping = mapping->next) {
        if (mapping->upload && mapping->state == MYR_MAPPING_RECORDING) {
            wgpuBufferUnmap(mapping->buffer.handle);
            mapping->memory = NULL;
            mapping->used = 0;
        }
    }
}

static void on_mapped(WGPUMapAsyncStatus status, WGPUStringView message, void *user, void *unused) {
    (void)message;
    (void)unused;
    myr_mapping *mapping = user;
    mapping->state = status == WGPUMapAsyncStatus_Success ? MYR_MAPPING_READY : MYR_MAPPING_FAILED;
}

void myr_mappings_after_submit(myr_gpu *gpu, bool sent) {
    for (myr_mapping *mapping = gpu->mappings; mapping; mapping = mapping->next) {
        if (mapping->state != MYR_MAPPING_RECORDING)
            continue;
        mapping->state = sent ? MYR_MAPPING_PENDING : MYR_MAPPING_FAILED;
        mapping->submission = gpu->last_submission;
        mapping->submission_count = gpu->submissions;
        if (sent)
            wgpuBufferMapAsync(
                mapping->buffer.handle, mapping->upload ? WGPUMapMode_Write : WGPUMapMode_Read, 0,
                mapping->buffer.bytes,
                (WGPUBufferMapCallbackInfo){.mode = WGPUCallbackMode_AllowSpontaneous,
                                            .callback = on_mapped,
                                            .userdata1 = mapping});
    }
}

static bool is_spent(const myr_gpu *gpu, const myr_mapping *mapping) {
    if (!mapping->upload)
        return mapping->abandoned && mapping->state != MYR_MAPPING_PENDING;
    return mapping->state == MYR_MAPPING_FAILED ||
           (mapping->state == MYR_MAPPING_READY &&
            gpu->submissions - mapping->submission_count > STAGING_LIFETIME);
}

void myr_mappings_sweep(myr_gpu *gpu, bool all) {
    for (myr_mapping **link = &gpu->mappings; *link;) {
        myr_mapping *mapping = *link;
        if (!all && !is_spent(gpu, mapping)) {
            link = &mapping->next;
            continue;
        }
        /* Only on a lost device is one still pending. Unmapping calls it back now. */
        if (mapping->state == MYR_MAPPING_PENDING)
            wgpuBufferUnmap(mapping->buffer.handle);
        *link = mapping->next;
        wgpuBufferRelease(mapping->buffer.handle);
        myr_free(gpu->env, mapping);
    }
}
