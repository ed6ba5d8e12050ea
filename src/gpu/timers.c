#include "base/clock.h"
#include "gpu/gpu.h"
#include "gpu/native.h"

#include <string.h>

/* WebGPU's alignment for resolved queries. */
#define STAMPS_OFFSET 256U
#define REPORT_BYTES (STAMPS_OFFSET + MYR_MAX_STAMPS * sizeof(uint64_t))

static myr_frame_report *report_of(myr_timers *timers, uint64_t frame) {
    return &timers->reports[frame % MYR_COUNT_OF(timers->reports)];
}

myr_status myr_timers_start(myr_gpu *gpu) {
    myr_timers *timers = &gpu->timers;
    MYR_TRY(myr_buffer_create(gpu, &timers->counters, "frame statistics", REPORT_BYTES,
                              WGPUBufferUsage_Storage | WGPUBufferUsage_QueryResolve |
                                  WGPUBufferUsage_CopySrc));
    for (size_t i = 0; i < MYR_COUNT_OF(timers->reports); i++) {
        timers->reports[i].download = myr_download_create(gpu, REPORT_BYTES);
        if (!timers->reports[i].download)
            return gpu->env->error.status;
        myr_download_recycle(timers->reports[i].download);
    }
    if (!gpu->info.timers)
        return MYR_OK;
    timers->within_passes = wgpuDeviceHasFeature(gpu->wgpu.device, myr_native_stamps_feature());
    myr_gpu_begin_scope(gpu);
    timers->stamps = wgpuDeviceCreateQuerySet(
        gpu->wgpu.device,
        &(WGPUQuerySetDescriptor){.type = WGPUQueryType_Timestamp, .count = MYR_MAX_STAMPS});
    return myr_gpu_end_scope(gpu, "create GPU timers");
}

void myr_timers_stop(myr_gpu *gpu) {
    if (gpu->timers.stamps)
        wgpuQuerySetRelease(gpu->timers.stamps);
    myr_buffer_release(gpu, &gpu->timers.counters);
}

static bool same_name(const char *a, const char *b) {
    return a == b || (a && b && strcmp(a, b) == 0);
}

void myr_gpu_section(myr_gpu *gpu, const char *name) {
    gpu->timers.section = name;
    if (myr_timers_want_stamp(gpu) && !gpu->timers.within_passes)
        myr_gpu_end_pass(gpu);
}

bool myr_timers_want_stamp(const myr_gpu *gpu) {
    const myr_timers *timers = &gpu->timers;
    if (!timers->stamps || same_name(timers->section, timers->stamped_section))
        return false;
    /* The last stamp is kept for closing a section; those that get none count as the one before. */
    uint32_t used =
        timers->reports[timers->frames_ended % MYR_COUNT_OF(timers->reports)].stamp_count;
    return used + (timers->section ? 1 : 0) < MYR_MAX_STAMPS;
}

WGPUQuerySet myr_timers_claim_stamp(myr_gpu *gpu, uint32_t *index) {
    if (!myr_timers_want_stamp(gpu))
        return NULL;
    myr_timers *timers = &gpu->timers;
    myr_frame_report *report = report_of(timers, timers->frames_ended);
    *index = report->stamp_count++;
    report->sections[*index] = timers->stamped_section = timers->section;
    return timers->stamps;
}

myr_status myr_gpu_end_frame(myr_gpu *gpu) {
    MYR_TRY(myr_gpu_usable(gpu));
    myr_timers *timers = &gpu->timers;
    myr_frame_report *report = report_of(timers, timers->frames_ended);
    double began = myr_clock_ms();
    myr_gpu_section(gpu, NULL);
    WGPUCommandEncoder encoder = myr_gpu_encoder(gpu);
    if (report->stamp_count)
        wgpuCommandEncoderResolveQuerySet(encoder, timers->stamps, 0, report->stamp_count,
                                          timers->counters.handle, STAMPS_OFFSET);
    myr_gpu_copy(gpu, &timers->counters, 0, &report->download->buffer, 0, REPORT_BYTES);
    report->download->state = MYR_MAPPING_RECORDING;
    myr_status status = myr_gpu_submit(gpu);

    report->stats = gpu->tally;
    report->stats.cpu_ms += MYR_MAX(myr_clock_ms() - began, 0);
    report->stats.frame = ++timers->frames_ended;
    gpu->tally = (myr_stats){.gpu_bytes = gpu->tally.gpu_bytes};
    report_of(timers, timers->frames_ended)->stamp_count = 0;
    return status;
}

static void add_time(myr_stats *stats, const char *name, double milliseconds) {
    stats->gpu_ms += milliseconds;
    uint32_t i = 0;
    while (i < stats->pass_count && !same_name(stats->passes[i].name, name))
        i++;
    if (i == MYR_MAX_PASSES)
        return;
    stats->pass_count = MYR_MAX(stats->pass_count, i + 1);
    stats->passes[i].name = name;
    stats->passes[i].gpu_ms += milliseconds;
}

static void read_report(myr_gpu *gpu, const myr_frame_report *report, const unsigned char *bytes) {
    myr_timers *timers = &gpu->timers;
    uint32_t quads = 0;
    uint64_t stamps[MYR_MAX_STAMPS];
    memcpy(&quads, bytes, sizeof quads);
    memcpy(stamps, bytes + STAMPS_OFFSET, report->stamp_count * sizeof *stamps);
    timers->latest = report->stats;
    timers->latest.visible_quads = quads - timers->quads_before;
    timers->quads_before = quads;
    double tick_ms = myr_native_tick_ms(gpu->queue);
    for (uint32_t i = 0; i + 1 < report->stamp_count; i++)
        if (report->sections[i] && stamps[i + 1] >= stamps[i])
            add_time(&timers->latest, report->sections[i],
                     (double)(stamps[i + 1] - stamps[i]) * tick_ms);
}

myr_status myr_gpu_catch_up(myr_gpu *gpu) {
    myr_timers *timers = &gpu->timers;
    MYR_TRY(myr_gpu_poll(gpu, NULL));
    for (; timers->frames_read < timers->frames_ended; timers->frames_read++) {
        myr_frame_report *report = report_of(timers, timers->frames_read);
        if (report->download->state == MYR_MAPPING_PENDING &&
            timers->frames_ended - timers->frames_read < MYR_FRAMES_IN_FLIGHT)
            break;
        if (report->download->state != MYR_MAPPING_FAILED) {
            const unsigned char *bytes = myr_download_wait(gpu, report->download);
            if (!bytes)
                return gpu->env->error.status;
            read_report(gpu, report, bytes);
        }
        myr_download_recycle(report->download);
    }
    return MYR_OK;
}
