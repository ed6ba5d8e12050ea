/* The table behind the public ids. */
#ifndef MYR_BASE_IDS_H
#define MYR_BASE_IDS_H

#include "base/env.h"

typedef struct myr_object_type {
    const char *name; /* for errors: "image" */
    void (*destroy)(myr_context *context, void *object);
} myr_object_type;

typedef struct myr_id_slot {
    const myr_object_type *type; /* null while free */
    void *object;
    uint32_t generation;
    uint32_t next_free; /* index + 1 */
} myr_id_slot;

typedef struct myr_ids {
    MYR_ARRAY(myr_id_slot) slots;
    uint32_t first_free; /* index + 1 */
    uint32_t last_generation;
} myr_ids;

/* Any public id, without its type. */
MYR_DECLARE_ID(myr_id);
#define MYR_ID(id) ((myr_id){(id).context, (id).index, (id).generation})
#define MYR_ID_AS(type, id) ((type){(id).context, (id).index, (id).generation})

/* Never 0, and not repeated until 2³² more were given. */
uint32_t myr_ids_next_generation(myr_ids *ids);

/* Fills in the index and generation of `id`. */
myr_status myr_ids_add(myr_env *env, myr_ids *ids, const myr_object_type *type, void *object,
                       myr_id *id);

/* The object, or null if the id is null, stale or of another type. Reports nothing. */
static inline void *myr_ids_find(const myr_ids *ids, const myr_object_type *type, myr_id id) {
    if (id.index >= ids->slots.count)
        return NULL;
    const myr_id_slot *slot = &ids->slots.items[id.index];
    return slot->type == type && slot->generation == id.generation ? slot->object : NULL;
}

void myr_ids_remove(myr_ids *ids, uint32_t index);

#endif
