#include "draw/pass.h"

#include "draw/timeline.h"
#include "shaders.h"

#include <math.h>
#include <string.h>

/* As in draw/view.wgsl. */
typedef struct view_constants {
    float x_axis[2], y_axis[2], origin[2], offset[2];
    int32_t clip[4];
    uint32_t corner[2], size[2];
    uint32_t pixel_snap, point_sampled, sort, blend;
    uint32_t source_count, padding[3];
    float view_projection[16];
} view_constants;

typedef struct gathering {
    myr_source_record records[MYR_MAX_LAYER_SOURCES];
    uint32_t count;
    myr_code_list geometries, shadings;
    uint32_t needs;
    bool turns;
    float depth;     /* of the latest source */
    double size_sum; /* over all quads */
} gathering;

static uint32_t clamp_edge(double edge, uint32_t first, uint32_t length) {
    return (uint32_t)fmin(fmax(floor(edge + 0.5), first), first + length);
}

myr_region myr_clip_area(myr_region area, myr_rect clip, double ratio) {
    if (clip.x == 0 && clip.y == 0 && clip.width == 0 && clip.height == 0)
        return area;
    uint32_t x = clamp_edge(clip.x * ratio, area.x, area.width);
    uint32_t y = clamp_edge(clip.y * ratio, area.y, area.height);
    return (myr_region){
        x, y, clamp_edge(((double)clip.x + clip.width) * ratio, area.x, area.width) - x,
        clamp_edge(((double)clip.y + clip.height) * ratio, area.y, area.height) - y};
}

static myr_status gather_source(myr_pass *pass, gathering *all, const myr_quads *quads) {
    /* A workgroup of the cull then meets only one source. */
    uint64_t base = myr_round_up(pass->items, MYR_COMPACT_BLOCK);
    uint64_t limit = pass->context->gpu.info.max_binding_bytes / sizeof(uint32_t);
    if (base + quads->places > limit)
        return myr_fail(&pass->context->env, MYR_ERROR_LIMIT,
                        "the layer holds more quads than this adapter's limit of %llu",
                        (unsigned long long)limit);
    myr_source_record *record = &all->records[all->count];
    *record = (myr_source_record){(uint32_t)base, quads->places,
                                  myr_code_number(&all->geometries, quads->geometry),
                                  myr_code_number(&all->shadings, quads->shading)};
    memcpy(record->words, quads->words, sizeof record->words);
    pass->in_order &= quads->one_depth && (all->count == 0 || quads->depth >= all->depth);
    pass->all_fills &= quads->fill != NULL;
    if (quads->fill)
        memcpy(pass->fills[all->count], quads->fill, sizeof pass->fills[0]);
    pass->items = record->base + quads->places;
    pass->most += quads->count;
    all->needs |= quads->needs;
    all->turns |= quads->turns;
    pass->projected |= quads->projected;
    all->depth = quads->depth;
    all->size_sum += (double)quads->typical_size * quads->count;
    all->count++;
    return MYR_OK;
}

static myr_status gather(myr_pass *pass, myr_layer_object *layer, gathering *all) {
    pass->all_fills = true;
    pass->in_order = layer->desc.sort == MYR_SORT_DEPTH;
    for (uint32_t i = 0; i < layer->source_count; i++) {
        myr_quads quads = {0};
        MYR_TRY(layer->sources[i]->type->describe(layer->sources[i], &quads));
        pass->bases[i] = UINT32_MAX;
        if (quads.count == 0)
            continue;
        MYR_TRY(gather_source(pass, all, &quads));
        pass->bases[i] = all->records[all->count - 1].base;
    }
    pass->in_order |= layer->desc.sort == MYR_SORT_NONE;
    pass->shaded = all->shadings.count > 0;
    if (pass->most == 0)
        return MYR_OK;
    MYR_TRY(myr_join_geometry(&layer->geometry, &all->geometries));
    return myr_join_shading(&layer->shading, &all->shadings);
}

/* Shaders subtract this from positions. On a coarse grid it has few digits, so the difference is
 * exact, and quads that meet in the world still meet on the screen. */
static myr_dvec2 origin_near(const myr_transform *transform, myr_region viewport) {
    double grid = exp2(floor(log2(MYR_MAX(viewport.width, viewport.height) / transform->scale)));
    return (myr_dvec2){(float)(round(transform->center.x / grid) * grid),
                       (float)(round(transform->center.y / grid) * grid)};
}

static myr_binding bind_view(myr_pass *pass, const myr_sight *sight, const gathering *all) {
    const myr_view *view = &pass->scene->view;
    myr_transform transform = *sight->transform;
    myr_dvec2 origin = sight->origin;
    myr_dvec2 offset = myr_transform_point(&transform, origin);
    myr_region clip = pass->clip;
    view_constants constants = {{(float)transform.x_axis.x, (float)transform.x_axis.y},
                                {(float)transform.y_axis.x, (float)transform.y_axis.y},
                                {(float)origin.x, (float)origin.y},
                                {(float)offset.x, (float)offset.y},
                                {(int32_t)clip.x, (int32_t)clip.y, (int32_t)(clip.x + clip.width),
                                 (int32_t)(clip.y + clip.height)},
                                {view->viewport.x, view->viewport.y},
                                {view->viewport.width, view->viewport.height},
                                sight->snaps,
                                pass->layer->point_sampled,
                                pass->layer->sort,
                                pass->layer->blend,
                                all->count};
    memcpy(constants.view_projection, pass->scene->space.view_projection,
           sizeof constants.view_projection);
    pass->typical_size = (float)(all->size_sum / pass->most * transform.scale);
    return (myr_binding){
        "view", .constants = myr_gpu_constants(&pass->context->gpu, &constants, sizeof constants)};
}

static void make_programs(myr_pass *pass, const myr_layer_object *layer, const myr_sight *sight,
                          const gathering *all) {
    myr_context *context = pass->context;
    const myr_texture *depth = pass->scene->space.depth;
    myr_gpu_checkpoint(&context->gpu);
    uint32_t sources =
        myr_gpu_constants(&context->gpu, all->records, all->count * sizeof *all->records);
    bool camera_turns = pass->scene->view.camera.rotation != 0 && !layer->desc.screen_space;
    bool specialised = pass->most >= MYR_SPECIALISED_QUADS;
    pass->geometry = myr_images_program(context, all->needs);
    myr_program_add(
        &pass->geometry,
        &(myr_program){
            {{&myr_wgsl_gpu_heaps, &myr_wgsl_draw_clock, &myr_wgsl_draw_source, &myr_wgsl_draw_view,
              &myr_wgsl_draw_quad, &layer->geometry.part, &myr_wgsl_draw_footprint},
             {{"WRITE_HEAPS", 0},
              {"MANY_SOURCES", all->count > 1},
              {"PROJECTED", pass->projected},
              {"ALL_UPRIGHT", specialised && !all->turns && !camera_turns},
              {"ALL_POINT_SAMPLED", specialised && layer->desc.point_sampled}}},
            {myr_clock_now(context),
             bind_view(pass, sight, all),
             {"sources", .constants = sources},
             {"sorted", &context->scratch.sorted},
             {"counts", &context->scratch.counts}}});
    pass->painting = myr_sampling_program(context);
    myr_program_add(&pass->painting, &(myr_program){{{&layer->shading.part, &myr_wgsl_draw_paint},
                                                     {{"SHADED", pass->shaded},
                                                      {"DEPTH_TESTED", pass->projected && depth}}},
                                                    {{"depth_buffer", .texture = depth}}});
}

static myr_sight sight_of(const myr_pass *pass, const myr_transform *transform) {
    const myr_view *view = &pass->scene->view;
    return (myr_sight){transform,
                       origin_near(transform, view->viewport),
                       pass->clip,
                       pass->layer->sort == MYR_SORT_Y,
                       view->camera.pixel_snap && !pass->layer->screen_space,
                       pass->context->gpu.info.software && view->raster == MYR_RASTER_AUTO};
}

static myr_status prepare_sources(const myr_layer_object *layer, const myr_sight *sight) {
    for (uint32_t i = 0; i < layer->source_count; i++)
        if (layer->sources[i]->type->prepare_draw)
            MYR_TRY(layer->sources[i]->type->prepare_draw(layer->sources[i], sight));
    return MYR_OK;
}

myr_status myr_pass_begin(myr_pass *pass, const myr_scene *scene, myr_layer_object *layer,
                          myr_region area) {
    myr_context *context = scene->context;
    *pass = (myr_pass){scene, context, &layer->desc,
                       myr_clip_area(area, layer->desc.clip, scene->view.pixel_ratio)};
    if (layer->desc.hidden || pass->clip.width == 0 || pass->clip.height == 0)
        return MYR_OK;
    MYR_TRY(myr_heaps_flush(&context->gpu));
    MYR_TRY(myr_image_table_send(context));
    myr_transform transform = myr_scene_transform(scene, pass->layer);
    myr_sight sight = sight_of(pass, &transform);
    MYR_TRY(prepare_sources(layer, &sight));
    gathering *all = myr_alloc(&context->env, 1, sizeof *all);
    if (!all)
        return MYR_ERROR_MEMORY;
    myr_status status = gather(pass, layer, all);
    if (status == MYR_OK && pass->most > 0)
        make_programs(pass, layer, &sight, all);
    myr_free(&context->env, all);
    return status;
}

myr_program myr_pass_program(const myr_pass *pass, bool painting, const myr_program *more) {
    myr_program program = pass->geometry;
    if (painting)
        myr_program_add(&program, &pass->painting);
    myr_program_add(&program, more);
    return program;
}
