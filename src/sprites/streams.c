#include "sprites/attributes.h"

#define LEAST_CAPACITY 16U
/* Past this a pool grows by an eighth, not a half. */
#define LARGE_CAPACITY (1U << 20)

void myr_streams_start(myr_pool *pool) {
    for (uint32_t stream = 0; stream < MYR_STREAMS; stream++) {
        pool->streams[stream] = &pool->storage[stream];
        pool->storage[stream].range.width =
            stream < MYR_ATTRIBUTE_STREAMS ? myr_attributes[stream].width : 1;
    }
    pool->storage[MYR_STREAM_PREVIOUS].range.width = 2;
}

void myr_streams_stop(myr_pool *pool) {
    for (uint32_t stream = 0; stream < MYR_STREAMS; stream++)
        myr_range_free(&pool->context->gpu, &pool->storage[stream].range);
}

uint32_t myr_stream_elements(const myr_pool *pool, uint32_t stream) {
    return stream == MYR_ATTRIBUTE_DATA ? pool->user.data_words : 1;
}

myr_status myr_stream_fill(myr_pool *pool, uint32_t stream, uint32_t first, uint32_t count,
                           const uint32_t *value) {
    if (!myr_stream_varies(pool, stream))
        return MYR_OK;
    uint32_t elements = myr_stream_elements(pool, stream);
    return myr_range_fill(&pool->context->gpu, &pool->streams[stream]->range, first * elements,
                          count * elements, value, elements);
}

myr_status myr_streams_settle(myr_pool *pool, uint32_t first, uint32_t count) {
    if (!myr_stream_varies(pool, MYR_STREAM_PREVIOUS))
        return MYR_OK;
    return myr_range_copy(&pool->context->gpu, &pool->streams[MYR_ATTRIBUTE_POSITION]->range,
                          &pool->streams[MYR_STREAM_PREVIOUS]->range, first, count);
}

static myr_status grow_stream(myr_pool *pool, uint32_t stream, uint32_t capacity) {
    bool was_shared = !myr_stream_varies(pool, stream);
    MYR_TRY(myr_range_grow(&pool->context->gpu, &pool->streams[stream]->range,
                           (uint64_t)capacity * myr_stream_elements(pool, stream),
                           "an attribute of a pool's sprites"));
    if (!was_shared || pool->slots.limit == 0)
        return MYR_OK;
    if (stream == MYR_STREAM_PREVIOUS)
        return myr_streams_settle(pool, 0, pool->slots.limit);
    return myr_stream_fill(pool, stream, 0, pool->slots.limit, pool->streams[stream]->shared);
}

static myr_status choose_capacity(myr_pool *pool, uint64_t slots, uint32_t *capacity) {
    *capacity = pool->capacity;
    if (slots <= pool->capacity)
        return MYR_OK;
    const myr_adapter_info *adapter = &pool->context->gpu.info;
    uint64_t most = adapter->max_sprites;
    if (pool->user.data_words)
        most = MYR_MIN(most, adapter->max_binding_bytes / 4 / pool->user.data_words);
    if (slots > most)
        return myr_fail(&pool->context->env, MYR_ERROR_LIMIT,
                        "%llu sprites are past this adapter's limit of %llu for the pool",
                        (unsigned long long)slots, (unsigned long long)most);
    uint64_t roomy = pool->capacity + pool->capacity / (pool->capacity < LARGE_CAPACITY ? 2 : 8);
    *capacity = (uint32_t)MYR_MIN(MYR_MAX(slots, roomy + LEAST_CAPACITY), most);
    return MYR_OK;
}

myr_status myr_streams_reserve(myr_pool *pool, uint64_t slots, uint32_t varying) {
    uint32_t capacity = 0;
    MYR_TRY(choose_capacity(pool, slots, &capacity));
    uint32_t counts[MYR_SLOT_STREAMS];
    for (uint32_t stream = 0; stream < MYR_SLOT_STREAMS; stream++) {
        counts[stream] = pool->streams[stream]->range.count;
        bool grows = counts[stream] ? capacity > pool->capacity : varying >> stream & 1;
        myr_status status = grows ? grow_stream(pool, stream, capacity) : MYR_OK;
        if (status == MYR_OK)
            continue;
        /* What was taken for too large a pool is better left to others. */
        for (uint32_t undone = 0; undone <= stream; undone++)
            myr_range_shrink(&pool->context->gpu, &pool->streams[undone]->range, counts[undone]);
        return status;
    }
    pool->capacity = capacity;
    return MYR_OK;
}
