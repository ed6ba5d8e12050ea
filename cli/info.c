#include "commands.h"

#include "app/system.h"
#include "app/values.h"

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

int command_info(myr_options *options, myr_app_desc desc) {
    (void)desc;
    print_line("version", myr_version(), "");
    myr_quiet_drivers();
    myr_diagnostic error = {0};
    myr_context *context =
        myr_context_create(&(myr_context_desc){.adapter = options->adapter}, &error);
    if (!context)
        return myr_exit_status(error.status);
    myr_adapter_info adapter = {0};
    myr_status status = myr_context_adapter(context, &adapter);
    myr_context_destroy(context);
    if (status != MYR_OK)
        return myr_exit_status(status);

    print_line("adapter", adapter.name, "");
    print_line("driver", adapter.driver, "");
    print_line("backend", adapter.backend, "");
    print_yes_or_no("software", adapter.software);
    print_yes_or_no("subgroups", adapter.subgroups);
    print_yes_or_no("GPU timers", adapter.timers);
    print_count("largest target", adapter.max_target_size, " pixels a side");
    print_count("largest pool", adapter.max_sprites, " sprites");
    print_count("largest binding", adapter.max_binding_bytes, " bytes");
    print_yes_or_no("default font", myr_font_has_default());
    return MYR_EXIT_DONE;
}
