/* Hashes for cache keys. */
#ifndef MYR_BASE_HASH_H
#define MYR_BASE_HASH_H

#include <stdint.h>

/* SplitMix64's finaliser over the two. */
static inline uint64_t myr_hash_mix(uint64_t hash, uint64_t value) {
    hash = (hash ^ value) + 0x9E3779B97F4A7C15U;
    hash = (hash ^ (hash >> 30)) * 0xBF58476D1CE4E5B9U;
    hash = (hash ^ (hash >> 27)) * 0x94D049BB133111EBU;
    return hash ^ (hash >> 31);
}

/* FNV-1a. */
static inline uint64_t myr_hash_text(const char *text) {
    uint64_t hash = 0xCBF29CE484222325U;
    for (; *text; text++)
        hash = (hash ^ (unsigned char)*text) * 0x100000001B3U;
    return hash;
}

#endif
