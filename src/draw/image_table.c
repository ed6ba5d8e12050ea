#include "draw/context.h"
#include "draw/levels.h"
#include "shaders.h"

#include <string.h>

#define INDEX_BITS 20
#define INDEX_MASK ((1U << INDEX_BITS) - 1)
#define RECORD_WORDS (sizeof(myr_image_record) / sizeof(uint32_t))

/* An animation's frames; or a word for each level, then one for each piece. */
static size_t extra_words(const myr_image_object *image) {
    if (image->frames)
        return image->record.count * sizeof(myr_frame) / sizeof(uint32_t);
    return image->entry.count ? image->record.count + image->entry.count : 0;
}

/* A level's word is the place of its only piece, or tells where its pieces' places are. */
static void write_levels(const myr_image_object *image, uint32_t *words) {
    uint32_t *places = words + image->record.count;
    for (uint32_t i = 0; i < image->entry.count; i++) {
        const myr_piece *piece = &image->entry.pieces[i];
        places[i] = piece->page << 22 | piece->region.y << 11 | piece->region.x;
    }
    for (uint32_t number = 0, first = 0; number < image->record.count; number++) {
        myr_level level = myr_level_of(&image->record, number);
        uint32_t count = level.columns * level.rows;
        words[number] =
            count == 1 ? places[first] : image->record.extras + image->record.count + first;
        first += count;
    }
}

static void write_record(myr_image_table *table, size_t index, const myr_image_record *record) {
    memcpy(table->words.items + index * RECORD_WORDS, record, sizeof *record);
    bool first_change = table->changed_first == table->changed_end;
    table->changed_first = first_change ? index : MYR_MIN(table->changed_first, index);
    table->changed_end = first_change ? index + 1 : MYR_MAX(table->changed_end, index + 1);
}

static myr_status write_image(myr_context *context, size_t index, myr_image_object *image) {
    myr_image_table *table = &context->images;
    MYR_TRY(MYR_RESERVE(&context->env, table->words, table->words.count + extra_words(image)));
    uint32_t *extras = table->words.items + table->words.count;
    image->record.extras = (uint32_t)table->words.count;
    table->words.count += extra_words(image);
    if (image->frames)
        memcpy(extras, image->frames, extra_words(image) * sizeof *extras);
    else if (image->entry.count)
        write_levels(image, extras);
    write_record(table, index, &image->record);
    return MYR_OK;
}

bool myr_image_index_is_spent(const myr_context *context, uint32_t index) {
    const myr_image_table *table = &context->images;
    return index < table->reuses.count && table->reuses.items[index] >> (32 - INDEX_BITS);
}

myr_status myr_image_table_add(myr_context *context, uint32_t index, myr_image_object *image) {
    myr_image_table *table = &context->images;
    if (index > INDEX_MASK)
        return myr_fail(&context->env, MYR_ERROR_LIMIT,
                        "a context's limit is %u images and other objects", INDEX_MASK);
    MYR_TRY(MYR_RESERVE(&context->env, table->reuses, index + 1));
    table->reuses.count = MYR_MAX(table->reuses.count, index + 1);
    image->record.tag = index | (uint32_t)table->reuses.items[index]++ << INDEX_BITS;
    table->needs |= image->needs;
    table->outdated |= index >= table->record_count;
    return table->outdated ? MYR_OK : write_image(context, index, image);
}

void myr_image_table_remove(myr_context *context, const myr_image_object *image) {
    myr_image_table *table = &context->images;
    table->removals++;
    if (table->outdated || image->record.tag == 0)
        return;
    write_record(table, image->record.tag & INDEX_MASK, &(myr_image_record){0});
    table->dead_words += extra_words(image);
    table->outdated = table->dead_words > table->words.count / 2;
}

const myr_image_object *myr_image_with_tag(const myr_context *context, uint32_t tag) {
    const myr_id_slot *slot = &context->ids.slots.items[tag & INDEX_MASK];
    const myr_image_object *image = slot->type == &myr_image_type ? slot->object : NULL;
    return image && image->record.tag == tag ? image : NULL;
}

static myr_status write_afresh(myr_context *context) {
    myr_image_table *table = &context->images;
    table->record_count = table->reuses.count + table->reuses.count / 2 + 16;
    table->words.count = table->record_count * RECORD_WORDS;
    MYR_TRY(MYR_RESERVE(&context->env, table->words, table->words.count));
    memset(table->words.items, 0, table->words.count * sizeof(uint32_t));
    for (size_t index = 0; index < table->reuses.count; index++) {
        const myr_id_slot *slot = &context->ids.slots.items[index];
        if (slot->type == &myr_image_type)
            MYR_TRY(write_image(context, index, slot->object));
    }
    table->sent_words = table->dead_words = 0;
    table->outdated = false;
    return MYR_OK;
}

static myr_status send_words(myr_context *context, size_t first, size_t end) {
    const myr_image_table *table = &context->images;
    return myr_gpu_upload(&context->gpu, &table->buffer, first * sizeof(uint32_t),
                          table->words.items + first, (end - first) * sizeof(uint32_t));
}

myr_status myr_image_table_send(myr_context *context) {
    myr_image_table *table = &context->images;
    MYR_TRY(myr_atlas_trim(&context->atlas));
    table->outdated |= context->atlas.moved;
    context->atlas.moved = false;
    if (table->outdated)
        MYR_TRY(write_afresh(context));
    if (table->buffer.bytes < table->words.count * sizeof(uint32_t)) {
        table->sent_words = 0;
        MYR_TRY(myr_buffer_ensure(&context->gpu, &table->buffer, "the table of images",
                                  table->words.capacity * sizeof(uint32_t)));
    }
    if (table->sent_words)
        MYR_TRY(send_words(context, table->changed_first * RECORD_WORDS,
                           table->changed_end * RECORD_WORDS));
    MYR_TRY(send_words(context, table->sent_words, table->words.count));
    table->sent_words = table->words.count;
    table->changed_first = table->changed_end = 0;
    return MYR_OK;
}

myr_program myr_images_program(myr_context *context, uint32_t needs) {
    return (myr_program){{{&myr_wgsl_draw_images},
                          {{"ATLAS", needs & MYR_NEEDS_ATLAS},
                           {"MIPMAPS", needs & MYR_NEEDS_MIPMAPS},
                           {"CHUNKS", needs & MYR_NEEDS_CHUNKS},
                           {"SHAPES", needs & MYR_NEEDS_SHAPES},
                           {"STARS", needs & MYR_NEEDS_STARS},
                           {"FRAMES", needs & MYR_NEEDS_FRAMES}}},
                         {{"images", &context->images.buffer}}};
}

myr_program myr_sampling_program(myr_context *context) {
    return (myr_program){{{&myr_wgsl_draw_shapes, &myr_wgsl_draw_sample}},
                         {{"atlas", .texture = &context->atlas.texture},
                          {"atlas_sampler", .sampler = context->atlas.sampler}}};
}
