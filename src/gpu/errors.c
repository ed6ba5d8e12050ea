#include "base/text.h"
#include "gpu/gpu.h"

#include <string.h>

typedef struct caught {
    myr_string message;
    bool any, out_of_memory;
} caught;

static void on_popped(WGPUPopErrorScopeStatus status, WGPUErrorType type, WGPUStringView message,
                      void *user, void *unused) {
    (void)status;
    (void)unused;
    caught *error = user;
    if (type == WGPUErrorType_NoError)
        return;
    error->any = true;
    error->out_of_memory |= type == WGPUErrorType_OutOfMemory;
    myr_string_append(&error->message, message.data, message.data ? message.length : 0);
}

void myr_gpu_begin_scope(myr_gpu *gpu) {
    wgpuDevicePushErrorScope(gpu->wgpu.device, WGPUErrorFilter_OutOfMemory);
    wgpuDevicePushErrorScope(gpu->wgpu.device, WGPUErrorFilter_Validation);
}

char *myr_gpu_end_scope_quietly(myr_gpu *gpu, myr_status *status) {
    caught error = {.message.env = gpu->env};
    WGPUPopErrorScopeCallbackInfo pop = {
        .mode = WGPUCallbackMode_AllowSpontaneous, .callback = on_popped, .userdata1 = &error};
    wgpuDevicePopErrorScope(gpu->wgpu.device, pop);
    wgpuDevicePopErrorScope(gpu->wgpu.device, pop);

    /* wgpu-native reports both of these as validation errors. */
    const char *text = error.message.text ? error.message.text : "";
    gpu->lost |= myr_contains_ignoring_case(text, "device is lost");
    error.out_of_memory |= strstr(text, "Not enough memory left") || error.message.status != MYR_OK;
    if (!error.any)
        *status = MYR_OK;
    else if (gpu->lost)
        *status = MYR_ERROR_DEVICE_LOST;
    else
        *status = error.out_of_memory ? MYR_ERROR_MEMORY : MYR_ERROR_GPU;
    return error.message.text;
}

static void join_lines(char *text) {
    char *to = text;
    for (const char *from = text; *from; from++) {
        if (*from != ' ' && *from != '\n')
            *to++ = *from;
        else if (to > text && to[-1] != ' ')
            *to++ = ' ';
    }
    *to = '\0';
}

myr_status myr_gpu_end_scope(myr_gpu *gpu, const char *doing) {
    myr_status status = MYR_OK;
    char *message = myr_gpu_end_scope_quietly(gpu, &status);
    if (message)
        join_lines(message);
    if (status == MYR_ERROR_GPU)
        myr_fail(gpu->env, status, "could not %s: %s", doing, message);
    else if (status != MYR_OK)
        myr_fail(gpu->env, status, "could not %s: %s", doing,
                 gpu->lost ? "the GPU device is lost" : "the GPU is out of memory");
    myr_free(gpu->env, message);
    return status;
}

myr_status myr_gpu_usable(myr_gpu *gpu) {
    return gpu->lost ? myr_fail(gpu->env, MYR_ERROR_DEVICE_LOST, "the GPU device is lost") : MYR_OK;
}

myr_status myr_gpu_check(myr_gpu *gpu) {
    myr_status status = gpu->recording;
    gpu->recording = MYR_OK;
    return status;
}

void myr_gpu_remember(myr_gpu *gpu, myr_status status) {
    if (gpu->recording == MYR_OK)
        gpu->recording = status;
}
