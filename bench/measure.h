/* Timing frames. Ours and a baseline's go through the same loop. */
#ifndef BENCH_MEASURE_H
#define BENCH_MEASURE_H

#include "bench.h"

/* A result to be published has this many frames, or the fewer where they are slow. */
enum { BENCH_FRAMES = 100, BENCH_SLOW_FRAMES = 5, BENCH_SLOW_MS = 100 };

/* A function with its argument. A null one does nothing. */
typedef struct bench_hook {
    myr_status (*call)(void *user);
    void *user;
} bench_hook;

static inline myr_status bench_call(bench_hook hook) {
    return hook.call ? hook.call(hook.user) : MYR_OK;
}

typedef struct bench_subject {
    myr_context *context; /* what it records into: one of these two */
    myr_gpu *gpu;
    bench_hook think;  /* a program's own work for a frame, which is not timed */
    bench_hook record; /* all of a frame but submitting it */
    bool is_warm;      /* it follows straight on another measurement */
} bench_subject;

/* Warms up, then times frames one at a time. CPU time runs from `record` to the end of submitting.
 * Without GPU timers, GPU time runs from there until the GPU is idle. */
myr_status bench_measure(bench_run *run, const bench_subject *subject, bench_timing *timing);

#endif
