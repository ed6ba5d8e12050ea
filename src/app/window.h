/* A window to draw into. window/ makes one with SDL; no_window.c is for builds without. */
#ifndef MYR_APP_WINDOW_H
#define MYR_APP_WINDOW_H

#include "app/input.h"
#include "app/report.h"

typedef struct myr_window myr_window;

/* Null if windows can be shown, and then myr_window_open must follow. Otherwise, why not. */
const char *myr_window_connect(void);

/* Null with the error reported on failure. With `may_shrink` it is kept within the screen. */
myr_window *myr_window_open(myr_context *context, myr_report *report, const myr_app_desc *desc,
                            bool may_shrink);
void myr_window_close(myr_window *window);

/* Gives the view a target and a pixel ratio, handling events while the window cannot be drawn.
 * False after an error, or if the user closed the window meanwhile. */
bool myr_window_begin_frame(myr_window *window, myr_input *input, myr_view *view);

/* Shows the target, whose drawing must have been submitted, and destroys it. */
void myr_window_present(myr_window *window);

void myr_window_read_events(myr_window *window, myr_input *input);

/* A key's index in myr_input. For an unknown name it is 0, which is never down. */
int myr_window_key(const char *name);

struct SDL_Window *myr_window_handle(const myr_window *window);

#endif
