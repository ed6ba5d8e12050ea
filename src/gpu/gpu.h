/* The device, and the commands recorded for it.
 *
 * wgpu-native aborts on several kinds of misuse, so only this module submits, polls and maps.
 * Commands go into one encoder, in order, uploads included. Those that return nothing remember
 * their first failure and then do nothing, until myr_gpu_check collects it. */
#ifndef MYR_GPU_GPU_H
#define MYR_GPU_GPU_H

#include "gpu/heap.h"
#include "gpu/timers.h"

#include <myriad/interop.h>

/* The most that one call of myr_gpu_stage may ask for. */
#define MYR_MAX_STAGING_BYTES (16U << 20)

/* The most that one call of myr_gpu_constants may pass: WebGPU's least uniform binding size. */
#define MYR_MAX_CONSTANT_BYTES 65536U

/* WebGPU's alignment of rows in copies between buffers and textures. */
#define MYR_ROW_ALIGNMENT 256U

typedef struct myr_texture {
    WGPUTexture handle;
    WGPUTextureView view; /* of every layer of the first level */
    uint32_t width, height;
    uint64_t bytes; /* 0 for one that is not ours */
} myr_texture;

typedef struct myr_pipeline myr_pipeline;

typedef struct myr_gpu {
    myr_env *env;
    myr_wgpu wgpu;
    WGPUQueue queue;
    WGPULimits limits;
    myr_adapter_info info;
    bool few_raster_units; /* a data-centre card */
    /* Lavapipe rounds half floats towards zero, which darkens deep blends; it blends in 32 bits. */
    bool wide_canvas;
    bool lost, closing;
    myr_status recording; /* the remembered failure */

    WGPUCommandEncoder encoder;
    WGPUComputePassEncoder pass;
    uint64_t submissions, last_submission;
    myr_mapping *mappings;
    uint64_t staged_bytes; /* since the last submission */

    myr_buffer constants;
    unsigned char *constant_bytes;
    uint32_t constants_used, constants_sent;

    MYR_ARRAY(myr_pipeline *) pipelines;
    myr_heaps heaps;
    myr_timers timers;
    myr_stats tally; /* of the frame being recorded */
} myr_gpu;

/* ---- device.c ---- */

/* Opens the adapter named, or the fastest. `gpu` must not move, and is to be closed even after a
 * failure. */
myr_status myr_gpu_open(myr_gpu *gpu, myr_env *env, const char *adapter);
myr_status myr_gpu_adopt(myr_gpu *gpu, myr_env *env, myr_wgpu wgpu);
void myr_gpu_close(myr_gpu *gpu);

static inline WGPUStringView myr_string_view(const char *text) {
    return (WGPUStringView){text, WGPU_STRLEN};
}

/* ---- errors.c ---- */

/* Put these around any WebGPU call that can fail. `doing` completes "could not …". */
void myr_gpu_begin_scope(myr_gpu *gpu);
myr_status myr_gpu_end_scope(myr_gpu *gpu, const char *doing);

/* The same, but returns WebGPU's message for the caller to report and free; null if none. */
char *myr_gpu_end_scope_quietly(myr_gpu *gpu, myr_status *status);

/* Reports and returns an error if the device is lost. */
myr_status myr_gpu_usable(myr_gpu *gpu);

/* Returns and forgets the remembered failure. */
myr_status myr_gpu_check(myr_gpu *gpu);
void myr_gpu_remember(myr_gpu *gpu, myr_status status);

/* ---- resources.c ---- */

/* `label` completes "could not make room for …". Buffers start as zeros. */
myr_status myr_buffer_create(myr_gpu *gpu, myr_buffer *buffer, const char *label, uint64_t bytes,
                             WGPUBufferUsage usage);

/* Makes `buffer` a storage buffer of at least `bytes`, which can also be copied and hold indirect
 * arguments. If it has to grow, its contents are lost. */
myr_status myr_buffer_ensure(myr_gpu *gpu, myr_buffer *buffer, const char *label, uint64_t bytes);

/* Recorded commands keep what they use alive. Releasing a zeroed one is harmless. */
void myr_buffer_release(myr_gpu *gpu, myr_buffer *buffer);

typedef struct myr_texture_desc {
    const char *label;
    WGPUTextureFormat format;
    WGPUTextureUsage usage;
    uint32_t width, height;
    uint32_t layers;  /* nonzero makes an array texture */
    uint32_t samples; /* of a texel; default 1 */
} myr_texture_desc;

myr_status myr_texture_create(myr_gpu *gpu, myr_texture *texture, const myr_texture_desc *desc);

/* Makes `texture` at least this large. If it has to grow, its contents are lost. */
myr_status myr_texture_ensure(myr_gpu *gpu, myr_texture *texture, myr_texture_desc desc);

myr_status myr_texture_adopt(myr_gpu *gpu, myr_texture *texture, WGPUTexture handle);
void myr_texture_release(myr_gpu *gpu, myr_texture *texture);

/* ---- commands.c ---- */

/* The encoder, outside any pass, for a copy. */
WGPUCommandEncoder myr_gpu_encoder(myr_gpu *gpu);

/* The same, for a pass that will carry the section's time stamp itself. */
WGPUCommandEncoder myr_gpu_encoder_for_pass(myr_gpu *gpu);

WGPUComputePassEncoder myr_gpu_compute_pass(myr_gpu *gpu);
void myr_gpu_end_pass(myr_gpu *gpu);

/* The two buffers must differ. */
void myr_gpu_copy(myr_gpu *gpu, const myr_buffer *from, uint64_t from_offset, const myr_buffer *to,
                  uint64_t to_offset, uint64_t bytes);

/* Keeps `bytes` for a var<uniform>, and returns the offset to bind. It holds until the next
 * checkpoint. */
uint32_t myr_gpu_constants(myr_gpu *gpu, const void *data, size_t bytes);

/* Marks a point where no earlier constants are still to be bound, so that their room can be
 * reused. Between two of these, at most 256 KiB of constants may be passed. */
void myr_gpu_checkpoint(myr_gpu *gpu);

/* Sends what is recorded. */
myr_status myr_gpu_submit(myr_gpu *gpu);

/* Runs the callbacks of finished work; first waits for `submission`, if not null. */
myr_status myr_gpu_poll(myr_gpu *gpu, const uint64_t *submission);

/* Submits, and waits for all of it. */
myr_status myr_gpu_wait(myr_gpu *gpu);

/* ---- upload.c ---- */

/* Records a copy into `to`, and returns the memory to fill before the next call on `gpu`. It may
 * be write-combined: never read it. Null on failure. `offset` and `bytes` are multiples of 4. */
void *myr_gpu_stage(myr_gpu *gpu, const myr_buffer *to, uint64_t offset, size_t bytes);

/* The same in two steps, so that the copy can be called off. */
typedef struct myr_staged {
    unsigned char *memory;
    const myr_buffer *buffer;
    uint64_t offset, bytes;
} myr_staged;
myr_staged myr_gpu_claim_staging(myr_gpu *gpu, size_t bytes);
void myr_gpu_send_staged(myr_gpu *gpu, myr_staged staged, const myr_buffer *to, uint64_t offset);

/* myr_gpu_stage from memory that is ready, of any size. */
myr_status myr_gpu_upload(myr_gpu *gpu, const myr_buffer *to, uint64_t offset, const void *data,
                          size_t bytes);

/* Like myr_gpu_stage, for four-byte texels; gives the bytes from row to row. */
void *myr_gpu_stage_texels(myr_gpu *gpu, const myr_texture *to, uint32_t layer, myr_region region,
                           size_t *stride);

#endif
