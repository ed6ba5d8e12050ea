/* Changing sprites. */
#include "sprites/attributes.h"

#include <string.h>

/* A shorter run joins the list of edits, and saves a copy of its own. */
#define LEAST_COPIED_RUN 64U

static myr_status set_slot(myr_pool *pool, uint32_t stream, uint32_t slot, const uint32_t *words) {
    MYR_TRY(myr_stream_fill(pool, stream, slot, 1, words));
    if (stream != MYR_ATTRIBUTE_POSITION)
        return MYR_OK;
    return myr_stream_fill(pool, MYR_STREAM_PREVIOUS, slot, 1, words);
}

static myr_status copy_run(myr_pool *pool, myr_values values, uint32_t first, uint32_t count) {
    const myr_range *range = &pool->streams[values.stream]->range;
    uint32_t elements = myr_stream_elements(pool, values.stream);
    uint32_t most = MYR_MAX_STAGING_BYTES / 4 / (elements * range->width);
    for (uint32_t done = 0; done < count; done += most) {
        uint32_t piece = MYR_MIN(count - done, most);
        void *staged = myr_range_stage(&pool->context->gpu, range, (first + done) * elements,
                                       piece * elements);
        if (!staged)
            return pool->context->env.error.status;
        myr_values_encode(pool, values, done, piece, staged);
    }
    return values.stream == MYR_ATTRIBUTE_POSITION ? myr_streams_settle(pool, first, count)
                                                   : MYR_OK;
}

myr_status myr_values_write(myr_pool *pool, myr_values values, myr_sprite_span span) {
    if (!span.list && span.count >= LEAST_COPIED_RUN)
        return copy_run(pool, values, span.first.index, span.count);
    for (uint32_t i = 0; i < span.count; i++) {
        uint32_t words[MYR_MOST_DATA_WORDS];
        myr_values_encode(pool, values, i, 1, words);
        MYR_TRY(set_slot(pool, values.stream, myr_sprite_at(span, i).index, words));
    }
    return MYR_OK;
}

/* The only array, if it is of packed floats and can go up in one copy; else none. */
static myr_values lone_floats(const myr_pool *pool, myr_sprite_span span,
                              const myr_sprite_arrays *arrays) {
    myr_values lone = {0};
    for (uint32_t stream = 0; stream < MYR_ATTRIBUTE_STREAMS; stream++) {
        myr_values values = myr_values_in(pool, stream, arrays);
        if (!values.first)
            continue;
        if (lone.first || myr_attributes[stream].coding > MYR_CODING_NOT_NEGATIVE ||
            !myr_stream_varies(pool, stream) || values.stride != values.size || span.list ||
            span.count < LEAST_COPIED_RUN || span.count > MYR_MAX_STAGING_BYTES / values.size)
            return (myr_values){0};
        lone = values;
    }
    return lone;
}

/* Positions from the CPU each frame are bound by reading them, so this reads them only once. */
static myr_status copy_floats(myr_pool *pool, myr_values values, uint32_t first, uint32_t count) {
    myr_gpu *gpu = &pool->context->gpu;
    MYR_TRY(myr_heaps_flush(gpu));
    myr_staged staged = myr_gpu_claim_staging(gpu, values.size * count);
    if (!staged.memory)
        return gpu->env->error.status;
    if (!myr_floats_copy_if_good(values, count, staged.memory))
        return myr_values_check(pool, values, count);
    const myr_range *range = &pool->streams[values.stream]->range;
    myr_gpu_send_staged(gpu, staged, &myr_heap_of(gpu, range)->buffer,
                        myr_range_byte(range, first));
    return values.stream == MYR_ATTRIBUTE_POSITION ? myr_streams_settle(pool, first, count)
                                                   : MYR_OK;
}

myr_status myr_sprites_write_sized(myr_sprites id, myr_sprite_span span,
                                   const myr_sprite_arrays *given, size_t given_size) {
    myr_pool *pool = myr_pool_get(id);
    if (!pool)
        return MYR_ERROR_STALE_ID;
    myr_sprite_arrays arrays;
    myr_copy_struct(&arrays, sizeof arrays, given, given_size);
    uint32_t streams = 0;
    MYR_TRY(myr_pool_check_span(pool, span));
    myr_values lone = lone_floats(pool, span, &arrays);
    if (lone.first)
        return copy_floats(pool, lone, span.first.index, span.count);
    MYR_TRY(myr_arrays_check(pool, &arrays, span.count, &streams));
    MYR_TRY(myr_streams_reserve(pool, 0, span.count ? streams : 0));
    for (uint32_t stream = 0; stream < MYR_ATTRIBUTE_STREAMS; stream++)
        if (streams & MYR_STREAM_BIT(stream))
            MYR_TRY(myr_values_write(pool, myr_values_in(pool, stream, &arrays), span));
    return MYR_OK;
}

static myr_status set(myr_sprites id, myr_sprite sprite, uint32_t stream, const void *given) {
    myr_pool *pool = myr_pool_get(id);
    if (!pool)
        return MYR_ERROR_STALE_ID;
    if (!given)
        return myr_fail(&id.context->env, MYR_ERROR_ARGUMENT, "the sprite's data is null");
    myr_values value = myr_value_of(pool, stream, given);
    MYR_TRY(myr_pool_check_span(pool, (myr_sprite_span){sprite, 1}));
    MYR_TRY(myr_values_check(pool, value, 1));
    uint32_t words[MYR_MOST_DATA_WORDS];
    myr_values_encode(pool, value, 0, 1, words);
    if (!myr_stream_varies(pool, stream)) {
        if (memcmp(words, pool->streams[stream]->shared,
                   myr_attributes[stream].width * sizeof *words) == 0)
            return MYR_OK;
        MYR_TRY(myr_streams_reserve(pool, 0, MYR_STREAM_BIT(stream)));
    }
    return set_slot(pool, stream, sprite.index, words);
}

myr_status myr_sprite_set_position(myr_sprites pool, myr_sprite sprite, myr_vec2 position) {
    return set(pool, sprite, MYR_ATTRIBUTE_POSITION, &position);
}

myr_status myr_sprite_set_size(myr_sprites pool, myr_sprite sprite, myr_vec2 size) {
    return set(pool, sprite, MYR_ATTRIBUTE_SIZE, &size);
}

myr_status myr_sprite_set_scale(myr_sprites pool, myr_sprite sprite, float scale) {
    return set(pool, sprite, MYR_ATTRIBUTE_SCALE, &scale);
}

myr_status myr_sprite_set_rotation(myr_sprites pool, myr_sprite sprite, float rotation) {
    return set(pool, sprite, MYR_ATTRIBUTE_ROTATION, &rotation);
}

myr_status myr_sprite_set_pivot(myr_sprites pool, myr_sprite sprite, myr_vec2 pivot) {
    return set(pool, sprite, MYR_ATTRIBUTE_PIVOT, &pivot);
}

myr_status myr_sprite_set_color(myr_sprites pool, myr_sprite sprite, myr_color color) {
    return set(pool, sprite, MYR_ATTRIBUTE_COLOR, &color);
}

myr_status myr_sprite_set_depth(myr_sprites pool, myr_sprite sprite, float depth) {
    return set(pool, sprite, MYR_ATTRIBUTE_DEPTH, &depth);
}

myr_status myr_sprite_set_velocity(myr_sprites pool, myr_sprite sprite, myr_vec2 velocity) {
    return set(pool, sprite, MYR_ATTRIBUTE_VELOCITY, &velocity);
}

myr_status myr_sprite_set_spin(myr_sprites pool, myr_sprite sprite, float spin) {
    return set(pool, sprite, MYR_ATTRIBUTE_SPIN, &spin);
}

myr_status myr_sprite_set_flip(myr_sprites pool, myr_sprite sprite, myr_flip flip) {
    return set(pool, sprite, MYR_ATTRIBUTE_FLIP, &flip);
}

myr_status myr_sprite_set_additive(myr_sprites pool, myr_sprite sprite, bool additive) {
    return set(pool, sprite, MYR_ATTRIBUTE_ADDITIVE, &additive);
}

myr_status myr_sprite_set_hidden(myr_sprites pool, myr_sprite sprite, bool hidden) {
    return set(pool, sprite, MYR_ATTRIBUTE_HIDDEN, &hidden);
}

myr_status myr_sprite_set_image(myr_sprites pool, myr_sprite sprite, myr_image image) {
    return set(pool, sprite, MYR_STREAM_IMAGE, &image);
}

myr_status myr_sprite_set_animation_time(myr_sprites pool, myr_sprite sprite, float seconds) {
    return set(pool, sprite, MYR_STREAM_START, &seconds);
}

myr_status myr_sprite_set_data(myr_sprites pool, myr_sprite sprite, const void *data) {
    return set(pool, sprite, MYR_ATTRIBUTE_DATA, data);
}
