#include "app/window/surface.h"

/* Myriad blends in encoded sRGB, which a plain 8-bit format takes without conversion. */
static WGPUTextureFormat choose_format(const WGPUSurfaceCapabilities *capabilities) {
    static const WGPUTextureFormat preferred[] = {
        WGPUTextureFormat_BGRA8Unorm,     WGPUTextureFormat_RGBA8Unorm,
        WGPUTextureFormat_BGRA8UnormSrgb, WGPUTextureFormat_RGBA8UnormSrgb,
        WGPUTextureFormat_RGB10A2Unorm,   WGPUTextureFormat_RGBA16Float};
    for (size_t i = 0; i < MYR_COUNT_OF(preferred); i++)
        for (size_t j = 0; j < capabilities->formatCount; j++)
            if (capabilities->formats[j] == preferred[i])
                return preferred[i];
    return WGPUTextureFormat_Undefined;
}

/* Undefined if the adapter cannot show anything in this window, or no longer. */
static WGPUTextureFormat find_format(const myr_surface *surface) {
    WGPUSurfaceCapabilities capabilities = {0};
    WGPUAdapter adapter = myr_context_wgpu(surface->context).adapter;
    if (!surface->handle ||
        wgpuSurfaceGetCapabilities(surface->handle, adapter, &capabilities) != WGPUStatus_Success)
        return WGPUTextureFormat_Undefined;
    WGPUTextureFormat format = choose_format(&capabilities);
    wgpuSurfaceCapabilitiesFreeMembers(capabilities);
    return format;
}

myr_status myr_surface_open(myr_surface *surface, myr_context *context, myr_report *report,
                            WGPUSurface handle) {
    *surface = (myr_surface){.context = context, .report = report, .handle = handle};
    myr_adapter_info adapter;
    MYR_TRY(myr_context_adapter(context, &adapter));
    surface->max_size = adapter.max_target_size;
    if (find_format(surface) != WGPUTextureFormat_Undefined)
        return MYR_OK;
    return myr_report_fail(report, MYR_ERROR_NO_ADAPTER, NULL,
                           "%s cannot draw on this display; choose another with --adapter, or "
                           "write a file with -o",
                           adapter.name);
}

static myr_status fail_lost(const myr_surface *surface) {
    return myr_report_fail(surface->report, MYR_ERROR_DEVICE_LOST, NULL,
                           "the window can no longer be drawn into");
}

static myr_status configure(myr_surface *surface, uint32_t width, uint32_t height) {
    MYR_TRY(myr_wait(surface->context)); /* which also tells of a lost device */
    surface->configuration = (WGPUSurfaceConfiguration){
        .device = myr_context_wgpu(surface->context).device,
        .format = find_format(surface),
        .usage = WGPUTextureUsage_RenderAttachment,
        .width = width,
        .height = height,
        .alphaMode = WGPUCompositeAlphaMode_Auto,
        .presentMode = WGPUPresentMode_Fifo,
    };
    if (surface->configuration.format == WGPUTextureFormat_Undefined)
        return fail_lost(surface);
    wgpuSurfaceConfigure(surface->handle, &surface->configuration);
    return MYR_OK;
}

myr_status myr_surface_acquire(myr_surface *surface, uint32_t width, uint32_t height) {
    width = MYR_MIN(width, surface->max_size);
    height = MYR_MIN(height, surface->max_size);
    if (!width || !height)
        return MYR_OK;
    if (width != surface->configuration.width || height != surface->configuration.height)
        MYR_TRY(configure(surface, width, height));

    WGPUSurfaceTexture current = {0};
    wgpuSurfaceGetCurrentTexture(surface->handle, &current);
    switch (current.status) {
    case WGPUSurfaceGetCurrentTextureStatus_SuccessOptimal:
    case WGPUSurfaceGetCurrentTextureStatus_SuccessSuboptimal:
        surface->texture = current.texture;
        surface->target = myr_target_wrap(surface->context, current.texture);
        return MYR_IS_NULL(surface->target) ? myr_last_error(surface->context)->status : MYR_OK;
    case WGPUSurfaceGetCurrentTextureStatus_Outdated:
    case WGPUSurfaceGetCurrentTextureStatus_Lost:
        surface->configuration.width = 0;
        return MYR_OK;
    case WGPUSurfaceGetCurrentTextureStatus_Timeout:
        return MYR_OK;
    default:
        return fail_lost(surface);
    }
}

static void let_go(myr_surface *surface) {
    if (!MYR_IS_NULL(surface->target))
        myr_target_destroy(surface->target);
    if (surface->texture)
        wgpuTextureRelease(surface->texture);
    surface->target = (myr_target){0};
    surface->texture = NULL;
}

void myr_surface_present(myr_surface *surface) {
    if (wgpuSurfacePresent(surface->handle) != WGPUStatus_Success)
        surface->configuration.width = 0;
    let_go(surface);
}

void myr_surface_close(myr_surface *surface) {
    if (!surface->handle)
        return;
    /* Recorded draws may still name the texture, and must not be submitted once it is gone. */
    if (myr_last_error(surface->context)->status != MYR_ERROR_DEVICE_LOST)
        myr_wait(surface->context);
    let_go(surface);
    wgpuSurfaceRelease(surface->handle);
}
