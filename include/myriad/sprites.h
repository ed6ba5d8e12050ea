/* Sprites. They live in pools on the GPU; the CPU keeps no copy and uploads only what changes.
 * An edit touches one attribute, so it never disturbs the others' simulated values. */
#ifndef MYRIAD_SPRITES_H
#define MYRIAD_SPRITES_H

#include <myriad/view.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A pool of sprites. */
MYR_DECLARE_ID(myr_sprites);

/* One sprite of a pool. `index` is fixed for its life, and is how WGSL names it; a later sprite
 * may reuse it. MYR_IS_NULL and MYR_IS_SAME apply. */
typedef struct myr_sprite {
    uint32_t index;
    uint32_t generation;
} myr_sprite;

/* Several sprites: either a run that was added in one call (or part of one), or a list. Every
 * member must be alive. */
typedef struct myr_sprite_span {
    myr_sprite first; /* of a run; null if the call that was to add it failed */
    uint32_t count;
    const myr_sprite *list; /* or `count` ids in any order */
} myr_sprite_span;

/* Member `i` of a span; null past its end. */
static inline myr_sprite myr_sprite_at(myr_sprite_span span, uint32_t i) {
    myr_sprite sprite = {0, 0};
    if (i < span.count && span.list) {
        sprite = span.list[i];
    } else if (i < span.count) {
        sprite.index = span.first.index + i;
        sprite.generation = span.first.generation;
    }
    return sprite;
}

/* ---- Pools ---- */

/* What happens to a sprite whose position leaves its pool's bounds. */
typedef enum myr_edge {
    MYR_EDGE_NONE = 0,
    MYR_EDGE_BOUNCE, /* it stops at the edge, and that part of its velocity turns inwards */
    MYR_EDGE_WRAP    /* it comes in at the opposite edge */
} myr_edge;

/* Each fixed step runs your `update`, if any, and then: velocity += gravity × dt;
 * position += velocity × dt; rotation += spin × dt; the edge rule. A rotation that spins past 16
 * turns loses its whole turns, to stay precise. */
typedef struct myr_sprites_desc {
    uint32_t capacity; /* room to make at once; the pool grows past it */
    myr_edge edge;
    myr_rect bounds;
    myr_vec2 gravity;
    /* Your code, with any of these (docs/wgsl.md lists what it can call):
     *   fn update(sprite: u32, dt: f32)       runs for each sprite in each step
     *   fn shade(pixel: myr_pixel) -> vec4f   gives a pixel's colour
     *   struct Data { … }                     a value for each sprite
     *   struct Uniforms { … }                 one value for the pool
     * In C the two structs are their members in order, without padding. */
    const char *wgsl;
    const char *wgsl_name; /* the file that errors name; default "wgsl" */
    size_t data_size;      /* of your C struct for Data; if given, it is checked */
} myr_sprites_desc;

MYR_API myr_sprites myr_sprites_create_sized(myr_layer layer, const myr_sprites_desc *desc,
                                             size_t desc_size);
/* An empty pool in a layer. */
static inline myr_sprites myr_sprites_create(myr_layer layer, const myr_sprites_desc *desc) {
    return myr_sprites_create_sized(layer, desc, sizeof *desc);
}

/* Destroys the pool and its sprites. */
MYR_API myr_status myr_sprites_destroy(myr_sprites pool);

/* How many sprites are alive. Zero on failure. */
MYR_API uint32_t myr_sprites_count(myr_sprites pool);

/* These change what the descriptor set. */
MYR_API myr_status myr_sprites_set_bounds(myr_sprites pool, myr_edge edge, myr_rect bounds);
MYR_API myr_status myr_sprites_set_gravity(myr_sprites pool, myr_vec2 gravity);

/* Sets the pool's Uniforms, which start as zeros. `size` must be the struct's. */
MYR_API myr_status myr_sprites_set_uniforms(myr_sprites pool, const void *uniforms, size_t size);

/* ---- Adding and removing ---- */

/* Flipping mirrors a sprite about its pivot, before it is turned. */
typedef enum myr_flip { MYR_FLIP_NONE = 0, MYR_FLIP_X, MYR_FLIP_Y, MYR_FLIP_XY } myr_flip;

/* Every number must be finite, and sizes and scales not negative. */
typedef struct myr_sprite_desc {
    myr_image image;
    myr_vec2 position; /* of the pivot */
    myr_vec2 size;     /* default: the image's; with one side 0, in the image's proportions */
    float scale;       /* multiplies the size; default 1 */
    float rotation;
    myr_vec2 pivot;  /* from the image's pivot, in widths and heights: {0, 0.5} is the foot */
    myr_color color; /* multiplies the image; all zero: opaque white */
    float depth;
    myr_vec2 velocity;    /* units a second */
    float spin;           /* radians a second */
    float animation_time; /* how far into its animation it is now */
    myr_flip flip;
    bool additive;    /* adds colour × alpha to what is behind it */
    bool hidden;      /* neither drawn nor picked, but still simulated */
    const void *data; /* its Data; default zeros */
} myr_sprite_desc;

/* A value for each sprite, for any of the attributes. Here zero is no default: a size or scale of
 * 0, or a colour of zeros, shows nothing. */
typedef struct myr_sprite_arrays {
    size_t stride; /* for members of one array of structs, its element's size; default: packed */
    const myr_image *images;
    const myr_vec2 *positions;
    const myr_vec2 *sizes;
    const float *scales;
    const float *rotations;
    const myr_vec2 *pivots;
    const myr_color *colors;
    const float *depths;
    const myr_vec2 *velocities;
    const float *spins;
    const float *animation_times;
    const myr_flip *flips;
    const bool *additive;
    const bool *hidden;
    const void *data;
} myr_sprite_arrays;

MYR_API myr_sprite myr_sprite_add_sized(myr_sprites pool, const myr_sprite_desc *desc,
                                        size_t desc_size);
/* Adds one sprite. */
static inline myr_sprite myr_sprite_add(myr_sprites pool, const myr_sprite_desc *desc) {
    return myr_sprite_add_sized(pool, desc, sizeof *desc);
}

MYR_API myr_sprite_span myr_sprites_add_sized(myr_sprites pool, uint32_t count,
                                              const myr_sprite_desc *common, size_t common_size,
                                              const myr_sprite_arrays *arrays, size_t arrays_size);
/* Adds a run of sprites, taking each attribute from its array if there is one, else from
 * `common`. An attribute that is the same throughout a pool takes no memory. */
static inline myr_sprite_span myr_sprites_add(myr_sprites pool, uint32_t count,
                                              const myr_sprite_desc *common,
                                              const myr_sprite_arrays *arrays) {
    return myr_sprites_add_sized(pool, count, common, sizeof *common, arrays, sizeof *arrays);
}

MYR_API myr_sprite_span myr_sprites_fill_sized(myr_sprites pool, uint32_t count,
                                               const myr_sprite_desc *common, size_t common_size,
                                               const char *wgsl);
/* Adds a run of sprites like `common`, then runs `fn fill(sprite: u32, n: u32)` from `wgsl` on
 * each, with n counting from 0. Nothing is uploaded for them. The pool's own WGSL is in scope. */
static inline myr_sprite_span myr_sprites_fill(myr_sprites pool, uint32_t count,
                                               const myr_sprite_desc *common, const char *wgsl) {
    return myr_sprites_fill_sized(pool, count, common, sizeof *common, wgsl);
}

/* Remove one sprite, some, or all. Their ids become stale, and their room is reused. */
MYR_API myr_status myr_sprite_remove(myr_sprites pool, myr_sprite sprite);
MYR_API myr_status myr_sprites_remove(myr_sprites pool, myr_sprite_span span);
MYR_API myr_status myr_sprites_clear(myr_sprites pool);

/* True if the sprite is in the pool. A stale sprite id is no error here. */
MYR_API bool myr_sprite_is_alive(myr_sprites pool, myr_sprite sprite);

/* ---- Changing ---- */

/* Each sets one attribute, as in myr_sprite_desc, but zero is no default. A sprite whose position
 * is set is there at once, with no interpolation. */
MYR_API myr_status myr_sprite_set_position(myr_sprites pool, myr_sprite sprite, myr_vec2 position);
MYR_API myr_status myr_sprite_set_size(myr_sprites pool, myr_sprite sprite, myr_vec2 size);
MYR_API myr_status myr_sprite_set_scale(myr_sprites pool, myr_sprite sprite, float scale);
MYR_API myr_status myr_sprite_set_rotation(myr_sprites pool, myr_sprite sprite, float rotation);
MYR_API myr_status myr_sprite_set_pivot(myr_sprites pool, myr_sprite sprite, myr_vec2 pivot);
MYR_API myr_status myr_sprite_set_color(myr_sprites pool, myr_sprite sprite, myr_color color);
MYR_API myr_status myr_sprite_set_depth(myr_sprites pool, myr_sprite sprite, float depth);
MYR_API myr_status myr_sprite_set_velocity(myr_sprites pool, myr_sprite sprite, myr_vec2 velocity);
MYR_API myr_status myr_sprite_set_spin(myr_sprites pool, myr_sprite sprite, float spin);
MYR_API myr_status myr_sprite_set_flip(myr_sprites pool, myr_sprite sprite, myr_flip flip);
MYR_API myr_status myr_sprite_set_additive(myr_sprites pool, myr_sprite sprite, bool additive);
MYR_API myr_status myr_sprite_set_hidden(myr_sprites pool, myr_sprite sprite, bool hidden);
MYR_API myr_status myr_sprite_set_data(myr_sprites pool, myr_sprite sprite, const void *data);

/* Sets the image and leaves the animation clock running, so it is safe to call every frame. To
 * play an animation from its start, set the animation time to 0 as well. */
MYR_API myr_status myr_sprite_set_image(myr_sprites pool, myr_sprite sprite, myr_image image);
MYR_API myr_status myr_sprite_set_animation_time(myr_sprites pool, myr_sprite sprite,
                                                 float seconds);

MYR_API myr_status myr_sprites_write_sized(myr_sprites pool, myr_sprite_span span,
                                           const myr_sprite_arrays *arrays, size_t arrays_size);
/* Sets the attributes that have arrays. A run goes up as plain copies. If any value is bad,
 * nothing is written. */
static inline myr_status myr_sprites_write(myr_sprites pool, myr_sprite_span span,
                                           const myr_sprite_arrays *arrays) {
    return myr_sprites_write_sized(pool, span, arrays, sizeof *arrays);
}

/* ---- Asking ---- */

/* The attributes that can be read back, with the type of one value. */
typedef enum myr_attribute {
    MYR_ATTRIBUTE_POSITION = 0, /* myr_vec2 */
    MYR_ATTRIBUTE_SIZE,         /* myr_vec2; -1 for a side that follows the image */
    MYR_ATTRIBUTE_SCALE,        /* float */
    MYR_ATTRIBUTE_ROTATION,     /* float */
    MYR_ATTRIBUTE_PIVOT,        /* myr_vec2 */
    MYR_ATTRIBUTE_COLOR,        /* myr_color */
    MYR_ATTRIBUTE_DEPTH,        /* float */
    MYR_ATTRIBUTE_VELOCITY,     /* myr_vec2 */
    MYR_ATTRIBUTE_SPIN,         /* float */
    MYR_ATTRIBUTE_FLIP,         /* myr_flip */
    MYR_ATTRIBUTE_ADDITIVE,     /* bool */
    MYR_ATTRIBUTE_HIDDEN,       /* bool */
    MYR_ATTRIBUTE_DATA          /* the pool's Data */
} myr_attribute;

/* Asks for one attribute of a span, as of the latest step: a packed array in the span's order. */
MYR_API myr_readback myr_sprites_read(myr_sprites pool, myr_sprite_span span,
                                      myr_attribute attribute);

/* Both ids are null if nothing was hit, or if the sprite has been removed since. */
typedef struct myr_sprite_hit {
    myr_sprites pool;
    myr_sprite sprite;
} myr_sprite_hit;

MYR_API myr_readback myr_sprite_pick_sized(const myr_view *view, size_t view_size, myr_vec2 pixel);
/* Asks for a myr_sprite_hit: the front sprite that the view shows at the target's pixel that holds
 * this point, passing through any whose alpha there is below 0.1. The view need not be drawn. */
static inline myr_readback myr_sprite_pick(const myr_view *view, myr_vec2 pixel) {
    return myr_sprite_pick_sized(view, sizeof *view, pixel);
}

#ifdef __cplusplus
}
#endif
#endif
