#include <myriad/files.h>

#include "draw/objects.h"
#include "formats/picture_file.h"

/* Frees the picture. */
static myr_image create_image(myr_context *context, myr_picture *picture,
                              const myr_image_desc *desc, size_t desc_size) {
    myr_image image = myr_image_create_sized(context, myr_picture_pixels(picture), desc, desc_size);
    myr_picture_free(myr_context_env(context), picture);
    return image;
}

myr_image myr_image_load_sized(myr_context *context, const char *path, const myr_image_desc *desc,
                               size_t desc_size) {
    myr_picture picture;
    if (!context || myr_picture_read(myr_context_env(context), path, &picture) != MYR_OK)
        return (myr_image){0};
    return create_image(context, &picture, desc, desc_size);
}

myr_image myr_image_load_memory_sized(myr_context *context, const void *bytes, size_t size,
                                      const myr_image_desc *desc, size_t desc_size) {
    if (!context)
        return (myr_image){0};
    myr_env *env = myr_context_env(context);
    myr_picture picture = {0};
    myr_status status = bytes ? myr_picture_decode(env, NULL, (myr_bytes){bytes, size}, &picture)
                              : myr_fail(env, MYR_ERROR_ARGUMENT, "the picture's bytes are null");
    return status == MYR_OK ? create_image(context, &picture, desc, desc_size) : (myr_image){0};
}
