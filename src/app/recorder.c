#include "app/recorder.h"

#include <myriad/files.h>

#include <stdlib.h>

myr_status myr_recorder_open(myr_recorder *recorder, myr_context *context, myr_report *report,
                             const myr_options *options, uint32_t width, uint32_t height) {
    *recorder = (myr_recorder){.report = report, .options = options};
    recorder->target =
        myr_target_create(context, &(myr_target_desc){.width = width, .height = height});
    if (MYR_IS_NULL(recorder->target))
        return myr_last_error(context)->status;
    recorder->pixels = (myr_pixels){calloc(height, (size_t)width * 4), width, height};
    if (!recorder->pixels.rgba)
        return myr_report_fail(report, MYR_ERROR_MEMORY, NULL,
                               "out of memory for a picture of %ux%u", width, height);
    if (options->output_kind == MYR_OUTPUT_PNG)
        return MYR_OK;
    return myr_video_open(&recorder->video, report, options, width, height);
}

static myr_status save_png(const myr_recorder *recorder, uint32_t frame) {
    const char *name = recorder->options->output;
    myr_pattern pattern = myr_pattern_find(name);
    char path[MYR_MAX_PATH];
    if (pattern.start && snprintf(path, sizeof path, "%.*s%0*u%s", (int)(pattern.start - name),
                                  name, pattern.digits, frame, pattern.end) >= MYR_MAX_PATH)
        return myr_report_fail(recorder->report, MYR_ERROR_FILE, name, "the name is too long");
    return myr_pixels_save(recorder->target.context, recorder->pixels, pattern.start ? path : name);
}

myr_status myr_recorder_write(myr_recorder *recorder, uint32_t frame) {
    myr_context *context = recorder->target.context;
    myr_pixels pixels = recorder->pixels;
    myr_readback readback = myr_target_read(recorder->target);
    if (MYR_IS_NULL(readback))
        return myr_last_error(context)->status;
    MYR_TRY(myr_submit(context));
    MYR_TRY(
        myr_readback_take(readback, (void *)pixels.rgba, (size_t)pixels.width * pixels.height * 4));
    return recorder->video.is_open ? myr_video_add(&recorder->video, pixels)
                                   : save_png(recorder, frame);
}

void myr_recorder_close(myr_recorder *recorder, bool keep) {
    myr_video_close(&recorder->video, keep);
    free((void *)recorder->pixels.rgba);
    recorder->pixels.rgba = NULL;
}
