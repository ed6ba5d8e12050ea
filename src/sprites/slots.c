#include "sprites/slots.h"

#include <string.h>

/* A search may pass over this many slots for each that was released. */
#define SEARCHED_PER_RELEASE 64U

static bool is_free(const myr_slots *slots, uint32_t slot) {
    return slots->free_bits.items[slot / 64] >> slot % 64 & 1;
}

static uint32_t next_free(const myr_slots *slots, uint32_t slot) {
    while (slot < slots->limit && !is_free(slots, slot))
        slot = slots->free_bits.items[slot / 64] >> slot % 64 ? slot + 1 : slot / 64 * 64 + 64;
    return MYR_MIN(slot, slots->limit);
}

static uint32_t *run_search_start(myr_slots *slots, uint32_t count) {
    if (slots->released >= slots->limit / SEARCHED_PER_RELEASE) {
        memset(slots->runs_from, 0, sizeof slots->runs_from);
        slots->released = 0;
    }
    uint32_t *start = slots->runs_from;
    for (; count > 3; count /= 2)
        start++;
    return start;
}

uint32_t myr_slots_find(myr_slots *slots, uint32_t count) {
    if (slots->live == slots->limit)
        return slots->limit;
    uint32_t first = slots->search_from = next_free(slots, slots->search_from);
    if (count <= 1)
        return first;
    uint32_t *start = run_search_start(slots, count);
    first = MYR_MAX(first, *start);
    for (uint32_t end = first; end < slots->limit && end - first < count;) {
        if (is_free(slots, end))
            end++;
        else
            first = end = next_free(slots, end);
    }
    *start = first;
    return first;
}

static myr_status reserve(myr_env *env, myr_slots *slots, uint32_t limit) {
    MYR_TRY(MYR_RESERVE(env, slots->generations, limit));
    return MYR_RESERVE(env, slots->free_bits, myr_divide_up(limit, 64));
}

myr_status myr_slots_reserve(myr_env *env, myr_slots *slots, uint32_t limit) {
    return slots->recycling ? reserve(env, slots, limit) : MYR_OK;
}

uint32_t myr_slots_take(myr_slots *slots, uint32_t first, uint32_t count, uint32_t fresh) {
    slots->live += count;
    slots->limit = MYR_MAX(slots->limit, first + count);
    if (!slots->recycling)
        return slots->first_generation;
    for (uint32_t slot = first; slot < first + count; slot++) {
        slots->generations.items[slot] = fresh;
        slots->free_bits.items[slot / 64] &= ~((uint64_t)1 << slot % 64);
    }
    return fresh;
}

myr_status myr_slots_start_recycling(myr_env *env, myr_slots *slots) {
    if (slots->recycling)
        return MYR_OK;
    MYR_TRY(reserve(env, slots, slots->limit));
    for (uint32_t slot = 0; slot < slots->limit; slot++)
        slots->generations.items[slot] = slots->first_generation;
    slots->search_from = slots->limit;
    slots->recycling = true;
    return MYR_OK;
}

void myr_slots_release(myr_slots *slots, uint32_t slot) {
    slots->generations.items[slot] = MYR_FREE_SLOT;
    slots->free_bits.items[slot / 64] |= (uint64_t)1 << slot % 64;
    slots->search_from = MYR_MIN(slots->search_from, slot);
    slots->live--;
    slots->released++;
}

void myr_slots_reset(myr_env *env, myr_slots *slots, uint32_t fresh) {
    myr_free(env, slots->generations.items);
    myr_free(env, slots->free_bits.items);
    *slots = (myr_slots){.first_generation = fresh};
}
