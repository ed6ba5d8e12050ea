/* The inside of an app. */
#ifndef MYR_APP_STATE_H
#define MYR_APP_STATE_H

#include "app/overlay.h"
#include "app/recorder.h"
#include "app/window.h"

struct myr_app {
    myr_options options;
    myr_report report;
    int exit_status; /* final, unlike the report's */
    bool has_begun, has_ended;

    myr_context *context;
    myr_window *window;    /* null when writing files */
    myr_recorder recorder; /* unused in a window */
    char default_output[sizeof((myr_options *)0)->program + sizeof ".png"];

    myr_view view;
    myr_target target; /* these three are the app's to set, whatever the view says */
    myr_region region;
    float pixel_ratio;
    myr_vec2 fit;

    uint64_t tick;  /* frames begun before this one, those that lead up to --time included */
    double delta;   /* seconds */
    double last_ms; /* when this frame began, in a window */

    uint32_t count;
    uint64_t random_state;
    myr_input input;
    myr_zoom_limits zoom_limits; /* zero without camera control */
    myr_overlay overlay;
};

/* myr_app_open after myr_options_parse, for programs that must look at their arguments first. It
 * takes over the options. With `needs_window`, having no display is bad usage. */
myr_app *myr_app_start(myr_options *options, const myr_app_desc *desc, bool needs_window);

/* Points the view at this frame's target. False if the loop must end. */
bool myr_app_acquire(myr_app *app);

/* Makes the exit status final, and ends any video. */
void myr_app_end(myr_app *app);

#endif
