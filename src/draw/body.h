/* Bodies: whatever puts opaque 3D surfaces into a layer.
 *
 * A body is drawn in two steps. Its triangles leave only a depth and a label in each sample, which
 * keeps the graphics stages cheap. A compute shader then asks what surface each label stands for,
 * and lights it. The same triangles, seen from the sun, cast the shadows. */
#ifndef MYR_DRAW_BODY_H
#define MYR_DRAW_BODY_H

#include "draw/view.h"

/* A label is four numbers of 16 bits, not all zero. The high byte of the last is the body's number;
 * the rest is the body's to choose. Labels are never cleared, which would take a server GPU over a
 * millisecond: the depth tells which are of this view. */
#define MYR_MAX_BODIES 256

/* One eye's look at the bodies. */
typedef struct myr_gaze {
    myr_eye eye;
    myr_plane planes[MYR_CULL_PLANES]; /* counted from the eye; nothing outside them matters, */
    myr_box reach;                     /* nor outside this, which may be empty */
    myr_render render;                 /* the attachments; for a shadow map there is no target */
    const char *section;
    bool counted; /* in the statistics */
    bool drawn;
} myr_gaze;

typedef struct myr_body_type {
    /* Sets `bounds`, which is empty if there is nothing to draw. It may resize ranges. */
    myr_status (*prepare)(myr_body *body);
    /* Records culling and drawing, in passes from myr_gaze_begin_pass. */
    myr_status (*draw)(myr_body *body, myr_gaze *gaze, uint32_t number);
    /* WGSL that defines `fn surface_at(label: vec4u, pixel: vec2f) -> Surface` for the bodies,
     * which are by number. It may use draw/eye.wgsl and draw/surface.wgsl. */
    myr_program (*surfaces)(myr_body *const *bodies, uint32_t count, const myr_eye *eye);
} myr_body_type;

/* The first member of a body's own struct. The bodies of a context are of one type. */
struct myr_body {
    const myr_body_type *type;
    myr_id id; /* of its object, which is destroyed with the layer */
    myr_layer_object *layer;
    myr_box bounds;
};

/* Its object's `destroy` must detach it. */
myr_status myr_body_attach(myr_body *body, myr_layer layer);
void myr_body_detach(myr_context *context, const myr_body *body);

/* Destroys the bodies of a layer. */
void myr_bodies_discard(myr_context *context, const myr_layer_object *layer);

/* Begins a render pass on the gaze's attachments; the first clears the depth, if that is due. */
WGPURenderPassEncoder myr_gaze_begin_pass(myr_gpu *gpu, myr_gaze *gaze);

#endif
