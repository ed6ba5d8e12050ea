/* Making read-backs. */
#ifndef MYR_DRAW_READBACK_H
#define MYR_DRAW_READBACK_H

#include "draw/context.h"

typedef struct myr_readback_object {
    myr_mapping *download; /* null if the result is already known */
    size_t result_size;
    /* Turns what was downloaded into the result. */
    void (*decode)(myr_context *context, const void *notes, const unsigned char *downloaded,
                   void *result);
    void *notes; /* whatever `decode` needs; zeroed at first */
} myr_readback_object;

/* The caller fills in the rest of `*readback`, and records copies into its download before
 * anything submits. The id is null on failure. */
myr_readback myr_readback_create(myr_context *context, uint64_t download_bytes, size_t notes_bytes,
                                 myr_readback_object **readback);

#endif
