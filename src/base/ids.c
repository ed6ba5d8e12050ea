#include "base/ids.h"

uint32_t myr_ids_next_generation(myr_ids *ids) {
    /* The greatest value is left out too: pools mark free slots with it. */
    ids->last_generation = ids->last_generation % (UINT32_MAX - 1) + 1;
    return ids->last_generation;
}

myr_status myr_ids_add(myr_env *env, myr_ids *ids, const myr_object_type *type, void *object,
                       myr_id *id) {
    if (ids->first_free) {
        id->index = ids->first_free - 1;
        ids->first_free = ids->slots.items[id->index].next_free;
    } else {
        MYR_TRY(MYR_RESERVE(env, ids->slots, ids->slots.count + 1));
        id->index = (uint32_t)ids->slots.count++;
    }
    id->generation = myr_ids_next_generation(ids);
    ids->slots.items[id->index] = (myr_id_slot){type, object, id->generation, 0};
    return MYR_OK;
}

void myr_ids_remove(myr_ids *ids, uint32_t index) {
    ids->slots.items[index] = (myr_id_slot){.next_free = ids->first_free};
    ids->first_free = index + 1;
}
