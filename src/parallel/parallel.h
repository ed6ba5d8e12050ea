/* Scan, stable compaction and stable radix sort, sized by counts that stay on the GPU.
 * They only record commands: myr_gpu_check collects their failures. */
#ifndef MYR_PARALLEL_PARALLEL_H
#define MYR_PARALLEL_PARALLEL_H

#include "gpu/dispatch.h"

/* Working memory, which grows as needed. Starts as {.gpu = gpu}. */
typedef struct myr_parallel {
    myr_gpu *gpu;
    bool portable; /* leave subgroups unused even where the device has them */
    myr_buffer arguments, sums, masks, digits, bands;
} myr_parallel;

void myr_parallel_release(myr_parallel *parallel);

/* How many items there are: a word of a buffer, taken as at most `most`. With no buffer, `most`. */
typedef struct myr_count {
    const myr_buffer *buffer;
    uint32_t word;
    uint32_t most;
} myr_count;

/* Replaces each u32 of `values` by the sum of those before it, wrapping. The sum of all goes to
 * word `total_word` of `total`, if given, which must not be the word that holds the count. */
void myr_scan(myr_parallel *parallel, const myr_buffer *values, myr_count count,
              const myr_buffer *total, uint32_t total_word);

/* Items that one workgroup of a compaction looks at: those from a multiple of this number. */
#define MYR_COMPACT_BLOCK 2048U

/* Numbers the items that pass a test, in order. `program` supplies
 *   fn keep(item: u32) -> bool          called once for each item
 *   fn emit(item: u32, place: u32)      called once for each item kept
 * A workgroup stays within one block. Neither function may use barriers; emit may run in another
 * thread than keep, and sees what keep wrote for that item. The compaction adds gpu/groups.wgsl,
 * `main`, names that start with compact_ or COMPACT_, and two storage buffers. How many were kept
 * goes to word `kept_word` of `kept`. If the program binds that buffer or the count's too, it must
 * declare it read_write. */
void myr_compact(myr_parallel *parallel, const myr_program *program, myr_count count,
                 const myr_buffer *kept, uint32_t kept_word);

/* Side 0 holds the input, and side 1 is scratch of the same length. The four buffers differ from
 * each other and from the count's. */
typedef struct myr_sort_buffers {
    const myr_buffer *keys[2], *values[2];
} myr_sort_buffers;

/* Sorts u32 pairs by their keys, which are below 2^key_bits, keeping ties in order. Returns the
 * side that then holds them, which is 0 for 32 bits. For floats, see parallel/float_key.wgsl. */
uint32_t myr_sort_pairs(myr_parallel *parallel, myr_sort_buffers buffers, myr_count count,
                        uint32_t key_bits);

#endif
