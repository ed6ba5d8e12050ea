/* Ranges are handed out from the top of a heap. When it is full, the heap is copied into a new
 * buffer without its gaps, so it neither fragments nor keeps memory that it no longer needs. */
#include "gpu/gpu.h"

#include <string.h>

#define LEAST_SLACK (64U << 10)
#define MOST_SLACK (1U << 20)
#define MOST_RETIRED_BYTES (128U << 20)
/* What the most demanding shader binds beside the heaps. */
#define OTHER_STORAGE_BUFFERS 6

static uint64_t element_bytes(uint32_t width) {
    return width * sizeof(uint32_t);
}

static uint64_t most_elements(const myr_gpu *gpu, uint32_t width) {
    return gpu->info.max_binding_bytes / element_bytes(width);
}

myr_heap *myr_heap_of(myr_gpu *gpu, const myr_range *range) {
    return &gpu->heaps.banks[range->bank][range->width - 1];
}

const myr_buffer *myr_heap_named(myr_gpu *gpu, const char *name) {
    bool pairs = strncmp(name, "pairs", 5) == 0;
    if (!pairs && strncmp(name, "words", 5) != 0)
        return NULL;
    uint32_t bank = (uint32_t)(name[5] - '0');
    return bank < gpu->heaps.bank_count ? &gpu->heaps.banks[bank][pairs].buffer : NULL;
}

static myr_status add_bank(myr_gpu *gpu) {
    myr_heap *bank = gpu->heaps.banks[gpu->heaps.bank_count];
    for (uint32_t width = 1; width <= 2; width++)
        MYR_TRY(myr_buffer_ensure(gpu, &bank[width - 1].buffer, "a heap",
                                  LEAST_SLACK * element_bytes(width)));
    gpu->heaps.bank_count++;
    return MYR_OK;
}

myr_status myr_heaps_start(myr_gpu *gpu) {
    uint32_t bindable = (gpu->limits.maxStorageBuffersPerShaderStage - OTHER_STORAGE_BUFFERS) / 2;
    gpu->heaps.most_banks = MYR_MIN(bindable, MYR_MAX_BANKS);
    MYR_TRY(myr_edits_start(gpu));
    return add_bank(gpu);
}

void myr_heaps_stop(myr_gpu *gpu) {
    for (size_t bank = 0; bank < MYR_MAX_BANKS; bank++)
        for (size_t i = 0; i < 2; i++)
            myr_buffer_release(gpu, &gpu->heaps.banks[bank][i].buffer);
    myr_buffer_release(gpu, &gpu->heaps.scratch);
    myr_free(gpu->env, gpu->heaps.edits);
}

static void unlink_range(myr_heap *heap, myr_range *range) {
    if (range->count == 0)
        return;
    *(range->previous ? &range->previous->next : &heap->ranges) = range->next;
    if (range->next)
        range->next->previous = range->previous;
    heap->live -= range->count;
}

static void place_on_top(myr_heap *heap, myr_range *range, uint64_t count) {
    range->offset = (uint32_t)heap->top;
    range->count = (uint32_t)count;
    range->previous = NULL;
    range->next = heap->ranges;
    if (range->next)
        range->next->previous = range;
    heap->ranges = range;
    heap->top += count;
    heap->live += count;
}

/* A replaced buffer lives until the commands that use it have run, so they must not pile up. */
static myr_status make_way_for_retiring(myr_gpu *gpu, const myr_buffer *buffer) {
    myr_heaps *heaps = &gpu->heaps;
    if (heaps->retired_after == gpu->submissions && heaps->retired_bytes > MOST_RETIRED_BYTES)
        MYR_TRY(myr_gpu_wait(gpu));
    if (heaps->retired_after != gpu->submissions)
        heaps->retired_bytes = 0;
    heaps->retired_after = gpu->submissions;
    heaps->retired_bytes += buffer->bytes;
    return MYR_OK;
}

/* Moves all of a heap's ranges but `left_out` into a buffer with room for `needed` elements, and
 * hands back the old buffer. */
static myr_status repack(myr_gpu *gpu, myr_heap *heap, uint32_t width, uint64_t needed,
                         const myr_range *left_out, const char *label, myr_buffer *old) {
    /* Slack is for many small ranges: one that grows by more than it would not be spared a copy. */
    bool leaps = needed - heap->live >= MOST_SLACK;
    uint64_t roomy = needed + LEAST_SLACK + (leaps ? 0 : MYR_MIN(needed / 2, MOST_SLACK));
    myr_buffer packed = {0};
    MYR_TRY(make_way_for_retiring(gpu, &heap->buffer));
    MYR_TRY(myr_buffer_ensure(gpu, &packed, label,
                              MYR_MIN(roomy, most_elements(gpu, width)) * element_bytes(width)));
    heap->top = 0;
    for (myr_range *range = heap->ranges; range; range = range->next) {
        if (range == left_out)
            continue;
        myr_gpu_copy(gpu, &heap->buffer, myr_range_byte(range, 0), &packed,
                     heap->top * element_bytes(width), range->count * element_bytes(width));
        range->offset = (uint32_t)heap->top;
        heap->top += range->count;
    }
    *old = heap->buffer;
    heap->buffer = packed;
    return MYR_OK;
}

static void trim(myr_gpu *gpu, myr_heap *heap, uint32_t width) {
    if (heap->buffer.bytes / element_bytes(width) <= 4 * (heap->live + MOST_SLACK) || gpu->lost ||
        gpu->closing || myr_heaps_flush(gpu) != MYR_OK)
        return;
    myr_buffer old = {0};
    if (repack(gpu, heap, width, heap->live, NULL, "a smaller heap", &old) == MYR_OK)
        myr_buffer_release(gpu, &old);
}

void myr_range_free(myr_gpu *gpu, myr_range *range) {
    if (range->count == 0)
        return;
    myr_heap *heap = myr_heap_of(gpu, range);
    unlink_range(heap, range);
    *range = (myr_range){.width = range->width};
    trim(gpu, heap, range->width);
}

void myr_range_shrink(myr_gpu *gpu, myr_range *range, uint64_t count) {
    if (count == 0) {
        myr_range_free(gpu, range);
    } else if (count < range->count) {
        myr_heap *heap = myr_heap_of(gpu, range);
        heap->live -= range->count - count;
        range->count = (uint32_t)count;
        trim(gpu, heap, range->width);
    }
}

/* Elements that a heap would hold with `range` in it at its new size. */
static uint64_t needed_in(myr_gpu *gpu, uint32_t bank, const myr_range *range, uint64_t count) {
    uint64_t live = gpu->heaps.banks[bank][range->width - 1].live;
    return live + count - (bank == range->bank ? range->count : 0);
}

static myr_status choose_bank(myr_gpu *gpu, const myr_range *range, uint64_t count,
                              const char *label, uint32_t *bank) {
    uint64_t most = most_elements(gpu, range->width);
    *bank = range->bank;
    if (needed_in(gpu, *bank, range, count) <= most)
        return MYR_OK;
    for (*bank = 0; *bank < gpu->heaps.most_banks; ++*bank)
        if (needed_in(gpu, *bank, range, count) <= most)
            return *bank < gpu->heaps.bank_count ? MYR_OK : add_bank(gpu);
    return myr_fail(gpu->env, MYR_ERROR_LIMIT,
                    "no room for %s (%llu bytes): this device's limit is %u buffers of %llu bytes "
                    "for such data",
                    label, (unsigned long long)count * element_bytes(range->width),
                    gpu->heaps.most_banks, (unsigned long long)gpu->info.max_binding_bytes);
}

myr_status myr_range_grow(myr_gpu *gpu, myr_range *range, uint64_t count, const char *label) {
    if (count <= range->count)
        return MYR_OK;
    MYR_TRY(myr_heaps_flush(gpu));
    myr_gpu_section(gpu, "upload");
    uint32_t bank = 0;
    MYR_TRY(choose_bank(gpu, range, count, label, &bank));
    myr_heap *from = myr_heap_of(gpu, range);
    myr_heap *to = &gpu->heaps.banks[bank][range->width - 1];
    uint64_t kept_bytes = range->count * element_bytes(range->width);
    uint64_t kept_at = myr_range_byte(range, 0);
    myr_buffer kept_in = from->buffer;

    myr_buffer old = {0};
    if ((to->top + count) * element_bytes(range->width) > to->buffer.bytes) {
        MYR_TRY(
            repack(gpu, to, range->width, needed_in(gpu, bank, range, count), range, label, &old));
    } else if (from == to) {
        /* WebGPU does not copy within one buffer. */
        MYR_TRY(myr_buffer_ensure(gpu, &gpu->heaps.scratch, label, kept_bytes));
        myr_gpu_copy(gpu, &kept_in, kept_at, &gpu->heaps.scratch, 0, kept_bytes);
        kept_in = gpu->heaps.scratch;
        kept_at = 0;
    }
    unlink_range(from, range);
    range->bank = bank;
    place_on_top(to, range, count);
    myr_gpu_copy(gpu, &kept_in, kept_at, &to->buffer, myr_range_byte(range, 0), kept_bytes);
    myr_buffer_release(gpu, &old);
    if (from != to)
        trim(gpu, from, range->width);
    return MYR_OK;
}
