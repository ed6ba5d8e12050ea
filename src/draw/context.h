/* All that a context holds. */
#ifndef MYR_DRAW_CONTEXT_H
#define MYR_DRAW_CONTEXT_H

#include "draw/atlas.h"
#include "draw/image.h"
#include "draw/objects.h"
#include "parallel/parallel.h"

typedef struct myr_layer_object myr_layer_object;
typedef struct myr_body myr_body;

typedef struct myr_timeline {
    double time, steps_per_second;
    uint64_t steps; /* run so far; they reach or pass `time` */
    uint64_t seed;
} myr_timeline;

/* Working memory, which each layer of each view uses in turn. */
typedef struct myr_scratch {
    myr_buffer counts; /* see draw/counts.wgsl */
    myr_buffer sorted; /* the draw list: references to the visible quads, back to front */
    myr_buffer keys[2], values[2];
    myr_buffer sums, bins;
    myr_buffer progress, rounds; /* of the compute rasteriser, on software adapters */
    myr_buffer picks;
    myr_texture canvases[2], mipmaps[2];
    myr_buffer mesh_draws;
    myr_texture labels[2], depths[2]; /* see draw/body.h; with one sample a pixel, and with four */
    myr_texture shadows, quad_depth;
    myr_texture blank; /* bound where a shader will read no canvas */
} myr_scratch;

struct myr_context {
    myr_env env;
    myr_gpu gpu;
    myr_parallel parallel;
    myr_ids ids;
    myr_timeline timeline;
    myr_atlas atlas;
    myr_image_table images;
    MYR_ARRAY(myr_layer_object *) layers; /* back to front */
    uint64_t layers_created;
    MYR_ARRAY(myr_body *) bodies;
    myr_scratch scratch;
    uint32_t pair_limit; /* lets tests overflow the (bin, quad) pairs; 0: no limit */
    uint32_t list_limit; /* the same for the list of visible mesh tiles */
};

/* Stats count the time between these two, which return and take the wall clock. */
double myr_work_begin(void);
void myr_work_end(myr_context *context, double began);

/* Fills in a caller's version of a public struct. */
myr_status myr_give_struct(myr_context *context, void *out, size_t out_size, const void *value,
                           size_t value_size);

/* Collects the failure of commands that were recorded; `status` comes first. */
myr_status myr_context_check(myr_context *context, myr_status status);

#endif
