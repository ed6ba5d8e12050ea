/* Buffers that the CPU can see: staging for uploads, and downloads.
 * They all live in one list, so that none is freed while WebGPU still owes it a callback. */
#ifndef MYR_GPU_MAPPING_H
#define MYR_GPU_MAPPING_H

#include "base/env.h"

#include <webgpu.h>

typedef struct myr_gpu myr_gpu;

typedef struct myr_buffer {
    WGPUBuffer handle;
    uint64_t bytes;
} myr_buffer;

typedef enum myr_mapping_state {
    MYR_MAPPING_IDLE,      /* a download that no command writes */
    MYR_MAPPING_RECORDING, /* in the commands being recorded */
    MYR_MAPPING_PENDING,   /* submitted */
    MYR_MAPPING_READY,
    MYR_MAPPING_FAILED
} myr_mapping_state;

typedef struct myr_mapping {
    struct myr_mapping *next;
    myr_buffer buffer;
    myr_mapping_state state;
    bool upload, abandoned;
    unsigned char *memory; /* null until asked for */
    uint64_t used;         /* of a staging buffer */
    uint64_t submission, submission_count;
} myr_mapping;

/* A buffer to copy results into before the next submission. Null on failure. */
myr_mapping *myr_download_create(myr_gpu *gpu, uint64_t bytes);

/* Submits and waits if need be. Null on failure. */
const void *myr_download_wait(myr_gpu *gpu, myr_mapping *download);

/* Unmaps a download that has arrived; set its state to RECORDING when it is next written. */
void myr_download_recycle(myr_mapping *download);

/* Frees it, as soon as that is safe. Accepts null. */
void myr_download_abandon(myr_gpu *gpu, myr_mapping *download);

/* Staging memory with `bytes` free at `used`, which is then a multiple of 512. Null on failure. */
myr_mapping *myr_staging_find(myr_gpu *gpu, size_t bytes);

/* For commands.c and device.c. */
void myr_mappings_before_submit(myr_gpu *gpu);
void myr_mappings_after_submit(myr_gpu *gpu, bool sent);
void myr_mappings_sweep(myr_gpu *gpu, bool all);

#endif
