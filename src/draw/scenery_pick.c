/* A pick draws a picture of one pixel, and reads its label and depth. */
#include "draw/scenery_pick.h"

#include "draw/pass.h"
#include "draw/readback.h"
#include "draw/scenery.h"
#include "shaders.h"

#include <string.h>

/* As in draw/scenery_pick.wgsl. */
typedef struct answer {
    uint32_t label[4];
    float depth, padding[3];
} answer;

typedef struct pick_notes {
    myr_body_hit_fn report;
    myr_eye eye;
    myr_id bodies[]; /* by number */
} pick_notes;

static void decode_hit(myr_context *context, const void *notes, const unsigned char *downloaded,
                       void *result) {
    (void)context;
    const pick_notes *pick = notes;
    answer found = {0};
    if (downloaded)
        memcpy(&found, downloaded, sizeof found);
    myr_body_hit hit = {0};
    if (found.depth > 0) {
        hit.body = pick->bodies[found.label[3] >> 8];
        hit.place = myr_eye_place(&pick->eye, 0, 0, myr_eye_distance_at(&pick->eye, found.depth));
        memcpy(hit.label, found.label, sizeof hit.label);
    }
    pick->report(hit, result);
}

static myr_eye eye_of_pixel(const myr_scene *scene, myr_region pixel) {
    myr_eye eye = scene->eye;
    double half = eye.half_size.y / scene->view.viewport.height;
    eye.middle = (myr_dvec2){(2 * pixel.x + 1) * half - eye.half_size.x,
                             eye.half_size.y - (2 * pixel.y + 1) * half};
    eye.half_size = (myr_dvec2){half, half};
    return eye;
}

static myr_status look(const myr_scenery *scenery, myr_vec2 point, myr_gaze *gaze) {
    const myr_scene *scene = &scenery->scene;
    myr_gpu *gpu = &scene->context->gpu;
    myr_region viewport = scene->view.viewport;
    if (!isfinite(point.x) || !isfinite(point.y))
        return myr_fail(gpu->env, MYR_ERROR_ARGUMENT, "the point to pick is not finite");
    double x = (double)point.x - viewport.x;
    double y = (double)point.y - viewport.y;
    if (scenery->count == 0 || x < 0 || y < 0 || x >= viewport.width || y >= viewport.height)
        return MYR_OK;
    myr_region pixel = {(uint32_t)x, (uint32_t)y, 1, 1};
    myr_eye eye = eye_of_pixel(scene, pixel);
    MYR_TRY(myr_scenery_gaze(scenery, &eye, (myr_region){0, 0, 1, 1}, false, gaze));
    gaze->section = "pick";
    for (uint32_t i = 0; i < scenery->count; i++) {
        myr_body *body = scenery->bodies[i];
        myr_region clip = myr_clip_area(pixel, body->layer->desc.clip, scene->view.pixel_ratio);
        if (clip.width && clip.height)
            MYR_TRY(body->type->draw(body, gaze, i));
    }
    if (!gaze->drawn)
        return MYR_OK;
    myr_buffer *picks = &scene->context->scratch.picks;
    MYR_TRY(myr_buffer_ensure(gpu, picks, "picks", sizeof(answer)));
    myr_gpu_dispatch(gpu,
                     &(myr_program){{{&myr_wgsl_draw_scenery_pick}},
                                    {{"labels", .texture = gaze->render.target},
                                     {"depths", .texture = gaze->render.depth},
                                     {"answer", picks}}},
                     1);
    return MYR_OK;
}

myr_readback myr_scenery_pick(const myr_view *view, size_t view_size, myr_vec2 pixel,
                              myr_body_hit_fn report, size_t result_size) {
    myr_scene scene;
    size_t layer_count = 0;
    if (myr_scene_from_view(&scene, view, view_size) != MYR_OK ||
        myr_scene_count_layers(&scene, &layer_count) != MYR_OK)
        return (myr_readback){0};
    myr_context *context = scene.context;
    myr_scenery scenery;
    myr_gaze gaze = {0};
    myr_status status = myr_scenery_begin(&scenery, &scene, layer_count);
    if (myr_context_check(context, status == MYR_OK ? look(&scenery, pixel, &gaze) : status) !=
        MYR_OK)
        return (myr_readback){0};

    myr_readback_object *readback = NULL;
    myr_readback made =
        myr_readback_create(context, gaze.drawn ? sizeof(answer) : 0,
                            sizeof(pick_notes) + scenery.count * sizeof(myr_id), &readback);
    if (MYR_IS_NULL(made))
        return made;
    pick_notes *notes = readback->notes;
    *notes = (pick_notes){report, gaze.eye};
    for (uint32_t i = 0; i < scenery.count; i++)
        notes->bodies[i] = scenery.bodies[i]->id;
    readback->decode = decode_hit;
    readback->result_size = result_size;
    if (gaze.drawn)
        myr_gpu_copy(&context->gpu, &context->scratch.picks, 0, &readback->download->buffer, 0,
                     sizeof(answer));
    return made;
}
