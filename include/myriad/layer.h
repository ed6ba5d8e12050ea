/* Layers. A view draws them one over another; all the quads of one layer are sorted together. */
#ifndef MYRIAD_LAYER_H
#define MYRIAD_LAYER_H

#include <myriad/types.h>

#ifdef __cplusplus
extern "C" {
#endif

MYR_DECLARE_ID(myr_layer);

/* Pools in one layer. */
#define MYR_MAX_LAYER_SOURCES 256

/* Where keys tie, the later pool is in front, and within a pool the sprite added later. */
typedef enum myr_sort {
    MYR_SORT_DEPTH = 0, /* greater depth is in front */
    MYR_SORT_Y,         /* greater y + depth is in front, y being the pivot's, in the world */
    MYR_SORT_NONE       /* everything ties */
} myr_sort;

typedef enum myr_blend {
    MYR_BLEND_NORMAL = 0, /* each sprite covers what is behind it, or adds if it is additive */
    MYR_BLEND_ADD,        /* every sprite adds colour × alpha */
    MYR_BLEND_MULTIPLY    /* every sprite multiplies what is behind it by its colour */
} myr_blend;

typedef struct myr_layer_desc {
    myr_sort sort;
    myr_blend blend;
    int32_t order;     /* greater is in front; layers that tie are drawn as they were created */
    myr_vec2 parallax; /* how far it follows the camera: 0 not at all, 0.9 a distant sky */
    myr_rect clip;     /* in points from the viewport's top left corner; all zero: no clipping */
    bool screen_space; /* ignore the camera: units are points from that corner, as for a HUD */
    /* By default a quad thinner than a pixel is drawn a pixel wide and fainter, so that it counts
     * by its area. With this it shows only where it covers a pixel's centre, which is faster. */
    bool point_sampled;
    bool hidden;
} myr_layer_desc;

MYR_API myr_layer myr_layer_create_sized(myr_context *context, const myr_layer_desc *desc,
                                         size_t desc_size);
/* An empty layer. */
static inline myr_layer myr_layer_create(myr_context *context, const myr_layer_desc *desc) {
    return myr_layer_create_sized(context, desc, sizeof *desc);
}

MYR_API myr_status myr_layer_configure_sized(myr_layer layer, const myr_layer_desc *desc,
                                             size_t desc_size);
/* Replaces all of a layer's settings. */
static inline myr_status myr_layer_configure(myr_layer layer, const myr_layer_desc *desc) {
    return myr_layer_configure_sized(layer, desc, sizeof *desc);
}

MYR_API myr_status myr_layer_settings_sized(myr_layer layer, myr_layer_desc *desc,
                                            size_t desc_size);
/* Gives the settings, so that one can be changed. */
static inline myr_status myr_layer_settings(myr_layer layer, myr_layer_desc *desc) {
    return myr_layer_settings_sized(layer, desc, sizeof *desc);
}

/* Destroys the layer, and the pools and tiles in it. */
MYR_API myr_status myr_layer_destroy(myr_layer layer);

#ifdef __cplusplus
}
#endif
#endif
