#include "draw/canvas.h"

#include "shaders.h"

#include <string.h>

#define GROUP_SIDE 16

/* As in draw/canvas.wgsl. */
typedef struct canvas_constants {
    float background[4];
    uint32_t corner[2], size[2];
    uint32_t painted;
} canvas_constants;

myr_status myr_canvas_spare(const myr_canvas *canvas, const myr_texture **spare) {
    myr_context *context = canvas->scene->context;
    myr_texture *textures = context->scratch.canvases;
    myr_texture *texture = canvas->painted == textures ? textures + 1 : textures;
    myr_region viewport = canvas->scene->view.viewport;
    WGPUTextureFormat format =
        context->gpu.wide_canvas ? WGPUTextureFormat_RGBA32Float : WGPUTextureFormat_RGBA16Float;
    *spare = texture;
    return myr_texture_ensure(&context->gpu, texture,
                              (myr_texture_desc){"a canvas", format,
                                                 WGPUTextureUsage_RenderAttachment |
                                                     WGPUTextureUsage_StorageBinding |
                                                     WGPUTextureUsage_TextureBinding,
                                                 viewport.width, viewport.height});
}

myr_program myr_canvas_program(const myr_canvas *canvas, const myr_texture *output) {
    const myr_scene *scene = canvas->scene;
    myr_region viewport = scene->view.viewport;
    bool to_spare = output && output != &scene->target->texture;
    canvas_constants constants = {.corner = {to_spare ? 0 : viewport.x, to_spare ? 0 : viewport.y},
                                  .size = {viewport.width, viewport.height},
                                  .painted = canvas->painted != NULL};
    memcpy(constants.background, canvas->background, sizeof constants.background);
    return (myr_program){
        {{&myr_wgsl_draw_canvas},
         {{"STORES", output != NULL},
          {"TO_SPARE", to_spare},
          {"WIDE", scene->context->gpu.wide_canvas}}},
        {{"canvas",
          .constants = myr_gpu_constants(&scene->context->gpu, &constants, sizeof constants)},
         {"painted", .texture = canvas->painted ? canvas->painted : &scene->context->scratch.blank},
         {"output", .texture = output}}};
}

void myr_canvas_deliver(const myr_canvas *canvas, myr_combine combine) {
    const myr_target_object *target = canvas->scene->target;
    myr_gpu *gpu = &canvas->scene->context->gpu;
    myr_region viewport = canvas->scene->view.viewport;
    myr_gpu_checkpoint(gpu);
    myr_gpu_section(gpu, "resolve");
    bool stores = target->ours && combine == MYR_COMBINE_REPLACE;
    myr_program program = myr_canvas_program(canvas, stores ? &target->texture : NULL);
    myr_shader_add_part(&program.shader, stores ? &myr_wgsl_draw_resolve : &myr_wgsl_draw_blit);
    myr_shader_add_define(&program.shader, "GROUP_SIDE", GROUP_SIDE);
    myr_shader_add_define(&program.shader, "ENCODING", target->encoding);
    myr_shader_add_define(&program.shader, "REPLACES", combine == MYR_COMBINE_REPLACE);
    if (stores)
        myr_gpu_dispatch_grid(gpu, &program, (uint32_t)myr_divide_up(viewport.width, GROUP_SIDE),
                              (uint32_t)myr_divide_up(viewport.height, GROUP_SIDE));
    else
        myr_gpu_render(gpu, &program, &(myr_render){&target->texture, combine, NULL, viewport});
}
