/* Stands in for window/ in a build without SDL, where no window is ever opened. */
#include "app/window.h"

const char *myr_window_connect(void) {
    return "this build has no windows";
}

myr_window *myr_window_open(myr_context *context, myr_report *report, const myr_app_desc *desc,
                            bool may_shrink) {
    (void)context, (void)desc, (void)may_shrink;
    myr_report_fail(report, MYR_ERROR_ARGUMENT, NULL, "%s", myr_window_connect());
    return NULL;
}

void myr_window_close(myr_window *window) {
    (void)window;
}

bool myr_window_begin_frame(myr_window *window, myr_input *input, myr_view *view) {
    (void)window, (void)input, (void)view;
    return false;
}

void myr_window_present(myr_window *window) {
    (void)window;
}

void myr_window_read_events(myr_window *window, myr_input *input) {
    (void)window, (void)input;
}

int myr_window_key(const char *name) {
    (void)name;
    return 0;
}

struct SDL_Window *myr_window_handle(const myr_window *window) {
    (void)window;
    return NULL;
}
