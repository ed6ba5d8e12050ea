#include "draw/body.h"

myr_status myr_body_attach(myr_body *body, myr_layer layer) {
    myr_context *context = layer.context;
    body->layer = myr_layer_get(layer);
    if (!body->layer)
        return MYR_ERROR_STALE_ID;
    if (context->bodies.count == MYR_MAX_BODIES)
        return myr_fail(&context->env, MYR_ERROR_LIMIT, "a context's limit is %d grids in 3D",
                        MYR_MAX_BODIES);
    MYR_TRY(myr_reserve(&context->env, &context->bodies.items, &context->bodies.capacity,
                        context->bodies.count + 1, sizeof(myr_body *)));
    context->bodies.items[context->bodies.count++] = body;
    return MYR_OK;
}

void myr_body_detach(myr_context *context, const myr_body *body) {
    size_t kept = 0;
    for (size_t i = 0; i < context->bodies.count; i++)
        if (context->bodies.items[i] != body)
            context->bodies.items[kept++] = context->bodies.items[i];
    context->bodies.count = kept;
}

void myr_bodies_discard(myr_context *context, const myr_layer_object *layer) {
    for (size_t i = context->bodies.count; i-- > 0;)
        if (context->bodies.items[i]->layer == layer)
            myr_object_discard(context->bodies.items[i]->id);
}

WGPURenderPassEncoder myr_gaze_begin_pass(myr_gpu *gpu, myr_gaze *gaze) {
    WGPURenderPassEncoder pass = myr_gpu_begin_render(gpu, &gaze->render);
    gaze->render.clear_depth = false;
    gaze->drawn = true;
    return pass;
}
