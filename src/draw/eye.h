/* Eyes: the 3D camera, and the sun as it sees one shadow map. Shaders work with places counted
 * from the eye, so they are as precise far from the origin as near it. */
#ifndef MYR_DRAW_EYE_H
#define MYR_DRAW_EYE_H

#include "draw/vector.h"
#include "gpu/dispatch.h"

typedef struct myr_eye {
    myr_dvec3 position, right, up, forward;
    /* The picture, along `right` and `up`: in units if parallel, else at a distance of 1. */
    myr_dvec2 middle, half_size;
    double nearest, farthest;
    bool parallel;
} myr_eye;

/* Checks a camera, and fills in its defaults. */
myr_status myr_camera_3d_settle(myr_env *env, myr_camera_3d *camera);

/* For a settled camera, and a picture `aspect` times as wide as it is high. */
myr_eye myr_eye_of(const myr_camera_3d *camera, double aspect);

/* Sets the eye's axes. `forward` has a length of 1, and `up` is a wish. */
void myr_eye_turn(myr_eye *eye, myr_dvec3 forward, myr_dvec3 up);

/* The place at a distance, where x and y run from -1 to 1 across the picture and up it. */
myr_dvec3 myr_eye_place(const myr_eye *eye, double x, double y, double distance);

/* Depth buffers hold 1 at `nearest` and 0 at `farthest`, which suits floats. */
double myr_eye_distance_at(const myr_eye *eye, double depth);

/* For myr_space: from the world, to a depth of 0 at `nearest`. */
void myr_eye_world_matrix(const myr_eye *eye, float matrix[16]);

/* Holds all that the eye sees of a box. */
typedef struct myr_extent {
    myr_box box;
    double nearest, farthest;
} myr_extent;

myr_extent myr_eye_extent(const myr_eye *eye, myr_box box);

/* Inside is where dot(normal, place - from) + offset is not negative. */
typedef struct myr_plane {
    myr_dvec3 normal;
    double offset;
} myr_plane;

#define MYR_EYE_PLANES 6

void myr_eye_planes(const myr_eye *eye, myr_dvec3 from, myr_plane planes[MYR_EYE_PLANES]);

/* Planes to cull by: an eye's own, and those of what it casts shadows on. */
#define MYR_CULL_PLANES (2 * MYR_EYE_PLANES)

/* draw/eye.wgsl, for a picture of this size. `planes` may be null. */
myr_program myr_eye_program(myr_gpu *gpu, const myr_eye *eye, myr_region picture,
                            const myr_plane planes[MYR_CULL_PLANES]);

#endif
