/* Images made from pixels. */
#include "draw/context.h"
#include "draw/levels.h"

#include <math.h>
#include <string.h>

static myr_status check(myr_env *env, myr_pixels pixels, const myr_image_desc *desc) {
    if (!pixels.rgba)
        return myr_fail(env, MYR_ERROR_ARGUMENT, "the image's pixels are null");
    if (pixels.width == 0 || pixels.height == 0)
        return myr_fail(env, MYR_ERROR_ARGUMENT, "an image of %u by %u pixels is empty",
                        pixels.width, pixels.height);
    if (pixels.width > MYR_MAX_IMAGE_SIZE || pixels.height > MYR_MAX_IMAGE_SIZE)
        return myr_fail(env, MYR_ERROR_LIMIT,
                        "an image of %u by %u pixels is past the limit of %u a side", pixels.width,
                        pixels.height, MYR_MAX_IMAGE_SIZE);
    if (pixels.stride < (size_t)pixels.width * 4)
        return myr_fail(env, MYR_ERROR_ARGUMENT, "a stride of %zu bytes cannot hold %u pixels",
                        pixels.stride, pixels.width);
    if (desc->filter != MYR_FILTER_LINEAR && desc->filter != MYR_FILTER_NEAREST)
        return myr_fail(env, MYR_ERROR_ARGUMENT, "%d is no myr_filter", (int)desc->filter);
    if (!isfinite(desc->pivot.x) || !isfinite(desc->pivot.y))
        return myr_fail(env, MYR_ERROR_ARGUMENT, "the image's pivot is not finite");
    if ((uint64_t)desc->trim_left + pixels.width > desc->untrimmed_width ||
        (uint64_t)desc->trim_top + pixels.height > desc->untrimmed_height)
        return myr_fail(env, MYR_ERROR_ARGUMENT,
                        "%u by %u pixels at (%u, %u) lie outside the untrimmed size, %u by %u",
                        pixels.width, pixels.height, desc->trim_left, desc->trim_top,
                        desc->untrimmed_width, desc->untrimmed_height);
    return MYR_OK;
}

static void premultiply(myr_pixels from, bool already, uint8_t *to, float *mean) {
    uint64_t sums[4] = {0};
    for (uint32_t y = 0; y < from.height; y++) {
        const uint8_t *texel = (const uint8_t *)from.rgba + y * from.stride;
        for (uint32_t x = 0; x < from.width; x++, texel += 4, to += 4) {
            uint32_t alpha = already ? 255 : texel[3];
            for (size_t c = 0; c < 4; c++) {
                to[c] = c == 3 ? texel[3] : (uint8_t)((texel[c] * alpha + 127) / 255);
                sums[c] += to[c];
            }
        }
    }
    for (size_t c = 0; c < 4; c++)
        mean[c] = (float)((double)sums[c] / (255.0 * from.width * from.height));
}

/* The three texels of a row or column that one of the next level may cover, and how much of each.
 * draw/mipmap.wgsl does the same. */
typedef struct taps {
    uint32_t at[3];
    float weight[3];
} taps;

static taps taps_for(uint32_t i, uint32_t from_size, uint32_t to_size) {
    if (from_size == 2 * to_size)
        return (taps){{2 * i, 2 * i + 1, 2 * i}, {0.5F, 0.5F, 0}};
    float share = 1 / (float)from_size;
    return (taps){{i ? 2 * i - 1 : 0, 2 * i, MYR_MIN(2 * i + 1, from_size - 1)},
                  {(float)i * share, (float)to_size * share, (float)(to_size - 1 - i) * share}};
}

static void halve(const uint8_t *from, myr_level large, uint8_t *to, myr_level small) {
    for (uint32_t y = 0; y < small.height; y++) {
        taps rows = taps_for(y, large.height, small.height);
        for (uint32_t x = 0; x < small.width; x++, to += 4) {
            taps columns = taps_for(x, large.width, small.width);
            /* Ties go up and down in turn, or each level would be brighter than the last. */
            float rounding = (x + y) % 2 ? 0.499F : 0.501F;
            float sum[4] = {rounding, rounding, rounding, rounding};
            for (size_t tap = 0; tap < 9; tap++) {
                const uint8_t *texel =
                    from + ((size_t)rows.at[tap / 3] * large.width + columns.at[tap % 3]) * 4;
                float weight = rows.weight[tap / 3] * columns.weight[tap % 3];
                for (size_t c = 0; c < 4; c++)
                    sum[c] += weight * (float)texel[c];
            }
            for (size_t c = 0; c < 4; c++)
                to[c] = (uint8_t)sum[c];
        }
    }
}

static myr_status upload_level(myr_context *context, const uint8_t *texels, myr_level level,
                               const myr_piece *pieces) {
    for (uint32_t i = 0; i < level.columns * level.rows; i++) {
        myr_region part = myr_level_part(level, i);
        size_t stride = 0;
        uint8_t *to = myr_gpu_stage_texels(&context->gpu, &context->atlas.texture, pieces[i].page,
                                           pieces[i].region, &stride);
        if (!to)
            return context->env.error.status;
        for (size_t y = 0; y < part.height; y++)
            memcpy(to + y * stride, texels + ((part.y + y) * level.width + part.x) * 4,
                   (size_t)part.width * 4);
    }
    return MYR_OK;
}

static myr_status upload(myr_context *context, myr_image_object *image, myr_pixels pixels,
                         bool premultiplied) {
    myr_level level = myr_level_of(&image->record, 0);
    myr_level next = myr_level_of(&image->record, 1);
    size_t texel_count = (size_t)level.width * level.height;
    uint8_t *memory = myr_alloc(&context->env, texel_count + (size_t)next.width * next.height, 4);
    if (!memory)
        return MYR_ERROR_MEMORY;
    uint8_t *sides[] = {memory, memory + texel_count * 4};
    premultiply(pixels, premultiplied, memory, image->record.mean);
    const myr_piece *pieces = image->entry.pieces;
    myr_status status = upload_level(context, memory, level, pieces);
    for (uint32_t number = 1; status == MYR_OK && number < image->record.count; number++) {
        next = myr_level_of(&image->record, number);
        halve(sides[1 - number % 2], level, sides[number % 2], next);
        pieces += (size_t)level.columns * level.rows;
        level = next;
        status = upload_level(context, sides[number % 2], level, pieces);
    }
    myr_free(&context->env, memory);
    return status;
}

static void place_about_pivot(myr_image_record *record, const myr_image_desc *desc) {
    record->size = (myr_vec2){(float)desc->untrimmed_width, (float)desc->untrimmed_height};
    record->pivot = (myr_vec2){desc->pivot.x * record->size.x, desc->pivot.y * record->size.y};
    record->content[0] = (float)desc->trim_left - (0.5F + desc->pivot.x) * record->size.x;
    record->content[1] = (float)desc->trim_top - (0.5F + desc->pivot.y) * record->size.y;
    record->content[2] = record->content[0] + (float)record->width;
    record->content[3] = record->content[1] + (float)record->height;
}

myr_image myr_image_create_sized(myr_context *context, myr_pixels pixels,
                                 const myr_image_desc *given, size_t given_size) {
    myr_image_desc desc;
    myr_copy_struct(&desc, sizeof desc, given, given_size);
    pixels.stride = pixels.stride ? pixels.stride : (size_t)pixels.width * 4;
    desc.untrimmed_width = desc.untrimmed_width ? desc.untrimmed_width : pixels.width;
    desc.untrimmed_height = desc.untrimmed_height ? desc.untrimmed_height : pixels.height;
    if (!context || check(&context->env, pixels, &desc) != MYR_OK)
        return (myr_image){0};
    myr_image_object *image =
        myr_picture_begin(context, pixels.width, pixels.height, desc.filter, desc.no_mipmaps);
    if (!image)
        return (myr_image){0};
    place_about_pivot(&image->record, &desc);
    return myr_image_finish(context, image, upload(context, image, pixels, desc.premultiplied));
}
