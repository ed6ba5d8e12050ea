/* A row of the benchmark table, and one run of it. To add a row, add a file to rows/. */
#ifndef BENCH_BENCH_H
#define BENCH_BENCH_H

#include "gpu/gpu.h"

typedef struct bench_run bench_run;

typedef struct bench_row {
    const char *name;
    const char *work;
    const char *baseline;           /* null if it has none */
    uint32_t count, software_count; /* the defaults on a GPU and on a software adapter */
    /* Sets up, checks the output, fills in the timings, and frees all that it made. */
    myr_status (*run)(bench_run *run);
} bench_row;

/* The build generates these two. The list ends with null. */
extern const bench_row *const bench_rows[];
extern const char bench_commit[];

typedef struct bench_settings {
    myr_raster raster;
    bool baselines;   /* time the baseline and the hardware rasteriser too */
    bool software;    /* the adapter runs on the CPU */
    uint32_t samples; /* frames to time; 0: as many as a result to be published needs */
} bench_settings;

typedef struct bench_timing {
    uint32_t frames;  /* 0 if it was not measured */
    myr_stats median; /* of each figure by itself; bytes held and counts of calls are the last */
    double gpu_p99_ms;
    double wall_ms; /* from the frame's first call until the GPU is idle */
} bench_timing;

#define BENCH_MAX_CHECKS 4

typedef struct bench_check {
    const char *against; /* "a CPU result" */
    uint64_t compared;   /* pixels or values */
    double difference;   /* for pictures, the mean over covered pixels, of 255 */
} bench_check;

#define BENCH_MAX_CASES 16

/* One of several views of a row's scene; the row's result is the slowest. */
typedef struct bench_case {
    char name[32];
    double gpu_ms;
} bench_case;

struct bench_run {
    const bench_row *row;
    bench_settings settings;
    uint32_t count;
    myr_wgpu wgpu; /* one device serves every row and baseline */
    myr_env env;   /* its log hook keeps the first error in `error` */
    myr_diagnostic error;

    bench_timing ours, baseline, hardware;
    myr_diagnostic baseline_error; /* why the adapter could not hold the baseline */
    bench_check checks[BENCH_MAX_CHECKS];
    uint32_t check_count;
    uint32_t sprites; /* in the scene, if it is one of sprites */
    bench_case cases[BENCH_MAX_CASES];
    uint32_t case_count;
    double bytes_per_cell; /* of a layer, beyond what an empty scene holds; 0 without cells */
    double seconds;        /* that the whole row took */
};

/* A myr_log_fn; `user` is the run. */
void bench_log(void *user, const myr_diagnostic *diagnostic);

/* Whether an error only means that the adapter cannot hold the work. */
static inline bool bench_is_too_big(myr_status status) {
    return status == MYR_ERROR_LIMIT || status == MYR_ERROR_MEMORY;
}

/* Passes on the status of a baseline, unless it was too big: then the row goes on without it. */
myr_status bench_excuse_baseline(bench_run *run, myr_status status);

/* Records a check that has passed. */
void bench_add_check(bench_run *run, bench_check check);

/* Reports output that is not as it should be. */
#define bench_fail_check(run, ...) myr_fail(&(run)->env, MYR_ERROR_GPU, __VA_ARGS__)

#endif
