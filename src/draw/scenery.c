#include "draw/scenery.h"

#include "draw/pass.h"
#include "shaders.h"

#define GROUP_SIDE 8U
#define SAMPLES 4U
#define ATTACHMENT_USAGE (WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_TextureBinding)

/* A layer's bodies are neighbours in the list. As in draw/scenery.wgsl. */
typedef struct run {
    uint32_t first, count;
} run;

static run run_of(const myr_scenery *scenery, const myr_layer_object *layer) {
    run found = {0};
    for (uint32_t i = scenery->count; i-- > 0;)
        if (scenery->bodies[i]->layer == layer)
            found = (run){i, found.count + 1};
    return found;
}

bool myr_scenery_is_in(const myr_scenery *scenery, const myr_layer_object *layer) {
    return run_of(scenery, layer).count > 0;
}

static myr_status gather(myr_scenery *scenery, const myr_layer_object *layer) {
    const myr_context *context = scenery->scene.context;
    for (size_t i = 0; i < context->bodies.count; i++) {
        myr_body *body = context->bodies.items[i];
        if (body->layer != layer)
            continue;
        MYR_TRY(body->type->prepare(body));
        if (myr_box_is_empty(body->bounds))
            continue;
        scenery->bodies[scenery->count++] = body;
        scenery->bounds = myr_box_join(scenery->bounds, body->bounds);
    }
    return MYR_OK;
}

myr_status myr_scenery_begin(myr_scenery *scenery, const myr_scene *scene, size_t layer_count) {
    *scenery = (myr_scenery){.scene = *scene, .bounds = MYR_EMPTY_BOX};
    for (size_t i = 0; i < layer_count; i++) {
        const myr_layer_object *layer = myr_scene_layer(scene, i);
        if (!layer->desc.hidden && !myr_scenery_is_in(scenery, layer))
            MYR_TRY(gather(scenery, layer));
    }
    return scenery->count ? myr_image_table_send(scene->context) : MYR_OK;
}

static myr_status draw_bodies(const myr_scenery *scenery, myr_gaze *gaze, run bodies) {
    for (uint32_t i = bodies.first; i < bodies.first + bodies.count; i++)
        MYR_TRY(scenery->bodies[i]->type->draw(scenery->bodies[i], gaze, i));
    return MYR_OK;
}

myr_status myr_scenery_cast_shadows(myr_scenery *scenery) {
    if (scenery->count == 0 || scenery->scene.view.sun.no_shadows)
        return MYR_OK;
    MYR_TRY(myr_shadows_plan(&scenery->shadows, &scenery->scene, scenery->bounds));
    bool cleared = false;
    for (size_t i = 0; scenery->shadows.side && i < MYR_CASCADES; i++) {
        myr_gaze *gaze = &scenery->shadows.cascades[i].gaze;
        gaze->render.clear_depth = !cleared;
        MYR_TRY(draw_bodies(scenery, gaze, (run){0, scenery->count}));
        cleared |= gaze->drawn;
    }
    if (!cleared)
        scenery->shadows.side = 0;
    return MYR_OK;
}

myr_status myr_scenery_gaze(const myr_scenery *scenery, const myr_eye *eye, myr_region picture,
                            bool multisampled, myr_gaze *gaze) {
    myr_context *context = scenery->scene.context;
    myr_texture *labels = &context->scratch.labels[multisampled];
    myr_texture *depth = &context->scratch.depths[multisampled];
    *gaze = (myr_gaze){.eye = *eye,
                       .reach = myr_eye_extent(eye, scenery->bounds).box,
                       .render = {.target = labels,
                                  .scissor = picture,
                                  .viewport = picture,
                                  .depth = depth,
                                  .clear_depth = !scenery->has_depth},
                       .section = "meshes"};
    myr_eye_planes(eye, eye->position, gaze->planes);
    myr_texture_desc desc = {"a depth buffer",
                             WGPUTextureFormat_Depth32Float,
                             ATTACHMENT_USAGE,
                             MYR_MAX(picture.width, labels->width),
                             MYR_MAX(picture.height, labels->height),
                             .samples = multisampled ? SAMPLES : 1};
    MYR_TRY(myr_texture_ensure(&context->gpu, depth, desc));
    /* The two must be of one size, even if making one of them once failed. */
    desc = (myr_texture_desc){"the labels of surfaces",
                              WGPUTextureFormat_RGBA16Uint,
                              ATTACHMENT_USAGE,
                              depth->width,
                              depth->height,
                              .samples = desc.samples};
    return myr_texture_ensure(&context->gpu, labels, desc);
}

static myr_status shade(const myr_scenery *scenery, myr_canvas *canvas, const myr_gaze *gaze,
                        const myr_layer_object *layer, bool to_target) {
    myr_blend blend = layer->desc.blend;
    run bodies = run_of(scenery, layer);
    const myr_scene *scene = &scenery->scene;
    myr_gpu *gpu = &scene->context->gpu;
    myr_region picture = gaze->render.viewport;
    const myr_texture *output = &canvas->scene->target->texture;
    if (!to_target)
        MYR_TRY(myr_canvas_spare(canvas, &output));
    myr_gpu_checkpoint(gpu);
    myr_gpu_section(gpu, "shade");
    myr_program program = {
        {{&myr_wgsl_draw_surface, &myr_wgsl_draw_scenery},
         {{"GROUP_SIDE", GROUP_SIDE},
          {"MULTISAMPLED", !scene->view.camera_3d.point_sampled},
          {"ADDS", blend == MYR_BLEND_ADD},
          {"MULTIPLIES", blend == MYR_BLEND_MULTIPLY}}},
        {{"labels", .texture = gaze->render.target},
         {"depths", .texture = gaze->render.depth},
         {"bodies", .constants = myr_gpu_constants(gpu, &bodies, sizeof bodies)}}};
    const myr_program parts[] = {
        myr_canvas_program(canvas, output), myr_eye_program(gpu, &scene->eye, picture, NULL),
        myr_sun_program(scene, &scenery->shadows),
        scenery->bodies[0]->type->surfaces(scenery->bodies, scenery->count, &scene->eye)};
    for (size_t i = 0; i < MYR_COUNT_OF(parts); i++)
        myr_program_add(&program, &parts[i]);
    myr_gpu_dispatch_grid(gpu, &program, (uint32_t)myr_divide_up(picture.width, GROUP_SIDE),
                          (uint32_t)myr_divide_up(picture.height, GROUP_SIDE));
    canvas->painted = output;
    return myr_gpu_check(gpu);
}

myr_status myr_scenery_paint(myr_scenery *scenery, myr_canvas *canvas,
                             const myr_layer_object *layer, bool to_target) {
    myr_scene *scene = &scenery->scene;
    myr_region picture = {0, 0, scene->view.viewport.width, scene->view.viewport.height};
    myr_region clip = myr_clip_area(picture, layer->desc.clip, scene->view.pixel_ratio);
    if (!myr_scenery_is_in(scenery, layer) || clip.width == 0 || clip.height == 0)
        return MYR_OK;
    myr_gaze gaze;
    MYR_TRY(myr_scenery_gaze(scenery, &scene->eye, picture, !scene->view.camera_3d.point_sampled,
                             &gaze));
    gaze.render.scissor = clip;
    gaze.counted = true;
    MYR_TRY(draw_bodies(scenery, &gaze, run_of(scenery, layer)));
    if (!gaze.drawn)
        return MYR_OK;
    scenery->has_depth = true;
    scenery->depth_is_shared = false;
    scene->space.depth = &scene->context->scratch.quad_depth;
    return shade(scenery, canvas, &gaze, layer, to_target);
}

myr_status myr_scenery_share_depth(myr_scenery *scenery) {
    if (!scenery->has_depth || scenery->depth_is_shared)
        return MYR_OK;
    const myr_scene *scene = &scenery->scene;
    myr_gpu *gpu = &scene->context->gpu;
    myr_scratch *scratch = &scene->context->scratch;
    myr_region viewport = scene->view.viewport;
    bool multisampled = !scene->view.camera_3d.point_sampled;
    MYR_TRY(myr_texture_ensure(gpu, &scratch->quad_depth,
                               (myr_texture_desc){"a depth buffer", WGPUTextureFormat_Depth32Float,
                                                  ATTACHMENT_USAGE, scene->target->texture.width,
                                                  scene->target->texture.height}));
    myr_gpu_render(
        gpu,
        &(myr_program){
            {{&myr_wgsl_draw_quad_depth}, {{"MULTISAMPLED", multisampled}}},
            {{"depths", .texture = &scratch->depths[multisampled]},
             {"viewport", .constants = myr_gpu_constants(gpu, &viewport, sizeof viewport)}}},
        &(myr_render){.scissor = viewport, .depth = &scratch->quad_depth, .clear_depth = true});
    scenery->depth_is_shared = true;
    return myr_gpu_check(gpu);
}
