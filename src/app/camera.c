#include "app/input.h"

#include "app/window.h"

#include <math.h>

#define PAN_POINTS_PER_SECOND 900.0F
#define ZOOM_PER_NOTCH 1.2F
#define NOTCHES_PER_SECOND 8.0F

/* A tap that began and ended within one slow frame still counts. */
static bool is_down(const myr_input *input, const char *name) {
    int key = myr_window_key(name);
    return input->keys_held[key] || input->changes.keys[key];
}

static float either(const myr_input *input, const char *key, const char *other_key) {
    return is_down(input, key) || is_down(input, other_key) ? 1 : 0;
}

/* Moves the camera so that `place` shows at `pixel`. */
static void pin(myr_view *view, myr_dvec2 place, myr_vec2 pixel) {
    myr_dvec2 shown = myr_view_to_world(view, pixel);
    view->camera.center.x += place.x - shown.x;
    view->camera.center.y += place.y - shown.y;
}

void myr_control_camera(myr_view *view, const myr_input *input, myr_zoom_limits limits,
                        float seconds) {
    float pan = PAN_POINTS_PER_SECOND * view->pixel_ratio * seconds;
    myr_vec2 shift = input->changes.drag;
    shift.x += pan * (either(input, "A", "Left") - either(input, "D", "Right"));
    shift.y += pan * (either(input, "W", "Up") - either(input, "S", "Down"));
    float notches = input->changes.wheel +
                    NOTCHES_PER_SECOND * seconds *
                        (either(input, "=", "Keypad +") - either(input, "-", "Keypad -"));

    myr_view smooth = *view;
    smooth.camera.pixel_snap = false; /* or slow moves would be rounded away */
    float zoom = smooth.camera.zoom > 0 ? smooth.camera.zoom : 1;
    myr_vec2 pointer = input->pointer;
    myr_dvec2 held =
        myr_view_to_world(&smooth, (myr_vec2){pointer.x - shift.x, pointer.y - shift.y});
    smooth.camera.zoom =
        fminf(fmaxf(zoom * powf(ZOOM_PER_NOTCH, notches), limits.low), limits.high);
    if (shift.x != 0 || shift.y != 0 || notches != 0)
        pin(&smooth, held, pointer);
    view->camera.center = smooth.camera.center;
    view->camera.zoom = smooth.camera.zoom;
}
