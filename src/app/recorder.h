/* Drawn frames become files. */
#ifndef MYR_APP_RECORDER_H
#define MYR_APP_RECORDER_H

#include "app/video.h"

typedef struct myr_recorder {
    myr_report *report;
    const myr_options *options;
    myr_target target; /* smaller than a frame, if that is drawn in pieces */
    myr_pixels pixels; /* room for one frame */
    uint8_t *piece;    /* room for the target's pixels, if it is smaller */
    myr_video video;
} myr_recorder;

myr_status myr_recorder_open(myr_recorder *recorder, myr_context *context, myr_report *report,
                             const myr_options *options, uint32_t width, uint32_t height);

/* Draws the view, whose target is the recorder's, waits for it, and writes it. */
myr_status myr_recorder_write(myr_recorder *recorder, const myr_view *view, uint32_t frame);

/* Ends a video, which is kept only if `keep`. Accepts a zeroed recorder. */
void myr_recorder_close(myr_recorder *recorder, bool keep);

#endif
