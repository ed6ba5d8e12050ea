#include "report.h"

#include "app/values.h"

#include <stdio.h>

static void print_passes(const myr_stats *stats) {
    for (uint32_t i = 0; i < stats->pass_count; i++)
        printf("%s%s %.3f", i ? ", " : "             passes: ", stats->passes[i].name,
               stats->passes[i].gpu_ms);
    if (stats->pass_count)
        printf("\n");
}

static void print_timing(const bench_run *run, const char *label, const bench_timing *timing) {
    if (timing->frames == 0)
        return;
    const myr_stats *stats = &timing->median;
    printf("  %-10s GPU %.3f ms (99%%: %.3f), CPU %.3f ms, wall %.3f ms; %u frame%s", label,
           stats->gpu_ms, timing->gpu_p99_ms, stats->cpu_ms, timing->wall_ms, timing->frames,
           timing->frames == 1 ? "" : "s");
    if (timing != &run->ours && run->ours.median.gpu_ms > 0)
        printf("; %.2f times ours", stats->gpu_ms / run->ours.median.gpu_ms);
    printf("\n");
    print_passes(stats);

    char text[MYR_COUNT_TEXT_SIZE];
    printf("             %.1f MB held", (double)stats->gpu_bytes / 1e6);
    if (run->sprites)
        printf(" (%.1f bytes a sprite), %s quads visible", (double)stats->gpu_bytes / run->sprites,
               myr_format_count(stats->visible_quads, text));
    printf(", %s bytes uploaded, %u dispatches", myr_format_count(stats->upload_bytes, text),
           stats->dispatches);
    if (stats->compute_layers || stats->hardware_layers)
        printf(", %s rasteriser", stats->compute_layers ? "compute" : "hardware");
    printf("\n");
}

static void print_results(const bench_run *run) {
    char text[MYR_COUNT_TEXT_SIZE];
    print_timing(run, "ours", &run->ours);
    if (run->bytes_per_cell > 0)
        printf("             %.2f bytes a cell and layer\n", run->bytes_per_cell);
    for (uint32_t i = 0; i < run->case_count; i++)
        printf("  %-10s %s: GPU %.3f ms\n", i ? "" : "cases", run->cases[i].name,
               run->cases[i].gpu_ms);
    /* Where the hardware rasteriser is ours or the baseline, it is shown once. */
    double hardware_ms = run->hardware.wall_ms;
    if (hardware_ms != run->ours.wall_ms && hardware_ms != run->baseline.wall_ms)
        print_timing(run, "hardware", &run->hardware);
    print_timing(run, "baseline", &run->baseline);
    if (run->baseline.frames)
        printf("             %s\n", run->row->baseline);
    if (run->baseline_error.status != MYR_OK)
        printf("  baseline   skipped: %s\n", run->baseline_error.message);
    for (uint32_t i = 0; i < run->check_count; i++) {
        const bench_check *check = &run->checks[i];
        printf("  %-10s against %s: %s compared", i ? "" : "checked", check->against,
               myr_format_count(check->compared, text));
        if (check->difference > 0)
            printf(", %.2f of 255 apart", check->difference);
        printf("\n");
    }
    printf("  took       %.1f s\n", run->seconds);
}

void bench_print_run(const bench_run *run) {
    char text[MYR_COUNT_TEXT_SIZE];
    printf("\n%s (%s): %s\n", run->row->name, myr_format_count(run->count, text), run->row->work);
    if (run->error.status == MYR_OK)
        print_results(run);
    else
        printf("  %s: %s\n", bench_is_too_big(run->error.status) ? "skipped" : "failed",
               run->error.message);
    fflush(stdout);
}
