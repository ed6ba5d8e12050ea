/* The two rasterisers. Each paints a pass's draw list over a canvas, with the same result. */
#ifndef MYR_DRAW_RASTER_H
#define MYR_DRAW_RASTER_H

#include "draw/canvas.h"
#include "draw/pass.h"

myr_status myr_raster_hardware(const myr_pass *pass, myr_canvas *canvas);

/* With `to_target`, it writes our own target in place of the canvas. */
myr_status myr_raster_compute(const myr_pass *pass, myr_canvas *canvas, bool to_target);

/* The same, for a pass that is `all_fills`. It needs no draw list. */
myr_status myr_raster_fills(const myr_pass *pass, myr_canvas *canvas, bool to_target);

/* False only on a software adapter, for a viewport of many millions of pixels. */
bool myr_raster_compute_has_room(const myr_pass *pass);

#endif
