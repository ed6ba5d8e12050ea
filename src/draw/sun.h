/* The sun, and its cascade of shadow maps: each covers one stretch of the camera's distance. */
#ifndef MYR_DRAW_SUN_H
#define MYR_DRAW_SUN_H

#include "draw/body.h"

#define MYR_CASCADES 3

typedef struct myr_cascade {
    myr_gaze gaze;  /* its reach is empty if it has nothing to draw */
    double end;     /* the distance from the camera up to which it serves, */
    double overlap; /* and how far before that it starts to give way to the next */
} myr_cascade;

/* Zeroed for no shadows. */
typedef struct myr_shadows {
    myr_cascade cascades[MYR_CASCADES];
    uint32_t side; /* of each map, in texels; they lie in a row in one texture */
} myr_shadows;

/* Checks a sun, and fills in its defaults. */
myr_status myr_sun_settle(myr_env *env, myr_sun *sun, const myr_camera_3d *camera);

/* Lays out the maps for bodies within `bounds`, and makes room for them. */
myr_status myr_shadows_plan(myr_shadows *shadows, const myr_scene *scene, myr_box bounds);

/* draw/sun.wgsl, which needs draw/eye.wgsl and draw/surface.wgsl. */
myr_program myr_sun_program(const myr_scene *scene, const myr_shadows *shadows);

#endif
