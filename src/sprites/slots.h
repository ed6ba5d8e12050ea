/* Which slots of a pool hold sprites, and of which generation. Until one is removed, all share
 * a generation and nothing is stored for them. */
#ifndef MYR_SPRITES_SLOTS_H
#define MYR_SPRITES_SLOTS_H

#include "base/env.h"

#define MYR_FREE_SLOT UINT32_MAX

typedef struct myr_slots {
    uint32_t live, limit;      /* every slot in use is below the limit */
    uint32_t first_generation; /* of every sprite, until `recycling` */
    bool recycling;
    MYR_ARRAY(uint32_t) generations;
    MYR_ARRAY(uint64_t) free_bits;
    uint32_t search_from; /* no slot below is free */
    /* Where the last search for 2 or 3 slots in a row ended, for 4 to 7, and so on. The gaps before
     * it are searched again only once enough slots were released to pay for that. */
    uint32_t runs_from[32];
    uint32_t released;
} myr_slots;

static inline uint32_t myr_slot_generation(const myr_slots *slots, uint32_t slot) {
    if (slot >= slots->limit)
        return MYR_FREE_SLOT;
    return slots->recycling ? slots->generations.items[slot] : slots->first_generation;
}

/* A low slot with `count` free ones in a row, counting all past the limit as free. */
uint32_t myr_slots_find(myr_slots *slots, uint32_t count);

/* Makes room to take the slots below `limit`. */
myr_status myr_slots_reserve(myr_env *env, myr_slots *slots, uint32_t limit);

/* Returns their generation, which is `fresh` if they need a new one. */
uint32_t myr_slots_take(myr_slots *slots, uint32_t first, uint32_t count, uint32_t fresh);

/* Must come before the first release. */
myr_status myr_slots_start_recycling(myr_env *env, myr_slots *slots);
void myr_slots_release(myr_slots *slots, uint32_t slot);

/* Frees all slots, and the memory. */
void myr_slots_reset(myr_env *env, myr_slots *slots, uint32_t fresh);

#endif
