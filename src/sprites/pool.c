/* Making pools, their settings, and removing sprites. */
#include "sprites/pool.h"

#include <math.h>
#include <string.h>

static void destroy_pool(myr_context *context, void *object) {
    myr_pool *pool = object;
    myr_source_detach(&pool->source);
    myr_streams_stop(pool);
    myr_user_code_stop(pool);
    myr_string_free(&pool->geometry.text);
    myr_slots_reset(&context->env, &pool->slots, 0);
    myr_free(&context->env, pool->order.reborn.items);
    myr_free(&context->env, pool);
}

const myr_object_type myr_pool_type = {"pool", destroy_pool};

static bool is_empty(const myr_source *source) {
    return ((const myr_pool *)source)->slots.live == 0;
}

static const myr_source_type source_type = {myr_pool_describe, myr_pool_prepare_steps,
                                            myr_pool_step, is_empty};

myr_pool *myr_pool_get(myr_sprites pool) {
    return myr_object_get(&myr_pool_type, MYR_ID(pool));
}

static myr_status set_bounds(myr_pool *pool, myr_edge edge, myr_rect bounds) {
    myr_env *env = &pool->context->env;
    if ((uint32_t)edge > MYR_EDGE_WRAP)
        return myr_fail(env, MYR_ERROR_ARGUMENT, "%d is no myr_edge", (int)edge);
    if (!isfinite(bounds.x + bounds.width) || !isfinite(bounds.y + bounds.height))
        return myr_fail(env, MYR_ERROR_ARGUMENT, "the bounds are not finite");
    if (edge != MYR_EDGE_NONE && (bounds.width <= 0 || bounds.height <= 0))
        return myr_fail(env, MYR_ERROR_ARGUMENT,
                        "the bounds are %g by %g; to bounce or wrap, both must be positive",
                        bounds.width, bounds.height);
    pool->edge = edge;
    pool->bounds = bounds;
    return MYR_OK;
}

static myr_status set_gravity(myr_pool *pool, myr_vec2 gravity) {
    if (!isfinite(gravity.x) || !isfinite(gravity.y))
        return myr_fail(&pool->context->env, MYR_ERROR_ARGUMENT, "the gravity is not finite");
    pool->gravity = gravity;
    return MYR_OK;
}

static myr_status start_uniforms(myr_pool *pool) {
    myr_gpu *gpu = &pool->context->gpu;
    myr_range *range = &pool->streams[MYR_STREAM_UNIFORMS]->range;
    MYR_TRY(myr_range_grow(gpu, range, pool->user.uniform_words, "a pool's Uniforms"));
    return myr_range_fill(gpu, range, 0, range->count, &(uint32_t){0}, 1);
}

static myr_status start_pool(myr_pool *pool, myr_layer layer, const myr_sprites_desc *desc) {
    MYR_TRY(myr_source_attach(&pool->source, layer));
    MYR_TRY(set_bounds(pool, desc->edge, desc->bounds));
    MYR_TRY(set_gravity(pool, desc->gravity));
    MYR_TRY(myr_user_code_start(pool, desc));
    MYR_TRY(start_uniforms(pool));
    return myr_streams_reserve(pool, MYR_MAX(desc->capacity, 1),
                               pool->user.data_words ? MYR_STREAM_BIT(MYR_ATTRIBUTE_DATA) : 0);
}

myr_sprites myr_sprites_create_sized(myr_layer layer, const myr_sprites_desc *given,
                                     size_t given_size) {
    myr_context *context = layer.context;
    myr_pool *pool = context ? myr_alloc(&context->env, 1, sizeof *pool) : NULL;
    if (!pool)
        return (myr_sprites){0};
    pool->source.type = &source_type;
    pool->context = context;
    pool->geometry.text.env = &context->env;
    pool->slots.first_generation = myr_ids_next_generation(&context->ids);
    myr_streams_start(pool);
    myr_sprites_desc desc;
    myr_copy_struct(&desc, sizeof desc, given, given_size);
    if (start_pool(pool, layer, &desc) != MYR_OK) {
        destroy_pool(context, pool);
        return (myr_sprites){0};
    }
    myr_id id = myr_object_add(context, &myr_pool_type, pool);
    if (!MYR_IS_NULL(id))
        pool->source.id = id;
    return MYR_ID_AS(myr_sprites, id);
}

myr_status myr_sprites_destroy(myr_sprites id) {
    return myr_object_destroy(&myr_pool_type, MYR_ID(id));
}

uint32_t myr_sprites_count(myr_sprites id) {
    const myr_pool *pool = myr_pool_get(id);
    return pool ? pool->slots.live : 0;
}

myr_status myr_sprites_set_bounds(myr_sprites id, myr_edge edge, myr_rect bounds) {
    myr_pool *pool = myr_pool_get(id);
    return pool ? set_bounds(pool, edge, bounds) : MYR_ERROR_STALE_ID;
}

myr_status myr_sprites_set_gravity(myr_sprites id, myr_vec2 gravity) {
    myr_pool *pool = myr_pool_get(id);
    return pool ? set_gravity(pool, gravity) : MYR_ERROR_STALE_ID;
}

myr_status myr_sprites_set_uniforms(myr_sprites id, const void *uniforms, size_t size) {
    myr_pool *pool = myr_pool_get(id);
    if (!pool)
        return MYR_ERROR_STALE_ID;
    myr_env *env = &id.context->env;
    uint32_t words = pool->user.uniform_words;
    if (words == 0)
        return myr_fail(env, MYR_ERROR_ARGUMENT, "the pool's WGSL has no struct Uniforms");
    if (!uniforms)
        return myr_fail(env, MYR_ERROR_ARGUMENT, "the uniforms are null");
    if (size != words * sizeof(uint32_t))
        return myr_fail(env, MYR_ERROR_ARGUMENT,
                        "the size given is %zu bytes, but the pool's Uniforms take %zu", size,
                        words * sizeof(uint32_t));
    void *staged =
        myr_range_stage(&id.context->gpu, &pool->streams[MYR_STREAM_UNIFORMS]->range, 0, words);
    if (!staged)
        return env->error.status;
    memcpy(staged, uniforms, size);
    return MYR_OK;
}

static bool is_alive(const myr_pool *pool, myr_sprite sprite) {
    return sprite.generation != MYR_FREE_SLOT &&
           myr_slot_generation(&pool->slots, sprite.index) == sprite.generation;
}

bool myr_sprite_is_alive(myr_sprites id, myr_sprite sprite) {
    const myr_pool *pool = myr_pool_get(id);
    return pool && is_alive(pool, sprite);
}

myr_status myr_pool_check_span(myr_pool *pool, myr_sprite_span span) {
    uint32_t i = 0;
    if (!span.list && !pool->slots.recycling && is_alive(pool, span.first))
        i = pool->slots.limit - span.first.index;
    while (i < span.count && is_alive(pool, myr_sprite_at(span, i)))
        i++;
    if (i >= span.count)
        return MYR_OK;
    const char *cause = MYR_IS_NULL(myr_sprite_at(span, i))
                            ? "null"
                            : "stale: it was removed, or is not of this pool";
    if (span.count == 1)
        return myr_fail(&pool->context->env, MYR_ERROR_STALE_ID, "the sprite id is %s", cause);
    return myr_fail(&pool->context->env, MYR_ERROR_STALE_ID,
                    "the sprite id of the span's member %u is %s", i, cause);
}

static void clear(myr_pool *pool) {
    myr_context *context = pool->context;
    myr_slots_reset(&context->env, &pool->slots, myr_ids_next_generation(&context->ids));
    myr_free(&context->env, pool->order.reborn.items);
    pool->order = (myr_order){0};
}

myr_status myr_sprites_clear(myr_sprites id) {
    myr_pool *pool = myr_pool_get(id);
    if (pool)
        clear(pool);
    return pool ? MYR_OK : MYR_ERROR_STALE_ID;
}

static myr_status remove_run(myr_pool *pool, uint32_t first, uint32_t count) {
    MYR_TRY(myr_stream_fill(pool, MYR_STREAM_LIFE, first, count, &(uint32_t){MYR_DEAD}));
    for (uint32_t slot = first; slot < first + count; slot++)
        myr_slots_release(&pool->slots, slot);
    return MYR_OK;
}

myr_status myr_sprites_remove(myr_sprites id, myr_sprite_span span) {
    myr_pool *pool = myr_pool_get(id);
    if (!pool)
        return MYR_ERROR_STALE_ID;
    MYR_TRY(myr_pool_check_span(pool, span));
    if (span.count == 0)
        return MYR_OK;
    if (!span.list && span.count == pool->slots.live)
        return myr_sprites_clear(id);
    MYR_TRY(myr_slots_start_recycling(&id.context->env, &pool->slots));
    MYR_TRY(myr_streams_reserve(pool, 0, MYR_STREAM_BIT(MYR_STREAM_LIFE)));
    if (!span.list)
        return remove_run(pool, span.first.index, span.count);
    for (uint32_t i = 0; i < span.count; i++)
        if (is_alive(pool, span.list[i])) /* a list may name one twice */
            MYR_TRY(remove_run(pool, span.list[i].index, 1));
    if (pool->slots.live == 0)
        clear(pool);
    return MYR_OK;
}

myr_status myr_sprite_remove(myr_sprites pool, myr_sprite sprite) {
    return myr_sprites_remove(pool, (myr_sprite_span){sprite, 1});
}
