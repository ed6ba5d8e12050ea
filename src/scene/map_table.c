/* A hash table with open addressing. */
#include "base/hash.h"
#include "scene/map.h"

#include <string.h>

typedef struct myr_map_slot {
    myr_map_key key;
    void *value; /* null while free */
} slot;

static bool is_same(const myr_map_key *a, const myr_map_key *b) {
    return a->topic == b->topic && a->owner == b->owner &&
           memcmp(&a->numbers, &b->numbers, sizeof a->numbers) == 0;
}

/* The slot that holds the key, or would. */
static slot *probe(const myr_map_table *table, const myr_map_key *key) {
    uint64_t hash = myr_hash_mix((uintptr_t)key->owner + key->topic,
                                 (uint64_t)key->numbers.x << 32 | key->numbers.y);
    hash = myr_hash_mix(hash, (uint64_t)key->numbers.width << 32 | key->numbers.height);
    for (;; hash++) {
        slot *found = &table->slots[hash & (table->capacity - 1)];
        if (!found->value || is_same(&found->key, key))
            return found;
    }
}

void *myr_map_recall(const myr_map_table *table, myr_map_key key) {
    return table->count ? probe(table, &key)->value : NULL;
}

static myr_status grow(myr_env *env, myr_map_table *table) {
    myr_map_table grown = {.count = table->count, .capacity = MYR_MAX(table->capacity * 2, 256)};
    grown.slots = myr_alloc(env, grown.capacity, sizeof *grown.slots);
    if (!grown.slots)
        return MYR_ERROR_MEMORY;
    for (size_t i = 0; i < table->capacity; i++)
        if (table->slots[i].value)
            *probe(&grown, &table->slots[i].key) = table->slots[i];
    myr_free(env, table->slots);
    *table = grown;
    return MYR_OK;
}

myr_status myr_map_remember(myr_env *env, myr_map_table *table, myr_map_key key, void *value) {
    if (table->count * 3 >= table->capacity * 2)
        MYR_TRY(grow(env, table));
    slot *found = probe(table, &key);
    table->count += !found->value;
    *found = (slot){key, value};
    return MYR_OK;
}
