#include "formats/picture.h"

#include <myriad/files.h>

#include <string.h>

myr_status myr_picture_check_size(myr_env *env, const char *file, uint32_t width, uint32_t height) {
    if (MYR_MAX(width, height) <= MYR_MAX_IMAGE_SIZE &&
        (uint64_t)width * height <= MYR_MAX_FILE_PIXELS)
        return MYR_OK;
    return myr_fail_at(env, MYR_ERROR_LIMIT, file, 0, 0,
                       "the picture is %u x %u pixels; the limits are %d a side and %d in all",
                       width, height, MYR_MAX_IMAGE_SIZE, MYR_MAX_FILE_PIXELS);
}

myr_status myr_picture_allocate(myr_env *env, uint32_t width, uint32_t height,
                                myr_picture *picture) {
    *picture = (myr_picture){myr_alloc(env, height, (size_t)width * 4), width, height, NULL};
    return picture->rgba ? MYR_OK : MYR_ERROR_MEMORY;
}

void myr_picture_free(myr_env *env, myr_picture *picture) {
    myr_free(env, picture->rgba);
    *picture = (myr_picture){0};
}

myr_status myr_picture_turn(myr_env *env, myr_pixels stored, myr_orientation orientation,
                            myr_picture *upright) {
    /* Whether the stored columns and rows are walked backwards. */
    static const struct {
        bool columns, rows;
    } backwards[] = {
        [MYR_ORIENTATION_MIRROR_X] = {true, false},  [MYR_ORIENTATION_HALF_TURN] = {true, true},
        [MYR_ORIENTATION_MIRROR_Y] = {false, true},  [MYR_ORIENTATION_TURN_RIGHT] = {false, true},
        [MYR_ORIENTATION_TRANSVERSE] = {true, true}, [MYR_ORIENTATION_TURN_LEFT] = {true, false}};
    bool swap = orientation >= MYR_ORIENTATION_TRANSPOSE;
    MYR_TRY(myr_picture_allocate(env, swap ? stored.height : stored.width,
                                 swap ? stored.width : stored.height, upright));
    uint8_t *out = upright->rgba;
    for (uint32_t y = 0; y < upright->height; y++) {
        for (uint32_t x = 0; x < upright->width; x++, out += 4) {
            uint32_t column = swap ? y : x;
            uint32_t row = swap ? x : y;
            column = backwards[orientation].columns ? stored.width - 1 - column : column;
            row = backwards[orientation].rows ? stored.height - 1 - row : row;
            memcpy(out, myr_pixels_at(stored, column, row), 4);
        }
    }
    return MYR_OK;
}

myr_status myr_pixels_check(myr_env *env, myr_pixels *pixels) {
    if (!pixels->rgba)
        return myr_fail(env, MYR_ERROR_ARGUMENT, "the pixels are null");
    if (!pixels->width || !pixels->height)
        return myr_fail(env, MYR_ERROR_ARGUMENT, "a picture of %u x %u has no pixels",
                        pixels->width, pixels->height);
    if (MYR_MAX(pixels->width, pixels->height) > MYR_MAX_IMAGE_SIZE)
        return myr_fail(env, MYR_ERROR_LIMIT, "the picture is %u x %u; the limit is %d a side",
                        pixels->width, pixels->height, MYR_MAX_IMAGE_SIZE);
    size_t row = (size_t)pixels->width * 4;
    if (pixels->stride && pixels->stride < row)
        return myr_fail(env, MYR_ERROR_ARGUMENT, "a stride of %zu is less than a row's %zu bytes",
                        pixels->stride, row);
    pixels->stride = MYR_MAX(pixels->stride, row);
    return MYR_OK;
}
