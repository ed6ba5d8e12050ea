/* A pass: one layer as one view sees it. It is culled and sorted into the context's draw list,
 * which a rasteriser or a pick then reads. */
#ifndef MYR_DRAW_PASS_H
#define MYR_DRAW_PASS_H

#include "draw/view.h"

/* As in draw/counts.wgsl. */
enum {
    MYR_COUNT_VISIBLE = 0,
    MYR_COUNT_SUMS = 1,
    MYR_COUNT_BLOCKS = 2, /* arguments of a dispatch */
    MYR_COUNT_DRAW = 5,   /* and of a draw */
    MYR_COUNT_WORDS = 9
};

/* Quads of the draw list that one workgroup puts into bins. */
#define MYR_BIN_BLOCK 256U

typedef struct myr_pass {
    const myr_scene *scene;
    myr_context *context;
    const myr_layer_desc *layer;
    myr_region clip; /* within the viewport */
    uint32_t items;  /* to cull: each source's places, from its base */
    uint32_t most;   /* visible quads, at most; 0 if there is nothing to do */
    bool in_order;   /* the items need no sort */
    bool shaded;     /* by some source's own code */
    bool all_fills;  /* see myr_quads; `fills` then holds each source's */
    int32_t fills[MYR_MAX_LAYER_SOURCES][4];
    bool projected;                        /* some quads are in 3D */
    float typical_size;                    /* in pixels */
    myr_program geometry;                  /* for draw/footprint.wgsl */
    myr_program painting;                  /* to add for draw/paint.wgsl */
    uint32_t bases[MYR_MAX_LAYER_SOURCES]; /* of each source's references */
} myr_pass;

/* ---- pass.c ---- */

/* The part of `area` that a layer's clip leaves, at this pixel ratio. */
myr_region myr_clip_area(myr_region area, myr_rect clip, double ratio);

/* Sees only `area` of the viewport. The pass holds until the next myr_gpu_checkpoint. */
myr_status myr_pass_begin(myr_pass *pass, const myr_scene *scene, myr_layer_object *layer,
                          myr_region area);

/* The pass's geometry, painting if wanted, and `more`. */
myr_program myr_pass_program(const myr_pass *pass, bool painting, const myr_program *more);

/* ---- cull.c ---- */

/* Fills the draw list. `picking` keeps only the quads that a pick hits at the pass's one pixel. */
myr_status myr_pass_list_quads(const myr_pass *pass, bool picking);

#endif
