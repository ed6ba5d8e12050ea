/* The host's window and its frames. */
#include "host.h"

#include <SDL_syswm.h>
#include <SDL_vulkan.h>

#if defined(__APPLE__)
#define WINDOW_KIND SDL_WINDOW_METAL
#elif defined(_WIN32)
#define WINDOW_KIND 0
#else
#define WINDOW_KIND SDL_WINDOW_VULKAN
#endif

static WGPUSurface create_surface(const host *self) {
    SDL_SysWMinfo info = {0};
    SDL_VERSION(&info.version);
    SDL_GetWindowWMInfo(self->window, &info);
    WGPUSurfaceDescriptor desc = {0};
#ifdef SDL_VIDEO_DRIVER_X11
    WGPUSurfaceSourceXlibWindow x11 = {
        {.sType = WGPUSType_SurfaceSourceXlibWindow}, info.info.x11.display, info.info.x11.window};
    if (info.subsystem == SDL_SYSWM_X11)
        desc.nextInChain = &x11.chain;
#endif
#ifdef SDL_VIDEO_DRIVER_WAYLAND
    WGPUSurfaceSourceWaylandSurface wayland = {{.sType = WGPUSType_SurfaceSourceWaylandSurface},
                                               info.info.wl.display,
                                               info.info.wl.surface};
    if (info.subsystem == SDL_SYSWM_WAYLAND)
        desc.nextInChain = &wayland.chain;
#endif
#ifdef SDL_VIDEO_DRIVER_WINDOWS
    WGPUSurfaceSourceWindowsHWND windows = {{.sType = WGPUSType_SurfaceSourceWindowsHWND},
                                            info.info.win.hinstance,
                                            info.info.win.window};
    desc.nextInChain = &windows.chain;
#endif
#ifdef SDL_VIDEO_DRIVER_COCOA
    WGPUSurfaceSourceMetalLayer metal = {{.sType = WGPUSType_SurfaceSourceMetalLayer},
                                         SDL_Metal_GetLayer(SDL_Metal_CreateView(self->window))};
    desc.nextInChain = &metal.chain;
#endif
    return desc.nextInChain ? wgpuInstanceCreateSurface(self->instance, &desc) : NULL;
}

bool host_open_window(host *self) {
#if !defined(__APPLE__) && !defined(_WIN32)
    if (!SDL_getenv("DISPLAY") && !SDL_getenv("WAYLAND_DISPLAY"))
        return false;
#endif
    SDL_SetMainReady();
    if (SDL_Init(SDL_INIT_VIDEO) != 0)
        return false;
    self->window = SDL_CreateWindow("Myriad: embed", SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED,
                                    (int)self->width, (int)self->height,
                                    SDL_WINDOW_RESIZABLE | SDL_WINDOW_ALLOW_HIGHDPI | WINDOW_KIND);
    self->surface = self->window ? create_surface(self) : NULL;
    return self->surface;
}

static WGPUTexture next_surface_texture(host *self) {
    int width = 0;
    int height = 0;
    SDL_Vulkan_GetDrawableSize(self->window, &width, &height);
    if (width <= 0 || height <= 0)
        return NULL;
    if (!self->is_configured || (uint32_t)width != self->width ||
        (uint32_t)height != self->height) {
        self->width = SDL_min((uint32_t)width, self->max_size);
        self->height = SDL_min((uint32_t)height, self->max_size);
        wgpuSurfaceConfigure(self->surface,
                             &(WGPUSurfaceConfiguration){.device = self->device,
                                                         .format = self->format,
                                                         .usage = WGPUTextureUsage_RenderAttachment,
                                                         .width = self->width,
                                                         .height = self->height,
                                                         .presentMode = WGPUPresentMode_Fifo});
    }
    WGPUSurfaceTexture next = {0};
    wgpuSurfaceGetCurrentTexture(self->surface, &next);
    self->is_configured = next.status == WGPUSurfaceGetCurrentTextureStatus_SuccessOptimal ||
                          next.status == WGPUSurfaceGetCurrentTextureStatus_SuccessSuboptimal;
    return self->is_configured ? next.texture : NULL;
}

static WGPUTexture create_texture(const host *self) {
    WGPUTextureDescriptor desc = {
        .usage = WGPUTextureUsage_RenderAttachment | WGPUTextureUsage_CopySrc,
        .dimension = WGPUTextureDimension_2D,
        .size = {self->width, self->height, 1},
        .format = self->format,
        .mipLevelCount = 1,
        .sampleCount = 1,
    };
    return wgpuDeviceCreateTexture(self->device, &desc);
}

bool host_begin_frame(host *self) {
    self->texture = self->surface ? next_surface_texture(self) : create_texture(self);
    return self->texture;
}

void host_end_frame(host *self) {
    if (self->surface)
        wgpuSurfacePresent(self->surface);
    wgpuTextureRelease(self->texture);
    self->texture = NULL;
}
