#include "draw/sun.h"

#include "shaders.h"

#define LEAST_MAP_SIDE 512U
#define MOST_MAP_SIDE 2048U
/* In perspective, each map reaches this many times as far as the one before. */
#define CASCADE_RATIO 4.0
#define OVERLAP 0.15
/* Texels around a place that draw/sun.wgsl may read. */
#define MARGIN 5.0
#define GAMMA 2.2F

static bool is_unset(myr_color color) {
    return !(color.r || color.g || color.b || color.a);
}

myr_status myr_sun_settle(myr_env *env, myr_sun *sun, const myr_camera_3d *camera) {
    if (!myr_is_finite(myr_widen(sun->direction)))
        return myr_fail(env, MYR_ERROR_ARGUMENT, "the sun's direction is not finite");
    if (!(sun->shadow_distance >= 0))
        return myr_fail(env, MYR_ERROR_ARGUMENT,
                        "the sun's shadow_distance is %g; it must be positive",
                        sun->shadow_distance);
    if (myr_length(myr_widen(sun->direction)) == 0)
        sun->direction = (myr_vec3){-2, -4, -3};
    sun->color = is_unset(sun->color) ? myr_rgb(0xF8F0DC) : sun->color;
    sun->ambient = is_unset(sun->ambient) ? myr_rgb(0x949CB0) : sun->ambient;
    if (sun->shadow_distance == 0 || sun->shadow_distance > camera->far_distance)
        sun->shadow_distance = camera->far_distance;
    sun->no_shadows |= !(sun->color.r || sun->color.g || sun->color.b) ||
                       sun->shadow_distance <= camera->near_distance;
    return MYR_OK;
}

static myr_dvec3 direction_of(const myr_sun *sun) {
    return myr_unit_or(myr_widen(sun->direction), (myr_dvec3){0});
}

/* How far a shadow can fall within the bounds. The limit keeps a low sun's cost in hand. */
static double longest_shadow(myr_box bounds, myr_dvec3 direction, double limit) {
    myr_dvec3 size = myr_minus(bounds.high, bounds.low);
    for (int axis = 0; axis < 3; axis++)
        if (myr_along(direction, axis) != 0)
            limit = fmin(limit, myr_along(size, axis) / fabs(myr_along(direction, axis)));
    return limit;
}

/* A map holds the sphere around its slice, which is the same however the camera turns, and moves by
 * whole texels. So the edges of shadows stay where they are. */
static myr_eye eye_for(const myr_eye *slice, myr_dvec3 direction, double longest, uint32_t side) {
    double middle = (slice->nearest + slice->farthest) / 2;
    double spread = hypot(slice->half_size.x, slice->half_size.y);
    if (!slice->parallel)
        middle = fmin(middle * (1 + spread * spread), slice->farthest);
    double radius =
        hypot(slice->farthest - middle, spread * (slice->parallel ? 1 : slice->farthest));
    /* The slices of a parallel camera follow the scenery, so their size must go in steps. */
    if (slice->parallel)
        radius = exp2(ceil(2 * log2(radius)) / 2);
    radius *= side / (side - 2 * (MARGIN + 1));

    myr_eye eye = {.position = myr_moved(slice->position, slice->forward, middle),
                   .half_size = {radius, radius},
                   .nearest = -radius - longest,
                   .farthest = radius,
                   .parallel = true};
    myr_eye_turn(&eye, direction, (myr_dvec3){0});
    double texel = 2 * radius / side;
    myr_dvec2 past = {remainder(myr_dot(eye.position, eye.right), texel),
                      remainder(myr_dot(eye.position, eye.up), texel)};
    eye.position = myr_moved(myr_moved(eye.position, eye.right, -past.x), eye.up, -past.y);
    return eye;
}

/* Only what can shadow the slice is drawn: the slice, swept towards the sun. */
static myr_gaze gaze_for(const myr_scene *scene, const myr_eye *slice, myr_box bounds,
                         uint32_t side) {
    myr_dvec3 direction = direction_of(&scene->view.sun);
    double longest = longest_shadow(bounds, direction, scene->eye.farthest);
    myr_gaze gaze = {.eye = eye_for(slice, direction, longest, side),
                     .reach = myr_eye_extent(slice, bounds).box,
                     .section = "shadows"};
    if (myr_box_is_empty(gaze.reach))
        return gaze;
    double margin = MARGIN * 2 * gaze.eye.half_size.x / side;
    myr_plane *swept = gaze.planes + MYR_EYE_PLANES;
    myr_eye_planes(&gaze.eye, gaze.eye.position, gaze.planes);
    myr_eye_planes(slice, gaze.eye.position, swept);
    for (size_t i = 0; i < MYR_EYE_PLANES; i++)
        swept[i].offset += margin + fmax(myr_dot(swept[i].normal, direction) * longest, 0);
    const myr_dvec3 ones = {1, 1, 1};
    myr_box lit = {myr_moved(gaze.reach.low, ones, -margin),
                   myr_moved(gaze.reach.high, ones, margin)};
    gaze.reach = myr_box_join(lit, (myr_box){myr_moved(lit.low, direction, -longest),
                                             myr_moved(lit.high, direction, -longest)});
    return gaze;
}

myr_status myr_shadows_plan(myr_shadows *shadows, const myr_scene *scene, myr_box bounds) {
    myr_eye slice = scene->eye;
    double first = slice.nearest, last = slice.farthest = scene->view.sun.shadow_distance;
    myr_extent seen = myr_eye_extent(&slice, bounds);
    if (myr_box_is_empty(seen.box) || seen.nearest > seen.farthest)
        return MYR_OK;
    if (slice.parallel) {
        /* The last map's overlap, where shadows end, should fall behind the scenery. */
        first = slice.nearest = seen.nearest;
        last = fmin(last, seen.farthest + OVERLAP * (seen.farthest - first + slice.half_size.y));
    }
    myr_region viewport = scene->view.viewport;
    uint32_t side = LEAST_MAP_SIDE;
    while (side < MYR_MIN(MYR_MAX(viewport.width, viewport.height), MOST_MAP_SIDE))
        side *= 2;
    myr_texture *maps = &scene->context->scratch.shadows;
    MYR_TRY(myr_texture_ensure(
        &scene->context->gpu, maps,
        (myr_texture_desc){"shadow maps", WGPUTextureFormat_Depth16Unorm,
                           WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_TextureBinding,
                           MYR_CASCADES * side, side}));
    shadows->side = side;
    for (uint32_t i = 0; i < MYR_CASCADES; i++) {
        double share =
            slice.parallel ? (i + 1.0) / MYR_CASCADES : pow(CASCADE_RATIO, i + 1.0 - MYR_CASCADES);
        slice.farthest = first + (last - first) * share;
        myr_cascade *cascade = &shadows->cascades[i];
        *cascade = (myr_cascade){gaze_for(scene, &slice, bounds, side), slice.farthest,
                                 OVERLAP * (slice.farthest - slice.nearest)};
        myr_region map = {i * side, 0, side, side};
        cascade->gaze.render = (myr_render){.scissor = map, .viewport = map, .depth = maps};
        slice.nearest = cascade->end - cascade->overlap;
    }
    return MYR_OK;
}

/* These two are as in draw/sun.wgsl. */
typedef struct cascade_constants {
    myr_vec3 position;
    float texel, farthest, span, end, overlap;
} cascade_constants;

typedef struct sun_constants {
    myr_vec3 forward;
    float side;
    myr_vec3 right;
    float fade_start;
    myr_vec3 up;
    float fade_rate;
    float color[4], ambient[4];
    cascade_constants cascades[MYR_CASCADES];
} sun_constants;

static float linear(uint8_t encoded) {
    return powf((float)encoded / 255, GAMMA);
}

myr_program myr_sun_program(const myr_scene *scene, const myr_shadows *shadows) {
    const myr_sun *sun = &scene->view.sun;
    const myr_camera_3d *camera = &scene->view.camera_3d;
    const myr_eye *first = &shadows->cascades[0].gaze.eye;
    sun_constants constants = {
        myr_narrow(direction_of(sun)),
        (float)shadows->side,
        myr_narrow(first->right),
        camera->fade_distance,
        myr_narrow(first->up),
        camera->fade_distance > 0 ? 1 / (camera->far_distance - camera->fade_distance) : 0,
        {linear(sun->color.r), linear(sun->color.g), linear(sun->color.b)},
        {linear(sun->ambient.r), linear(sun->ambient.g), linear(sun->ambient.b)}};
    for (size_t i = 0; shadows->side && i < MYR_CASCADES; i++) {
        const myr_cascade *cascade = &shadows->cascades[i];
        const myr_eye *eye = &cascade->gaze.eye;
        constants.cascades[i] =
            (cascade_constants){myr_narrow(myr_minus(eye->position, scene->eye.position)),
                                (float)(2 * eye->half_size.x / shadows->side),
                                (float)eye->farthest,
                                (float)(eye->farthest - eye->nearest),
                                (float)cascade->end,
                                (float)cascade->overlap};
    }
    myr_context *context = scene->context;
    return (myr_program){
        {{&myr_wgsl_draw_sun}, {{"SHADOWS", shadows->side != 0}, {"CASCADES", MYR_CASCADES}}},
        {{"sun", .constants = myr_gpu_constants(&context->gpu, &constants, sizeof constants)},
         {"shadow_maps", .texture = &context->scratch.shadows}}};
}
