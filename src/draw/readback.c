#include "draw/readback.h"

static void destroy_readback(myr_context *context, void *object) {
    myr_readback_object *readback = object;
    myr_download_abandon(&context->gpu, readback->download);
    myr_free(&context->env, readback->notes);
    myr_free(&context->env, readback);
}

static const myr_object_type readback_type = {"read-back", destroy_readback};

myr_readback myr_readback_create(myr_context *context, uint64_t download_bytes, size_t notes_bytes,
                                 myr_readback_object **readback) {
    myr_readback_object *made = myr_alloc(&context->env, 1, sizeof *made);
    if (!made)
        return (myr_readback){0};
    made->notes = myr_alloc(&context->env, 1, notes_bytes);
    if (made->notes && download_bytes)
        made->download = myr_download_create(&context->gpu, download_bytes);
    if (!made->notes || (download_bytes && !made->download)) {
        destroy_readback(context, made);
        return (myr_readback){0};
    }
    *readback = made;
    myr_id id = myr_object_add(context, &readback_type, made);
    return MYR_ID_AS(myr_readback, id);
}

bool myr_readback_is_ready(myr_readback id) {
    const myr_readback_object *readback = myr_object_get(&readback_type, MYR_ID(id));
    if (!readback)
        return false;
    if (!readback->download || myr_gpu_poll(&id.context->gpu, NULL) != MYR_OK)
        return true;
    return readback->download->state == MYR_MAPPING_READY ||
           readback->download->state == MYR_MAPPING_FAILED;
}

myr_status myr_readback_take(myr_readback id, void *out, size_t size) {
    const myr_readback_object *readback = myr_object_get(&readback_type, MYR_ID(id));
    if (!readback)
        return MYR_ERROR_STALE_ID;
    myr_context *context = id.context;
    if (size < readback->result_size || (!out && readback->result_size))
        return myr_fail(&context->env, MYR_ERROR_ARGUMENT,
                        "the result takes %zu bytes, and there is room for %zu",
                        readback->result_size, out ? size : 0);
    const unsigned char *downloaded = NULL;
    if (readback->download)
        downloaded = myr_download_wait(&context->gpu, readback->download);
    bool arrived = downloaded || !readback->download;
    if (arrived)
        readback->decode(context, readback->notes, downloaded, out);
    myr_object_discard(MYR_ID(id));
    return arrived ? MYR_OK : context->env.error.status;
}

myr_status myr_readback_destroy(myr_readback id) {
    return myr_object_destroy(&readback_type, MYR_ID(id));
}
