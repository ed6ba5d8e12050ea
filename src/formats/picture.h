/* Pictures in memory. Nothing here needs a decoder. */
#ifndef MYR_FORMATS_PICTURE_H
#define MYR_FORMATS_PICTURE_H

#include "base/env.h"

#include <myriad/image.h>

/* Packed RGBA rows that it owns. */
typedef struct myr_picture {
    uint8_t *rgba;
    uint32_t width, height;
    const char *format; /* of its file: "PNG" or "JPEG" */
} myr_picture;

/* How stored pixels must be moved to stand upright. The values are EXIF's. */
typedef enum myr_orientation {
    MYR_ORIENTATION_UPRIGHT = 1,
    MYR_ORIENTATION_MIRROR_X,
    MYR_ORIENTATION_HALF_TURN,
    MYR_ORIENTATION_MIRROR_Y,
    MYR_ORIENTATION_TRANSPOSE,
    MYR_ORIENTATION_TURN_RIGHT,
    MYR_ORIENTATION_TRANSVERSE,
    MYR_ORIENTATION_TURN_LEFT
} myr_orientation;

/* Refuses a size past the limits. `file` names the picture in errors, and may be null. */
myr_status myr_picture_check_size(myr_env *env, const char *file, uint32_t width, uint32_t height);

/* Transparent pixels. */
myr_status myr_picture_allocate(myr_env *env, uint32_t width, uint32_t height,
                                myr_picture *picture);
void myr_picture_free(myr_env *env, myr_picture *picture);

/* An upright copy. */
myr_status myr_picture_turn(myr_env *env, myr_pixels stored, myr_orientation orientation,
                            myr_picture *upright);

static inline myr_pixels myr_picture_pixels(const myr_picture *picture) {
    return (myr_pixels){picture->rgba, picture->width, picture->height, (size_t)picture->width * 4};
}

/* Checks a user's pixels and fills in their stride, which the functions here rely on. */
myr_status myr_pixels_check(myr_env *env, myr_pixels *pixels);

static inline const uint8_t *myr_pixels_at(myr_pixels pixels, uint32_t x, uint32_t y) {
    return (const uint8_t *)pixels.rgba + y * pixels.stride + (size_t)x * 4;
}

#endif
