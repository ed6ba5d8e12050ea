#include "draw/levels.h"

#include "draw/context.h"

#define CHUNK_STEP 1023U

static bool fits_a_page(myr_level level) {
    return level.width <= MYR_PAGE_SIZE && level.height <= MYR_PAGE_SIZE;
}

myr_level myr_level_of(const myr_image_record *record, uint32_t number) {
    myr_level level = {((record->width - 1) >> number) + 1, ((record->height - 1) >> number) + 1, 1,
                       1};
    if (!fits_a_page(level)) {
        level.columns = (uint32_t)MYR_MAX(myr_divide_up(level.width - 1, CHUNK_STEP), 1);
        level.rows = (uint32_t)MYR_MAX(myr_divide_up(level.height - 1, CHUNK_STEP), 1);
    }
    return level;
}

myr_region myr_level_part(myr_level level, uint32_t i) {
    if (fits_a_page(level))
        return (myr_region){0, 0, level.width, level.height};
    uint32_t x = i % level.columns * CHUNK_STEP;
    uint32_t y = i / level.columns * CHUNK_STEP;
    return (myr_region){x, y, MYR_MIN(level.width - x, CHUNK_STEP + 1),
                        MYR_MIN(level.height - y, CHUNK_STEP + 1)};
}

static myr_status make_room(myr_context *context, myr_image_object *image) {
    myr_atlas_entry *entry = &image->entry;
    for (uint32_t number = 0; number < image->record.count; number++) {
        myr_level level = myr_level_of(&image->record, number);
        entry->count += level.columns * level.rows;
    }
    entry->pieces = myr_alloc(&context->env, entry->count, sizeof *entry->pieces);
    if (!entry->pieces)
        return MYR_ERROR_MEMORY;
    myr_piece *piece = entry->pieces;
    for (uint32_t number = 0; number < image->record.count; number++) {
        myr_level level = myr_level_of(&image->record, number);
        for (uint32_t i = 0; i < level.columns * level.rows; i++)
            (piece++)->region = myr_level_part(level, i);
    }
    return myr_atlas_add(&context->atlas, entry);
}

myr_image_object *myr_picture_begin(myr_context *context, uint32_t width, uint32_t height,
                                    myr_filter filter, bool no_mipmaps) {
    myr_image_object *image =
        myr_image_begin(context, filter == MYR_FILTER_NEAREST ? MYR_KIND_NEAREST : MYR_KIND_LINEAR,
                        (myr_vec2){(float)width, (float)height});
    if (!image)
        return NULL;
    image->record.width = width;
    image->record.height = height;
    image->record.count = 1;
    while (!no_mipmaps && (MYR_MAX(width, height) - 1) >> (image->record.count - 1))
        image->record.count++;
    image->needs = MYR_NEEDS_ATLAS | (image->record.count > 1 ? MYR_NEEDS_MIPMAPS : 0) |
                   (MYR_MAX(width, height) > MYR_PAGE_SIZE ? MYR_NEEDS_CHUNKS : 0);
    myr_status status = make_room(context, image);
    if (status == MYR_OK)
        return image;
    myr_image_finish(context, image, status);
    return NULL;
}
