/* The host's instance, adapter and device. wgpu-native runs each callback before the call that
 * takes it returns. */
#include "host.h"

#include <stdio.h>
#include <stdlib.h>
#include <wgpu.h>

host host_create(uint32_t width, uint32_t height) {
    if (!SDL_getenv("XDG_RUNTIME_DIR")) /* or Mesa complains, on a machine with no desktop */
        SDL_setenv("NODEVICE_SELECT", "1", 0);
    WGPUInstanceExtras extras = {.chain.sType = (WGPUSType)WGPUSType_InstanceExtras,
                                 .backends = WGPUInstanceBackend_Primary};
#ifndef _WIN32
    /* Any flag turns off wgpu's validation of indirect calls, which is slow; only D3D12 needs it.
     */
    extras.flags = WGPUInstanceFlag_DiscardHalLabels;
#endif
    return (host){.instance = wgpuCreateInstance(&(WGPUInstanceDescriptor){&extras.chain}),
                  .format = WGPUTextureFormat_RGBA8Unorm,
                  .width = width,
                  .height = height};
}

/* 0 if the adapter is not the one wanted; otherwise greater for a faster kind. */
static int rate(WGPUAdapter adapter, size_t index, const char *wanted) {
    WGPUAdapterInfo info = {0};
    wgpuAdapterGetInfo(adapter, &info);
    char name[256];
    char number[32];
    snprintf(name, sizeof name, "%.*s", (int)info.device.length, info.device.data);
    snprintf(number, sizeof number, "%zu", index);
    int rating = info.adapterType == WGPUAdapterType_DiscreteGPU ? 3
                 : info.adapterType == WGPUAdapterType_CPU       ? 1
                                                                 : 2;
    wgpuAdapterInfoFreeMembers(info);
    if (!wanted)
        return rating;
    if (SDL_isdigit(wanted[0]) && SDL_strlen(wanted) <= 2)
        return SDL_strcmp(wanted, number) ? 0 : rating;
    for (const char *part = name; *part; part++)
        if (!SDL_strncasecmp(part, wanted, SDL_strlen(wanted)))
            return rating;
    return 0;
}

static WGPUAdapter choose_adapter(WGPUInstance instance, const char *wanted) {
    size_t count = instance ? wgpuInstanceEnumerateAdapters(instance, NULL, NULL) : 0;
    WGPUAdapter *adapters = count ? calloc(count, sizeof *adapters) : NULL;
    if (!adapters)
        return NULL;
    wgpuInstanceEnumerateAdapters(instance, NULL, adapters);
    WGPUAdapter best = NULL;
    int best_rating = 0;
    for (size_t i = 0; i < count; i++) {
        int rating = rate(adapters[i], i, wanted);
        best = rating > best_rating ? adapters[i] : best;
        best_rating = SDL_max(rating, best_rating);
    }
    for (size_t i = 0; i < count; i++)
        if (adapters[i] != best)
            wgpuAdapterRelease(adapters[i]);
    free(adapters);
    return best;
}

/* The landscape's colours are already encoded, so it wants a format that is not an Srgb one. */
static bool choose_format(host *self) {
    WGPUSurfaceCapabilities offered = {0};
    if (wgpuSurfaceGetCapabilities(self->surface, self->adapter, &offered) != WGPUStatus_Success)
        return false;
    self->format = WGPUTextureFormat_Undefined;
    for (size_t i = 0; i < offered.formatCount; i++)
        if (offered.formats[i] == WGPUTextureFormat_BGRA8Unorm ||
            offered.formats[i] == WGPUTextureFormat_RGBA8Unorm)
            self->format = offered.formats[i];
    wgpuSurfaceCapabilitiesFreeMembers(offered);
    return self->format != WGPUTextureFormat_Undefined;
}

static void on_device(WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView message,
                      void *result, void *unused) {
    (void)unused;
    if (status == WGPURequestDeviceStatus_Success)
        *(WGPUDevice *)result = device;
    else
        fprintf(stderr, "embed: error: %.*s\n", (int)message.length, message.data);
}

/* Myriad catches its own errors, so any that arrives here is the host's. */
static void on_error(const WGPUDevice *device, WGPUErrorType type, WGPUStringView message,
                     void *unused1, void *unused2) {
    (void)device, (void)type, (void)unused1, (void)unused2;
    fprintf(stderr, "embed: error: %.*s\n", (int)message.length, message.data);
    _Exit(1);
}

bool host_open_device(host *self, const char *adapter) {
    self->adapter = choose_adapter(self->instance, adapter);
    if (!self->adapter) {
        fprintf(stderr, "embed: error: no GPU adapter %s%s\n", adapter ? "matches " : "was found",
                adapter ? adapter : "");
        return false;
    }
    if (self->surface && !choose_format(self)) {
        fprintf(stderr, "embed: error: the adapter cannot draw on this display\n");
        return false;
    }
    WGPULimits limits = {0};
    wgpuAdapterGetLimits(self->adapter, &limits);
    self->max_size = limits.maxTextureDimension2D;
    WGPUDeviceDescriptor desc = {.requiredLimits = &limits,
                                 .uncapturedErrorCallbackInfo.callback = on_error};
    wgpuAdapterRequestDevice(
        self->adapter, &desc,
        (WGPURequestDeviceCallbackInfo){.callback = on_device, .userdata1 = &self->device});
    return self->device;
}

void host_destroy(host *self) {
    if (self->landscape)
        wgpuRenderPipelineRelease(self->landscape);
    if (self->surface)
        wgpuSurfaceRelease(self->surface);
    if (self->device)
        wgpuDeviceRelease(self->device);
    if (self->adapter)
        wgpuAdapterRelease(self->adapter);
    if (self->instance)
        wgpuInstanceRelease(self->instance);
    if (self->window)
        SDL_DestroyWindow(self->window);
    SDL_Quit();
}
