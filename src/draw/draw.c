/* Drawing a view: each layer over the last, then into the target. */
#include "draw/raster.h"
#include "draw/scenery.h"

/* On a gaming GPU, hardware quads waste most of their work on sprites smaller than this. */
#define SMALL_QUAD_PIXELS 4
#define MANY_QUADS 100000U

static bool uses_compute(const myr_pass *pass) {
    const myr_gpu *gpu = &pass->context->gpu;
    myr_raster raster = pass->scene->view.raster;
    if (raster == MYR_RASTER_HARDWARE || !myr_raster_compute_has_room(pass))
        return false;
    if (raster == MYR_RASTER_COMPUTE || gpu->few_raster_units)
        return true;
    /* Lavapipe runs every branch of the compute rasteriser for every tile, even an empty one. */
    return !gpu->info.software && pass->most >= MANY_QUADS &&
           pass->typical_size < SMALL_QUAD_PIXELS;
}

static myr_status paint(const myr_pass *pass, myr_canvas *canvas, bool to_target) {
    if (pass->all_fills && pass->in_order && pass->scene->view.raster != MYR_RASTER_HARDWARE)
        return myr_raster_fills(pass, canvas, to_target);
    MYR_TRY(myr_pass_list_quads(pass, false));
    return uses_compute(pass) ? myr_raster_compute(pass, canvas, to_target)
                              : myr_raster_hardware(pass, canvas);
}

static bool has_no_quads(const myr_layer_object *layer) {
    for (uint32_t i = 0; i < layer->source_count && !layer->desc.hidden; i++) {
        const myr_source *source = layer->sources[i];
        if (!source->type->is_empty || !source->type->is_empty(source))
            return false;
    }
    return true;
}

static myr_status draw_layer(myr_canvas *canvas, myr_scenery *scenery, myr_layer_object *layer,
                             bool to_target) {
    MYR_TRY(myr_scenery_paint(scenery, canvas, layer, to_target && has_no_quads(layer)));
    myr_region viewport = canvas->scene->view.viewport;
    myr_pass pass;
    MYR_TRY(myr_pass_begin(&pass, canvas->scene, layer,
                           (myr_region){0, 0, viewport.width, viewport.height}));
    if (pass.projected)
        MYR_TRY(myr_scenery_share_depth(scenery));
    return pass.most > 0 ? paint(&pass, canvas, to_target) : MYR_OK;
}

static myr_status draw_replacing(myr_scenery *scenery, size_t layer_count) {
    const myr_scene *scene = &scenery->scene;
    /* The last layer that shows anything can write the target itself. */
    while (layer_count > 0 && has_no_quads(myr_scene_layer(scene, layer_count - 1)) &&
           !myr_scenery_is_in(scenery, myr_scene_layer(scene, layer_count - 1)))
        layer_count--;
    myr_color color = scene->view.background;
    float alpha = (float)color.a / 255;
    myr_canvas canvas = {scene,
                         {(float)color.r / 255 * alpha, (float)color.g / 255 * alpha,
                          (float)color.b / 255 * alpha, alpha}};
    for (size_t i = 0; i < layer_count; i++)
        MYR_TRY(draw_layer(&canvas, scenery, myr_scene_layer(scene, i),
                           i + 1 == layer_count && scene->target->ours));
    if (canvas.painted != &scene->target->texture)
        myr_canvas_deliver(&canvas, MYR_COMBINE_REPLACE);
    return MYR_OK;
}

/* The target may not be readable, so it is blended with: a run of layers that cover or add makes
 * one picture to lay over it, and a run that multiplies makes one to multiply it by. */
static myr_status draw_keeping(myr_scenery *scenery, size_t layer_count) {
    const myr_scene *scene = &scenery->scene;
    for (size_t i = 0; i < layer_count;) {
        bool multiplies = myr_scene_layer(scene, i)->desc.blend == MYR_BLEND_MULTIPLY;
        float neutral = multiplies ? 1 : 0;
        myr_canvas canvas = {scene, {neutral, neutral, neutral, neutral}};
        for (; i < layer_count; i++) {
            myr_layer_object *layer = myr_scene_layer(scene, i);
            if ((layer->desc.blend == MYR_BLEND_MULTIPLY) != multiplies)
                break;
            MYR_TRY(draw_layer(&canvas, scenery, layer, false));
        }
        if (canvas.painted)
            myr_canvas_deliver(&canvas, multiplies ? MYR_COMBINE_MULTIPLY : MYR_COMBINE_OVER);
    }
    return MYR_OK;
}

myr_status myr_scene_draw(const myr_scene *scene) {
    size_t layer_count = 0;
    MYR_TRY(myr_scene_count_layers(scene, &layer_count));
    MYR_TRY(myr_gpu_usable(&scene->context->gpu));
    myr_scenery scenery;
    MYR_TRY(myr_scenery_begin(&scenery, scene, layer_count));
    MYR_TRY(myr_scenery_cast_shadows(&scenery));
    MYR_TRY(scene->view.keep_target ? draw_keeping(&scenery, layer_count)
                                    : draw_replacing(&scenery, layer_count));
    return myr_context_check(scene->context,
                             myr_target_refresh_image(scene->context, scene->target));
}

myr_status myr_draw_sized(const myr_view *view, size_t view_size) {
    myr_scene scene;
    MYR_TRY(myr_scene_from_view(&scene, view, view_size));
    double began = myr_work_begin();
    myr_status status = myr_scene_draw(&scene);
    myr_work_end(scene.context, began);
    return myr_context_check(scene.context, status);
}
