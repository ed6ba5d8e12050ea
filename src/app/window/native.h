/* What differs between X11, Wayland, Windows and macOS. */
#ifndef MYR_APP_WINDOW_NATIVE_H
#define MYR_APP_WINDOW_NATIVE_H

#include <myriad/interop.h>

#define SDL_MAIN_HANDLED
#include <SDL.h>

typedef struct myr_native {
    SDL_Window *window;
    void *metal_view;
    float scale; /* of SDL's coordinates to a point; other than 1 only on X11 */
} myr_native;

/* Starts SDL's video; false if there is no display that WebGPU can draw on. */
bool myr_native_connect(void);

/* A hidden window. On failure SDL_GetError says why. */
bool myr_native_open(myr_native *native, const char *title);

/* Null on failure. */
WGPUSurface myr_native_surface(myr_native *native, WGPUInstance instance);

void myr_native_pixel_size(const myr_native *native, int *width, int *height);

/* Also stops SDL's video. */
void myr_native_close(myr_native *native);

#endif
