#include "tile_world/world.h"

#include <math.h>
#include <stdio.h>

enum {
    WIDTH = 1920,
    HEIGHT = 1080,
    SOFTWARE_SHRINK = 4,
    CLOSE_ROW_STRIDE = 7,
    FAR_ROW_STRIDE = 137
};

typedef struct tour {
    tile_world world;
    uint32_t frame;
    bool by_whole_pixels; /* as the CPU's picture needs */
} tour;

static myr_status pan(void *user) {
    tour *trip = user;
    myr_camera *camera = &trip->world.stage->view.camera;
    double pixels = trip->frame++ % 16 * (trip->by_whole_pixels ? 1 : 0.37);
    double middle = trip->world.side * WORLD_TILE_SIZE / 2.0;
    camera->center = (myr_dvec2){middle + pixels / camera->zoom, middle - pixels / camera->zoom};
    return MYR_OK;
}

static myr_status check_at(tour *trip, float zoom, uint32_t row_stride, const char *against) {
    bench_stage *stage = trip->world.stage;
    stage->view.camera.zoom = zoom;
    trip->by_whole_pixels = true;
    trip->frame = 0;
    MYR_TRY(pan(trip));
    MYR_TRY(bench_stage_rehearse(stage));
    trip->by_whole_pixels = false;
    world_draw_on_cpu(&trip->world, row_stride);
    return bench_stage_compare(stage, against, BENCH_TOLERANCE, row_stride);
}

static myr_status held_bytes(const bench_stage *stage, double *bytes) {
    myr_stats stats;
    MYR_TRY(myr_draw(&stage->view));
    MYR_TRY(myr_submit(stage->context));
    MYR_TRY(myr_wait(stage->context));
    MYR_TRY(myr_context_stats(stage->context, &stats));
    *bytes = (double)stats.gpu_bytes;
    return MYR_OK;
}

/* The method changes between 0.126 and 0.124, where a cell is two pixels. */
static myr_status time_each_zoom(bench_stage *stage, float whole) {
    const float zooms[] = {8, 1, 0.5F, 0.25F, 0.17F, 0.126F, 0.124F, 0.0625F, 0.03F, 0.022F, whole};
    for (size_t i = 0; i < MYR_COUNT_OF(zooms); i++) {
        char name[32];
        snprintf(name, sizeof name, "zoom %.3g", zooms[i]);
        stage->view.camera.zoom = zooms[i];
        MYR_TRY(bench_stage_measure_case(stage, name));
    }
    return MYR_OK;
}

static myr_status play_tour(tour *trip) {
    tile_world *world = &trip->world;
    bench_stage *stage = world->stage;
    float whole = (float)stage->height / (float)(world->side * WORLD_TILE_SIZE);
    double empty = 0, full = 0;
    MYR_TRY(held_bytes(stage, &empty));
    MYR_TRY(world_generate(world));
    stage->edit = (bench_hook){pan, trip};
    MYR_TRY(check_at(trip, 1.0F / 32, FAR_ROW_STRIDE, "a supersampled CPU picture"));
    /* From this far it needs its pyramid too. */
    stage->view.camera.zoom = 1.0F / 1024;
    MYR_TRY(held_bytes(stage, &full));
    stage->run->bytes_per_cell = (full - empty) / WORLD_LAYERS / world->side / world->side;
    MYR_TRY(check_at(trip, 1, CLOSE_ROW_STRIDE, "a CPU picture"));
    if (stage->run->settings.baselines)
        MYR_TRY(world_time_baseline(world, CLOSE_ROW_STRIDE, whole));
    return time_each_zoom(stage, whole);
}

static myr_status play(bench_stage *stage) {
    myr_env *env = &stage->run->env;
    tour *trip = myr_alloc(env, 1, sizeof *trip);
    if (!trip)
        return MYR_ERROR_MEMORY;
    tile_world *world = &trip->world;
    world->stage = stage;
    world->side = 4 * (uint32_t)fmax(round(sqrt(stage->run->count) / 4), 8);
    myr_status status = MYR_ERROR_MEMORY;
    if ((uint64_t)world->side * world->side > MYR_MAX_GRID_CELLS)
        status = myr_fail(env, MYR_ERROR_LIMIT, "a grid's limit is %u cells", MYR_MAX_GRID_CELLS);
    else
        world->cells =
            myr_alloc(env, (size_t)WORLD_LAYERS * world->side * world->side, sizeof *world->cells);
    if (world->cells)
        status = play_tour(trip);
    myr_free(env, world->cells);
    myr_free(env, trip);
    return status;
}

static myr_status run_row(bench_run *run) {
    uint32_t shrink = run->settings.software ? SOFTWARE_SHRINK : 1;
    return bench_stage_run((bench_stage){run, WIDTH / shrink, HEIGHT / shrink}, play);
}

const bench_row bench_row_tiles = {
    .name = "tiles",
    .work = "cells in each of 4 layers, the slowest zoom, 1080p (270p on a software adapter)",
    .baseline = "one instanced quad for each visible cell, with the whole map in view",
    .count = 4096 * 4096,
    .software_count = 256 * 256,
    .run = run_row,
};
