/* Adding sprites. */
#include "sprites/attributes.h"

#include <math.h>
#include <string.h>

/* What every sprite of a run gets, as the streams store it. */
typedef struct common_values {
    uint32_t words[MYR_ATTRIBUTE_STREAMS][2];
    uint32_t data[MYR_MOST_DATA_WORDS];
} common_values;

static const uint32_t *words_of(const common_values *common, uint32_t stream) {
    return stream == MYR_ATTRIBUTE_DATA ? common->data : common->words[stream];
}

static myr_status encode_common(myr_pool *pool, myr_sprite_desc desc, common_values *common) {
    memset(common, 0, sizeof *common);
    desc.scale = desc.scale != 0 ? desc.scale : 1;
    desc.color = myr_color_or_white(desc.color);
    for (uint32_t stream = 0; stream < MYR_ATTRIBUTE_STREAMS; stream++) {
        bool is_data = stream == MYR_ATTRIBUTE_DATA;
        myr_values value = myr_value_of(
            pool, stream, is_data ? desc.data : (char *)&desc + myr_attributes[stream].in_desc);
        if (!value.first)
            continue;
        MYR_TRY(myr_values_check(pool, value, 1));
        myr_values_encode(pool, value, 0, 1, is_data ? common->data : common->words[stream]);
    }
    myr_vec2 size = {desc.size.x != 0 ? desc.size.x : -1, desc.size.y != 0 ? desc.size.y : -1};
    memcpy(common->words[MYR_ATTRIBUTE_SIZE], &size, sizeof size);
    return MYR_OK;
}

/* An empty pool takes the first values that it is given as its shared ones. */
static uint32_t streams_that_differ(myr_pool *pool, const common_values *common) {
    uint32_t streams = 0;
    for (uint32_t stream = 0; stream < MYR_ATTRIBUTE_STREAMS; stream++) {
        uint32_t *shared = pool->streams[stream]->shared;
        if (pool->slots.live == 0)
            memcpy(shared, common->words[stream], sizeof common->words[stream]);
        else if (memcmp(shared, common->words[stream], sizeof common->words[stream]) != 0)
            streams |= MYR_STREAM_BIT(stream);
    }
    return streams;
}

/* Judges by the run's first sprite. */
static void note_size(myr_pool *pool, uint32_t count, const myr_sprite_desc *common,
                      const myr_sprite_arrays *arrays) {
    myr_vec2 size = arrays->sizes ? arrays->sizes[0] : common->size;
    if (size.x == 0 && size.y == 0)
        size = myr_image_size(arrays->images ? arrays->images[0] : common->image);
    float scale = arrays->scales ? arrays->scales[0] : common->scale;
    float side = fmaxf(size.x, size.y) * (scale != 0 ? scale : 1);
    pool->typical_size += (side - pool->typical_size) * (float)count / (float)pool->slots.live;
}

static myr_status write_attributes(myr_pool *pool, myr_sprite_span run, const common_values *common,
                                   const myr_sprite_arrays *arrays) {
    for (uint32_t stream = 0; stream < MYR_ATTRIBUTE_STREAMS; stream++) {
        myr_values values = myr_values_in(pool, stream, arrays);
        MYR_TRY(values.first ? myr_values_write(pool, values, run)
                             : myr_stream_fill(pool, stream, run.first.index, run.count,
                                               words_of(common, stream)));
    }
    if (arrays->positions)
        return MYR_OK;
    return myr_stream_fill(pool, MYR_STREAM_PREVIOUS, run.first.index, run.count,
                           common->words[MYR_ATTRIBUTE_POSITION]);
}

static myr_status add(myr_pool *pool, const myr_sprite_desc *desc, const myr_sprite_arrays *arrays,
                      uint32_t varying, myr_sprite_span *run) {
    myr_context *context = pool->context;
    common_values common;
    MYR_TRY(encode_common(pool, *desc, &common));
    uint32_t count = run->count;
    uint32_t first = myr_slots_find(&pool->slots, count);
    run->first = (myr_sprite){first, pool->slots.first_generation};
    if (count == 0)
        return MYR_OK;
    /* A count that is past all reason is refused before its arrays are read. */
    uint32_t given = 0;
    if (count <= context->gpu.info.max_sprites)
        MYR_TRY(myr_arrays_check(pool, arrays, count, &given));
    varying |= given | streams_that_differ(pool, &common);
    MYR_TRY(myr_streams_reserve(pool, (uint64_t)first + count, varying));
    MYR_TRY(myr_slots_reserve(&context->env, &pool->slots, first + count));
    MYR_TRY(myr_order_reserve(pool, first, count));
    MYR_TRY(write_attributes(pool, *run, &common, arrays));
    uint32_t fresh = myr_ids_next_generation(&context->ids);
    MYR_TRY(myr_order_append(pool, (myr_run){first, count, fresh}));

    run->first.generation = myr_slots_take(&pool->slots, first, count, fresh);
    note_size(pool, count, desc, arrays);
    return MYR_OK;
}

myr_sprite_span myr_pool_add(myr_pool *pool, uint32_t count, const myr_sprite_desc *common,
                             const myr_sprite_arrays *arrays, uint32_t varying) {
    myr_sprite_span run = {.count = count};
    return add(pool, common, arrays, varying, &run) == MYR_OK ? run : (myr_sprite_span){0};
}

myr_sprite_span myr_sprites_add_sized(myr_sprites id, uint32_t count,
                                      const myr_sprite_desc *given_common, size_t common_size,
                                      const myr_sprite_arrays *given_arrays, size_t arrays_size) {
    myr_pool *pool = myr_pool_get(id);
    myr_sprite_desc common;
    myr_sprite_arrays arrays;
    myr_copy_struct(&common, sizeof common, given_common, common_size);
    myr_copy_struct(&arrays, sizeof arrays, given_arrays, arrays_size);
    return pool ? myr_pool_add(pool, count, &common, &arrays, 0) : (myr_sprite_span){0};
}

myr_sprite myr_sprite_add_sized(myr_sprites pool, const myr_sprite_desc *desc, size_t desc_size) {
    return myr_sprites_add_sized(pool, 1, desc, desc_size, NULL, 0).first;
}
