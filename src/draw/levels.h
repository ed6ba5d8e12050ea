/* How a picture lies in the atlas. Each mipmap level is a piece of its own, half the size of the
 * one before, rounded up. A level larger than a page is a grid of pieces that share their edge
 * texels, so that filtering never needs two. draw/sample.wgsl does the same sums. */
#ifndef MYR_DRAW_LEVELS_H
#define MYR_DRAW_LEVELS_H

#include "draw/image.h"

typedef struct myr_level {
    uint32_t width, height;
    uint32_t columns, rows;
} myr_level;

myr_level myr_level_of(const myr_image_record *record, uint32_t number);

/* The part of a level that its piece number `i` holds. */
myr_region myr_level_part(myr_level level, uint32_t i);

/* A picture with room in the atlas, to be filled. Null on failure. */
myr_image_object *myr_picture_begin(myr_context *context, uint32_t width, uint32_t height,
                                    myr_filter filter, bool no_mipmaps);

#endif
