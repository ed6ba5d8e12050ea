/* Frame statistics. A frame is a series of named sections, and each opens with a time stamp, so
 * their times add up to all that the GPU spent on it, copies and barriers included. */
#ifndef MYR_GPU_TIMERS_H
#define MYR_GPU_TIMERS_H

#include "gpu/mapping.h"

#define MYR_MAX_STAMPS 256
#define MYR_FRAMES_IN_FLIGHT 3

typedef struct myr_frame_report {
    myr_mapping *download;
    myr_stats stats;
    uint32_t stamp_count;
    const char *sections[MYR_MAX_STAMPS]; /* null: between submissions */
} myr_frame_report;

typedef struct myr_timers {
    WGPUQuerySet stamps;
    bool within_passes; /* a section needs no pass of its own, which saves the CPU much */
    /* Word 0 is a running total of visible quads, for shaders to add to. The stamps follow. */
    myr_buffer counters;
    uint32_t quads_before;
    const char *section, *stamped_section;
    myr_frame_report reports[MYR_FRAMES_IN_FLIGHT + 1];
    uint64_t frames_ended, frames_read;
    myr_stats latest;
} myr_timers;

/* Counts the commands that follow under `name`, which must be a string literal. */
void myr_gpu_section(myr_gpu *gpu, const char *name);

/* Submits the frame. Then, to bound the latency, call myr_gpu_catch_up. */
myr_status myr_gpu_end_frame(myr_gpu *gpu);

/* Reads the reports that have arrived into `timers.latest`, and waits for the oldest while
 * MYR_FRAMES_IN_FLIGHT are out. */
myr_status myr_gpu_catch_up(myr_gpu *gpu);

/* For the rest of this module. */
myr_status myr_timers_start(myr_gpu *gpu);
void myr_timers_stop(myr_gpu *gpu);
bool myr_timers_want_stamp(const myr_gpu *gpu);
WGPUQuerySet myr_timers_claim_stamp(myr_gpu *gpu, uint32_t *index); /* null if none is due */

#endif
