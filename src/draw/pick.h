/* Finding the front quad at a pixel. */
#ifndef MYR_DRAW_PICK_H
#define MYR_DRAW_PICK_H

#include "base/ids.h"

#include <myriad/view.h>

typedef struct myr_hit {
    myr_id source; /* null for a miss; it may have been destroyed since */
    uint32_t slot;
    uint32_t generation; /* the context's latest when the pick was asked for */
} myr_hit;

/* Writes the read-back's result. */
typedef void (*myr_hit_fn)(myr_hit hit, void *result);

myr_readback myr_pick(const myr_view *view, size_t view_size, myr_vec2 pixel, myr_hit_fn report,
                      size_t result_size);

#endif
