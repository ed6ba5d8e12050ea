/* The shared arenas that hold every source's data.
 *
 * A shader can bind few buffers, and on some adapters only 128 MiB of each. So data lives in
 * ranges of a few heaps, which any shader sees all of through gpu/heaps.wgsl. Heaps come in banks
 * of two: wordsN holds one-word elements, and pairsN two-word ones, which load in one piece. */
#ifndef MYR_GPU_HEAP_H
#define MYR_GPU_HEAP_H

#include "gpu/mapping.h"

#define MYR_MAX_BANKS 6

/* Starts as {.width = 1 or 2}, and must not move while it holds elements. Any resize may change
 * the offset of every range, and the bank of its own. */
typedef struct myr_range {
    uint32_t width; /* words in an element */
    uint32_t bank, offset, count;
    struct myr_range *next, *previous;
} myr_range;

typedef struct myr_heap {
    myr_buffer buffer;
    myr_range *ranges;
    uint64_t live, top; /* elements in ranges, and the end of the last */
} myr_heap;

typedef struct myr_edits myr_edits;

typedef struct myr_heaps {
    myr_heap banks[MYR_MAX_BANKS][2];
    uint32_t bank_count, most_banks;
    myr_edits *edits;
    myr_buffer scratch;
    uint64_t retired_bytes; /* of the buffers replaced since submission number `retired_after` */
    uint64_t retired_after;
} myr_heaps;

/* ---- heap.c ---- */

/* Grows a range to at least `count` elements, on the GPU. What it holds is kept; the rest is
 * undefined. `label` names the data in errors. */
myr_status myr_range_grow(myr_gpu *gpu, myr_range *range, uint64_t count, const char *label);

/* Gives back all but the first `count` elements. */
void myr_range_shrink(myr_gpu *gpu, myr_range *range, uint64_t count);
void myr_range_free(myr_gpu *gpu, myr_range *range);

myr_heap *myr_heap_of(myr_gpu *gpu, const myr_range *range);

/* Where element `index` is in its heap's buffer. */
static inline uint64_t myr_range_byte(const myr_range *range, uint64_t index) {
    return (range->offset + index) * range->width * sizeof(uint32_t);
}

myr_status myr_heaps_start(myr_gpu *gpu);
void myr_heaps_stop(myr_gpu *gpu);

/* The buffer that gpu/heaps.wgsl calls `name`, or null. */
const myr_buffer *myr_heap_named(myr_gpu *gpu, const char *name);

/* ---- heap_write.c. Writes take effect in the order that they were made. ---- */

/* Queues one element for a list that a shader scatters. */
myr_status myr_range_set(myr_gpu *gpu, const myr_range *range, uint32_t index, const void *value);

/* Repeats `value`, of `value_count` elements, over `count` elements. */
myr_status myr_range_fill(myr_gpu *gpu, const myr_range *range, uint32_t first, uint32_t count,
                          const uint32_t *value, uint32_t value_count);

/* Writes start, start + 1, … to `count` words. */
myr_status myr_range_count_up(myr_gpu *gpu, const myr_range *range, uint32_t first, uint32_t count,
                              uint32_t start);

/* myr_gpu_stage, for elements of a range. */
void *myr_range_stage(myr_gpu *gpu, const myr_range *range, uint32_t first, uint32_t count);

/* Copies elements to the same place in another range of their width. */
myr_status myr_range_copy(myr_gpu *gpu, const myr_range *from, const myr_range *to, uint32_t first,
                          uint32_t count);

/* Records the queued elements. Call it before any command that uses a heap. */
myr_status myr_heaps_flush(myr_gpu *gpu);

myr_status myr_edits_start(myr_gpu *gpu);

#endif
