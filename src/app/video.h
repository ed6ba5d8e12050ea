/* Frames piped to ffmpeg. It writes OUT.partial, which is renamed once it is whole. */
#ifndef MYR_APP_VIDEO_H
#define MYR_APP_VIDEO_H

#include "app/options.h"
#include "app/report.h"
#include "app/system.h"
#include "base/file_system.h"

typedef struct myr_video {
    myr_report *report;
    const char *name; /* as the user gave it */
    char path[MYR_MAX_PATH];
    char partial[MYR_MAX_PATH + sizeof ".partial"];
    myr_child ffmpeg;
    bool is_open, has_frames;
} myr_video;

myr_status myr_video_open(myr_video *video, myr_report *report, const myr_options *options,
                          uint32_t width, uint32_t height);
myr_status myr_video_add(myr_video *video, myr_pixels frame);

/* Without `keep`, any older file of that name stays as it was. Accepts a zeroed video. */
void myr_video_close(myr_video *video, bool keep);

#endif
