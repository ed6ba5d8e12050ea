/* A context, a layer and a view for a row that draws; its checks, and its timing.
 * A row opens a stage, fills the layer, rehearses, checks the picture, and measures. */
#ifndef BENCH_STAGE_H
#define BENCH_STAGE_H

#include "measure.h"

#include <myriad/myriad.h>

#define BENCH_STEP_SECONDS (1.0 / 60)
#define BENCH_REHEARSAL_STEPS 6
#define BENCH_BACKGROUND ((myr_color){5, 5, 10, 255})

/* The mean difference, of 255, between pictures that follow the same rules. */
#define BENCH_TOLERANCE 1.0

typedef struct bench_stage {
    bench_run *run;
    uint32_t width, height;
    myr_layer_desc layer_desc;
    bench_hook think; /* as in bench_subject */
    bench_hook edit;  /* the calls that change the scene before each step */

    myr_context *context;
    myr_layer layer;
    myr_view view;
    myr_color *first, *latest; /* pictures: before any step, and the one to check */
    myr_color *expected;       /* for the row to fill */
    bool rasterisers_agree;
} bench_stage;

/* Opens a stage whose first four members are set, runs `play` on it, and closes it. */
myr_status bench_stage_run(bench_stage stage, myr_status (*play)(bench_stage *stage));

/* Takes `first`, plays BENCH_REHEARSAL_STEPS steps, and takes `latest`. */
myr_status bench_stage_rehearse(bench_stage *stage);

/* Fails unless `latest` is like `expected` in every `row_stride`th row, and much more so than
 * `first` is. So neither a blank picture nor a frozen one passes. */
myr_status bench_stage_compare(bench_stage *stage, const char *against, double tolerance,
                               uint32_t row_stride);

/* Draws the scene as it stands with both rasterisers, and compares the two. */
myr_status bench_stage_compare_rasterisers(bench_stage *stage);

/* Times the run's own rasteriser, and then, if baselines are wanted, the hardware one. */
myr_status bench_stage_measure(bench_stage *stage);

/* Times the scene as it stands as one of the row's cases, and keeps the slowest as its result. */
myr_status bench_stage_measure_case(bench_stage *stage, const char *name);

/* bench_stage_measure, for a row whose baseline is our hardware rasteriser. */
#define BENCH_OUR_HARDWARE "our hardware rasteriser"
myr_status bench_stage_compete_with_hardware(bench_stage *stage);

#endif
