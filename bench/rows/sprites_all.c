#include "article/article.h"

static myr_status play(bench_stage *stage) {
    demo_scene scene;
    MYR_TRY(demo_start(&scene, stage, DEMO_WHOLE_VIEW, false));
    return article_compete(stage, NULL);
}

static myr_status run_row(bench_run *run) {
    return bench_stage_run((bench_stage){run, 1280, 720, {MYR_SORT_Y, .point_sampled = true}},
                           play);
}

const bench_row bench_row_sprites_all = {
    .name = "sprites-all",
    .work = "bouncing sprites sorted by y, all in view, 720p, point-sampled",
    .baseline = ARTICLE_DESIGN,
    .count = 10000000,
    .software_count = 200000,
    .run = run_row,
};
