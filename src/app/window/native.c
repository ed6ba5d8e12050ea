#include "app/window/native.h"

#include <SDL_syswm.h>
#include <SDL_vulkan.h>

#if defined(__APPLE__)
#define GRAPHICS_FLAG SDL_WINDOW_METAL
#elif defined(_WIN32)
#define GRAPHICS_FLAG 0
#else
#define GRAPHICS_FLAG SDL_WINDOW_VULKAN /* without it, SDL sets up OpenGL on Wayland */
#endif

/* Left to itself SDL tries every driver, and some print errors as they fail. */
static bool choose_driver(void) {
#if defined(_WIN32)
    SDL_SetHint("SDL_WINDOWS_DPI_SCALING", "1");
#elif !defined(__APPLE__)
    const char *x11 = SDL_getenv("DISPLAY");
    const char *wayland = SDL_getenv("WAYLAND_DISPLAY");
    bool has_x11 = x11 && x11[0];
    bool has_wayland = wayland && wayland[0];
    if (has_x11 != has_wayland)
        SDL_SetHint("SDL_VIDEODRIVER", has_x11 ? "x11" : "wayland");
    if (!has_x11 && !has_wayland)
        return false;
    SDL_SetHint(SDL_HINT_VIDEO_X11_NET_WM_BYPASS_COMPOSITOR, "0");
#endif
    return true;
}

bool myr_native_connect(void) {
    static const char *const drivers[] = {"x11", "wayland", "windows", "cocoa"};
    SDL_SetMainReady();
    SDL_SetHint(SDL_HINT_MOUSE_FOCUS_CLICKTHROUGH, "1");
    if (!choose_driver() || SDL_InitSubSystem(SDL_INIT_VIDEO) != 0)
        return false;
    for (size_t i = 0; i < SDL_arraysize(drivers); i++)
        if (!SDL_strcmp(SDL_GetCurrentVideoDriver(), drivers[i]))
            return true;
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    return false;
}

static bool describe(const myr_native *native, SDL_SysWMinfo *info) {
    SDL_VERSION(&info->version);
    return SDL_GetWindowWMInfo(native->window, info);
}

/* X11 counts in pixels, and desktops state their scale as the resource Xft.dpi, which SDL 2
 * ignores. Xlib is loaded here as SDL loads it, so that no program needs it in order to start. */
static float desktop_scale(const myr_native *native) {
    int dpi = 0;
#ifdef SDL_VIDEO_DRIVER_X11
    SDL_SysWMinfo info = {0};
    void *xlib = describe(native, &info) && info.subsystem == SDL_SYSWM_X11
                     ? SDL_LoadObject("libX11.so.6")
                     : NULL;
    if (!xlib)
        return 1;
    union {
        void *address;
        char *(*call)(Display *display);
    } resources = {SDL_LoadFunction(xlib, "XResourceManagerString")};
    const char *text = resources.address ? resources.call(info.info.x11.display) : NULL;
    const char *entry = text ? SDL_strstr(text, "Xft.dpi:") : NULL;
    dpi = entry ? SDL_atoi(entry + sizeof "Xft.dpi:" - 1) : 0;
    SDL_UnloadObject(xlib);
#else
    (void)native;
#endif
    return dpi > 96 && dpi <= 8 * 96 ? (float)dpi / 96 : 1;
}

bool myr_native_open(myr_native *native, const char *title) {
    native->window = SDL_CreateWindow(title, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED, 64, 64,
                                      SDL_WINDOW_HIDDEN | SDL_WINDOW_RESIZABLE |
                                          SDL_WINDOW_ALLOW_HIGHDPI | GRAPHICS_FLAG);
    if (native->window)
        native->scale = desktop_scale(native);
    return native->window;
}

static WGPUSurface create(WGPUInstance instance, const WGPUChainedStruct *source) {
    return wgpuInstanceCreateSurface(instance, &(WGPUSurfaceDescriptor){.nextInChain = source});
}

/* wgpu aborts on a null handle, so each is checked. */
WGPUSurface myr_native_surface(myr_native *native, WGPUInstance instance) {
    SDL_SysWMinfo info = {0};
    if (!instance || !describe(native, &info))
        return NULL;
#ifdef SDL_VIDEO_DRIVER_X11
    if (info.subsystem == SDL_SYSWM_X11 && info.info.x11.display && info.info.x11.window) {
        WGPUSurfaceSourceXlibWindow source = {{.sType = WGPUSType_SurfaceSourceXlibWindow},
                                              info.info.x11.display,
                                              info.info.x11.window};
        return create(instance, &source.chain);
    }
#endif
#ifdef SDL_VIDEO_DRIVER_WAYLAND
    if (info.subsystem == SDL_SYSWM_WAYLAND && info.info.wl.display && info.info.wl.surface) {
        WGPUSurfaceSourceWaylandSurface source = {{.sType = WGPUSType_SurfaceSourceWaylandSurface},
                                                  info.info.wl.display,
                                                  info.info.wl.surface};
        return create(instance, &source.chain);
    }
#endif
#ifdef SDL_VIDEO_DRIVER_WINDOWS
    if (info.subsystem == SDL_SYSWM_WINDOWS && info.info.win.window) {
        WGPUSurfaceSourceWindowsHWND source = {{.sType = WGPUSType_SurfaceSourceWindowsHWND},
                                               info.info.win.hinstance,
                                               info.info.win.window};
        return create(instance, &source.chain);
    }
#endif
#ifdef SDL_VIDEO_DRIVER_COCOA
    native->metal_view = SDL_Metal_CreateView(native->window);
    if (native->metal_view) {
        WGPUSurfaceSourceMetalLayer source = {{.sType = WGPUSType_SurfaceSourceMetalLayer},
                                              SDL_Metal_GetLayer(native->metal_view)};
        return create(instance, &source.chain);
    }
#endif
    return NULL;
}

void myr_native_pixel_size(const myr_native *native, int *width, int *height) {
    if (native->metal_view)
        SDL_Metal_GetDrawableSize(native->window, width, height);
    else
        SDL_Vulkan_GetDrawableSize(native->window, width, height);
}

void myr_native_close(myr_native *native) {
    if (native->metal_view)
        SDL_Metal_DestroyView(native->metal_view);
    if (native->window)
        SDL_DestroyWindow(native->window);
    SDL_QuitSubSystem(SDL_INIT_VIDEO);
    if (!SDL_WasInit(0))
        SDL_Quit();
}
