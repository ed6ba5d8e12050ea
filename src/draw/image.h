/* Images of every kind, and the table through which shaders know them. */
#ifndef MYR_DRAW_IMAGE_H
#define MYR_DRAW_IMAGE_H

#include "base/ids.h"
#include "draw/atlas.h"
#include "gpu/dispatch.h"

/* This and the record are as in draw/images.wgsl. */
typedef enum myr_image_kind {
    MYR_KIND_WHITE,
    MYR_KIND_LINEAR,
    MYR_KIND_NEAREST,
    MYR_KIND_LOOP,
    MYR_KIND_ONCE,
    MYR_KIND_FIRST_SHAPE /* plus a myr_shape */
} myr_image_kind;

typedef struct myr_image_record {
    /* What a quad stores: the id's index, and above it a count of the images that had that index,
     * so that a quad whose image is gone does not show its successor. */
    uint32_t tag;
    uint32_t kind;
    uint32_t count;   /* of a picture's levels, an animation's frames or a star's points */
    uint32_t extras;  /* where in the table the levels or frames are, in words */
    float content[4]; /* left, top, right and bottom of what is drawn, in units from the pivot */
    myr_vec2 size;    /* in units, untrimmed */
    uint32_t width, height; /* in texels */
    float mean[4];          /* premultiplied; negative if it is not known */
    union {
        myr_vec2 pivot; /* of a picture, in units from its centre */
        struct {
            float radius, light; /* of a shape: see draw/shapes.wgsl */
        };
    };
    float softness, glow;
} myr_image_record;

/* What drawing an image takes. Shaders leave out what a layer's images do not need, since every
 * branch costs a GPU registers, and costs lavapipe its whole time. */
enum {
    MYR_NEEDS_ATLAS = 1,
    MYR_NEEDS_MIPMAPS = 2,
    MYR_NEEDS_CHUNKS = 4,
    MYR_NEEDS_SHAPES = 8,
    MYR_NEEDS_STARS = 16,
    MYR_NEEDS_FRAMES = 32
};

typedef struct myr_frame {
    uint32_t end_tick, tag;
} myr_frame;

typedef struct myr_image_object {
    myr_image_record record;
    myr_atlas_entry entry;
    myr_frame *frames;
    uint32_t needs;
    bool of_target;
} myr_image_object;

/* A record for each id's index, then the extras. */
typedef struct myr_image_table {
    myr_buffer buffer;
    MYR_ARRAY(uint32_t) words;
    MYR_ARRAY(uint16_t) reuses;
    size_t record_count;
    size_t changed_first, changed_end; /* of the records */
    size_t sent_words, dead_words;
    uint32_t needs; /* of all the images that there have been */
    uint64_t removals;
    bool outdated; /* to be written afresh */
} myr_image_table;

extern const myr_object_type myr_image_type;

/* In a descriptor, a colour of zeros is the default. */
static inline myr_color myr_color_or_white(myr_color color) {
    return color.r || color.g || color.b || color.a ? color : (myr_color){255, 255, 255, 255};
}

/* ---- image.c ---- */

myr_status myr_images_start(myr_context *context);
void myr_images_stop(myr_context *context);

/* An image of this size in units, all drawn, about its centre. Null on failure. */
myr_image_object *myr_image_begin(myr_context *context, uint32_t kind, myr_vec2 size);

/* Gives the image an id if `status` is MYR_OK, and otherwise destroys it. */
myr_image myr_image_finish(myr_context *context, myr_image_object *image, myr_status status);

/* One of this context's images, or the null image; else null, with the error reported. */
const myr_image_object *myr_image_get(myr_context *context, myr_image image);

/* ---- image_table.c ---- */

/* True once an index has had every tag, so that another image there would repeat one. */
bool myr_image_index_is_spent(const myr_context *context, uint32_t index);

/* Gives the image its tag. */
myr_status myr_image_table_add(myr_context *context, uint32_t index, myr_image_object *image);
void myr_image_table_remove(myr_context *context, const myr_image_object *image);

/* Null if it has been destroyed. */
const myr_image_object *myr_image_with_tag(const myr_context *context, uint32_t tag);

/* Uploads what has changed. Call it before binding. */
myr_status myr_image_table_send(myr_context *context);

/* The parts and bindings of draw/images.wgsl; and of draw/sample.wgsl, which needs those too. */
myr_program myr_images_program(myr_context *context, uint32_t needs);
myr_program myr_sampling_program(myr_context *context);

#endif
