/* 3D arithmetic in doubles, which keep their precision far from the origin. */
#ifndef MYR_DRAW_VECTOR_H
#define MYR_DRAW_VECTOR_H

#include <math.h>
#include <myriad/types.h>

static inline myr_dvec3 myr_widen(myr_vec3 v) {
    return (myr_dvec3){v.x, v.y, v.z};
}

static inline myr_vec3 myr_narrow(myr_dvec3 v) {
    return (myr_vec3){(float)v.x, (float)v.y, (float)v.z};
}

static inline bool myr_is_finite(myr_dvec3 v) {
    return isfinite(v.x) && isfinite(v.y) && isfinite(v.z);
}

static inline double myr_along(myr_dvec3 v, int axis) {
    return axis == 0 ? v.x : axis == 1 ? v.y : v.z;
}

static inline myr_dvec3 myr_scaled(myr_dvec3 v, double by) {
    return (myr_dvec3){v.x * by, v.y * by, v.z * by};
}

/* from + direction × by */
static inline myr_dvec3 myr_moved(myr_dvec3 from, myr_dvec3 direction, double by) {
    return (myr_dvec3){from.x + direction.x * by, from.y + direction.y * by,
                       from.z + direction.z * by};
}

static inline myr_dvec3 myr_minus(myr_dvec3 a, myr_dvec3 b) {
    return myr_moved(a, b, -1);
}

static inline double myr_dot(myr_dvec3 a, myr_dvec3 b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline myr_dvec3 myr_cross(myr_dvec3 a, myr_dvec3 b) {
    return (myr_dvec3){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline double myr_length(myr_dvec3 v) {
    return hypot(hypot(v.x, v.y), v.z);
}

static inline myr_dvec3 myr_unit_or(myr_dvec3 v, myr_dvec3 fallback) {
    double length = myr_length(v);
    return length > 0 ? (myr_dvec3){v.x / length, v.y / length, v.z / length} : fallback;
}

typedef struct myr_box {
    myr_dvec3 low, high;
} myr_box;

#define MYR_EMPTY_BOX ((myr_box){{INFINITY, INFINITY, INFINITY}, {-INFINITY, -INFINITY, -INFINITY}})

static inline bool myr_box_is_empty(myr_box box) {
    return !(box.low.x <= box.high.x && box.low.y <= box.high.y && box.low.z <= box.high.z);
}

static inline myr_dvec3 myr_least(myr_dvec3 a, myr_dvec3 b) {
    return (myr_dvec3){fmin(a.x, b.x), fmin(a.y, b.y), fmin(a.z, b.z)};
}

static inline myr_dvec3 myr_greatest(myr_dvec3 a, myr_dvec3 b) {
    return (myr_dvec3){fmax(a.x, b.x), fmax(a.y, b.y), fmax(a.z, b.z)};
}

static inline myr_box myr_box_join(myr_box a, myr_box b) {
    return (myr_box){myr_least(a.low, b.low), myr_greatest(a.high, b.high)};
}

static inline myr_box myr_box_meet(myr_box a, myr_box b) {
    return (myr_box){myr_greatest(a.low, b.low), myr_least(a.high, b.high)};
}

#endif
