#include "stage.h"

#include "picture.h"

#include <assert.h>
#include <stdio.h>

static myr_status open_stage(bench_stage *stage) {
    bench_run *run = stage->run;
    size_t pixels = (size_t)stage->width * stage->height;
    stage->first = myr_alloc(&run->env, 3 * pixels, sizeof(myr_color));
    if (!stage->first)
        return MYR_ERROR_MEMORY;
    stage->latest = stage->first + pixels;
    stage->expected = stage->latest + pixels;

    stage->context = myr_context_create_on(
        run->wgpu, &(myr_context_desc){.log = bench_log, .user = run}, &run->error);
    stage->layer = myr_layer_create(stage->context, &stage->layer_desc);
    stage->view = (myr_view){
        .target = myr_target_create(
            stage->context, &(myr_target_desc){.width = stage->width, .height = stage->height}),
        .background = BENCH_BACKGROUND,
        .raster = run->settings.raster};
    return run->error.status;
}

myr_status bench_stage_run(bench_stage stage, myr_status (*play)(bench_stage *stage)) {
    myr_status status = open_stage(&stage);
    if (status == MYR_OK)
        status = play(&stage);
    myr_context_destroy(stage.context);
    myr_free(&stage.run->env, stage.first);
    return status;
}

static myr_status step(bench_stage *stage) {
    MYR_TRY(bench_call(stage->edit));
    return myr_step(stage->context, BENCH_STEP_SECONDS);
}

static myr_status record_frame(void *user) {
    bench_stage *stage = user;
    MYR_TRY(step(stage));
    return myr_draw(&stage->view);
}

static myr_status take_picture(bench_stage *stage, myr_raster raster, myr_color *picture) {
    myr_view view = stage->view;
    view.raster = raster;
    MYR_TRY(myr_draw(&view));
    myr_readback pixels = myr_target_read(view.target);
    MYR_TRY(myr_submit(stage->context));
    return myr_readback_take(pixels, picture, sizeof *picture * stage->width * stage->height);
}

myr_status bench_stage_rehearse(bench_stage *stage) {
    MYR_TRY(stage->run->error.status);
    MYR_TRY(take_picture(stage, stage->view.raster, stage->first));
    for (int i = 0; i < BENCH_REHEARSAL_STEPS; i++) {
        MYR_TRY(bench_call(stage->think));
        MYR_TRY(step(stage));
    }
    return take_picture(stage, stage->view.raster, stage->latest);
}

myr_status bench_stage_compare(bench_stage *stage, const char *against, double tolerance,
                               uint32_t row_stride) {
    bench_pictures pictures = {.width = stage->width,
                               .height = stage->height,
                               .row_stride = row_stride,
                               .tolerance = tolerance,
                               .background = BENCH_BACKGROUND,
                               .earlier = stage->first,
                               .actual = stage->latest,
                               .expected = stage->expected};
    return bench_compare_pictures(stage->run, &pictures, against);
}

myr_status bench_stage_compare_rasterisers(bench_stage *stage) {
    MYR_TRY(take_picture(stage, MYR_RASTER_COMPUTE, stage->latest));
    MYR_TRY(take_picture(stage, MYR_RASTER_HARDWARE, stage->expected));
    stage->rasterisers_agree = true;
    return bench_stage_compare(stage, "our other rasteriser", BENCH_TOLERANCE, 1);
}

myr_status bench_stage_measure(bench_stage *stage) {
    bench_run *run = stage->run;
    bench_subject subject = {
        .context = stage->context, .think = stage->think, .record = {record_frame, stage}};
    MYR_TRY(bench_measure(run, &subject, &run->ours));
    if (!run->settings.baselines)
        return MYR_OK;
    if (run->ours.median.compute_layers == 0) {
        run->hardware = run->ours;
        return MYR_OK;
    }
    /* Only now, so that the hardware path's scratch is not counted as the other's. */
    if (!stage->rasterisers_agree)
        MYR_TRY(bench_stage_compare_rasterisers(stage));
    stage->view.raster = MYR_RASTER_HARDWARE;
    return bench_measure(run, &subject, &run->hardware);
}

myr_status bench_stage_measure_case(bench_stage *stage, const char *name) {
    bench_run *run = stage->run;
    assert(run->case_count < BENCH_MAX_CASES);
    bench_timing timing;
    MYR_TRY(bench_measure(run,
                          &(bench_subject){.context = stage->context,
                                           .record = {record_frame, stage},
                                           .is_warm = run->case_count > 0},
                          &timing));
    bench_case *measured = &run->cases[run->case_count++];
    snprintf(measured->name, sizeof measured->name, "%s", name);
    measured->gpu_ms = timing.median.gpu_ms;
    if (timing.median.gpu_ms >= run->ours.median.gpu_ms)
        run->ours = timing;
    return MYR_OK;
}

myr_status bench_stage_compete_with_hardware(bench_stage *stage) {
    MYR_TRY(bench_stage_measure(stage));
    stage->run->baseline = stage->run->hardware;
    return MYR_OK;
}
