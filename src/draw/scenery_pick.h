/* Finding the body at a pixel. */
#ifndef MYR_DRAW_SCENERY_PICK_H
#define MYR_DRAW_SCENERY_PICK_H

#include "draw/body.h"

/* All zero for a miss. The body may be gone by now. */
typedef struct myr_body_hit {
    myr_id body;
    uint32_t label[4];
    myr_dvec3 place;
} myr_body_hit;

/* Turns a hit into the result that the user takes. */
typedef void (*myr_body_hit_fn)(myr_body_hit hit, void *result);

myr_readback myr_scenery_pick(const myr_view *view, size_t view_size, myr_vec2 pixel,
                              myr_body_hit_fn report, size_t result_size);

#endif
