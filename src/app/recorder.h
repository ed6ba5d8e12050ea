/* Drawn frames become files. */
#ifndef MYR_APP_RECORDER_H
#define MYR_APP_RECORDER_H

#include "app/video.h"

typedef struct myr_recorder {
    myr_report *report;
    const myr_options *options;
    myr_target target;
    myr_pixels pixels; /* room for one frame */
    myr_video video;
} myr_recorder;

myr_status myr_recorder_open(myr_recorder *recorder, myr_context *context, myr_report *report,
                             const myr_options *options, uint32_t width, uint32_t height);

/* Submits, waits for what was drawn into the target, and writes it. */
myr_status myr_recorder_write(myr_recorder *recorder, uint32_t frame);

/* Ends a video, which is kept only if `keep`. Accepts a zeroed recorder. */
void myr_recorder_close(myr_recorder *recorder, bool keep);

#endif
