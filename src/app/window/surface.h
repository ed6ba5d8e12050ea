/* A window's textures. wgpu aborts on any misuse of a surface, so each call is checked first. */
#ifndef MYR_APP_WINDOW_SURFACE_H
#define MYR_APP_WINDOW_SURFACE_H

#include "app/report.h"

#include <myriad/interop.h>

typedef struct myr_surface {
    myr_context *context;
    myr_report *report;
    WGPUSurface handle;
    WGPUSurfaceConfiguration configuration; /* its width is 0 while it needs to be made anew */
    uint32_t max_size;
    WGPUTexture texture; /* these two from acquiring to presenting */
    myr_target target;
} myr_surface;

/* Takes over `handle`, which may be null. Close the surface even on failure. */
myr_status myr_surface_open(myr_surface *surface, myr_context *context, myr_report *report,
                            WGPUSurface handle);
void myr_surface_close(myr_surface *surface);

/* Sets the target, or leaves it null if the window has no texture to give just now. */
myr_status myr_surface_acquire(myr_surface *surface, uint32_t width, uint32_t height);
void myr_surface_present(myr_surface *surface);

#endif
