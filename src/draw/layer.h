/* Layers, and the code that joins their sources. */
#ifndef MYR_DRAW_LAYER_H
#define MYR_DRAW_LAYER_H

#include "draw/source.h"

struct myr_layer_object {
    myr_layer_desc desc;
    uint64_t number; /* in creation order, which breaks ties of order */
    myr_source *sources[MYR_MAX_LAYER_SOURCES];
    uint32_t source_count;
    /* The texts of its sources as one, with a function that chooses among them. */
    myr_code geometry, shading;
};

/* Null, with the stale id reported. */
myr_layer_object *myr_layer_get(myr_layer layer);

/* ---- layer_code.c ---- */

/* Distinct texts, in the order first met. */
typedef struct myr_code_list {
    const myr_wgsl *texts[MYR_MAX_LAYER_SOURCES];
    uint32_t count;
} myr_code_list;

/* The number of `text`, from 1, adding it if it is new; 0 for null. */
uint32_t myr_code_number(myr_code_list *list, const myr_wgsl *text);

/* These bring the code up to date. The first defines source_slot_at and source_quad_of, and the
 * second source_shade. */
myr_status myr_join_geometry(myr_code *code, const myr_code_list *list);
myr_status myr_join_shading(myr_code *code, const myr_code_list *list);

#endif
