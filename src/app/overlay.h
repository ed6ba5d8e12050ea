/* Frame times and a caption, in a window's corner. */
#ifndef MYR_APP_OVERLAY_H
#define MYR_APP_OVERLAY_H

#include <myriad/text.h>

/* Two columns of lines. */
typedef struct myr_time_table {
    char labels[2048], values[2048];
} myr_time_table;

typedef struct myr_overlay {
    bool shows_times;
    bool has_times; /* in the text that is laid out */
    bool lacks_font;
    char *caption; /* from malloc, or null */
    myr_layer layer;
    myr_sprites pool;
    myr_font font;
    float screen_ratio; /* pixels to a point of the screen, whatever the view's points are */
    float font_ratio;   /* the screen ratio that the font was loaded for */
    float unit;         /* the view's points to one of the screen's, as laid out */
    double refreshed_ms;
    uint32_t frames;      /* drawn since then */
    myr_time_table table; /* as last refreshed */
    bool has_new_caption;
} myr_overlay;

/* Draws the view, with the overlay on top. No other view ever shows it. */
myr_status myr_overlay_draw(myr_overlay *overlay, const myr_view *view);

#endif
