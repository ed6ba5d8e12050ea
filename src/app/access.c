/* What a program asks of its app, and the few things that it sets. */
#include "app/state.h"
#include "app/values.h"
#include "base/hash.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

myr_context *myr_app_context(const myr_app *app) {
    return app ? app->context : NULL;
}

myr_view *myr_app_view(myr_app *app) {
    static myr_view never_drawn; /* so that callers need no check */
    return app ? &app->view : &never_drawn;
}

myr_vec2 myr_app_size(const myr_app *app) {
    if (!app)
        return (myr_vec2){1, 1};
    return (myr_vec2){(float)app->region.width / app->pixel_ratio,
                      (float)app->region.height / app->pixel_ratio};
}

float myr_app_delta(const myr_app *app) {
    return app ? (float)app->delta : 0;
}

void myr_app_control_camera(myr_app *app, float min_zoom, float max_zoom) {
    if (!myr_app_context(app))
        return;
    myr_zoom_limits limits = {min_zoom != 0 ? min_zoom : 0.001F, max_zoom != 0 ? max_zoom : 1000};
    if (limits.low > 0 && limits.low <= limits.high && isfinite(limits.high))
        app->zoom_limits = limits;
    else
        myr_report_fail(&app->report, MYR_ERROR_ARGUMENT, NULL,
                        "zoom limits must be positive, finite and in order");
}

void myr_app_set_caption(myr_app *app, const char *text) {
    if (!app || !app->window)
        return;
    size_t size = text && text[0] ? strlen(text) + 1 : 0;
    char *copy = size ? malloc(size) : NULL;
    if (size && !copy) {
        myr_report_fail(&app->report, MYR_ERROR_MEMORY, NULL, "out of memory for the caption");
        return;
    }
    if (copy)
        memcpy(copy, text, size);
    const char *old = app->overlay.caption;
    app->overlay.has_new_caption |= strcmp(old ? old : "", copy ? copy : "") != 0;
    free(app->overlay.caption);
    app->overlay.caption = copy;
}

uint32_t myr_app_count(const myr_app *app) {
    return app ? app->count : 0;
}

uint64_t myr_app_seed(const myr_app *app) {
    return app ? app->options.seed : 0;
}

float myr_app_random(myr_app *app, float low, float high) {
    if (!app)
        return low;
    app->random_state += 0x9E3779B97F4A7C15U;
    double share = (double)(myr_hash_mix(app->random_state, 0) >> 40) / (1 << 24);
    float value = (float)(low + ((double)high - low) * share);
    return value == high ? low : value; /* rounding can reach it, and callers make indices */
}

const char *myr_app_option(const myr_app *app, const char *name) {
    return app ? myr_options_value(&app->options, name) : NULL;
}

double myr_app_number(myr_app *app, const char *name, double fallback) {
    const char *text = myr_app_option(app, name);
    double number = fallback;
    if (text && !myr_parse_number(text, &number)) {
        char message[256];
        snprintf(message, sizeof message, "%s takes a number, not '%s'", name, text);
        myr_app_usage_error(app, message);
    }
    return number;
}

void myr_app_usage_error(myr_app *app, const char *message) {
    if (!app || app->has_ended)
        return; /* the first cause has been given */
    myr_usage_error(&app->options, "%s", message ? message : "bad usage");
    myr_app_quit(app, MYR_EXIT_USAGE);
}

const char *myr_app_argument(const myr_app *app, int index) {
    bool exists = app && index >= 0 && index < app->options.argument_count;
    return exists ? app->options.arguments[index] : NULL;
}

myr_vec2 myr_app_pointer(const myr_app *app) {
    if (!app || MYR_IS_NULL(app->target))
        return (myr_vec2){0};
    myr_dvec2 place = myr_view_to_world(&app->view, app->input.pointer);
    return (myr_vec2){(float)place.x, (float)place.y};
}

myr_vec2 myr_app_pointer_pixel(const myr_app *app) {
    return app ? app->input.pointer : (myr_vec2){0};
}

bool myr_app_button_held(const myr_app *app, myr_button button) {
    return app && (unsigned)button < MYR_BUTTON_COUNT && app->input.buttons_held[button];
}

bool myr_app_button_pressed(const myr_app *app, myr_button button) {
    return app && (unsigned)button < MYR_BUTTON_COUNT && app->input.changes.buttons[button];
}

bool myr_app_key_held(const myr_app *app, const char *key) {
    return app && app->input.keys_held[myr_window_key(key)];
}

bool myr_app_key_pressed(const myr_app *app, const char *key) {
    return app && app->input.changes.keys[myr_window_key(key)];
}

float myr_app_wheel(const myr_app *app) {
    return app ? app->input.changes.wheel : 0;
}

struct SDL_Window *myr_app_window(const myr_app *app) {
    return app && app->window ? myr_window_handle(app->window) : NULL;
}
