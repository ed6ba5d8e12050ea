#include <myriad/files.h>

#include "draw/objects.h"
#include "formats/picture_file.h"

myr_status myr_pixels_save(myr_context *context, myr_pixels pixels, const char *path) {
    if (!context)
        return MYR_ERROR_ARGUMENT;
    myr_env *env = myr_context_env(context);
    myr_bytes png;
    MYR_TRY(myr_png_encode(env, pixels, &png));
    myr_status status = myr_file_write(env, path, png);
    myr_bytes_free(env, &png);
    return status;
}

static myr_status read_target(myr_target target, myr_picture *picture) {
    myr_env *env = myr_context_env(target.context);
    myr_region region = myr_target_region(target);
    if (!region.width)
        return env->error.status;
    MYR_TRY(myr_picture_allocate(env, region.width, region.height, picture));
    myr_readback readback = myr_target_read(target);
    if (MYR_IS_NULL(readback))
        return env->error.status;
    return myr_readback_take(readback, picture->rgba, (size_t)region.width * region.height * 4);
}

myr_status myr_target_save(myr_target target, const char *path) {
    if (!target.context)
        return MYR_ERROR_STALE_ID;
    myr_picture picture = {0};
    myr_status status = read_target(target, &picture);
    if (status == MYR_OK)
        status = myr_pixels_save(target.context, myr_picture_pixels(&picture), path);
    myr_picture_free(myr_context_env(target.context), &picture);
    return status;
}
