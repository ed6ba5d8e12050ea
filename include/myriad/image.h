/* Images: what a quad shows. Pictures, shapes and animations are all images, and any mix of them
 * is one draw. The null image is a white square of one unit. */
#ifndef MYRIAD_IMAGE_H
#define MYRIAD_IMAGE_H

#include <myriad/types.h>

#ifdef __cplusplus
extern "C" {
#endif

MYR_DECLARE_ID(myr_image);

/* Pixels a side. It does not depend on the adapter: large images are stored in pieces. */
#define MYR_MAX_IMAGE_SIZE 65535

typedef enum myr_filter { MYR_FILTER_LINEAR = 0, MYR_FILTER_NEAREST } myr_filter;

typedef struct myr_image_desc {
    myr_filter filter;
    bool no_mipmaps;    /* sample the full-size picture however small it is drawn */
    bool premultiplied; /* the colours are already multiplied by alpha */
    /* The point that a sprite's position names and that it turns about, from the centre, in
     * widths and heights: {0, 0.5} is the foot, {-0.5, -0.5} the top left corner. */
    myr_vec2 pivot;
    /* For a picture whose transparent margins were cut off: the size that it had, and where the
     * pixels lie in that. It is then sized, flipped and turned as the whole would be. */
    uint32_t untrimmed_width, untrimmed_height;
    uint32_t trim_left, trim_top;
} myr_image_desc;

/* A picture in memory: rows from the top, four bytes a pixel in the order R, G, B, A. */
typedef struct myr_pixels {
    const void *rgba;
    uint32_t width, height;
    size_t stride; /* bytes from row to row; default 4 × width */
} myr_pixels;

MYR_API myr_image myr_image_create_sized(myr_context *context, myr_pixels pixels,
                                         const myr_image_desc *desc, size_t desc_size);
/* Copies a picture into the atlas. Neither filtering nor mipmaps ever mix it with another. */
static inline myr_image myr_image_create(myr_context *context, myr_pixels pixels,
                                         const myr_image_desc *desc) {
    return myr_image_create_sized(context, pixels, desc, sizeof *desc);
}

typedef enum myr_shape {
    MYR_SHAPE_CIRCLE = 0,
    MYR_SHAPE_RING,
    MYR_SHAPE_STAR,
    MYR_SHAPE_DIAMOND,
    MYR_SHAPE_BOX
} myr_shape;

/* Lengths are in radii: 1 is half the sprite's shorter side. */
typedef struct myr_shape_desc {
    myr_shape shape;
    float inner_radius;  /* of a ring's hole (default 0.7) or a star's notches (0.45); below 1 */
    uint32_t points;     /* of a star, 3 to 64, the first pointing up; default 5 */
    float corner_radius; /* of a box, 0 to 1 */
    float softness;      /* the edge fades over this length, inwards; 0 to 1 */
    float glow;          /* a halo reaches this far beyond the edge; 0 to 16 */
} myr_shape_desc;

MYR_API myr_image myr_image_create_shape_sized(myr_context *context, const myr_shape_desc *desc,
                                               size_t desc_size);
/* A white, antialiased shape that needs no texture and is sharp at any size. It fills the
 * sprite's size, 32 units a side by default; a glow lies outside that. */
static inline myr_image myr_image_create_shape(myr_context *context, const myr_shape_desc *desc) {
    return myr_image_create_shape_sized(context, desc, sizeof *desc);
}

typedef enum myr_playback {
    MYR_PLAY_LOOP = 0,
    MYR_PLAY_ONCE,     /* then holds the last frame */
    MYR_PLAY_PING_PONG /* 0 1 2 1 0 1 …: the end frames are not doubled */
} myr_playback;

typedef struct myr_animation_desc {
    const myr_image *frames; /* pictures or shapes; they must outlive the animation's use */
    uint32_t frame_count;
    myr_playback playback;
    const float *durations;  /* seconds for each frame, kept to 1/6000 s; or null, and: */
    float frames_per_second; /* default 10 */
} myr_animation_desc;

MYR_API myr_image myr_image_create_animation_sized(myr_context *context,
                                                   const myr_animation_desc *desc,
                                                   size_t desc_size);
/* An image that changes with time. The GPU picks the frame; each sprite has its own clock. */
static inline myr_image myr_image_create_animation(myr_context *context,
                                                   const myr_animation_desc *desc) {
    return myr_image_create_animation_sized(context, desc, sizeof *desc);
}

/* The size that a sprite takes by default: untrimmed, and an animation's first frame's. Zero on
 * failure. */
MYR_API myr_vec2 myr_image_size(myr_image image);

/* Frees the image's room in the atlas. Sprites that still show it are no longer drawn. */
MYR_API myr_status myr_image_destroy(myr_image image);

#ifdef __cplusplus
}
#endif
#endif
