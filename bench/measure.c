#include "measure.h"

#include "base/clock.h"

#include <stdlib.h>
#include <string.h>

/* An idle card runs at a fraction of its clock rate, and takes a while to speed up. */
enum { LEAST_WARM_UP_FRAMES = 2, CARD_WARM_UP_MS = 700 };

/* Where a frame's figures are kept; the passes follow. */
enum { GPU_MS, CPU_MS, WALL_MS, UPLOAD_BYTES, VISIBLE_QUADS, FIRST_PASS };
enum { FIGURES = FIRST_PASS + MYR_MAX_PASSES };

typedef struct frame {
    myr_stats stats;
    double wall_ms;
} frame;

static myr_status submit(const bench_subject *subject) {
    if (subject->context)
        return myr_submit(subject->context);
    MYR_TRY(myr_gpu_check(subject->gpu));
    return myr_gpu_end_frame(subject->gpu);
}

static myr_status finish(const bench_subject *subject, myr_stats *stats) {
    if (subject->context) {
        MYR_TRY(myr_wait(subject->context));
        return myr_context_stats(subject->context, stats);
    }
    MYR_TRY(myr_gpu_wait(subject->gpu));
    MYR_TRY(myr_gpu_catch_up(subject->gpu));
    myr_gpu_checkpoint(subject->gpu);
    *stats = subject->gpu->timers.latest;
    return MYR_OK;
}

static myr_status play(const bench_subject *subject, frame *played) {
    MYR_TRY(bench_call(subject->think));
    double start = myr_clock_ms();
    MYR_TRY(bench_call(subject->record));
    MYR_TRY(submit(subject));
    double submitted = myr_clock_ms();
    MYR_TRY(finish(subject, &played->stats));
    played->wall_ms = myr_clock_ms() - start;
    played->stats.cpu_ms = submitted - start;
    if (played->stats.pass_count == 0)
        played->stats.gpu_ms = played->wall_ms - played->stats.cpu_ms;
    return MYR_OK;
}

static myr_status warm_up(const bench_subject *subject, bool software) {
    double wanted_ms = subject->is_warm ? CARD_WARM_UP_MS / 5.0 : CARD_WARM_UP_MS;
    for (int i = 0; i < LEAST_WARM_UP_FRAMES; i++)
        MYR_TRY(play(subject, &(frame){0}));
    for (double start = myr_clock_ms(); !software && myr_clock_ms() - start < wanted_ms;)
        MYR_TRY(play(subject, &(frame){0}));
    return MYR_OK;
}

/* Passes are numbered as they first appear, since a frame may lack one. */
static void add_frame(bench_timing *timing, const frame *played, double *figures, size_t room) {
    const myr_stats *stats = &played->stats;
    double *column = figures + timing->frames++;
    column[GPU_MS * room] = stats->gpu_ms;
    column[CPU_MS * room] = stats->cpu_ms;
    column[WALL_MS * room] = played->wall_ms;
    column[UPLOAD_BYTES * room] = (double)stats->upload_bytes;
    column[VISIBLE_QUADS * room] = (double)stats->visible_quads;

    myr_stats known = timing->median;
    for (uint32_t i = 0; i < stats->pass_count; i++) {
        uint32_t at = 0;
        while (at < known.pass_count && strcmp(known.passes[at].name, stats->passes[i].name) != 0)
            at++;
        if (at == MYR_MAX_PASSES)
            continue;
        known.passes[at].name = stats->passes[i].name;
        known.pass_count = MYR_MAX(known.pass_count, at + 1);
        column[(FIRST_PASS + at) * room] = stats->passes[i].gpu_ms;
    }
    timing->median = *stats;
    timing->median.pass_count = known.pass_count;
    memcpy(timing->median.passes, known.passes, sizeof known.passes);
}

static int compare_numbers(const void *a, const void *b) {
    double first = *(const double *)a, second = *(const double *)b;
    return (first > second) - (first < second);
}

/* By nearest rank, so it is a value that was measured. */
static double percentile(double *values, uint32_t count, uint32_t percent) {
    qsort(values, count, sizeof *values, compare_numbers);
    return values[myr_divide_up((uint64_t)count * percent, 100) - 1];
}

static void summarise(bench_timing *timing, double *figures, size_t room) {
    double medians[FIGURES];
    for (size_t i = 0; i < FIGURES; i++)
        medians[i] = percentile(figures + i * room, timing->frames, 50);
    timing->gpu_p99_ms = percentile(figures + GPU_MS * room, timing->frames, 99);
    timing->wall_ms = medians[WALL_MS];
    timing->median.gpu_ms = medians[GPU_MS];
    timing->median.cpu_ms = medians[CPU_MS];
    timing->median.upload_bytes = (uint64_t)medians[UPLOAD_BYTES];
    timing->median.visible_quads = (uint64_t)medians[VISIBLE_QUADS];
    for (size_t i = 0; i < MYR_MAX_PASSES; i++)
        timing->median.passes[i].gpu_ms = medians[FIRST_PASS + i];
}

myr_status bench_measure(bench_run *run, const bench_subject *subject, bench_timing *timing) {
    MYR_TRY(warm_up(subject, run->settings.software));
    uint32_t room = run->settings.samples ? run->settings.samples : BENCH_FRAMES;
    double *figures = myr_alloc(&run->env, room, FIGURES * sizeof *figures);
    if (!figures)
        return MYR_ERROR_MEMORY;

    bench_timing measured = {0};
    myr_status status = MYR_OK;
    uint32_t slow_frames = 0;
    while (measured.frames < room) {
        frame played = {0};
        status = play(subject, &played);
        if (status != MYR_OK)
            break;
        add_frame(&measured, &played, figures, room);
        slow_frames += played.wall_ms > BENCH_SLOW_MS;
        if (!run->settings.samples && slow_frames >= BENCH_SLOW_FRAMES &&
            slow_frames > measured.frames / 2)
            break;
    }
    if (status == MYR_OK) {
        summarise(&measured, figures, room);
        *timing = measured;
    }
    myr_free(&run->env, figures);
    return status;
}
