#include "draw/target.h"

#include "draw/readback.h"

static void destroy_target(myr_context *context, void *object) {
    myr_target_object *target = object;
    myr_object_discard(MYR_ID(target->image));
    myr_texture_release(&context->gpu, &target->texture);
    myr_free(&context->env, target);
}

static const myr_object_type target_type = {"target", destroy_target};

myr_target_object *myr_target_get(myr_target target) {
    return myr_object_get(&target_type, MYR_ID(target));
}

static myr_target add_target(myr_context *context, myr_target_object made) {
    myr_target_object *target = myr_alloc(&context->env, 1, sizeof *target);
    if (!target) {
        myr_texture_release(&context->gpu, &made.texture);
        return (myr_target){0};
    }
    *target = made;
    myr_id id = myr_object_add(context, &target_type, target);
    return MYR_ID_AS(myr_target, id);
}

static myr_status check_size(myr_context *context, uint32_t width, uint32_t height) {
    uint32_t most = context->gpu.info.max_target_size;
    if (width == 0 || height == 0)
        return myr_fail(&context->env, MYR_ERROR_ARGUMENT, "a target of %u by %u pixels is empty",
                        width, height);
    if (width > most || height > most)
        return myr_fail(&context->env, MYR_ERROR_LIMIT,
                        "a target of %u by %u pixels is past this adapter's limit of %u a side",
                        width, height, most);
    return MYR_OK;
}

static myr_status create_texture(myr_context *context, myr_target_object *target) {
    const myr_target_desc *desc = &target->desc;
    MYR_TRY(check_size(context, desc->width, desc->height));
    if (desc->filter != MYR_FILTER_LINEAR && desc->filter != MYR_FILTER_NEAREST)
        return myr_fail(&context->env, MYR_ERROR_ARGUMENT, "%d is no myr_filter",
                        (int)desc->filter);
    WGPUTextureUsage usage = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_StorageBinding |
                             WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopySrc |
                             WGPUTextureUsage_CopyDst;
    return myr_texture_create(&context->gpu, &target->texture,
                              &(myr_texture_desc){"a target", WGPUTextureFormat_RGBA8Unorm, usage,
                                                  desc->width, desc->height});
}

myr_target myr_target_create_sized(myr_context *context, const myr_target_desc *desc,
                                   size_t desc_size) {
    myr_target_object target = {.ours = true};
    myr_copy_struct(&target.desc, sizeof target.desc, desc, desc_size);
    if (!context || create_texture(context, &target) != MYR_OK)
        return (myr_target){0};
    return add_target(context, target);
}

static const struct format {
    WGPUTextureFormat format;
    myr_encoding encoding;
    bool readable, blue_first;
} formats[] = {
    {WGPUTextureFormat_RGBA8Unorm, MYR_ENCODING_PLAIN, true, false},
    {WGPUTextureFormat_BGRA8Unorm, MYR_ENCODING_PLAIN, true, true},
    {WGPUTextureFormat_RGBA8UnormSrgb, MYR_ENCODING_SRGB, true, false},
    {WGPUTextureFormat_BGRA8UnormSrgb, MYR_ENCODING_SRGB, true, true},
    {WGPUTextureFormat_RGB10A2Unorm, MYR_ENCODING_PLAIN},
    {WGPUTextureFormat_RGBA16Float, MYR_ENCODING_LINEAR},
};

static const struct format *format_of(WGPUTexture texture) {
    for (size_t i = 0; i < MYR_COUNT_OF(formats); i++)
        if (formats[i].format == wgpuTextureGetFormat(texture))
            return &formats[i];
    return NULL;
}

static myr_status adopt_texture(myr_context *context, WGPUTexture texture,
                                myr_target_object *target) {
    myr_env *env = &context->env;
    if (!texture)
        return myr_fail(env, MYR_ERROR_ARGUMENT, "the texture is null");
    if (wgpuTextureGetDimension(texture) != WGPUTextureDimension_2D ||
        !(wgpuTextureGetUsage(texture) & WGPUTextureUsage_RenderAttachment))
        return myr_fail(env, MYR_ERROR_ARGUMENT,
                        "a target's texture must be 2D, with RenderAttachment usage");
    if (!format_of(texture))
        return myr_fail(env, MYR_ERROR_ARGUMENT,
                        "a target's texture format must be RGBA8Unorm, BGRA8Unorm, their Srgb "
                        "forms, RGB10A2Unorm or RGBA16Float");
    MYR_TRY(check_size(context, wgpuTextureGetWidth(texture), wgpuTextureGetHeight(texture)));
    target->encoding = format_of(texture)->encoding;
    return myr_texture_adopt(&context->gpu, &target->texture, texture);
}

myr_target myr_target_wrap(myr_context *context, WGPUTexture texture) {
    myr_target_object target = {0};
    if (!context || adopt_texture(context, texture, &target) != MYR_OK)
        return (myr_target){0};
    return add_target(context, target);
}

myr_region myr_target_region(myr_target id) {
    const myr_target_object *target = myr_target_get(id);
    return target ? (myr_region){0, 0, target->texture.width, target->texture.height}
                  : (myr_region){0};
}

WGPUTexture myr_target_texture(myr_target id) {
    const myr_target_object *target = myr_target_get(id);
    return target ? target->texture.handle : NULL;
}

myr_status myr_target_destroy(myr_target id) {
    return myr_object_destroy(&target_type, MYR_ID(id));
}

typedef struct pixel_notes {
    uint32_t width, height, stride;
    bool blue_first;
} pixel_notes;

static myr_color straighten(myr_color color) {
    uint32_t alpha = MYR_MAX(MYR_MAX(color.r, color.g), MYR_MAX(color.b, color.a));
    if (alpha == 255 || alpha == 0)
        return (myr_color){color.r, color.g, color.b, (uint8_t)alpha};
    return (myr_color){(uint8_t)((color.r * 255U + alpha / 2) / alpha),
                       (uint8_t)((color.g * 255U + alpha / 2) / alpha),
                       (uint8_t)((color.b * 255U + alpha / 2) / alpha), (uint8_t)alpha};
}

static void decode_pixels(myr_context *context, const void *notes, const unsigned char *downloaded,
                          void *result) {
    (void)context;
    const pixel_notes *picture = notes;
    size_t red = picture->blue_first ? 2 : 0;
    myr_color *to = result;
    for (size_t y = 0; y < picture->height; y++) {
        const unsigned char *from = downloaded + y * picture->stride;
        for (size_t x = 0; x < picture->width; x++, from += 4)
            *to++ = straighten((myr_color){from[red], from[1], from[2 - red], from[3]});
    }
}

myr_readback myr_target_read(myr_target id) {
    const myr_target_object *target = myr_target_get(id);
    if (!target)
        return (myr_readback){0};
    const myr_texture *texture = &target->texture;
    const struct format *format = format_of(texture->handle);
    if (!format->readable || wgpuTextureGetSampleCount(texture->handle) != 1 ||
        !(wgpuTextureGetUsage(texture->handle) & WGPUTextureUsage_CopySrc)) {
        myr_fail(&id.context->env, MYR_ERROR_ARGUMENT,
                 "to be read, a texture needs an 8-bit format, one sample and CopySrc usage");
        return (myr_readback){0};
    }
    pixel_notes notes = {texture->width, texture->height,
                         (uint32_t)myr_round_up(texture->width * 4, MYR_ROW_ALIGNMENT),
                         format->blue_first};
    myr_readback_object *readback = NULL;
    myr_readback made = myr_readback_create(id.context, (uint64_t)notes.stride * notes.height,
                                            sizeof notes, &readback);
    if (MYR_IS_NULL(made))
        return made;
    *(pixel_notes *)readback->notes = notes;
    readback->decode = decode_pixels;
    readback->result_size = sizeof(myr_color) * notes.width * notes.height;
    myr_gpu_section(&id.context->gpu, "read back");
    wgpuCommandEncoderCopyTextureToBuffer(
        myr_gpu_encoder(&id.context->gpu), &(WGPUTexelCopyTextureInfo){.texture = texture->handle},
        &(WGPUTexelCopyBufferInfo){{0, notes.stride, notes.height},
                                   readback->download->buffer.handle},
        &(WGPUExtent3D){notes.width, notes.height, 1});
    return made;
}
