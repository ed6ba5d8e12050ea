/* Results on their way back from the GPU: pixels, sprite attributes and picks.
 *
 * A read-back sees everything done before it was asked for, and nothing done after. */
#ifndef MYRIAD_READBACK_H
#define MYRIAD_READBACK_H

#include <myriad/types.h>

#ifdef __cplusplus
extern "C" {
#endif

MYR_DECLARE_ID(myr_readback);

/* True once myr_readback_take would not wait: some time after the next myr_submit. */
MYR_API bool myr_readback_is_ready(myr_readback readback);

/* Waits if need be, copies the result into the `size` bytes at `out`, and destroys the read-back.
 * If `size` is too small that is an error, and the read-back stays. */
MYR_API myr_status myr_readback_take(myr_readback readback, void *out, size_t size);

/* Gives up a result that is no longer wanted. */
MYR_API myr_status myr_readback_destroy(myr_readback readback);

#ifdef __cplusplus
}
#endif
#endif
