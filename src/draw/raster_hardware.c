#include "draw/raster.h"
#include "shaders.h"

myr_status myr_raster_hardware(const myr_pass *pass, myr_canvas *canvas) {
    myr_gpu *gpu = &pass->context->gpu;
    myr_render render = {canvas->painted,
                         pass->layer->blend == MYR_BLEND_MULTIPLY ? MYR_COMBINE_MULTIPLY
                                                                  : MYR_COMBINE_OVER,
                         canvas->painted ? NULL : canvas->background,
                         pass->clip,
                         &pass->context->scratch.counts,
                         MYR_COUNT_DRAW * sizeof(uint32_t)};
    if (!render.target)
        MYR_TRY(myr_canvas_spare(canvas, &render.target));
    float size[] = {(float)render.target->width, (float)render.target->height};
    myr_program program = myr_pass_program(
        pass, true,
        &(myr_program){{{&myr_wgsl_draw_raster_hardware}},
                       {{"attachment", .constants = myr_gpu_constants(gpu, size, sizeof size)}}});
    myr_gpu_section(gpu, "raster");
    myr_gpu_render(gpu, &program, &render);
    canvas->painted = render.target;
    gpu->tally.hardware_layers++;
    return myr_gpu_check(gpu);
}
