#include "draw/eye.h"

#include "shaders.h"

#define PI 3.14159265358979323846

static myr_status check_length(myr_env *env, const char *name, float length) {
    if (isfinite(length) && length >= 0)
        return MYR_OK;
    return myr_fail(env, MYR_ERROR_ARGUMENT,
                    "the 3D camera's %s is %g; it must be finite and positive", name, length);
}

myr_status myr_camera_3d_settle(myr_env *env, myr_camera_3d *camera) {
    if (!myr_is_finite(myr_minus(camera->look_at, camera->position)) ||
        !myr_is_finite(myr_widen(camera->up)))
        return myr_fail(env, MYR_ERROR_ARGUMENT,
                        "the 3D camera's position, look_at or up is not finite");
    if (!(camera->field_of_view >= 0 && camera->field_of_view < PI))
        return myr_fail(env, MYR_ERROR_ARGUMENT,
                        "the 3D camera's field_of_view is %g; it is in radians, from 0 to pi",
                        camera->field_of_view);
    MYR_TRY(check_length(env, "parallel_height", camera->parallel_height));
    MYR_TRY(check_length(env, "near_distance", camera->near_distance));
    MYR_TRY(check_length(env, "far_distance", camera->far_distance));
    MYR_TRY(check_length(env, "fade_distance", camera->fade_distance));
    camera->field_of_view = camera->field_of_view != 0 ? camera->field_of_view : (float)(PI / 3);
    camera->near_distance = camera->near_distance != 0 ? camera->near_distance : 0.1F;
    camera->far_distance = camera->far_distance != 0 ? camera->far_distance : 256;
    if (MYR_MAX(camera->near_distance, camera->fade_distance) < camera->far_distance)
        return MYR_OK;
    return myr_fail(env, MYR_ERROR_ARGUMENT,
                    "the 3D camera's far_distance, %g, must be beyond its near_distance, %g, and "
                    "its fade_distance, %g",
                    camera->far_distance, camera->near_distance, camera->fade_distance);
}

void myr_eye_turn(myr_eye *eye, myr_dvec3 forward, myr_dvec3 up) {
    const myr_dvec3 y_axis = {0, 1, 0};
    const myr_dvec3 wishes[] = {myr_unit_or(up, y_axis), y_axis, {0, 0, -1}};
    myr_dvec3 right = {0};
    for (size_t i = 0; i < MYR_COUNT_OF(wishes) && myr_length(right) < 1e-6; i++)
        right = myr_cross(forward, wishes[i]);
    eye->forward = forward;
    eye->right = myr_unit_or(right, right);
    eye->up = myr_cross(eye->right, forward);
}

myr_eye myr_eye_of(const myr_camera_3d *camera, double aspect) {
    bool parallel = camera->parallel_height != 0;
    double half_height = parallel ? camera->parallel_height / 2 : tan(camera->field_of_view / 2.0);
    myr_eye eye = {.position = camera->position,
                   .half_size = {half_height * aspect, half_height},
                   .nearest = camera->near_distance,
                   .farthest = camera->far_distance,
                   .parallel = parallel};
    myr_dvec3 sight = myr_minus(camera->look_at, camera->position);
    myr_eye_turn(&eye, myr_unit_or(sight, (myr_dvec3){0, 0, -1}), myr_widen(camera->up));
    return eye;
}

static myr_dvec3 sideways(const myr_eye *eye, double x, double y) {
    return myr_moved(myr_scaled(eye->right, eye->middle.x + x * eye->half_size.x), eye->up,
                     eye->middle.y + y * eye->half_size.y);
}

myr_dvec3 myr_eye_place(const myr_eye *eye, double x, double y, double distance) {
    return myr_moved(myr_moved(eye->position, eye->forward, distance), sideways(eye, x, y),
                     eye->parallel ? 1 : distance);
}

double myr_eye_distance_at(const myr_eye *eye, double depth) {
    double span = eye->farthest - eye->nearest;
    return eye->parallel ? eye->farthest - depth * span
                         : eye->nearest * eye->farthest / (eye->nearest + depth * span);
}

static myr_plane combined(myr_plane a, double of_a, myr_plane b, double of_b) {
    return (myr_plane){myr_moved(myr_scaled(a.normal, of_a), b.normal, of_b),
                       a.offset * of_a + b.offset * of_b};
}

/* The rows of the matrix that takes places counted from `from` to clip space. */
static void matrix_rows(const myr_eye *eye, myr_dvec3 from, myr_plane rows[4]) {
    myr_plane w = eye->parallel ? (myr_plane){{0}, 1} : (myr_plane){eye->forward, 0};
    myr_dvec2 half = eye->half_size;
    double slope = (eye->parallel ? 1 : eye->nearest) / (eye->farthest - eye->nearest);
    rows[0] = combined((myr_plane){eye->right, 0}, 1 / half.x, w, -eye->middle.x / half.x);
    rows[1] = combined((myr_plane){eye->up, 0}, 1 / half.y, w, -eye->middle.y / half.y);
    rows[2] = (myr_plane){myr_scaled(eye->forward, -slope), eye->farthest * slope};
    rows[3] = w;
    for (size_t i = 0; i < 4; i++)
        rows[i].offset += myr_dot(rows[i].normal, myr_minus(from, eye->position));
}

static void store_columns(const myr_plane rows[4], float matrix[16]) {
    for (int row = 0; row < 4; row++) {
        for (int column = 0; column < 3; column++)
            matrix[4 * column + row] = (float)myr_along(rows[row].normal, column);
        matrix[12 + row] = (float)rows[row].offset;
    }
}

void myr_eye_world_matrix(const myr_eye *eye, float matrix[16]) {
    myr_plane rows[4];
    matrix_rows(eye, (myr_dvec3){0}, rows);
    rows[2] = combined(rows[3], 1, rows[2], -1);
    store_columns(rows, matrix);
}

void myr_eye_planes(const myr_eye *eye, myr_dvec3 from, myr_plane planes[MYR_EYE_PLANES]) {
    myr_plane rows[4];
    matrix_rows(eye, from, rows);
    for (size_t i = 0; i < MYR_EYE_PLANES; i++) {
        myr_plane plane = i == 4 ? rows[2] : combined(rows[3], 1, rows[i / 2], i % 2 ? -1 : 1);
        planes[i] = combined(plane, 1 / myr_length(plane.normal), plane, 0);
    }
}

static myr_dvec3 corner_of(const myr_eye *eye, unsigned corner) {
    return myr_eye_place(eye, corner & 1 ? 1 : -1, corner & 2 ? 1 : -1,
                         corner & 4 ? eye->farthest : eye->nearest);
}

static void take_in(myr_extent *extent, const myr_eye *eye, myr_dvec3 place) {
    double distance = myr_dot(myr_minus(place, eye->position), eye->forward);
    *extent = (myr_extent){myr_box_join(extent->box, (myr_box){place, place}),
                           fmin(extent->nearest, distance), fmax(extent->farthest, distance)};
}

/* What is left of the frustum between two planes has its corners on the frustum's edges. */
static myr_extent extent_between(const myr_eye *eye, int axis, double low, double high) {
    myr_extent extent = {MYR_EMPTY_BOX, INFINITY, -INFINITY};
    for (unsigned edge = 0; edge < 8 * 3; edge++) {
        myr_dvec3 start = corner_of(eye, edge / 3);
        myr_dvec3 step = myr_minus(corner_of(eye, (edge / 3) ^ 1U << edge % 3), start);
        double at = myr_along(start, axis);
        double inside = fmin(fmax(at, low), high);
        double share = inside == at ? 0 : (inside - at) / myr_along(step, axis);
        if (share >= 0 && share <= 1)
            take_in(&extent, eye, myr_moved(start, step, share));
    }
    return extent;
}

myr_extent myr_eye_extent(const myr_eye *eye, myr_box box) {
    /* Rounding must not lose a box that has no thickness. */
    const myr_dvec3 ones = {1, 1, 1};
    double margin = 1e-6 * (eye->farthest - eye->nearest);
    box = (myr_box){myr_moved(box.low, ones, -margin), myr_moved(box.high, ones, margin)};
    myr_extent all = {box, eye->nearest, eye->farthest};
    for (int axis = 0; axis < 3; axis++) {
        myr_extent part =
            extent_between(eye, axis, myr_along(box.low, axis), myr_along(box.high, axis));
        all = (myr_extent){myr_box_meet(all.box, part.box), fmax(all.nearest, part.nearest),
                           fmin(all.farthest, part.farthest)};
    }
    return all;
}

typedef struct vector4 {
    myr_vec3 xyz;
    float w;
} vector4;

/* As in draw/eye.wgsl. */
typedef struct eye_constants {
    float matrix[16];
    myr_vec3 forward;
    float parallel;
    vector4 corner, step_x, step_y;
    vector4 planes[MYR_CULL_PLANES];
} eye_constants;

myr_program myr_eye_program(myr_gpu *gpu, const myr_eye *eye, myr_region picture,
                            const myr_plane planes[MYR_CULL_PLANES]) {
    eye_constants constants = {
        .forward = myr_narrow(eye->forward),
        .parallel = eye->parallel,
        .corner = {myr_narrow(sideways(eye, -1, 1))},
        .step_x = {myr_narrow(myr_scaled(eye->right, 2 * eye->half_size.x / picture.width))},
        .step_y = {myr_narrow(myr_scaled(eye->up, -2 * eye->half_size.y / picture.height))}};
    myr_plane rows[4];
    matrix_rows(eye, eye->position, rows);
    store_columns(rows, constants.matrix);
    for (size_t i = 0; planes && i < MYR_COUNT_OF(constants.planes); i++)
        constants.planes[i] = (vector4){myr_narrow(planes[i].normal), (float)planes[i].offset};
    return (myr_program){
        {{&myr_wgsl_draw_eye}, {{"CULL_PLANES", MYR_CULL_PLANES}}},
        {{"eye", .constants = myr_gpu_constants(gpu, &constants, sizeof constants)}}};
}
