/* Myriad on your own WebGPU device and textures. No other header names a WebGPU type.
 * The device must come from the wgpu-native that Myriad was built with. */
#ifndef MYRIAD_INTEROP_H
#define MYRIAD_INTEROP_H

#include <myriad/context.h>
#include <myriad/view.h>

#include <webgpu.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct myr_wgpu {
    WGPUInstance instance; /* may be null in one that you give */
    WGPUAdapter adapter;
    WGPUDevice device;
} myr_wgpu;

MYR_API myr_context *myr_context_create_on_sized(myr_wgpu wgpu, const myr_context_desc *desc,
                                                 size_t desc_size, myr_diagnostic *error);
/* Like myr_context_create, on your device; it keeps its own references, and leaves your error
 * callback alone. WebGPU's default limits and no features are enough. The adapter's own limits
 * allow larger pools, TimestampQuery gives GPU times, and wgpu-native's Subgroup a faster sort.
 * myr_submit uses the device's queue, so order your own submissions around that call. */
static inline myr_context *myr_context_create_on(myr_wgpu wgpu, const myr_context_desc *desc,
                                                 myr_diagnostic *error) {
    return myr_context_create_on_sized(wgpu, desc, sizeof *desc, error);
}

/* The context's WebGPU objects, borrowed. All null for a null context. */
MYR_API myr_wgpu myr_context_wgpu(const myr_context *context);

/* A target that draws into your texture, such as a surface's current one, and holds a reference
 * to it. This is cheap enough for every frame: wrap, draw, myr_submit, destroy, present.
 *
 * The texture must be 2D with RenderAttachment usage, in RGBA8Unorm, BGRA8Unorm, their Srgb forms,
 * RGB10A2Unorm or RGBA16Float (which gets linear values). It receives premultiplied alpha.
 * myr_target_read also needs one of the 8-bit formats, one sample and CopySrc usage;
 * myr_target_image is only for Myriad's own targets. */
MYR_API myr_target myr_target_wrap(myr_context *context, WGPUTexture texture);

/* A target's texture, borrowed. Myriad's own are RGBA8Unorm, premultiplied, and can be sampled
 * and copied. Null on failure. */
MYR_API WGPUTexture myr_target_texture(myr_target target);

#ifdef __cplusplus
}
#endif
#endif
