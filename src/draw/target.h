/* Textures to draw into. */
#ifndef MYR_DRAW_TARGET_H
#define MYR_DRAW_TARGET_H

#include "draw/context.h"

/* What a texture's format makes of a shader's output; as in draw/blit.wgsl. */
typedef enum myr_encoding {
    MYR_ENCODING_PLAIN, /* stores it */
    MYR_ENCODING_SRGB,  /* encodes it */
    MYR_ENCODING_LINEAR /* stores it, and is taken as linear light */
} myr_encoding;

typedef struct myr_target_object {
    myr_texture texture;
    myr_target_desc desc;
    myr_encoding encoding;
    bool ours; /* so compute shaders can write it */
    myr_image image;
} myr_target_object;

/* Null, with the stale id reported. */
myr_target_object *myr_target_get(myr_target target);

/* Copies the target's picture to its image, if it has one. */
myr_status myr_target_refresh_image(myr_context *context, const myr_target_object *target);

#endif
