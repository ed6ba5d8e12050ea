#include "gpu/adapter.h"

#include "base/text.h"
#include "gpu/native.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char *backend_name(WGPUBackendType backend) {
    switch (backend) {
    case WGPUBackendType_Vulkan:
        return "Vulkan";
    case WGPUBackendType_Metal:
        return "Metal";
    case WGPUBackendType_D3D12:
        return "D3D12";
    default:
        return "other";
    }
}

static void copy_view(char *to, size_t size, WGPUStringView view) {
    snprintf(to, size, "%.*s", (int)MYR_MIN(view.length, size), view.data ? view.data : "");
}

int myr_adapter_describe(WGPUAdapter adapter, myr_adapter_info *info) {
    WGPUAdapterInfo found = {0};
    wgpuAdapterGetInfo(adapter, &found);
    copy_view(info->name, sizeof info->name, found.device);
    copy_view(info->driver, sizeof info->driver, found.description);
    snprintf(info->backend, sizeof info->backend, "%s", backend_name(found.backendType));
    WGPUAdapterType type = found.adapterType;
    wgpuAdapterInfoFreeMembers(found);
    info->software = type == WGPUAdapterType_CPU;
    if (type == WGPUAdapterType_DiscreteGPU)
        return 3;
    if (type == WGPUAdapterType_IntegratedGPU)
        return 2;
    return info->software ? 0 : 1;
}

bool myr_adapter_has_few_raster_units(const myr_adapter_info *info) {
    static const char *const names[] = {"H100", "H200", "H800", "B200", "B300", "Instinct"};
    for (size_t i = 0; i < MYR_COUNT_OF(names); i++)
        if (strstr(info->name, names[i]))
            return true;
    return false;
}

/* A short number is an index; a long one, such as 4090, is part of a name. */
static bool is_wanted(const char *wanted, size_t index, const char *name) {
    size_t digits = strspn(wanted, "0123456789");
    if (digits > 0 && digits <= 2 && !wanted[digits])
        return strtoul(wanted, NULL, 10) == index;
    return myr_contains_ignoring_case(name, wanted);
}

myr_status myr_adapter_choose(myr_env *env, WGPUInstance instance, const char *wanted,
                              WGPUAdapter *chosen) {
    size_t count = instance ? myr_native_list_adapters(instance, NULL) : 0;
    if (count == 0)
        return myr_fail(env, MYR_ERROR_NO_ADAPTER,
                        "no GPU adapter was found: install your GPU's Vulkan driver, or Mesa's "
                        "software one (on Debian, mesa-vulkan-drivers)");
    WGPUAdapter *adapters = myr_alloc(env, count, sizeof(WGPUAdapter));
    if (!adapters)
        return MYR_ERROR_MEMORY;
    count = myr_native_list_adapters(instance, adapters);

    myr_string names = {.env = env};
    int best_rank = -1;
    for (size_t i = 0; i < count; i++) {
        myr_adapter_info info = {0};
        int rank = myr_adapter_describe(adapters[i], &info);
        myr_string_printf(&names, "%s%zu: %s", i ? "; " : "", i, info.name);
        if (rank > best_rank && is_wanted(wanted ? wanted : "", i, info.name)) {
            best_rank = rank;
            *chosen = adapters[i];
        }
    }
    myr_status status = names.status;
    if (status == MYR_OK && best_rank < 0)
        status = myr_fail(env, MYR_ERROR_NO_ADAPTER, "no adapter matches \"%s\"; there are %s",
                          wanted, names.text);
    for (size_t i = 0; i < count; i++)
        if (adapters[i] != *chosen)
            wgpuAdapterRelease(adapters[i]);
    myr_string_free(&names);
    myr_free(env, adapters);
    return status;
}
