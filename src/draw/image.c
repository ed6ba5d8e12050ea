#include "draw/context.h"

static void destroy_image(myr_context *context, void *object) {
    myr_image_object *image = object;
    myr_image_table_remove(context, image);
    myr_atlas_remove(&context->atlas, &image->entry);
    myr_free(&context->env, image->entry.pieces);
    myr_free(&context->env, image->frames);
    myr_free(&context->env, image);
}

const myr_object_type myr_image_type = {"image", destroy_image};

myr_image_object *myr_image_begin(myr_context *context, uint32_t kind, myr_vec2 size) {
    myr_image_object *image = myr_alloc(&context->env, 1, sizeof *image);
    if (image)
        image->record =
            (myr_image_record){.kind = kind,
                               .content = {-size.x / 2, -size.y / 2, size.x / 2, size.y / 2},
                               .size = size,
                               .mean = {1, 1, 1, 1}};
    return image;
}

static void destroy_nothing(myr_context *context, void *object) {
    (void)context;
    (void)object;
}

/* Passes over spent indices, and keeps them from being offered again. */
static myr_id add_image(myr_context *context, myr_image_object *image) {
    static const myr_object_type spent_type = {"spent index", destroy_nothing};
    for (;;) {
        myr_id id = myr_object_add(context, &myr_image_type, image);
        if (MYR_IS_NULL(id) || !myr_image_index_is_spent(context, id.index))
            return id;
        context->ids.slots.items[id.index] = (myr_id_slot){&spent_type, NULL, id.generation};
    }
}

myr_image myr_image_finish(myr_context *context, myr_image_object *image, myr_status status) {
    if (status != MYR_OK) {
        destroy_image(context, image);
        return (myr_image){0};
    }
    myr_id id = add_image(context, image);
    if (MYR_IS_NULL(id) || myr_image_table_add(context, id.index, image) == MYR_OK)
        return MYR_ID_AS(myr_image, id);
    myr_object_discard(id);
    return (myr_image){0};
}

/* The white square is a context's first object, so its index and tag are those of a null id. */
myr_status myr_images_start(myr_context *context) {
    myr_image_object *white = myr_image_begin(context, MYR_KIND_WHITE, (myr_vec2){1, 1});
    if (!white || MYR_IS_NULL(myr_image_finish(context, white, MYR_OK)))
        return context->env.error.status;
    return MYR_OK;
}

void myr_images_stop(myr_context *context) {
    myr_buffer_release(&context->gpu, &context->images.buffer);
    myr_free(&context->env, context->images.words.items);
    myr_free(&context->env, context->images.reuses.items);
}

const myr_image_object *myr_image_get(myr_context *context, myr_image image) {
    if (MYR_IS_NULL(image))
        return context->ids.slots.items[0].object;
    if (image.context == context)
        return myr_object_get(&myr_image_type, MYR_ID(image));
    myr_fail(&context->env, MYR_ERROR_ARGUMENT, "the image belongs to another context");
    return NULL;
}

myr_vec2 myr_image_size(myr_image id) {
    if (MYR_IS_NULL(id))
        return (myr_vec2){1, 1};
    const myr_image_object *image = myr_object_get(&myr_image_type, MYR_ID(id));
    return image ? image->record.size : (myr_vec2){0};
}

myr_status myr_image_destroy(myr_image id) {
    const myr_image_object *image = myr_object_find(&myr_image_type, MYR_ID(id));
    if (image && image->of_target)
        return myr_fail(&id.context->env, MYR_ERROR_ARGUMENT,
                        "the image belongs to a target: destroy the target");
    return myr_object_destroy(&myr_image_type, MYR_ID(id));
}
