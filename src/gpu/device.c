#include "gpu/adapter.h"
#include "gpu/gpu.h"
#include "gpu/native.h"
#include "gpu/pipeline.h"

#include <stdio.h>

#define CONSTANT_RING_BYTES (1U << 20)
/* Keeps every element's index and byte offset within 31 bits. */
#define MOST_BINDING_BYTES 0x7FFFFF00U

typedef struct device_request {
    WGPUDevice device;
    char failure[512];
} device_request;

static void on_device(WGPURequestDeviceStatus status, WGPUDevice device, WGPUStringView message,
                      void *user, void *unused) {
    (void)unused;
    device_request *request = user;
    if (status == WGPURequestDeviceStatus_Success)
        request->device = device;
    else if (message.data)
        snprintf(request->failure, sizeof request->failure, "%.*s",
                 (int)MYR_MIN(message.length, sizeof request->failure), message.data);
}

/* Without a callback, an error outside our scopes would abort. */
static void on_uncaptured(const WGPUDevice *device, WGPUErrorType type, WGPUStringView message,
                          void *user, void *unused) {
    (void)device;
    (void)type;
    (void)unused;
    myr_gpu *gpu = user;
    myr_gpu_remember(gpu, myr_fail(gpu->env, MYR_ERROR_GPU, "WebGPU: %.*s",
                                   (int)MYR_MIN(message.length, 1000), message.data));
}

static myr_status request_device(myr_gpu *gpu) {
    WGPUFeatureName wanted[] = {WGPUFeatureName_TimestampQuery, myr_native_subgroup_feature(),
                                myr_native_formats_feature(), myr_native_stamps_feature()};
    size_t feature_count = 0;
    for (size_t i = 0; i < MYR_COUNT_OF(wanted); i++)
        if (wgpuAdapterHasFeature(gpu->wgpu.adapter, wanted[i]))
            wanted[feature_count++] = wanted[i];
    WGPULimits limits = {0};
    wgpuAdapterGetLimits(gpu->wgpu.adapter, &limits);

    device_request request = {0};
    wgpuAdapterRequestDevice(
        gpu->wgpu.adapter,
        &(WGPUDeviceDescriptor){
            .requiredFeatureCount = feature_count,
            .requiredFeatures = wanted,
            .requiredLimits = &limits,
            .uncapturedErrorCallbackInfo = {.callback = on_uncaptured, .userdata1 = gpu}},
        (WGPURequestDeviceCallbackInfo){.mode = WGPUCallbackMode_AllowSpontaneous,
                                        .callback = on_device,
                                        .userdata1 = &request});
    gpu->wgpu.device = request.device;
    if (!request.device)
        return myr_fail(gpu->env, MYR_ERROR_NO_ADAPTER, "the adapter gave no device: %s",
                        request.failure);
    return MYR_OK;
}

static myr_status check_limits(const myr_gpu *gpu) {
    const WGPULimits *limits = &gpu->limits;
    if (limits->maxStorageBuffersPerShaderStage >= 8 &&
        limits->maxComputeInvocationsPerWorkgroup >= 256 &&
        limits->maxComputeWorkgroupStorageSize >= 16384 &&
        limits->maxUniformBufferBindingSize >= MYR_MAX_CONSTANT_BYTES)
        return MYR_OK;
    return myr_fail(gpu->env, MYR_ERROR_NO_ADAPTER,
                    "the device on %s has less than WebGPU's default limits for compute shaders",
                    gpu->info.name);
}

static myr_status start(myr_gpu *gpu) {
    WGPUDevice device = gpu->wgpu.device;
    myr_adapter_info *info = &gpu->info;
    gpu->queue = wgpuDeviceGetQueue(device);
    wgpuDeviceGetLimits(device, &gpu->limits);
    myr_adapter_describe(gpu->wgpu.adapter, info);
    MYR_TRY(check_limits(gpu));
    gpu->few_raster_units = myr_adapter_has_few_raster_units(info);
    gpu->wide_canvas = info->software && wgpuDeviceHasFeature(device, myr_native_formats_feature());
    info->subgroups = wgpuDeviceHasFeature(device, myr_native_subgroup_feature());
    info->timers = wgpuDeviceHasFeature(device, WGPUFeatureName_TimestampQuery);
    info->max_target_size = MYR_MIN(gpu->limits.maxTextureDimension2D, 16384);
    info->max_binding_bytes = MYR_MIN(gpu->limits.maxStorageBufferBindingSize, MOST_BINDING_BYTES);
    info->max_binding_bytes = MYR_MIN(info->max_binding_bytes, gpu->limits.maxBufferSize);
    info->max_sprites = (uint32_t)(info->max_binding_bytes / sizeof(myr_vec2));

    gpu->constant_bytes = myr_alloc(gpu->env, CONSTANT_RING_BYTES, 1);
    if (!gpu->constant_bytes)
        return MYR_ERROR_MEMORY;
    MYR_TRY(myr_buffer_create(gpu, &gpu->constants, "shader constants", CONSTANT_RING_BYTES,
                              WGPUBufferUsage_Uniform | WGPUBufferUsage_CopyDst));
    MYR_TRY(myr_timers_start(gpu));
    return myr_heaps_start(gpu);
}

myr_status myr_gpu_open(myr_gpu *gpu, myr_env *env, const char *adapter) {
    *gpu = (myr_gpu){.env = env};
    MYR_TRY(myr_native_check_version(env));
    gpu->wgpu.instance = myr_native_create_instance();
    MYR_TRY(myr_adapter_choose(env, gpu->wgpu.instance, adapter, &gpu->wgpu.adapter));
    MYR_TRY(request_device(gpu));
    return start(gpu);
}

myr_status myr_gpu_adopt(myr_gpu *gpu, myr_env *env, myr_wgpu wgpu) {
    *gpu = (myr_gpu){.env = env};
    MYR_TRY(myr_native_check_version(env));
    if (!wgpu.adapter || !wgpu.device)
        return myr_fail(env, MYR_ERROR_ARGUMENT, "the WebGPU %s is null",
                        wgpu.device ? "adapter" : "device");
    if (wgpu.instance)
        wgpuInstanceAddRef(wgpu.instance);
    wgpuAdapterAddRef(wgpu.adapter);
    wgpuDeviceAddRef(wgpu.device);
    gpu->wgpu = wgpu;
    return start(gpu);
}

static void stop(myr_gpu *gpu) {
    myr_gpu_end_pass(gpu);
    if (gpu->encoder)
        wgpuCommandEncoderRelease(gpu->encoder);
    gpu->encoder = NULL;
    if (gpu->last_submission && !gpu->lost)
        myr_gpu_poll(gpu, &gpu->last_submission);
    myr_gpu_begin_scope(gpu);
    myr_pipelines_stop(gpu);
    myr_heaps_stop(gpu);
    myr_timers_stop(gpu);
    myr_mappings_sweep(gpu, true);
    myr_buffer_release(gpu, &gpu->constants);
    myr_status ignored = MYR_OK;
    myr_free(gpu->env, myr_gpu_end_scope_quietly(gpu, &ignored));
    myr_free(gpu->env, gpu->constant_bytes);
    wgpuQueueRelease(gpu->queue);
    wgpuDeviceRelease(gpu->wgpu.device);
}

void myr_gpu_close(myr_gpu *gpu) {
    if (gpu->wgpu.device)
        stop(gpu);
    if (gpu->wgpu.adapter)
        wgpuAdapterRelease(gpu->wgpu.adapter);
    if (gpu->wgpu.instance)
        wgpuInstanceRelease(gpu->wgpu.instance);
    *gpu = (myr_gpu){0};
}
