/* A target as an image: a copy in the atlas, so that it is drawn along with all the others. */
#include "draw/levels.h"
#include "draw/target.h"
#include "shaders.h"

#define GROUP_SIDE 8

static myr_status halve(myr_gpu *gpu, const myr_texture *from, myr_level large, myr_texture *to,
                        myr_level small) {
    MYR_TRY(myr_texture_ensure(gpu, to,
                               (myr_texture_desc){"a mipmap", WGPUTextureFormat_RGBA8Unorm,
                                                  WGPUTextureUsage_StorageBinding |
                                                      WGPUTextureUsage_TextureBinding |
                                                      WGPUTextureUsage_CopySrc,
                                                  small.width, small.height}));
    uint32_t sizes[] = {large.width, large.height, small.width, small.height};
    myr_gpu_checkpoint(gpu);
    myr_gpu_dispatch_grid(
        gpu,
        &(myr_program){{{&myr_wgsl_draw_mipmap}, {{"GROUP_SIDE", GROUP_SIDE}}},
                       {{"large", .texture = from},
                        {"small", .texture = to},
                        {"sizes", .constants = myr_gpu_constants(gpu, sizes, sizeof sizes)}}},
        (uint32_t)myr_divide_up(small.width, GROUP_SIDE),
        (uint32_t)myr_divide_up(small.height, GROUP_SIDE));
    return myr_gpu_check(gpu);
}

static myr_status copy_levels(myr_context *context, const myr_texture *texture,
                              const myr_image_object *image) {
    const myr_piece *piece = image->entry.pieces;
    for (uint32_t number = 0; number < image->record.count; number++) {
        myr_level level = myr_level_of(&image->record, number);
        if (number > 0) {
            myr_texture *halved = &context->scratch.mipmaps[number % 2];
            MYR_TRY(halve(&context->gpu, texture, myr_level_of(&image->record, number - 1), halved,
                          level));
            texture = halved;
        }
        for (uint32_t i = 0; i < level.columns * level.rows; i++) {
            myr_region part = myr_level_part(level, i);
            myr_atlas_copy(&context->atlas, texture, part.x, part.y, piece++);
        }
    }
    return MYR_OK;
}

myr_status myr_target_refresh_image(myr_context *context, const myr_target_object *target) {
    const myr_image_object *image = myr_object_find(&myr_image_type, MYR_ID(target->image));
    return image ? copy_levels(context, &target->texture, image) : MYR_OK;
}

myr_image myr_target_image(myr_target id) {
    myr_target_object *target = myr_target_get(id);
    if (!target || !MYR_IS_NULL(target->image))
        return target ? target->image : (myr_image){0};
    if (!target->ours) {
        myr_fail(&id.context->env, MYR_ERROR_ARGUMENT,
                 "a wrapped texture has no image: only a target from myr_target_create has");
        return (myr_image){0};
    }
    const myr_target_desc *desc = &target->desc;
    myr_image_object *image =
        myr_picture_begin(id.context, desc->width, desc->height, desc->filter, desc->no_mipmaps);
    if (!image)
        return (myr_image){0};
    image->of_target = true;
    image->record.mean[3] = -1;
    target->image =
        myr_image_finish(id.context, image, copy_levels(id.context, &target->texture, image));
    return target->image;
}
