/* What we use of wgpu-native beyond standard WebGPU. It changes between versions, so it is kept
 * in one file. */
#ifndef MYR_GPU_NATIVE_H
#define MYR_GPU_NATIVE_H

#include "base/env.h"

#include <webgpu.h>

myr_status myr_native_check_version(myr_env *env);
WGPUInstance myr_native_create_instance(void);

/* Returns how many there are, and stores them if `adapters` is not null. */
size_t myr_native_list_adapters(WGPUInstance instance, WGPUAdapter *adapters);

WGPUFeatureName myr_native_subgroup_feature(void);
/* Lets textures do all that the adapter can, such as blending in 32-bit floats. */
WGPUFeatureName myr_native_formats_feature(void);
/* Lets a compute pass take time stamps as it goes. */
WGPUFeatureName myr_native_stamps_feature(void);
void myr_native_stamp(WGPUComputePassEncoder pass, WGPUQuerySet stamps, uint32_t index);
uint64_t myr_native_submit(WGPUQueue queue, WGPUCommandBuffer commands);
void myr_native_poll(WGPUDevice device, const uint64_t *submission);
double myr_native_tick_ms(WGPUQueue queue);

#endif
