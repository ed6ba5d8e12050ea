/* Creation order, which breaks ties in the sort.
 *
 * While slots are filled from the first up, their own order is it. Once one is reused, every later
 * sprite also goes on a list of the reborn, and the cull visits the natural slots, then that list.
 * A slot's `life` says where it counts: 0 in its natural place, n as the list's entry n - 1, or
 * nowhere. So removing a sprite is one write, and entries that it leaves are dropped later. */
#include "sprites/pool.h"

#define LEAST_TIDIED 1024U

static bool is_natural(const myr_order *order, uint32_t first) {
    return order->length == 0 && first == order->natural;
}

static myr_status write_run(myr_pool *pool, myr_run run) {
    myr_gpu *gpu = &pool->context->gpu;
    myr_order *order = &pool->order;
    order->reborn.items[order->reborn.count++] = run;
    uint32_t entry = order->length;
    order->length += run.count;
    MYR_TRY(myr_range_count_up(gpu, &pool->streams[MYR_STREAM_REBORN]->range, entry, run.count,
                               run.first));
    return myr_range_count_up(gpu, &pool->streams[MYR_STREAM_LIFE]->range, run.first, run.count,
                              entry + 1);
}

/* Takes the next stretch of living sprites off a run; an empty one when none is left. */
static myr_run take_living(const myr_slots *slots, myr_run *run) {
    uint32_t end = run->first + run->count;
    myr_run living = {run->first, 0, run->generation};
    while (living.first < end && myr_slot_generation(slots, living.first) != run->generation)
        living.first++;
    while (living.first + living.count < end &&
           myr_slot_generation(slots, living.first + living.count) == run->generation)
        living.count++;
    run->first = living.first + living.count;
    run->count = end - run->first;
    return living;
}

static myr_status tidy(myr_pool *pool) {
    myr_env *env = &pool->context->env;
    myr_order old = pool->order;
    size_t stretches = 0;
    for (size_t i = 0; i < old.reborn.count; i++)
        for (myr_run run = old.reborn.items[i]; take_living(&pool->slots, &run).count;)
            stretches++;
    myr_order fresh = {old.natural};
    MYR_TRY(MYR_RESERVE(env, fresh.reborn, stretches + 1));
    pool->order = fresh;
    myr_status status = MYR_OK;
    for (size_t i = 0; i < old.reborn.count; i++) {
        myr_run run = old.reborn.items[i];
        for (myr_run living; (living = take_living(&pool->slots, &run)).count;) {
            myr_status written = write_run(pool, living);
            status = status == MYR_OK ? written : status;
        }
    }
    myr_free(env, old.reborn.items);
    pool->order.tidy_at = 2 * pool->order.length;
    return status;
}

myr_status myr_order_reserve(myr_pool *pool, uint32_t first, uint32_t count) {
    myr_order *order = &pool->order;
    if (order->length > order->tidy_at + LEAST_TIDIED)
        MYR_TRY(tidy(pool));
    if (is_natural(order, first))
        return MYR_OK;
    MYR_TRY(MYR_RESERVE(&pool->context->env, order->reborn, order->reborn.count + 1));
    myr_range *range = &pool->streams[MYR_STREAM_REBORN]->range;
    uint64_t needed = (uint64_t)order->length + count;
    if (needed <= range->count)
        return MYR_OK;
    return myr_range_grow(&pool->context->gpu, range, needed + order->length / 2 + LEAST_TIDIED,
                          "the order of a pool's sprites");
}

myr_status myr_order_append(myr_pool *pool, myr_run run) {
    myr_order before = pool->order;
    myr_status status = MYR_OK;
    if (is_natural(&before, run.first)) {
        pool->order.natural += run.count;
        status = myr_stream_fill(pool, MYR_STREAM_LIFE, run.first, run.count, &(uint32_t){0});
    } else {
        status = write_run(pool, run);
    }
    if (status != MYR_OK)
        pool->order = before;
    return status;
}
