#include "demo.h"

static myr_status play(bench_stage *stage) {
    demo_scene scene;
    MYR_TRY(demo_start(&scene, stage, DEMO_WHOLE_VIEW, true));
    return bench_stage_compete_with_hardware(stage);
}

static myr_status run_row(bench_run *run) {
    return bench_stage_run((bench_stage){run, 1280, 720, {MYR_SORT_Y}}, play);
}

const bench_row bench_row_sprites_smooth = {
    .name = "sprites-smooth",
    .work = "as sprites-all, with every sprite counted by its area",
    .baseline = BENCH_OUR_HARDWARE,
    .count = 10000000,
    .software_count = 200000,
    .run = run_row,
};
