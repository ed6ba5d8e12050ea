#include "gpu/native.h"

#include <wgpu.h>

#define PINNED_VERSION 0x1B000400U

myr_status myr_native_check_version(myr_env *env) {
    uint32_t version = wgpuGetVersion();
    /* A build from an untagged source tree reports 0. */
    if (version == PINNED_VERSION || version == 0)
        return MYR_OK;
    return myr_fail(env, MYR_ERROR_NO_ADAPTER, "wgpu-native is version %u.%u.%u.%u, not 27.0.4.0",
                    version >> 24, (version >> 16) & 255, (version >> 8) & 255, version & 255);
}

WGPUInstance myr_native_create_instance(void) {
    WGPUInstanceExtras extras = {
        .chain.sType = (WGPUSType)WGPUSType_InstanceExtras,
        .backends =
            WGPUInstanceBackend_Vulkan | WGPUInstanceBackend_Metal | WGPUInstanceBackend_DX12,
    };
#ifndef _WIN32
    /* Any flag turns off the validation of indirect calls, which more than doubles their cost.
     * D3D12 needs it to pass num_workgroups on. */
    extras.flags = WGPUInstanceFlag_DiscardHalLabels;
#endif
    return wgpuCreateInstance(&(WGPUInstanceDescriptor){.nextInChain = &extras.chain});
}

size_t myr_native_list_adapters(WGPUInstance instance, WGPUAdapter *adapters) {
    return wgpuInstanceEnumerateAdapters(instance, NULL, adapters);
}

WGPUFeatureName myr_native_subgroup_feature(void) {
    return (WGPUFeatureName)WGPUNativeFeature_Subgroup;
}

WGPUFeatureName myr_native_formats_feature(void) {
    return (WGPUFeatureName)WGPUNativeFeature_TextureAdapterSpecificFormatFeatures;
}

WGPUFeatureName myr_native_stamps_feature(void) {
    return (WGPUFeatureName)WGPUNativeFeature_TimestampQueryInsidePasses;
}

void myr_native_stamp(WGPUComputePassEncoder pass, WGPUQuerySet stamps, uint32_t index) {
    wgpuComputePassEncoderWriteTimestamp(pass, stamps, index);
}

uint64_t myr_native_submit(WGPUQueue queue, WGPUCommandBuffer commands) {
    return wgpuQueueSubmitForIndex(queue, 1, &commands);
}

void myr_native_poll(WGPUDevice device, const uint64_t *submission) {
    wgpuDevicePoll(device, submission != NULL, submission);
}

double myr_native_tick_ms(WGPUQueue queue) {
    return (double)wgpuQueueGetTimestampPeriod(queue) * 1e-6;
}
