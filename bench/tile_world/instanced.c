/* The baseline: one instanced quad for each visible cell, straight from the grids. */
#include "world.h"

#include "bench_shaders.h"
#include "draw/target.h"

#include <math.h>
#include <string.h>

typedef struct instanced {
    const tile_world *world;
    myr_gpu *gpu;
    myr_buffer cells, arguments;
    myr_texture pictures;
} instanced;

/* As in instanced.wgsl. */
typedef struct frame {
    uint32_t first[2], count[2];
    float corner[2], cell[2];
    uint32_t side, animation_frame;
} frame;

static myr_status upload(instanced *quads) {
    const tile_world *world = quads->world;
    size_t bytes = sizeof *world->cells * WORLD_LAYERS * world->side * world->side;
    MYR_TRY(myr_buffer_ensure(quads->gpu, &quads->cells, "the baseline's cells", bytes));
    MYR_TRY(myr_buffer_ensure(quads->gpu, &quads->arguments, "the baseline's draw", 16));
    MYR_TRY(myr_gpu_upload(quads->gpu, &quads->cells, 0, world->cells, bytes));
    MYR_TRY(myr_texture_create(
        quads->gpu, &quads->pictures,
        &(myr_texture_desc){"the baseline's pictures", WGPUTextureFormat_RGBA8Unorm,
                            WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopyDst,
                            WORLD_TILE_SIZE, WORLD_TILE_SIZE, WORLD_PICTURES}));
    for (uint32_t picture = 0; picture < WORLD_PICTURES; picture++) {
        size_t stride = 0;
        unsigned char *texels =
            myr_gpu_stage_texels(quads->gpu, &quads->pictures, picture,
                                 (myr_region){0, 0, WORLD_TILE_SIZE, WORLD_TILE_SIZE}, &stride);
        if (!texels)
            return quads->gpu->env->error.status;
        for (size_t y = 0; y < WORLD_TILE_SIZE; y++)
            memcpy(texels + y * stride, world->pictures[picture] + y * WORLD_TILE_SIZE,
                   WORLD_TILE_SIZE * sizeof(myr_color));
    }
    return MYR_OK;
}

static frame frame_of(const tile_world *world) {
    const bench_stage *stage = world->stage;
    myr_dvec2 corner = myr_view_to_world(&stage->view, (myr_vec2){0});
    double starts[] = {corner.x / WORLD_TILE_SIZE, corner.y / WORLD_TILE_SIZE};
    double pixels[] = {stage->width, stage->height};
    frame seen = {.side = world->side,
                  .animation_frame =
                      (uint32_t)(myr_time(stage->context) * WORLD_FRAMES_PER_SECOND + 1e-6) % 2};
    for (size_t axis = 0; axis < 2; axis++) {
        double across = pixels[axis] / (WORLD_TILE_SIZE * stage->view.camera.zoom);
        double sign = axis ? -1 : 1;
        seen.first[axis] = (uint32_t)fmin(fmax(starts[axis], 0), world->side - 1);
        seen.count[axis] =
            (uint32_t)fmin(fmax(ceil(starts[axis] + across), 1), world->side) - seen.first[axis];
        seen.corner[axis] = (float)(sign * (2 * (seen.first[axis] - starts[axis]) / across - 1));
        seen.cell[axis] = (float)(sign * 2 / across);
    }
    return seen;
}

static myr_status draw(instanced *quads) {
    const bench_stage *stage = quads->world->stage;
    frame seen = frame_of(quads->world);
    uint32_t arguments[4] = {4, WORLD_LAYERS * seen.count[0] * seen.count[1]};
    MYR_TRY(myr_gpu_upload(quads->gpu, &quads->arguments, 0, arguments, sizeof arguments));
    myr_color clear = BENCH_BACKGROUND;
    myr_gpu_checkpoint(quads->gpu);
    myr_gpu_section(quads->gpu, "draw");
    myr_gpu_render(
        quads->gpu,
        &(myr_program){
            {{&myr_wgsl_tile_world_instanced}, {{"ANIMATED_PICTURES", WORLD_ANIMATED_PICTURES}}},
            {{"frame", .constants = myr_gpu_constants(quads->gpu, &seen, sizeof seen)},
             {"cells", &quads->cells},
             {"pictures", .texture = &quads->pictures},
             {"smoothly", .sampler = stage->context->atlas.sampler}}},
        &(myr_render){.target = &myr_target_get(stage->view.target)->texture,
                      .combine = MYR_COMBINE_OVER,
                      .clear = (float[]){clear.r / 255.0F, clear.g / 255.0F, clear.b / 255.0F, 1},
                      .scissor = {0, 0, stage->width, stage->height},
                      .arguments = &quads->arguments});
    return myr_gpu_check(quads->gpu);
}

static myr_status record_frame(void *user) {
    instanced *quads = user;
    MYR_TRY(bench_call(quads->world->stage->edit));
    return draw(quads);
}

static myr_status check_and_time(instanced *quads, uint32_t row_stride, float zoom) {
    bench_stage *stage = quads->world->stage;
    MYR_TRY(upload(quads));
    MYR_TRY(draw(quads));
    MYR_TRY(myr_readback_take(myr_target_read(stage->view.target), stage->latest,
                              sizeof *stage->latest * stage->width * stage->height));
    MYR_TRY(
        bench_stage_compare(stage, "a CPU picture, for the baseline", BENCH_TOLERANCE, row_stride));
    stage->view.camera.zoom = zoom;
    return bench_measure(
        stage->run, &(bench_subject){.context = stage->context, .record = {record_frame, quads}},
        &stage->run->baseline);
}

myr_status world_time_baseline(const tile_world *world, uint32_t row_stride, float zoom) {
    instanced quads = {world, &world->stage->context->gpu};
    myr_status status = check_and_time(&quads, row_stride, zoom);
    myr_buffer_release(quads.gpu, &quads.cells);
    myr_buffer_release(quads.gpu, &quads.arguments);
    myr_texture_release(quads.gpu, &quads.pictures);
    return bench_excuse_baseline(world->stage->run, status);
}
