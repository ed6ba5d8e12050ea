/* Opening and closing. */
#include "app/state.h"
#include "app/values.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { DEFAULT_WIDTH = 1280, DEFAULT_HEIGHT = 720 };

/* A picture that is drawn in pieces is whole in memory, and PNG readers stop at such a side. */
#define MOST_PIECED_PIXELS 536870912.0
#define MOST_PIECED_SIDE 1000000.0

static void choose_count(myr_app *app, const myr_app_desc *desc, const myr_adapter_info *adapter) {
    app->count = app->options.has_count ? app->options.count : desc->count;
    if (app->options.has_count || !adapter->software || !desc->software_count ||
        desc->software_count == desc->count)
        return;
    app->count = desc->software_count;
    char lower[MYR_COUNT_TEXT_SIZE];
    char usual[MYR_COUNT_TEXT_SIZE];
    myr_report_note(
        &app->report, "%s is a software adapter, so the count is %s, not %s; --count sets it",
        adapter->name, myr_format_count(app->count, lower), myr_format_count(desc->count, usual));
}

/* A size that was asked for is met or refused; a program's default may be reduced. */
static void choose_size(myr_app *app, myr_app_desc *desc, uint32_t limit) {
    if (app->options.width) {
        desc->width = app->options.width;
        desc->height = app->options.height;
        return;
    }
    uint32_t width = desc->width ? desc->width : DEFAULT_WIDTH;
    uint32_t height = desc->height ? desc->height : DEFAULT_HEIGHT;
    double fit = app->options.in_pieces ? fmin(sqrt(MOST_PIECED_PIXELS / width / height),
                                               MOST_PIECED_SIDE / MYR_MAX(width, height))
                                        : (double)limit / MYR_MAX(width, height);
    fit = fmin(1, fit);
    desc->width = (uint32_t)fmax(1, round(width * fit));
    desc->height = (uint32_t)fmax(1, round(height * fit));
    if (fit < 1 && app->options.in_pieces)
        myr_report_fail(
            &app->report, MYR_OK, NULL,
            "a picture has at most %.0f pixels, and %.0f a side, so %ux%u becomes %ux%u",
            MOST_PIECED_PIXELS, MOST_PIECED_SIDE, width, height, desc->width, desc->height);
    else if (fit < 1 && app->options.output)
        myr_report_fail(&app->report, MYR_OK, NULL,
                        "this adapter draws at most %u pixels a side, so %ux%u becomes %ux%u",
                        limit, width, height, desc->width, desc->height);
}

static bool check_fit(myr_app *app) {
    myr_vec2 fit = app->fit;
    bool is_valid = fit.x >= 0 && fit.y >= 0 && isfinite(fit.x) && isfinite(fit.y);
    if (!is_valid)
        myr_report_fail(&app->report, MYR_ERROR_ARGUMENT, NULL,
                        "the app's fit is %g x %g; it must be finite and not negative", fit.x,
                        fit.y);
    return is_valid;
}

static bool open_context(myr_app *app, const myr_app_desc *desc) {
    myr_quiet_drivers();
    myr_diagnostic error = {0};
    app->context =
        myr_context_create(&(myr_context_desc){.adapter = app->options.adapter,
                                               .steps_per_second = desc->steps_per_second,
                                               .seed = app->options.seed,
                                               .log = myr_report_log,
                                               .user = &app->report},
                           &error);
    return app->context;
}

/* False after reporting bad usage. */
static bool choose_output(myr_app *app, bool needs_window) {
    const char *obstacle = app->options.output ? NULL : myr_window_connect();
    if (obstacle && needs_window)
        return myr_usage_error(&app->options, "%s; -o NAME.png writes a file instead", obstacle);
    if (obstacle) {
        snprintf(app->default_output, sizeof app->default_output, "%s.png", app->options.program);
        app->options.output = app->default_output;
        myr_report_note(&app->report, "%s, so writing %s", obstacle, app->options.output);
    }
    return myr_options_spare_own(&app->options);
}

static bool open_output(myr_app *app, myr_app_desc *desc, bool needs_window) {
    if (!choose_output(app, needs_window)) {
        app->exit_status = MYR_EXIT_USAGE;
        return false;
    }
    myr_adapter_info adapter = {0};
    myr_context_adapter(app->context, &adapter);
    choose_count(app, desc, &adapter);
    choose_size(app, desc, adapter.max_target_size);
    if (app->options.output)
        return myr_recorder_open(&app->recorder, app->context, &app->report, &app->options,
                                 desc->width, desc->height) == MYR_OK;
    app->window = myr_window_open(app->context, &app->report, desc, !app->options.width);
    return app->window;
}

static void release(myr_app *app) {
    myr_app_end(app);
    myr_window_close(app->window);
    myr_context_destroy(app->context);
    app->window = NULL;
    app->context = NULL;
    app->view.target = app->target = (myr_target){0};
}

static myr_app *create(myr_options *options, const myr_app_desc *desc) {
    myr_app *app = malloc(sizeof *app);
    if (!app) {
        fprintf(stderr, "%s: error: out of memory\n", options->program);
        myr_options_free(options);
        return NULL;
    }
    myr_color color = desc->background;
    bool has_color = color.r || color.g || color.b || color.a;
    *app = (myr_app){
        .options = *options,
        .report = {.program = app->options.program},
        .view = {.camera.zoom = 1, .pixel_ratio = 1, .background = has_color ? color : myr_rgb(0)},
        .region = {0, 0, DEFAULT_WIDTH, DEFAULT_HEIGHT},
        .pixel_ratio = 1,
        .fit = desc->fit,
        .random_state = options->seed,
        .overlay.shows_times = !desc->no_overlay,
    };
    *options = (myr_options){0};
    return app;
}

myr_app *myr_app_start(myr_options *options, const myr_app_desc *desc, bool needs_window) {
    myr_app *app = create(options, desc);
    if (!app)
        return NULL;
    myr_app_desc settled = *desc;
    settled.title = desc->title ? desc->title : app->options.program;
    app->input.pointer = (myr_vec2){NAN, NAN};
    if (!check_fit(app) || !open_context(app, desc) || !open_output(app, &settled, needs_window) ||
        !myr_app_acquire(app)) {
        release(app);
        app->count = 0;
    }
    if (isnan(app->input.pointer.x))
        app->input.pointer =
            (myr_vec2){(float)app->region.width / 2, (float)app->region.height / 2};
    return app;
}

myr_app *myr_app_open_sized(const myr_app_desc *given, size_t desc_size) {
    myr_app_desc desc = {0};
    if (given)
        memcpy(&desc, given, MYR_MIN(desc_size, sizeof desc));
    myr_options options;
    int exit_status = 0;
    if (myr_options_parse(&options, &desc, (myr_command){.groups = MYR_FLAGS_ALL}, &exit_status))
        return myr_app_start(&options, &desc, false);
    myr_app *app = create(&options, &desc);
    myr_app_quit(app, exit_status);
    return app;
}

void myr_app_end(myr_app *app) {
    app->has_ended = true;
    myr_report_clear_progress(&app->report);
    myr_recorder_close(&app->recorder, !app->exit_status && !app->report.exit_status);
    if (!app->exit_status)
        app->exit_status = app->report.exit_status;
}

void myr_app_quit(myr_app *app, int exit_status) {
    if (!app)
        return;
    app->has_ended = true;
    if (exit_status)
        app->exit_status = exit_status;
}

void myr_app_clear_error(myr_app *app) {
    if (app && app->report.exit_status != MYR_EXIT_NO_ADAPTER)
        app->report.exit_status = MYR_EXIT_DONE;
}

int myr_app_close(myr_app *app) {
    if (!app)
        return MYR_EXIT_FAILED;
    release(app);
    int exit_status = app->exit_status ? app->exit_status : app->report.exit_status;
    myr_options_free(&app->options);
    free(app->overlay.caption);
    free(app);
    return exit_status;
}
