#include "draw/layer.h"

#include "draw/body.h"

#include <math.h>

static void unlist(myr_context *context, const myr_layer_object *layer) {
    size_t kept = 0;
    for (size_t i = 0; i < context->layers.count; i++)
        if (context->layers.items[i] != layer)
            context->layers.items[kept++] = context->layers.items[i];
    context->layers.count = kept;
}

static bool is_behind(const myr_layer_object *a, const myr_layer_object *b) {
    return a->desc.order != b->desc.order ? a->desc.order < b->desc.order : a->number < b->number;
}

/* There must be room. */
static void enlist(myr_context *context, myr_layer_object *layer) {
    myr_layer_object **layers = context->layers.items;
    size_t i = context->layers.count++;
    for (; i > 0 && is_behind(layer, layers[i - 1]); i--)
        layers[i] = layers[i - 1];
    layers[i] = layer;
}

static void destroy_layer(myr_context *context, void *object) {
    myr_layer_object *layer = object;
    for (uint32_t i = layer->source_count; i-- > 0;)
        myr_object_discard(layer->sources[i]->id);
    myr_bodies_discard(context, layer);
    unlist(context, layer);
    myr_string_free(&layer->geometry.text);
    myr_string_free(&layer->shading.text);
    myr_free(&context->env, layer);
}

static const myr_object_type layer_type = {"layer", destroy_layer};

myr_layer_object *myr_layer_get(myr_layer layer) {
    return myr_object_get(&layer_type, MYR_ID(layer));
}

static myr_status check(myr_env *env, const myr_layer_desc *desc) {
    if ((uint32_t)desc->sort > MYR_SORT_NONE)
        return myr_fail(env, MYR_ERROR_ARGUMENT, "%d is no myr_sort", (int)desc->sort);
    if ((uint32_t)desc->blend > MYR_BLEND_MULTIPLY)
        return myr_fail(env, MYR_ERROR_ARGUMENT, "%d is no myr_blend", (int)desc->blend);
    if (!isfinite(desc->parallax.x) || !isfinite(desc->parallax.y))
        return myr_fail(env, MYR_ERROR_ARGUMENT, "the layer's parallax is not finite");
    myr_rect clip = desc->clip;
    if (!isfinite(clip.x + clip.width) || !isfinite(clip.y + clip.height) || clip.width < 0 ||
        clip.height < 0)
        return myr_fail(env, MYR_ERROR_ARGUMENT,
                        "the layer's clip must be finite, and its size not negative");
    return MYR_OK;
}

myr_layer myr_layer_create_sized(myr_context *context, const myr_layer_desc *given,
                                 size_t given_size) {
    myr_layer_desc desc;
    myr_copy_struct(&desc, sizeof desc, given, given_size);
    if (!context || check(&context->env, &desc) != MYR_OK ||
        MYR_RESERVE(&context->env, context->layers, context->layers.count + 1) != MYR_OK)
        return (myr_layer){0};
    myr_layer_object *layer = myr_alloc(&context->env, 1, sizeof *layer);
    if (!layer)
        return (myr_layer){0};
    layer->desc = desc;
    layer->geometry.text.env = layer->shading.text.env = &context->env;
    myr_id id = myr_object_add(context, &layer_type, layer);
    if (!MYR_IS_NULL(id)) {
        layer->number = context->layers_created++;
        enlist(context, layer);
    }
    return MYR_ID_AS(myr_layer, id);
}

myr_status myr_layer_configure_sized(myr_layer id, const myr_layer_desc *given, size_t given_size) {
    myr_layer_object *layer = myr_layer_get(id);
    if (!layer)
        return MYR_ERROR_STALE_ID;
    myr_layer_desc desc;
    myr_copy_struct(&desc, sizeof desc, given, given_size);
    MYR_TRY(check(&id.context->env, &desc));
    unlist(id.context, layer);
    layer->desc = desc;
    enlist(id.context, layer);
    return MYR_OK;
}

myr_status myr_layer_settings_sized(myr_layer id, myr_layer_desc *desc, size_t desc_size) {
    const myr_layer_object *layer = myr_layer_get(id);
    return layer ? myr_give_struct(id.context, desc, desc_size, &layer->desc, sizeof layer->desc)
                 : MYR_ERROR_STALE_ID;
}

myr_status myr_layer_destroy(myr_layer id) {
    return myr_object_destroy(&layer_type, MYR_ID(id));
}

myr_status myr_source_attach(myr_source *source, myr_layer id) {
    myr_layer_object *layer = myr_layer_get(id);
    if (!layer)
        return MYR_ERROR_STALE_ID;
    if (layer->source_count == MYR_MAX_LAYER_SOURCES)
        return myr_fail(&id.context->env, MYR_ERROR_LIMIT, "a layer's limit is %d pools",
                        MYR_MAX_LAYER_SOURCES);
    layer->sources[layer->source_count++] = source;
    source->layer = layer;
    return MYR_OK;
}

void myr_source_detach(myr_source *source) {
    myr_layer_object *layer = source->layer;
    if (!layer)
        return;
    uint32_t kept = 0;
    for (uint32_t i = 0; i < layer->source_count; i++)
        if (layer->sources[i] != source)
            layer->sources[kept++] = layer->sources[i];
    layer->source_count = kept;
    source->layer = NULL;
}
