/* Time as shaders see it. */
#ifndef MYR_DRAW_TIMELINE_H
#define MYR_DRAW_TIMELINE_H

#include "draw/context.h"

/* Animations count in ticks, which divide all the common frame rates. */
#define MYR_TICKS_PER_SECOND 6000.0

/* Wraps, after eight days. */
uint32_t myr_ticks(double seconds);

/* Binds draw/clock.wgsl's `clock`: to the time that is drawn, or to the end of the latest step. */
myr_binding myr_clock_now(myr_context *context);
myr_binding myr_clock_at_step(myr_context *context);

#endif
