/* Moving sprites on the GPU. */
#include "draw/timeline.h"
#include "shaders.h"
#include "sprites/pool.h"

/* Whether a stream of floats may hold anything but zeros, once the `varying` ones vary. */
static bool is_in_use(const myr_pool *pool, uint32_t stream, uint32_t varying) {
    const uint32_t *shared = pool->streams[stream]->shared;
    return varying & MYR_STREAM_BIT(stream) || myr_stream_varies(pool, stream) ||
           (shared[0] | shared[1]) << 1;
}

/* The streams that a step writes. */
static uint32_t written_streams(const myr_pool *pool) {
    uint32_t streams = pool->user.updates ? pool->user.set_streams : 0;
    if (pool->gravity.x != 0 || pool->gravity.y != 0)
        streams |= MYR_STREAM_BIT(MYR_ATTRIBUTE_VELOCITY);
    bool travels = is_in_use(pool, MYR_ATTRIBUTE_VELOCITY, streams);
    if (travels && pool->edge == MYR_EDGE_BOUNCE)
        streams |= MYR_STREAM_BIT(MYR_ATTRIBUTE_VELOCITY);
    if (travels || pool->edge != MYR_EDGE_NONE || streams & MYR_STREAM_BIT(MYR_ATTRIBUTE_POSITION))
        streams |= MYR_STREAM_BIT(MYR_ATTRIBUTE_POSITION) | MYR_STREAM_BIT(MYR_STREAM_PREVIOUS);
    if (is_in_use(pool, MYR_ATTRIBUTE_SPIN, streams))
        streams |= MYR_STREAM_BIT(MYR_ATTRIBUTE_ROTATION);
    return streams;
}

static myr_program step_program(myr_pool *pool) {
    return myr_pool_program(
        pool, pool->user.updates ? &pool->user.renamed.part : NULL,
        (myr_program){{{&myr_wgsl_sprites_step}, {{"UPDATES", pool->user.updates}}},
                      {myr_clock_at_step(pool->context)}});
}

myr_status myr_pool_prepare_steps(myr_source *source) {
    myr_pool *pool = (myr_pool *)source;
    if (pool->slots.live == 0)
        return MYR_OK;
    uint32_t written = written_streams(pool);
    if (!(written & MYR_STREAM_BIT(MYR_STREAM_PREVIOUS)))
        myr_range_free(&pool->context->gpu, &pool->streams[MYR_STREAM_PREVIOUS]->range);
    MYR_TRY(myr_streams_reserve(pool, 0, written));
    source->moves = written != 0;
    if (!source->moves)
        return MYR_OK;
    if (pool->user.updates)
        MYR_TRY(myr_image_table_send(pool->context));
    /* Compiling can fail, and must not once the positions are swapped. */
    myr_gpu_checkpoint(&pool->context->gpu);
    myr_program program = step_program(pool);
    return myr_gpu_compile(&pool->context->gpu, &program.shader);
}

void myr_pool_step(myr_source *source) {
    myr_pool *pool = (myr_pool *)source;
    if (myr_stream_varies(pool, MYR_STREAM_PREVIOUS)) {
        myr_stream *spare = pool->streams[MYR_STREAM_PREVIOUS];
        pool->streams[MYR_STREAM_PREVIOUS] = pool->streams[MYR_ATTRIBUTE_POSITION];
        pool->streams[MYR_ATTRIBUTE_POSITION] = spare;
    }
    myr_program program = step_program(pool);
    myr_pool_dispatch(pool, &program, pool->slots.limit);
}
