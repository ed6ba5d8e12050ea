/* What a WebGPU program has before it meets Myriad: a window, a device, and drawing of its own.
 * Nothing here calls Myriad. */
#ifndef EMBED_HOST_H
#define EMBED_HOST_H

#define SDL_MAIN_HANDLED
#include <SDL.h>
#include <stdbool.h>
#include <webgpu.h>

typedef struct host {
    WGPUInstance instance;
    WGPUAdapter adapter;
    WGPUDevice device;
    SDL_Window *window;
    WGPUSurface surface; /* null when drawing for files */
    bool is_configured;
    WGPUTextureFormat format;
    uint32_t width, height, max_size; /* in pixels */
    WGPUTexture texture;              /* of the present frame */
    WGPURenderPipeline landscape;
} host;

/* Call these three in order, the second only for a window. It fails if there is no display; the
 * third says why it fails. `adapter` is part of a name, an index, or null for the fastest. */
host host_create(uint32_t width, uint32_t height);
bool host_open_window(host *self);
bool host_open_device(host *self, const char *adapter);

/* Releases all that was opened. */
void host_destroy(host *self);

/* Sets `texture` to the window's next one, or else a new one. False if there is none for now. */
bool host_begin_frame(host *self);
void host_end_frame(host *self);

/* Fills `texture` with a winter night, and submits that. */
void host_draw_landscape(host *self);

#endif
