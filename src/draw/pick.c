/* A pick lists the quads of each layer that show at one pixel, as a draw would, and keeps the
 * last. */
#include "draw/pick.h"

#include "draw/pass.h"
#include "draw/readback.h"
#include "shaders.h"

#include <math.h>
#include <string.h>

typedef struct candidate {
    myr_id source;
    uint32_t answer; /* which of the downloaded words is its layer's */
    uint32_t base;
} candidate;

typedef struct pick_notes {
    myr_hit_fn report;
    uint32_t generation;
    size_t count;
    candidate candidates[]; /* back to front */
} pick_notes;

static void decode_hit(myr_context *context, const void *notes, const unsigned char *downloaded,
                       void *result) {
    (void)context;
    const pick_notes *pick = notes;
    myr_hit hit = {.generation = pick->generation};
    for (size_t i = 0; i < pick->count; i++) {
        const candidate *source = &pick->candidates[i];
        uint32_t answer = 0; /* a reference plus one */
        memcpy(&answer, downloaded + source->answer * sizeof answer, sizeof answer);
        if (answer > source->base) {
            hit.source = source->source;
            hit.slot = answer - 1 - source->base;
        }
    }
    pick->report(hit, result);
}

static myr_status pick_layer(const myr_scene *scene, uint32_t number, myr_region pixel,
                             pick_notes *notes) {
    myr_gpu *gpu = &scene->context->gpu;
    myr_scratch *scratch = &scene->context->scratch;
    myr_layer_object *layer = myr_scene_layer(scene, number);
    myr_pass pass;
    MYR_TRY(myr_pass_begin(&pass, scene, layer, pixel));
    if (pass.most == 0)
        return MYR_OK;
    MYR_TRY(myr_pass_list_quads(&pass, true));
    myr_gpu_dispatch(
        gpu,
        &(myr_program){{{&myr_wgsl_draw_counts, &myr_wgsl_draw_pick}},
                       {{"counts", &scratch->counts},
                        {"sorted", &scratch->sorted},
                        {"answers", &scratch->picks},
                        {"job", .constants = myr_gpu_constants(gpu, &number, sizeof number)}}},
        1);
    for (uint32_t i = 0; i < layer->source_count; i++)
        notes->candidates[notes->count++] =
            (candidate){layer->sources[i]->id, number, pass.bases[i]};
    return myr_gpu_check(gpu);
}

static myr_status pick_layers(const myr_scene *scene, size_t layer_count, myr_vec2 pixel,
                              pick_notes *notes) {
    myr_context *context = scene->context;
    if (!isfinite(pixel.x) || !isfinite(pixel.y))
        return myr_fail(&context->env, MYR_ERROR_ARGUMENT, "the point to pick is not finite");
    MYR_TRY(myr_buffer_ensure(&context->gpu, &context->scratch.picks, "picks",
                              layer_count * sizeof(uint32_t)));
    myr_region viewport = scene->view.viewport;
    double x = (double)pixel.x - viewport.x;
    double y = (double)pixel.y - viewport.y;
    if (x < 0 || y < 0 || x >= viewport.width || y >= viewport.height)
        return MYR_OK;
    for (uint32_t i = 0; i < layer_count; i++)
        MYR_TRY(pick_layer(scene, i, (myr_region){(uint32_t)x, (uint32_t)y, 1, 1}, notes));
    return MYR_OK;
}

myr_readback myr_pick(const myr_view *view, size_t view_size, myr_vec2 pixel, myr_hit_fn report,
                      size_t result_size) {
    myr_scene scene;
    size_t layer_count = 0;
    if (myr_scene_from_view(&scene, view, view_size) != MYR_OK ||
        myr_scene_count_layers(&scene, &layer_count) != MYR_OK)
        return (myr_readback){0};
    myr_context *context = scene.context;
    size_t notes_bytes = sizeof(pick_notes);
    for (size_t i = 0; i < layer_count; i++)
        notes_bytes += myr_scene_layer(&scene, i)->source_count * sizeof(candidate);
    pick_notes *notes = myr_alloc(&context->env, 1, notes_bytes);
    if (!notes)
        return (myr_readback){0};
    notes->report = report;
    notes->generation = context->ids.last_generation;

    /* The download comes last, since the passes may submit. */
    myr_readback made = {0};
    myr_readback_object *readback = NULL;
    uint64_t bytes = layer_count * sizeof(uint32_t);
    if (myr_context_check(context, pick_layers(&scene, layer_count, pixel, notes)) == MYR_OK)
        made = myr_readback_create(context, bytes, notes_bytes, &readback);
    if (!MYR_IS_NULL(made)) {
        memcpy(readback->notes, notes, notes_bytes);
        readback->decode = decode_hit;
        readback->result_size = result_size;
        if (bytes)
            myr_gpu_copy(&context->gpu, &context->scratch.picks, 0, &readback->download->buffer, 0,
                         bytes);
    }
    myr_free(&context->env, notes);
    return made;
}
