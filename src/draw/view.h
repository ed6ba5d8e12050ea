/* A view, checked and with its defaults filled in; and where its camera puts things. */
#ifndef MYR_DRAW_VIEW_H
#define MYR_DRAW_VIEW_H

#include "draw/eye.h"
#include "draw/layer.h"
#include "draw/target.h"

/* What projected quads need. */
typedef struct myr_space {
    float view_projection[16]; /* by columns, to WebGPU's clip space */
    const myr_texture *depth;  /* the size of the target; a quad shows where it is no further */
} myr_space;

typedef struct myr_scene {
    myr_context *context;
    myr_view view;
    const myr_target_object *target;
    myr_eye eye; /* of the 3D camera */
    myr_space space;
} myr_scene;

myr_status myr_scene_from_view(myr_scene *scene, const myr_view *given, size_t given_size);

/* Also checks that the view's layers exist. */
myr_status myr_scene_count_layers(const myr_scene *scene, size_t *count);

/* From the back. */
myr_layer_object *myr_scene_layer(const myr_scene *scene, size_t i);

/* A place p is at pixel (x_axis × (p − center).x + y_axis × (p − center).y + middle) of the
 * viewport. */
typedef struct myr_transform {
    myr_dvec2 x_axis, y_axis, center, middle;
    double scale;
} myr_transform;

myr_transform myr_scene_transform(const myr_scene *scene, const myr_layer_desc *layer);
myr_dvec2 myr_transform_point(const myr_transform *transform, myr_dvec2 place);
myr_dvec2 myr_transform_pixel(const myr_transform *transform, myr_dvec2 pixel); /* the inverse */

/* ---- draw.c ---- */

myr_status myr_scene_draw(const myr_scene *scene);

#endif
