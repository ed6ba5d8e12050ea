/* The bodies of one view, while its layers are drawn. They share a depth buffer and shadows. */
#ifndef MYR_DRAW_SCENERY_H
#define MYR_DRAW_SCENERY_H

#include "draw/canvas.h"
#include "draw/sun.h"

typedef struct myr_scenery {
    myr_scene scene; /* its space gains a depth texture once a body is drawn */
    myr_body *bodies[MYR_MAX_BODIES];
    uint32_t count;
    myr_box bounds;
    myr_shadows shadows;
    bool has_depth, depth_is_shared;
} myr_scenery;

/* Gathers and prepares the bodies of the scene's layers. */
myr_status myr_scenery_begin(myr_scenery *scenery, const myr_scene *scene, size_t layer_count);

bool myr_scenery_is_in(const myr_scenery *scenery, const myr_layer_object *layer);

myr_status myr_scenery_cast_shadows(myr_scenery *scenery);

/* What an eye sees of the scenery, in a picture of this size; with room for its attachments. */
myr_status myr_scenery_gaze(const myr_scenery *scenery, const myr_eye *eye, myr_region picture,
                            bool multisampled, myr_gaze *gaze);

/* Draws a layer's bodies on the canvas, or with `to_target` into our own target. */
myr_status myr_scenery_paint(myr_scenery *scenery, myr_canvas *canvas,
                             const myr_layer_object *layer, bool to_target);

/* Brings the space's depth texture up to date, for projected quads. It passes no checkpoint. */
myr_status myr_scenery_share_depth(myr_scenery *scenery);

#endif
