/* A pool as shaders see it. */
#include "shaders.h"
#include "sprites/pool.h"

#include <string.h>

#define GROUP_SIZE 256U

/* As in sprites/streams.wgsl. A feature below these is a stream that varies. */
enum { FEATURE_MOVES = MYR_STREAMS, FEATURE_WRAPS, FEATURE_BOUNCES, FEATURE_TURNS, FEATURE_FIXED };

typedef struct pool_words {
    uint32_t streams[MYR_STREAMS][2]; /* the shared value, or the range's offset and bank */
    uint32_t features, limit, natural, reborn, data_words;
    myr_rect bounds;
    myr_vec2 gravity;
} pool_words;
_Static_assert(sizeof(pool_words) <= MYR_SOURCE_WORDS * sizeof(uint32_t), "a source's room");

static bool is_zero(const myr_pool *pool, uint32_t stream) {
    return !myr_stream_varies(pool, stream) && pool->streams[stream]->shared[0] == 0;
}

static uint32_t features_of(const myr_pool *pool) {
    uint32_t features = 0;
    for (uint32_t stream = 0; stream < MYR_STREAMS; stream++)
        features |= (uint32_t)myr_stream_varies(pool, stream) << stream;
    bool turns = !is_zero(pool, MYR_ATTRIBUTE_ROTATION) || !is_zero(pool, MYR_ATTRIBUTE_SPIN);
    return features | (uint32_t)myr_stream_varies(pool, MYR_STREAM_PREVIOUS) << FEATURE_MOVES |
           (uint32_t)(pool->edge == MYR_EDGE_WRAP) << FEATURE_WRAPS |
           (uint32_t)(pool->edge == MYR_EDGE_BOUNCE) << FEATURE_BOUNCES |
           (uint32_t)turns << FEATURE_TURNS;
}

static uint32_t fixed_features(const myr_pool *pool) {
    return pool->slots.limit >= MYR_SPECIALISED_QUADS ? features_of(pool) | 1U << FEATURE_FIXED : 0;
}

static void write_words(const myr_pool *pool, uint32_t *out) {
    pool_words words = {.features = features_of(pool),
                        .limit = pool->slots.limit,
                        .natural = pool->order.natural,
                        .reborn = pool->order.length,
                        .data_words = pool->user.data_words,
                        .bounds = pool->bounds,
                        .gravity = pool->gravity};
    for (uint32_t number = 0; number < MYR_STREAMS; number++) {
        const myr_stream *stream = pool->streams[number];
        bool varies = myr_stream_varies(pool, number);
        words.streams[number][0] = varies ? stream->range.offset : stream->shared[0];
        words.streams[number][1] = varies ? stream->range.bank : stream->shared[1];
    }
    memcpy(out, &words, sizeof words);
}

myr_status myr_pool_describe(myr_source *source, myr_quads *quads) {
    myr_pool *pool = (myr_pool *)source;
    if (pool->slots.live == 0)
        return MYR_OK;
    MYR_TRY(myr_code_assemble(&pool->geometry, "sprites",
                              &(myr_shader){{&myr_wgsl_sprites_streams, &myr_wgsl_sprites_quad},
                                            {{"FIXED_FEATURES", fixed_features(pool)}}}));
    quads->geometry = &pool->geometry.part;
    quads->shading = pool->user.shades ? &pool->user.shading.part : NULL;
    quads->places = MYR_MAX(pool->order.natural + pool->order.length, pool->slots.limit);
    quads->count = pool->slots.live;
    quads->one_depth = !myr_stream_varies(pool, MYR_ATTRIBUTE_DEPTH);
    memcpy(&quads->depth, pool->streams[MYR_ATTRIBUTE_DEPTH]->shared, sizeof quads->depth);
    quads->needs = pool->sets_images ? pool->context->images.needs : pool->image_needs;
    quads->turns = features_of(pool) >> FEATURE_TURNS & 1;
    quads->typical_size = pool->typical_size;
    write_words(pool, quads->words);
    return MYR_OK;
}

myr_program myr_pool_program(myr_pool *pool, const myr_wgsl *user, myr_program kernel) {
    myr_gpu *gpu = &pool->context->gpu;
    myr_source_record record = {0};
    write_words(pool, record.words);
    myr_program_add(
        &kernel,
        &(myr_program){{{&myr_wgsl_gpu_groups, &myr_wgsl_gpu_heaps, &myr_wgsl_draw_clock,
                         &myr_wgsl_draw_source, &myr_wgsl_sprites_streams},
                        {{"WRITE_HEAPS", 1},
                         {"FIXED_FEATURES", fixed_features(pool)},
                         {"GROUP_SIZE", GROUP_SIZE}}},
                       {{"sources", .constants = myr_gpu_constants(gpu, &record, sizeof record)}}});
    if (user) {
        myr_program images = myr_images_program(pool->context, 0);
        myr_program sampling = myr_sampling_program(pool->context);
        myr_program_add(&kernel, &images);
        myr_program_add(&kernel, &sampling);
        myr_program_add(&kernel, &(myr_program){{{&myr_wgsl_sprites_accessors, user}}});
    }
    return kernel;
}

void myr_pool_dispatch(myr_pool *pool, const myr_program *program, uint32_t threads) {
    myr_gpu_dispatch(&pool->context->gpu, program, myr_divide_up(threads, GROUP_SIZE));
}
