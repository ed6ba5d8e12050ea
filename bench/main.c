/* myriad-bench: the command line, and running the rows that it names. */
#include "measure.h"
#include "report.h"

#include "app/options.h"
#include "app/report.h"
#include "app/system.h"
#include "app/values.h"
#include "base/clock.h"
#include "base/text.h"

#include <string.h>

enum { MOST_SAMPLES = 100000 };

static const myr_app_flag flags[] = {
    {"--json", NULL, "print the results as one JSON object"},
    {"--no-baseline", NULL, "for tuning: time only our own path, with the quick checks"},
    {"--samples", "N", "for tuning: frames to time (default 100, or 5 that take over 0.1 s)"},
    {"--raster", "KIND", "auto, hardware or compute"},
    {0},
};

typedef struct bench_session {
    myr_options options;
    bench_settings settings;
    myr_report report;
    myr_gpu gpu;
    json_t *results; /* null unless JSON is wanted */
} bench_session;

static const bench_row *find_row(const char *name) {
    const bench_row *const *row = bench_rows;
    while (*row && strcmp((*row)->name, name) != 0)
        row++;
    return *row;
}

static bool read_raster(const char *text, myr_raster *raster) {
    *raster = myr_is_word(text, "hardware")  ? MYR_RASTER_HARDWARE
              : myr_is_word(text, "compute") ? MYR_RASTER_COMPUTE
                                             : MYR_RASTER_AUTO;
    return *raster != MYR_RASTER_AUTO || myr_is_word(text, "auto");
}

static bool read_settings(const myr_options *options, bench_settings *settings) {
    for (int i = 0; i < options->argument_count; i++)
        if (!find_row(options->arguments[i]))
            return myr_usage_error(options, "no benchmark is named '%s'", options->arguments[i]);
    if (options->has_count && options->count == 0)
        return myr_usage_error(options, "--count must be at least 1");
    const char *raster = myr_options_value(options, "--raster");
    if (raster && !read_raster(raster, &settings->raster))
        return myr_usage_error(options, "--raster takes auto, hardware or compute, not '%s'",
                               raster);
    const char *samples = myr_options_value(options, "--samples");
    if (samples && (!myr_parse_count(samples, &settings->samples) || settings->samples == 0 ||
                    settings->samples > MOST_SAMPLES))
        return myr_usage_error(options, "--samples takes a whole number from 1 to %d, not '%s'",
                               MOST_SAMPLES, samples);
    settings->baselines = !myr_options_value(options, "--no-baseline");
    return true;
}

static bool read_command_line(bench_session *session, int argc, char **argv) {
    myr_string about = {.env = &(myr_env){0}};
    myr_string_printf(&about, "Checks and times the benchmarks named, or all of them. Times are "
                              "medians, for one frame.\n");
    for (const bench_row *const *row = bench_rows; *row; row++) {
        char count[MYR_COUNT_TEXT_SIZE];
        myr_string_printf(&about, "\n  %-15s %11s  %s", (*row)->name,
                          myr_format_count((*row)->count, count), (*row)->work);
    }
    myr_app_desc desc = {.argc = argc, .argv = argv, .about = about.text, .flags = flags};
    myr_command command = {"myriad-bench", "[NAME...]", MYR_FLAGS_ADAPTER | MYR_FLAGS_COUNT};
    bool parsed =
        myr_options_parse(&session->options, &desc, command, &session->report.exit_status);
    myr_string_free(&about);
    if (parsed && !read_settings(&session->options, &session->settings))
        session->report.exit_status = MYR_EXIT_USAGE;
    return parsed && session->report.exit_status == MYR_EXIT_DONE;
}

static void print_notes(bench_session *session) {
    myr_report *report = &session->report;
    if (session->gpu.info.software && !session->options.has_count)
        myr_report_note(report, "this adapter is software, so the counts are lowered; "
                                "--count sets them");
    if (!session->gpu.info.timers)
        myr_report_note(report, "this adapter has no timers, so GPU time is from submitting a "
                                "frame until the GPU is idle");
    if (!session->settings.baselines)
        myr_report_note(report, "baselines are not timed, and only the quick checks are made");
    if (session->settings.samples && session->settings.samples < BENCH_FRAMES)
        myr_report_note(report, "with fewer than %d samples, the times are rough", BENCH_FRAMES);
}

static void report_run(bench_session *session, const bench_run *run) {
    myr_status status = run->error.status;
    if (status != MYR_OK && !bench_is_too_big(status))
        myr_report_fail(&session->report, status, NULL, "%s: %s", run->row->name,
                        run->error.message);
    if (!session->results)
        bench_print_run(run);
    else if (json_array_append_new(session->results, bench_run_json(run)) != 0)
        myr_report_fail(&session->report, MYR_ERROR_MEMORY, NULL, "out of memory");
}

static void run_row(bench_session *session, const bench_row *row) {
    uint32_t usual = session->gpu.info.software ? row->software_count : row->count;
    bench_run run = {.row = row,
                     .settings = session->settings,
                     .count = session->options.has_count ? session->options.count : usual,
                     .wgpu = session->gpu.wgpu,
                     .env = {.log = bench_log, .user = &run}};
    double start = myr_clock_ms();
    run.settings.software = session->gpu.info.software;
    myr_status status = row->run(&run);
    run.seconds = (myr_clock_ms() - start) / 1000;
    if (status != MYR_OK && run.error.status == MYR_OK)
        myr_fail(&run.env, status, "a call failed with status %d", status);
    report_run(session, &run);
}

/* The rows named, or all; null after the last. */
static const bench_row *row_at(const myr_options *options, int index) {
    if (options->argument_count == 0)
        return bench_rows[index];
    return index < options->argument_count ? find_row(options->arguments[index]) : NULL;
}

static bool print_json(const bench_session *session) {
    const myr_adapter_info *info = &session->gpu.info;
    json_t *all = json_pack("{ss ss ss sb ss sO}", "adapter", info->name, "driver", info->driver,
                            "backend", info->backend, "software", info->software, "commit",
                            bench_commit, "results", session->results);
    bool printed = all && json_dumpf(all, stdout, JSON_INDENT(2) | JSON_REAL_PRECISION(6)) == 0;
    json_decref(all);
    return printed && putchar('\n') != EOF;
}

static void run_rows(bench_session *session) {
    const myr_adapter_info *info = &session->gpu.info;
    print_notes(session);
    if (myr_options_value(&session->options, "--json"))
        session->results = json_array();
    else
        printf("%s (%s, %s), commit %s\n", info->name, info->backend, info->driver, bench_commit);
    for (int i = 0; row_at(&session->options, i); i++)
        if (session->report.exit_status != MYR_EXIT_NO_ADAPTER)
            run_row(session, row_at(&session->options, i));
    if ((session->results && !print_json(session)) || fflush(stdout) != 0 || ferror(stdout))
        myr_report_fail(&session->report, MYR_ERROR_FILE, NULL, "could not write the results");
    json_decref(session->results);
}

int main(int argc, char **argv) {
    bench_session session = {.report = {.program = "myriad-bench"}};
    myr_env env = {.log = myr_report_log, .user = &session.report};
    if (read_command_line(&session, argc, argv)) {
        myr_quiet_drivers();
        if (myr_gpu_open(&session.gpu, &env, session.options.adapter) == MYR_OK)
            run_rows(&session);
        myr_gpu_close(&session.gpu);
    }
    myr_options_free(&session.options);
    return session.report.exit_status;
}
