#include "gpu/gpu.h"
#include "gpu/native.h"

#include <string.h>

void myr_gpu_end_pass(myr_gpu *gpu) {
    if (!gpu->pass)
        return;
    wgpuComputePassEncoderEnd(gpu->pass);
    wgpuComputePassEncoderRelease(gpu->pass);
    gpu->pass = NULL;
}

WGPUCommandEncoder myr_gpu_encoder_for_pass(myr_gpu *gpu) {
    myr_gpu_end_pass(gpu);
    if (!gpu->encoder) {
        myr_gpu_begin_scope(gpu);
        gpu->encoder = wgpuDeviceCreateCommandEncoder(gpu->wgpu.device, NULL);
        myr_gpu_remember(gpu, myr_gpu_end_scope(gpu, "record commands"));
    }
    return gpu->encoder;
}

WGPUComputePassEncoder myr_gpu_compute_pass(myr_gpu *gpu) {
    if (!gpu->pass) {
        WGPUCommandEncoder encoder = myr_gpu_encoder_for_pass(gpu);
        WGPUComputePassTimestampWrites stamp = {.endOfPassWriteIndex =
                                                    WGPU_QUERY_SET_INDEX_UNDEFINED};
        stamp.querySet = myr_timers_claim_stamp(gpu, &stamp.beginningOfPassWriteIndex);
        gpu->pass = wgpuCommandEncoderBeginComputePass(
            encoder,
            &(WGPUComputePassDescriptor){.timestampWrites = stamp.querySet ? &stamp : NULL});
    }
    uint32_t index = 0;
    if (gpu->timers.within_passes && myr_timers_claim_stamp(gpu, &index))
        myr_native_stamp(gpu->pass, gpu->timers.stamps, index);
    return gpu->pass;
}

WGPUCommandEncoder myr_gpu_encoder(myr_gpu *gpu) {
    /* Only a pass can take a time stamp, so an empty one opens a section of copies. */
    if (myr_timers_want_stamp(gpu))
        myr_gpu_compute_pass(gpu);
    return myr_gpu_encoder_for_pass(gpu);
}

void myr_gpu_copy(myr_gpu *gpu, const myr_buffer *from, uint64_t from_offset, const myr_buffer *to,
                  uint64_t to_offset, uint64_t bytes) {
    if (bytes)
        wgpuCommandEncoderCopyBufferToBuffer(myr_gpu_encoder(gpu), from->handle, from_offset,
                                             to->handle, to_offset, bytes);
}

uint32_t myr_gpu_constants(myr_gpu *gpu, const void *data, size_t bytes) {
    uint32_t offset =
        (uint32_t)myr_round_up(gpu->constants_used, gpu->limits.minUniformBufferOffsetAlignment);
    /* Every binding spans the greatest size, so that one bind group serves all. */
    if (bytes > MYR_MAX_CONSTANT_BYTES || offset + MYR_MAX_CONSTANT_BYTES > gpu->constants.bytes) {
        myr_gpu_remember(gpu, myr_fail(gpu->env, MYR_ERROR_LIMIT, "too many shader constants"));
        return 0;
    }
    memcpy(gpu->constant_bytes + offset, data, bytes);
    gpu->constants_used = offset + (uint32_t)myr_round_up(bytes, 4);
    return offset;
}

void myr_gpu_checkpoint(myr_gpu *gpu) {
    if (gpu->constants_used > gpu->constants.bytes / 2)
        myr_gpu_remember(gpu, myr_gpu_submit(gpu));
    if (!gpu->encoder)
        gpu->constants_used = gpu->constants_sent = 0;
}

static void send_constants(myr_gpu *gpu) {
    uint32_t bytes = gpu->constants_used - gpu->constants_sent;
    if (bytes)
        wgpuQueueWriteBuffer(gpu->queue, gpu->constants.handle, gpu->constants_sent,
                             gpu->constant_bytes + gpu->constants_sent, bytes);
    gpu->constants_sent = gpu->constants_used;
    gpu->tally.upload_bytes += bytes;
}

myr_status myr_gpu_submit(myr_gpu *gpu) {
    MYR_TRY(myr_gpu_usable(gpu));
    const char *section = gpu->timers.section;
    myr_gpu_section(gpu, NULL);
    WGPUCommandEncoder encoder = myr_gpu_encoder(gpu);

    /* Mistakes in recording surface here, and submitting them would abort. */
    myr_gpu_begin_scope(gpu);
    myr_mappings_before_submit(gpu);
    send_constants(gpu);
    WGPUCommandBuffer commands = wgpuCommandEncoderFinish(encoder, NULL);
    myr_status status = myr_gpu_end_scope(gpu, "send commands to the GPU");
    if (status == MYR_OK) {
        gpu->last_submission = myr_native_submit(gpu->queue, commands);
        gpu->submissions++;
    }
    myr_mappings_after_submit(gpu, status == MYR_OK);
    if (commands)
        wgpuCommandBufferRelease(commands);
    wgpuCommandEncoderRelease(encoder);
    gpu->encoder = NULL;
    gpu->staged_bytes = 0;
    myr_gpu_section(gpu, section);
    return status;
}

myr_status myr_gpu_poll(myr_gpu *gpu, const uint64_t *submission) {
    MYR_TRY(myr_gpu_usable(gpu));
    myr_native_poll(gpu->wgpu.device, submission);
    myr_mappings_sweep(gpu, false);
    return MYR_OK;
}

myr_status myr_gpu_wait(myr_gpu *gpu) {
    if (gpu->encoder)
        MYR_TRY(myr_gpu_submit(gpu));
    return myr_gpu_poll(gpu, gpu->last_submission ? &gpu->last_submission : NULL);
}
