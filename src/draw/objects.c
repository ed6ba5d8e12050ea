#include "draw/context.h"

myr_env *myr_context_env(myr_context *context) {
    return &context->env;
}

myr_id myr_object_add(myr_context *context, const myr_object_type *type, void *object) {
    myr_id id = {context};
    if (myr_ids_add(&context->env, &context->ids, type, object, &id) == MYR_OK)
        return id;
    type->destroy(context, object);
    return (myr_id){0};
}

void *myr_object_find(const myr_object_type *type, myr_id id) {
    return id.context ? myr_ids_find(&id.context->ids, type, id) : NULL;
}

void *myr_object_get(const myr_object_type *type, myr_id id) {
    void *object = myr_object_find(type, id);
    if (!object && id.context)
        myr_fail(&id.context->env, MYR_ERROR_STALE_ID,
                 MYR_IS_NULL(id) ? "the %s id is null" : "the %s id is stale: it was destroyed",
                 type->name);
    return object;
}

void myr_object_discard(myr_id id) {
    if (!id.context || id.index >= id.context->ids.slots.count)
        return;
    myr_id_slot slot = id.context->ids.slots.items[id.index];
    if (!slot.type || slot.generation != id.generation)
        return;
    myr_ids_remove(&id.context->ids, id.index);
    slot.type->destroy(id.context, slot.object);
}

myr_status myr_object_destroy(const myr_object_type *type, myr_id id) {
    if (!myr_object_get(type, id))
        return MYR_ERROR_STALE_ID;
    myr_object_discard(id);
    return MYR_OK;
}
