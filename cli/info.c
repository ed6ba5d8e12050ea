#include "commands.h"

#include "app/system.h"
#include "app/values.h"
#include "gpu/adapter.h"
#include "gpu/native.h"

#include <myriad/interop.h>
#include <myriad/text.h>

#include <stdio.h>

static void print_line(const char *label, const char *value, const char *unit) {
    printf("%-18s %s%s\n", label, value, unit);
}

static void print_count(const char *label, uint64_t count, const char *unit) {
    char text[MYR_COUNT_TEXT_SIZE];
    print_line(label, myr_format_count(count, text), unit);
}

static void print_yes_or_no(const char *label, bool value) {
    print_line(label, value ? "yes" : "no", "");
}

static void print_adapter(const myr_adapter_info *adapter) {
    print_line("adapter", adapter->name, "");
    print_line("driver", adapter->driver, "");
    print_line("backend", adapter->backend, "");
    print_yes_or_no("software", adapter->software);
    print_yes_or_no("subgroups", adapter->subgroups);
    print_yes_or_no("GPU timers", adapter->timers);
    print_count("largest target", adapter->max_target_size, " pixels a side");
    print_count("largest pool", adapter->max_sprites, " sprites");
    print_count("largest binding", adapter->max_binding_bytes, " bytes");
}

/* Every adapter, with the flag that selects it. */
static bool print_choices(WGPUInstance instance) {
    WGPUAdapter *adapters =
        myr_alloc(&(myr_env){0}, myr_native_list_adapters(instance, NULL), sizeof(WGPUAdapter));
    if (!adapters)
        return false;
    size_t count = myr_native_list_adapters(instance, adapters);
    for (size_t i = 0; i < count; i++) {
        myr_adapter_info info = {0};
        myr_adapter_describe(adapters[i], &info);
        wgpuAdapterRelease(adapters[i]);
        printf("--adapter %-8zu %s\n", i, info.name);
    }
    myr_free(&(myr_env){0}, adapters);
    return true;
}

int command_info(myr_options *options, myr_app_desc desc) {
    (void)desc;
    print_line("version", myr_version(), "");
    print_yes_or_no("default font", myr_font_has_default());
    myr_quiet_drivers();
    myr_diagnostic error = {0};
    myr_context *context =
        myr_context_create(&(myr_context_desc){.adapter = options->adapter}, &error);
    if (!context)
        return myr_exit_status(error.status);
    myr_adapter_info adapter = {0};
    myr_context_adapter(context, &adapter);
    print_adapter(&adapter);
    bool is_listed = print_choices(myr_context_wgpu(context).instance);
    myr_context_destroy(context);
    return is_listed ? MYR_EXIT_DONE : MYR_EXIT_FAILED;
}
