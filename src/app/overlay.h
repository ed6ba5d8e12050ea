/* Frame times and a caption, in a window's corner. */
#ifndef MYR_APP_OVERLAY_H
#define MYR_APP_OVERLAY_H

#include <myriad/text.h>

typedef struct myr_overlay {
    bool is_shown;
    char *caption; /* from malloc, or null */
    myr_layer layer;
    myr_sprites pool;
    myr_font font;
    float font_ratio; /* the pixel ratio that the font was loaded for */
    double refreshed_ms;
    uint32_t frames; /* drawn since then */
} myr_overlay;

/* Draws the view, with the overlay on top if it is shown. No other view ever shows it. */
myr_status myr_overlay_draw(myr_overlay *overlay, const myr_view *view);

#endif
