/* Attributes as the API has them, and as streams store them. */
#ifndef MYR_SPRITES_ATTRIBUTES_H
#define MYR_SPRITES_ATTRIBUTES_H

#include "sprites/pool.h"

typedef enum myr_coding {
    MYR_CODING_FINITE,       /* floats, stored as they are */
    MYR_CODING_NOT_NEGATIVE, /* the same */
    MYR_CODING_BYTES,        /* anything, stored as it is */
    MYR_CODING_FLIP,
    MYR_CODING_BOOL,
    MYR_CODING_IMAGE,
    MYR_CODING_TIME
} myr_coding;

typedef struct myr_attribute_info {
    const char *name; /* in errors, and in WGSL after myr_set_ */
    myr_coding coding;
    uint32_t width;      /* of its range */
    size_t size;         /* of one value in C; 0 for Data */
    size_t in_desc;      /* where it is in myr_sprite_desc */
    size_t array_member; /* where its array is in myr_sprite_arrays */
} myr_attribute_info;

extern const myr_attribute_info myr_attributes[MYR_ATTRIBUTE_STREAMS];

/* One attribute's values as a caller gave them. */
typedef struct myr_values {
    uint32_t stream;
    const unsigned char *first; /* null if there are none */
    size_t size, stride;
} myr_values;

myr_values myr_value_of(const myr_pool *pool, uint32_t stream, const void *value);
myr_values myr_values_in(const myr_pool *pool, uint32_t stream, const myr_sprite_arrays *arrays);

/* Reports the first bad value. */
myr_status myr_values_check(myr_pool *pool, myr_values values, uint32_t count);

/* The same for every array, and gives the streams that have one. */
myr_status myr_arrays_check(myr_pool *pool, const myr_sprite_arrays *arrays, uint32_t count,
                            uint32_t *streams);

/* Checks packed floats while each piece is in the cache for its copy. Reports nothing. */
bool myr_floats_copy_if_good(myr_values values, uint32_t count, unsigned char *to);

/* Turns checked values into packed words, which it only writes. */
void myr_values_encode(myr_pool *pool, myr_values values, uint32_t first, uint32_t count,
                       void *words);

/* ---- write.c ---- */

/* Writes checked values to a stream that varies. Only the span's indices count. */
myr_status myr_values_write(myr_pool *pool, myr_values values, myr_sprite_span span);

#endif
