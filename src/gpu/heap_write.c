#include "gpu/dispatch.h"
#include "shaders.h"

#include <string.h>

#define EDIT_TABLE_BITS 16
#define EDIT_TABLE_SIZE (1U << EDIT_TABLE_BITS)
#define MOST_EDITS (EDIT_TABLE_SIZE / 2)
#define GROUP_SIZE 256U
#define MOST_PATTERN_WORDS 64U
/* A fill this short joins the list of edits, and saves a dispatch. */
#define MOST_LISTED_FILL MOST_PATTERN_WORDS

/* As gpu/heap_scatter.wgsl reads it. */
typedef struct edit {
    uint32_t heap, address, value[2];
} edit;

struct myr_edits {
    edit list[MOST_EDITS];
    uint32_t count;
    /* Finds an element's edit, so that the last value wins and no two threads write one place.
     * A cell is in use if the edit that it names points back at it; none needs clearing. */
    uint16_t table[EDIT_TABLE_SIZE];
    uint16_t cells[MOST_EDITS];
};

myr_status myr_edits_start(myr_gpu *gpu) {
    gpu->heaps.edits = myr_alloc(gpu->env, 1, sizeof *gpu->heaps.edits);
    return gpu->heaps.edits ? MYR_OK : MYR_ERROR_MEMORY;
}

static void run(myr_gpu *gpu, const myr_wgsl *kernel, const void *job, size_t job_bytes,
                uint32_t threads) {
    myr_gpu_checkpoint(gpu);
    myr_gpu_section(gpu, "upload");
    myr_gpu_dispatch(
        gpu,
        &(myr_program){.shader = {{&myr_wgsl_gpu_groups, &myr_wgsl_gpu_heaps, kernel},
                                  {{"WRITE_HEAPS", 1}, {"GROUP_SIZE", GROUP_SIZE}}},
                       .bindings = {{"edits", &gpu->heaps.scratch},
                                    {"job", .constants = myr_gpu_constants(gpu, job, job_bytes)}}},
        myr_divide_up(threads, GROUP_SIZE));
}

myr_status myr_heaps_flush(myr_gpu *gpu) {
    myr_edits *edits = gpu->heaps.edits;
    if (edits->count == 0)
        return MYR_OK;
    size_t bytes = edits->count * sizeof(edit);
    MYR_TRY(myr_buffer_ensure(gpu, &gpu->heaps.scratch, "a list of edits", bytes));
    MYR_TRY(myr_gpu_upload(gpu, &gpu->heaps.scratch, 0, edits->list, bytes));
    run(gpu, &myr_wgsl_gpu_heap_scatter, &edits->count, sizeof edits->count, edits->count);
    MYR_TRY(myr_gpu_check(gpu));
    edits->count = 0;
    return MYR_OK;
}

myr_status myr_range_set(myr_gpu *gpu, const myr_range *range, uint32_t index, const void *value) {
    myr_edits *edits = gpu->heaps.edits;
    if (edits->count == MOST_EDITS)
        MYR_TRY(myr_heaps_flush(gpu));
    edit wanted = {range->bank * 2 + range->width - 1, range->offset + index};
    memcpy(wanted.value, value, range->width == 2 ? 8 : 4);

    uint32_t cell = (wanted.address + (wanted.heap << 28)) * 0x9E3779B1U >> (32 - EDIT_TABLE_BITS);
    uint32_t place = 0;
    for (;; cell = (cell + 1) % EDIT_TABLE_SIZE) {
        place = edits->table[cell];
        if (place >= edits->count || edits->cells[place] != cell) {
            place = edits->count++;
            edits->table[cell] = (uint16_t)place;
            edits->cells[place] = (uint16_t)cell;
            break;
        }
        if (edits->list[place].address == wanted.address && edits->list[place].heap == wanted.heap)
            break;
    }
    edits->list[place] = wanted;
    return MYR_OK;
}

static myr_status fill(myr_gpu *gpu, const myr_range *range, uint32_t first, uint32_t count,
                       const uint32_t *value, uint32_t value_count, uint32_t rise) {
    if (count <= MOST_LISTED_FILL) {
        for (uint32_t i = 0; i < count; i++) {
            const uint32_t *element = value + (size_t)(i % value_count) * range->width;
            uint32_t risen[] = {element[0] + i * rise, element[range->width - 1]};
            MYR_TRY(myr_range_set(gpu, range, first + i, risen));
        }
        return MYR_OK;
    }
    MYR_TRY(myr_heaps_flush(gpu));
    uint32_t job[8 + MOST_PATTERN_WORDS] = {range->bank, range->width, range->offset + first,
                                            count,       value_count,  rise};
    size_t words = MYR_MIN((size_t)value_count * range->width, MOST_PATTERN_WORDS);
    memcpy(job + 8, value, words * sizeof *job);
    run(gpu, &myr_wgsl_gpu_heap_fill, job, (8 + words) * sizeof *job, count);
    return myr_gpu_check(gpu);
}

myr_status myr_range_fill(myr_gpu *gpu, const myr_range *range, uint32_t first, uint32_t count,
                          const uint32_t *value, uint32_t value_count) {
    return fill(gpu, range, first, count, value, value_count, 0);
}

myr_status myr_range_count_up(myr_gpu *gpu, const myr_range *range, uint32_t first, uint32_t count,
                              uint32_t start) {
    uint32_t value[2] = {start};
    return fill(gpu, range, first, count, value, 1, 1);
}

void *myr_range_stage(myr_gpu *gpu, const myr_range *range, uint32_t first, uint32_t count) {
    if (myr_heaps_flush(gpu) != MYR_OK)
        return NULL;
    return myr_gpu_stage(gpu, &myr_heap_of(gpu, range)->buffer, myr_range_byte(range, first),
                         (size_t)count * range->width * sizeof(uint32_t));
}

myr_status myr_range_copy(myr_gpu *gpu, const myr_range *from, const myr_range *to, uint32_t first,
                          uint32_t count) {
    MYR_TRY(myr_heaps_flush(gpu));
    uint32_t job[] = {from->width, from->bank,         from->offset + first,
                      to->bank,    to->offset + first, count};
    run(gpu, &myr_wgsl_gpu_heap_copy, job, sizeof job, count);
    return myr_gpu_check(gpu);
}
