/* A layer of nothing but fills needs no cull, sort or bins: one dispatch shades every pixel. */
#include "draw/raster.h"
#include "shaders.h"

#define GROUP_WIDTH 32U
#define GROUP_HEIGHT 8U

myr_status myr_raster_fills(const myr_pass *pass, myr_canvas *canvas, bool to_target) {
    myr_gpu *gpu = &pass->context->gpu;
    const myr_texture *output = &pass->scene->target->texture;
    if (!to_target)
        MYR_TRY(myr_canvas_spare(canvas, &output));
    uint32_t boxes = myr_gpu_constants(gpu, pass->fills, pass->most * sizeof *pass->fills);
    myr_program fill = myr_canvas_program(canvas, output);
    myr_program_add(&fill,
                    &(myr_program){{{&myr_wgsl_draw_front_to_back, &myr_wgsl_draw_fill},
                                    {{"GROUP_WIDTH", GROUP_WIDTH}, {"GROUP_HEIGHT", GROUP_HEIGHT}}},
                                   {{"fills", .constants = boxes}}});
    fill = myr_pass_program(pass, true, &fill);
    myr_region viewport = pass->scene->view.viewport;
    myr_gpu_section(gpu, "raster");
    myr_gpu_dispatch_grid(gpu, &fill, (uint32_t)myr_divide_up(viewport.width, GROUP_WIDTH),
                          (uint32_t)myr_divide_up(viewport.height, GROUP_HEIGHT));
    canvas->painted = output;
    gpu->tally.compute_layers++;
    return myr_gpu_check(gpu);
}
