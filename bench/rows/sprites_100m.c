#include "demo.h"

static myr_status play(bench_stage *stage) {
    demo_scene scene;
    MYR_TRY(demo_start(&scene, stage, DEMO_WHOLE_VIEW, false));
    return bench_stage_measure(stage);
}

static myr_status run_row(bench_run *run) {
    return bench_stage_run((bench_stage){run, 1280, 720, {MYR_SORT_Y, .point_sampled = true}},
                           play);
}

const bench_row bench_row_sprites_100m = {
    .name = "sprites-100m",
    .work = "as sprites-all, with ten times as many",
    .count = 100000000,
    .software_count = 2000000,
    .run = run_row,
};
