/* Keys, buttons and the pointer as of one frame, and the camera control that they drive. */
#ifndef MYR_APP_INPUT_H
#define MYR_APP_INPUT_H

#include <myriad/app.h>

enum { MYR_KEY_COUNT = 512, MYR_BUTTON_COUNT = MYR_BUTTON_RIGHT + 1 };

typedef struct myr_input {
    myr_vec2 pointer; /* in the target's pixels */
    bool keys_held[MYR_KEY_COUNT];
    bool buttons_held[MYR_BUTTON_COUNT];
    bool wants_to_quit;
    /* What happened since the previous frame. */
    struct myr_input_changes {
        bool keys[MYR_KEY_COUNT];
        bool buttons[MYR_BUTTON_COUNT];
        myr_vec2 drag; /* pixels that the pointer moved with a button down */
        float wheel;
    } changes;
} myr_input;

typedef struct myr_zoom_limits {
    float low, high;
} myr_zoom_limits;

void myr_control_camera(myr_view *view, const myr_input *input, myr_zoom_limits limits,
                        float seconds);

#endif
