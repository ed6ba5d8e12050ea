/* Asking about sprites: their attributes, and which is at a pixel. */
#include "draw/pick.h"
#include "draw/readback.h"
#include "sprites/attributes.h"

#include <string.h>

/* A list is picked out of one copy of all that it spans, unless that is this many times longer. */
#define SPARSE_LIST 256U

typedef struct read_notes {
    myr_coding coding;
    uint32_t count;
    size_t size, stored_size;
    uint32_t shared[2]; /* the value, if nothing is downloaded */
    bool picks;
    uint32_t places[]; /* of each member in the download, if it picks */
} read_notes;

static void decode_values(myr_context *context, const void *given, const unsigned char *downloaded,
                          void *result) {
    (void)context;
    const read_notes *notes = given;
    if (downloaded && !notes->picks && notes->coding <= MYR_CODING_BYTES) {
        memcpy(result, downloaded, notes->count * notes->size);
        return;
    }
    unsigned char *to = result;
    for (uint32_t i = 0; i < notes->count; i++, to += notes->size) {
        const void *stored = notes->shared;
        if (downloaded)
            stored = downloaded + (notes->picks ? notes->places[i] : i) * notes->stored_size;
        uint32_t word = 0;
        memcpy(&word, stored, sizeof word);
        if (notes->coding == MYR_CODING_BOOL)
            memcpy(to, &(bool){word != 0}, sizeof(bool));
        else if (notes->coding == MYR_CODING_FLIP)
            memcpy(to, &(myr_flip){(myr_flip)word}, sizeof(myr_flip));
        else
            memcpy(to, stored, notes->size);
    }
}

/* The run from a span's lowest slot to its highest. */
static myr_run extent_of(myr_sprite_span span) {
    if (!span.list || span.count == 0)
        return (myr_run){span.first.index, span.count};
    uint32_t lowest = UINT32_MAX;
    uint32_t highest = 0;
    for (uint32_t i = 0; i < span.count; i++) {
        lowest = MYR_MIN(lowest, span.list[i].index);
        highest = MYR_MAX(highest, span.list[i].index);
    }
    return (myr_run){lowest, highest - lowest + 1};
}

static void download(myr_pool *pool, uint32_t stream, myr_run run, uint32_t place,
                     const myr_readback_object *readback) {
    myr_gpu *gpu = &pool->context->gpu;
    const myr_range *range = &pool->streams[stream]->range;
    uint64_t size = ((const read_notes *)readback->notes)->stored_size;
    myr_gpu_copy(gpu, &myr_heap_of(gpu, range)->buffer, myr_range_byte(range, 0) + run.first * size,
                 &readback->download->buffer, place * size, run.count * size);
}

static myr_readback read_stream(myr_pool *pool, myr_sprite_span span, myr_values values) {
    const myr_stream *stream = pool->streams[values.stream];
    myr_run extent = extent_of(span);
    bool sparse = extent.count / SPARSE_LIST > span.count;
    bool varies = myr_stream_varies(pool, values.stream) && span.count > 0;
    read_notes head = {myr_attributes[values.stream].coding,
                       span.count,
                       values.size,
                       sizeof(uint32_t) * stream->range.width *
                           myr_stream_elements(pool, values.stream),
                       {stream->shared[0], stream->shared[1]},
                       varies && span.list && !sparse};
    myr_readback_object *readback = NULL;
    myr_readback id = myr_readback_create(
        pool->context, varies ? head.stored_size * (sparse ? span.count : extent.count) : 0,
        sizeof head + (head.picks ? span.count * sizeof(uint32_t) : 0), &readback);
    if (MYR_IS_NULL(id))
        return id;
    read_notes *notes = readback->notes;
    *notes = head;
    readback->decode = decode_values;
    readback->result_size = values.size * span.count;
    for (uint32_t i = 0; head.picks && i < span.count; i++)
        notes->places[i] = span.list[i].index - extent.first;
    myr_gpu_section(&pool->context->gpu, "read back");
    if (varies && !sparse)
        download(pool, values.stream, extent, 0, readback);
    for (uint32_t i = 0; varies && sparse && i < span.count; i++)
        download(pool, values.stream, (myr_run){myr_sprite_at(span, i).index, 1}, i, readback);
    return id;
}

myr_readback myr_sprites_read(myr_sprites id, myr_sprite_span span, myr_attribute attribute) {
    myr_pool *pool = myr_pool_get(id);
    if (!pool)
        return (myr_readback){0};
    if ((uint32_t)attribute > MYR_ATTRIBUTE_DATA) {
        myr_fail(&id.context->env, MYR_ERROR_ARGUMENT, "%d is no myr_attribute", (int)attribute);
        return (myr_readback){0};
    }
    myr_values values = myr_value_of(pool, attribute, NULL);
    if (myr_values_check(pool, values, 0) != MYR_OK || myr_pool_check_span(pool, span) != MYR_OK ||
        myr_heaps_flush(&id.context->gpu) != MYR_OK)
        return (myr_readback){0};
    return read_stream(pool, span, values);
}

static void report_hit(myr_hit hit, void *result) {
    myr_sprite_hit found = {0};
    const myr_pool *pool = myr_object_find(&myr_pool_type, hit.source);
    if (pool) {
        uint32_t generation = myr_slot_generation(&pool->slots, hit.slot);
        uint32_t latest = pool->context->ids.last_generation;
        bool added_since = generation - hit.generation - 1 < latest - hit.generation;
        if (generation != MYR_FREE_SLOT && !added_since)
            found = (myr_sprite_hit){MYR_ID_AS(myr_sprites, hit.source), {hit.slot, generation}};
    }
    memcpy(result, &found, sizeof found);
}

myr_readback myr_sprite_pick_sized(const myr_view *view, size_t view_size, myr_vec2 pixel) {
    return myr_pick(view, view_size, pixel, report_hit, sizeof(myr_sprite_hit));
}
