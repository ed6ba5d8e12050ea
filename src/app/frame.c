/* The frame loop. */
#include "app/state.h"
#include "base/clock.h"

#include <math.h>

/* A slow frame must not ask for more steps, which would make the next one slower still. */
#define LONGEST_DELTA 0.1

/* Frames that lead up to --time. Each lasts 1 / fps but the last, which may be shorter. */
static uint64_t lead_frames(const myr_options *options) {
    return (uint64_t)ceil(fmax(0, options->time * options->fps - 1e-6));
}

/* Seconds from the frame before `tick` to it, when no clock is asked. */
static double planned_delta(const myr_options *options, uint64_t tick) {
    double share = options->time * options->fps - (double)(tick - 1);
    return (tick == lead_frames(options) && share < 1 - 1e-6 ? share : 1) / options->fps;
}

static float fitted_ratio(myr_vec2 fit, myr_region region) {
    return fminf(fit.x > 0 ? (float)region.width / fit.x : INFINITY,
                 fit.y > 0 ? (float)region.height / fit.y : INFINITY);
}

bool myr_app_acquire(myr_app *app) {
    if (!app->window)
        app->view.target = app->recorder.target;
    else if (!myr_window_begin_frame(app->window, &app->input, &app->view))
        return false;
    app->target = app->view.target;
    myr_pixels picture = app->recorder.pixels;
    app->region = app->window ? myr_target_region(app->target)
                              : (myr_region){0, 0, picture.width, picture.height};
    app->overlay.screen_ratio = app->view.pixel_ratio;
    if (app->fit.x > 0 || app->fit.y > 0)
        app->view.pixel_ratio = fitted_ratio(app->fit, app->region);
    app->pixel_ratio = app->view.pixel_ratio;
    return true;
}

static myr_color over_black(myr_color color) {
    return (myr_color){(uint8_t)((color.r * color.a + 127) / 255),
                       (uint8_t)((color.g * color.a + 127) / 255),
                       (uint8_t)((color.b * color.a + 127) / 255), 255};
}

static myr_view view_to_draw(const myr_app *app) {
    myr_view view = app->view;
    view.target = app->target;
    view.pixel_ratio = app->pixel_ratio;
    if (app->options.has_background)
        view.background = app->options.background;
    if (app->options.has_raster)
        view.raster = app->options.raster;
    if (app->window || app->options.output_kind == MYR_OUTPUT_MP4)
        view.background = over_black(view.background); /* neither keeps alpha */
    return view;
}

static bool step(myr_app *app, double seconds) {
    app->tick++;
    app->delta = seconds;
    return myr_step(app->context, seconds) == MYR_OK;
}

/* The loop's body has run for a frame that nobody will see. */
static bool skip_frame(myr_app *app, uint64_t first_seen) {
    myr_report_progress(&app->report, "simulating", app->tick + 1, first_seen);
    return myr_submit(app->context) == MYR_OK &&
           step(app, planned_delta(&app->options, app->tick + 1));
}

static bool write_frame(myr_app *app) {
    const myr_options *options = &app->options;
    uint32_t frame = (uint32_t)(app->tick - lead_frames(options));
    myr_report_progress(&app->report, "writing", (uint64_t)frame - options->first_frame + 1,
                        (uint64_t)options->last_frame - options->first_frame + 1);
    myr_view view = view_to_draw(app);
    return myr_recorder_write(&app->recorder, &view, frame) == MYR_OK &&
           frame < options->last_frame && step(app, planned_delta(options, app->tick + 1));
}

static bool show_frame(myr_app *app) {
    myr_report_clear_progress(&app->report);
    if (app->last_ms == 0)
        app->last_ms = myr_clock_ms();
    myr_view view = view_to_draw(app);
    if (myr_overlay_draw(&app->overlay, &view) != MYR_OK || myr_submit(app->context) != MYR_OK)
        return false;
    myr_window_present(app->window);
    app->view.target = app->target = (myr_target){0};

    app->input.changes = (struct myr_input_changes){0};
    if (!myr_app_acquire(app))
        return false;
    /* That may have waited for the screen, so there can be fresher input. */
    myr_window_read_events(app->window, &app->input);

    double now = myr_clock_ms();
    double seconds = fmin(fmax((now - app->last_ms) / 1000, 0), LONGEST_DELTA);
    app->last_ms = now;
    app->overlay.shows_times ^= myr_app_key_pressed(app, "F1");
    if (app->zoom_limits.high > 0)
        myr_control_camera(&app->view, &app->input, app->zoom_limits, (float)seconds);
    return step(app, seconds);
}

static bool advance(myr_app *app) {
    if (!app->has_begun) {
        app->has_begun = true;
        return true;
    }
    uint64_t first_seen = lead_frames(&app->options) + app->options.first_frame;
    if (app->tick >= first_seen)
        return app->window ? show_frame(app) : write_frame(app);
    if (app->window)
        myr_window_read_events(app->window, &app->input);
    return skip_frame(app, first_seen);
}

static bool is_running(const myr_app *app) {
    return !app->has_ended && !app->report.exit_status && !app->input.wants_to_quit;
}

bool myr_app_frame(myr_app *app) {
    if (!app)
        return false;
    if (is_running(app) && advance(app) && is_running(app))
        return true;
    myr_app_end(app);
    return false;
}
