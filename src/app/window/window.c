#include "app/window.h"

#include "app/window/native.h"
#include "app/window/surface.h"

#include <math.h>
#include <stdlib.h>

enum { HIDDEN_WAIT_MS = 100, RETRY_WAIT_MS = 5 };

_Static_assert((int)SDL_NUM_SCANCODES <= (int)MYR_KEY_COUNT, "a scancode indexes myr_input");

struct myr_window {
    myr_native native;
    myr_surface surface;
    myr_app_event_fn on_event;
    void *user;
    bool left_drags;
};

const char *myr_window_connect(void) {
    return myr_native_connect() ? NULL : "there is no display";
}

static void show(const myr_native *native, const myr_app_desc *desc, bool may_shrink) {
    float width = (float)desc->width * native->scale;
    float height = (float)desc->height * native->scale;
    float fit = 1;
    SDL_Rect screen;
    if (may_shrink && SDL_GetDisplayUsableBounds(0, &screen) == 0 && screen.w > 0 && screen.h > 0)
        fit = fminf(1, fminf((float)screen.w / width, (float)screen.h / height));
    SDL_SetWindowSize(native->window, (int)fmaxf(1, roundf(width * fit)),
                      (int)fmaxf(1, roundf(height * fit)));
    SDL_SetWindowPosition(native->window, SDL_WINDOWPOS_CENTERED, SDL_WINDOWPOS_CENTERED);
    SDL_ShowWindow(native->window);
}

myr_window *myr_window_open(myr_context *context, myr_report *report, const myr_app_desc *desc,
                            bool may_shrink) {
    myr_native native = {0};
    myr_window *window = calloc(1, sizeof *window);
    if (!window || !myr_native_open(&native, desc->title)) {
        myr_report_fail(report, MYR_ERROR_GPU, NULL, "cannot open a window: %s",
                        window ? SDL_GetError() : "out of memory");
        myr_native_close(&native);
        free(window);
        return NULL;
    }
    *window = (myr_window){.native = native,
                           .on_event = desc->on_event,
                           .user = desc->user,
                           .left_drags = !desc->keep_left_button};
    show(&native, desc, may_shrink);
    /* Or an input method would take the letter keys. */
    SDL_StopTextInput();
    WGPUSurface handle = myr_native_surface(&window->native, myr_context_wgpu(context).instance);
    if (myr_surface_open(&window->surface, context, report, handle) == MYR_OK)
        return window;
    myr_window_close(window);
    return NULL;
}

void myr_window_close(myr_window *window) {
    if (!window)
        return;
    myr_surface_close(&window->surface);
    myr_native_close(&window->native);
    free(window);
}

/* Pixels to one of SDL's coordinates. */
static float pixel_density(const myr_window *window) {
    int pixels = 0;
    int units = 0;
    int unused = 0;
    myr_native_pixel_size(&window->native, &pixels, &unused);
    SDL_GetWindowSize(window->native.window, &units, &unused);
    return pixels > 0 && units > 0 ? (float)pixels / (float)units : 1;
}

static void move_pointer(const myr_window *window, myr_input *input, int x, int y) {
    float density = pixel_density(window);
    myr_vec2 pointer = {((float)x + 0.5F) * density, ((float)y + 0.5F) * density};
    const bool *held = input->buttons_held;
    if ((held[MYR_BUTTON_LEFT] && window->left_drags) || held[MYR_BUTTON_MIDDLE] ||
        held[MYR_BUTTON_RIGHT]) {
        input->changes.drag.x += pointer.x - input->pointer.x;
        input->changes.drag.y += pointer.y - input->pointer.y;
    }
    input->pointer = pointer;
}

static void take_key(myr_input *input, const SDL_KeyboardEvent *event) {
    SDL_Scancode key = event->keysym.scancode;
    if (key == SDL_SCANCODE_UNKNOWN || key >= SDL_NUM_SCANCODES || event->repeat)
        return;
    input->keys_held[key] = event->state == SDL_PRESSED;
    input->changes.keys[key] |= input->keys_held[key];
    input->wants_to_quit |= input->changes.keys[SDL_SCANCODE_ESCAPE];
}

static void take_button(const myr_window *window, myr_input *input,
                        const SDL_MouseButtonEvent *event) {
    if (event->button < SDL_BUTTON_LEFT || event->button > SDL_BUTTON_RIGHT)
        return;
    int button = event->button - SDL_BUTTON_LEFT;
    move_pointer(window, input, event->x, event->y);
    input->buttons_held[button] = event->state == SDL_PRESSED;
    input->changes.buttons[button] |= input->buttons_held[button];
}

static void take_event(const myr_window *window, myr_input *input, const SDL_Event *event) {
    /* A release always counts, or a key whose release was hidden would stay down. */
    if (window->on_event && window->on_event(window->user, event) && event->type != SDL_KEYUP &&
        event->type != SDL_MOUSEBUTTONUP)
        return;
    switch (event->type) {
    case SDL_QUIT:
        input->wants_to_quit = true;
        break;
    case SDL_KEYDOWN:
    case SDL_KEYUP:
        take_key(input, &event->key);
        break;
    case SDL_MOUSEBUTTONDOWN:
    case SDL_MOUSEBUTTONUP:
        take_button(window, input, &event->button);
        break;
    case SDL_MOUSEMOTION:
        move_pointer(window, input, event->motion.x, event->motion.y);
        break;
    case SDL_MOUSEWHEEL:
        input->changes.wheel += event->wheel.direction == SDL_MOUSEWHEEL_FLIPPED
                                    ? -event->wheel.preciseY
                                    : event->wheel.preciseY;
        break;
    default:
        break;
    }
}

void myr_window_read_events(myr_window *window, myr_input *input) {
    SDL_Event event;
    while (SDL_PollEvent(&event))
        take_event(window, input, &event);
}

bool myr_window_begin_frame(myr_window *window, myr_input *input, myr_view *view) {
    for (;;) {
        myr_window_read_events(window, input);
        if (input->wants_to_quit)
            return false;
        int width = 0;
        int height = 0;
        bool is_hidden = SDL_GetWindowFlags(window->native.window) & SDL_WINDOW_MINIMIZED;
        if (!is_hidden)
            myr_native_pixel_size(&window->native, &width, &height);
        if (myr_surface_acquire(&window->surface, (uint32_t)width, (uint32_t)height) != MYR_OK)
            return false;
        if (!MYR_IS_NULL(window->surface.target))
            break;
        SDL_WaitEventTimeout(NULL, is_hidden ? HIDDEN_WAIT_MS : RETRY_WAIT_MS);
    }
    view->target = window->surface.target;
    view->pixel_ratio = pixel_density(window) * window->native.scale;
    return true;
}

void myr_window_present(myr_window *window) {
    myr_surface_present(&window->surface);
}

int myr_window_key(const char *name) {
    return name ? (int)SDL_GetScancodeFromName(name) : 0;
}

struct SDL_Window *myr_window_handle(const myr_window *window) {
    return window->native.window;
}
