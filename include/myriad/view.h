/* Targets, cameras, and drawing. */
#ifndef MYRIAD_VIEW_H
#define MYRIAD_VIEW_H

#include <myriad/image.h>
#include <myriad/layer.h>
#include <myriad/readback.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A texture to draw into. */
MYR_DECLARE_ID(myr_target);

typedef struct myr_target_desc {
    uint32_t width, height;
    myr_filter filter; /* these two apply to myr_target_image */
    bool no_mipmaps;
} myr_target_desc;

MYR_API myr_target myr_target_create_sized(myr_context *context, const myr_target_desc *desc,
                                           size_t desc_size);
/* An 8-bit RGBA target, transparent at first. */
static inline myr_target myr_target_create(myr_context *context, const myr_target_desc *desc) {
    return myr_target_create_sized(context, desc, sizeof *desc);
}

/* The whole target, in pixels. Zero on failure. */
MYR_API myr_region myr_target_region(myr_target target);

/* An image that shows what was last drawn into the target. The target owns it. A draw may show
 * its own target's image, and then sees the previous picture. */
MYR_API myr_image myr_target_image(myr_target target);

/* Asks for the pixels: width × height myr_color values, rows from the top. Where added light is
 * brighter than its pixel's alpha, alpha is raised to carry it. */
MYR_API myr_readback myr_target_read(myr_target target);

/* Destroys the target and its image. */
MYR_API myr_status myr_target_destroy(myr_target target);

typedef struct myr_camera {
    myr_dvec2 center; /* the place shown in the middle of the viewport */
    float zoom;       /* points to a unit; default 1 */
    float rotation;   /* of the camera, so the world seems to turn the other way */
    bool pixel_snap;  /* keep the camera and the edges of upright quads on whole pixels */
} myr_camera;

/* What sees a view's 3D things. Distances are along its line of sight, but in perspective things
 * fade by their distance from the camera itself. */
typedef struct myr_camera_3d {
    myr_dvec3 position;
    myr_dvec3 look_at;   /* shown in the middle; if it is the position, the camera looks along -z */
    myr_vec3 up;         /* default: +y; and when looking straight along that, -z */
    float field_of_view; /* radians from top to bottom; default 60 degrees */
    float parallel_height; /* if not 0, the projection is orthographic and this many units high */
    float near_distance;   /* default 0.1 */
    float far_distance;    /* default 256. A frame's cost follows this. */
    float fade_distance;   /* if not 0, things fade away from this far off to far_distance */
    bool point_sampled;    /* one sample a pixel in place of four: faster, with jagged edges */
} myr_camera_3d;

/* The light on a view's 3D things. Where it adds up to white, they show their own colours. */
typedef struct myr_sun {
    myr_vec3 direction;    /* in which the light goes; default {-2, -4, -3} */
    myr_color color;       /* all zero: a warm white. Opaque black is no sun. */
    myr_color ambient;     /* from the sky, so weaker from the side; all zero: a cool grey */
    float shadow_distance; /* from the camera; default and limit: far_distance. Less is sharper. */
    bool no_shadows;
} myr_sun;

typedef enum myr_raster {
    MYR_RASTER_AUTO = 0, /* per layer, from the adapter and the scene; never from a clock */
    MYR_RASTER_HARDWARE,
    MYR_RASTER_COMPUTE
} myr_raster;

/* What to draw, and where. It is plain data: keep as many as you like. */
typedef struct myr_view {
    myr_target target;
    myr_region viewport; /* default: the whole target. Pixels outside it are left alone. */
    myr_camera camera;
    float pixel_ratio;    /* pixels to a point, as on a high-DPI screen; default 1 */
    myr_color background; /* default: transparent */
    bool keep_target;     /* draw over what the target holds, in place of the background */
    myr_raster raster;
    const myr_layer *layers; /* the layers to draw, back to front; default: all, by their order */
    uint32_t layer_count;
    myr_sun sun;
    myr_camera_3d camera_3d;
} myr_view;

MYR_API myr_status myr_draw_sized(const myr_view *view, size_t view_size);
/* Records drawing a view, as things stand now. myr_submit sends it to the GPU. */
static inline myr_status myr_draw(const myr_view *view) {
    return myr_draw_sized(view, sizeof *view);
}

MYR_API myr_dvec2 myr_view_to_world_sized(const myr_view *view, size_t view_size, myr_vec2 pixel);
/* The place shown at a pixel of the target, on a layer without parallax. Zero on failure. */
static inline myr_dvec2 myr_view_to_world(const myr_view *view, myr_vec2 pixel) {
    return myr_view_to_world_sized(view, sizeof *view, pixel);
}

MYR_API myr_vec2 myr_view_to_pixel_sized(const myr_view *view, size_t view_size, myr_dvec2 place);
/* The inverse of myr_view_to_world. */
static inline myr_vec2 myr_view_to_pixel(const myr_view *view, myr_dvec2 place) {
    return myr_view_to_pixel_sized(view, sizeof *view, place);
}

#ifdef __cplusplus
}
#endif
#endif
