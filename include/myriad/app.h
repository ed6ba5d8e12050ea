/* A window, input, a frame loop and the common flags, for small programs. Link myriad_app.
 *
 *     myr_app *app = myr_app_open(&(myr_app_desc){.title = "Hello", .argc = argc, .argv = argv});
 *     … make things on myr_app_context(app) …
 *     while (myr_app_frame(app))
 *         … change them …
 *     return myr_app_close(app);
 *
 * That needs no error checks. After --help, bad usage or a failed open the context is null; that,
 * or any error logged on the context, ends the loop and sets the exit status.
 *
 * With -o, or with no display, the same loop writes files: time then advances by 1 / fps a frame,
 * no key or button is down, and the pointer rests in the middle. docs/command-line.md lists the
 * flags. An app belongs to the main thread, and a program has one at a time. */
#ifndef MYRIAD_APP_H
#define MYRIAD_APP_H

#include <myriad/myriad.h>

#ifdef __cplusplus
extern "C" {
#endif

typedef struct myr_app myr_app;

struct SDL_Window;
union SDL_Event;

/* One of the program's own flags, such as {"--image", "FILE", "show this picture"}. */
typedef struct myr_app_flag {
    const char *name;
    const char *value; /* what --help calls its value; null if it takes none */
    const char *help;
} myr_app_flag;

/* Sees each SDL event first. Returning true hides it from the app. */
typedef bool (*myr_app_event_fn)(void *user, const union SDL_Event *event);

/* Its strings and arrays must outlive the app. */
typedef struct myr_app_desc {
    const char *title; /* of the window; default: the program's name */
    int argc;
    char **argv;
    const char *about;         /* what --help says of the program */
    const myr_app_flag *flags; /* ended by {0} */
    bool pass_unknown;         /* other words go to myr_app_argument, and are not bad usage */
    uint32_t width, height;    /* in points, unless --size is given; default 1280 × 720 */
    myr_color background;      /* all zero: opaque black */
    uint32_t count;            /* myr_app_count without --count */
    uint32_t software_count;   /* the same on a software adapter; default: `count` */
    double steps_per_second;   /* as in myr_context_desc */
    bool no_overlay;           /* start with the frame times hidden; F1 shows and hides them */
    bool keep_left_button;     /* for yourself: only the other two then drag the camera */
    myr_app_event_fn on_event;
    void *user;
    /* A size in points to keep in the picture, however large that is. Points then grow and shrink
     * with the picture, through the view's pixel ratio; the camera's zoom stays yours. A side of 0
     * is free. */
    myr_vec2 fit;
} myr_app_desc;

/* ---- The loop ---- */

MYR_API myr_app *myr_app_open_sized(const myr_app_desc *desc, size_t desc_size);
/* Reads the flags, and opens a context and a window or an output. Whatever it returns, null
 * included, every call below accepts. */
static inline myr_app *myr_app_open(const myr_app_desc *desc) {
    return myr_app_open_sized(desc, sizeof *desc);
}

/* Draws the view as the loop's body left it, submits, shows or writes the picture, reads input and
 * steps the clock. The first call only begins frame 0, at time 0. Returns false when the window is
 * closed or Escape pressed, when the last file is written, and after an error. */
MYR_API bool myr_app_frame(myr_app *app);

/* Makes the next myr_app_frame return false. An exit status other than 0 overrules the app's. */
MYR_API void myr_app_quit(myr_app *app, int exit_status);

/* Forgets the errors logged so far, which you have dealt with. A lost device is not forgotten. */
MYR_API void myr_app_clear_error(myr_app *app);

/* Destroys the app and its context. Returns the exit status: 0 done, 1 bad input or a failed
 * write, 2 bad usage, 3 no usable adapter or device lost. */
MYR_API int myr_app_close(myr_app *app);

/* ---- The picture ---- */

/* Null if the app did not open. The app owns it. */
MYR_API myr_context *myr_app_context(const myr_app *app);

/* The view that is drawn, for you to change; never null. The app sets its target and pixel ratio
 * for each frame, and --background and --raster overrule it. The camera starts on the origin. */
MYR_API myr_view *myr_app_view(myr_app *app);

/* The picture's size in points, which are units at zoom 1. It follows the window; with `fit`, only
 * the window's shape. */
MYR_API myr_vec2 myr_app_size(const myr_app *app);

/* Seconds from the previous frame to this one, at most 0.1 in a window. myr_time gives the sum. */
MYR_API float myr_app_delta(const myr_app *app);

/* From now on WASD, the arrows and dragging move the camera, and the wheel, + and - zoom it about
 * the pointer, within these limits (0: 1/1000 and 1000). Call it again to change them. */
MYR_API void myr_app_control_camera(myr_app *app, float min_zoom, float max_zoom);

/* Copies some lines to show under the frame times; null removes them. Like the times, they appear
 * only in a window, and only if a font is installed. */
MYR_API void myr_app_set_caption(myr_app *app, const char *text);

/* ---- The command line ---- */

/* --count, or else the descriptor's count for this adapter. */
MYR_API uint32_t myr_app_count(const myr_app *app);

/* --seed, which is also the context's; default 0. */
MYR_API uint64_t myr_app_seed(const myr_app *app);

/* The next of a sequence of numbers from `low` up to, but not, `high`. It depends only on the seed.
 */
MYR_API float myr_app_random(myr_app *app, float low, float high);

/* The value of one of your flags: null if it was not given, "" if it takes none. */
MYR_API const char *myr_app_option(const myr_app *app, const char *name);

/* The same as a number, or `fallback`. A value that is no number ends the app as bad usage. */
MYR_API double myr_app_number(myr_app *app, const char *name, double fallback);

/* Reports bad usage that you found, in the app's form, and ends the app with status 2. */
MYR_API void myr_app_usage_error(myr_app *app, const char *message);

/* With pass_unknown: the words that the app did not know, in order, and then null. */
MYR_API const char *myr_app_argument(const myr_app *app, int index);

/* ---- Input ---- */

typedef enum myr_button { MYR_BUTTON_LEFT = 0, MYR_BUTTON_MIDDLE, MYR_BUTTON_RIGHT } myr_button;

/* Where the pointer is in the world. */
MYR_API myr_vec2 myr_app_pointer(const myr_app *app);

/* The same in the target's pixels, as myr_sprite_pick and myr_view_to_world take it. */
MYR_API myr_vec2 myr_app_pointer_pixel(const myr_app *app);

/* Whether a button is down, and whether it went down since the previous frame. */
MYR_API bool myr_app_button_held(const myr_app *app, myr_button button);
MYR_API bool myr_app_button_pressed(const myr_app *app, myr_button button);

/* The same for a key, by SDL's name for its place on a US keyboard: "W", "1", "Space", "Left".
 * A name that SDL does not know is never down. */
MYR_API bool myr_app_key_held(const myr_app *app, const char *key);
MYR_API bool myr_app_key_pressed(const myr_app *app, const char *key);

/* Notches that the wheel turned since the previous frame; away from the user is positive. */
MYR_API float myr_app_wheel(const myr_app *app);

/* Null when writing files. */
MYR_API struct SDL_Window *myr_app_window(const myr_app *app);

#ifdef __cplusplus
}
#endif
#endif
