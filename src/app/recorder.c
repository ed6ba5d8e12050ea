#include "app/recorder.h"

#include <myriad/files.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>

static myr_status name_frame(const myr_recorder *recorder, uint32_t frame,
                             char path[MYR_MAX_PATH]) {
    const char *name = recorder->options->output;
    myr_pattern pattern = myr_pattern_find(name);
    int length = pattern.start
                     ? snprintf(path, MYR_MAX_PATH, "%.*s%0*u%s", (int)(pattern.start - name), name,
                                pattern.digits, frame, pattern.end)
                     : snprintf(path, MYR_MAX_PATH, "%s", name);
    return length < MYR_MAX_PATH
               ? MYR_OK
               : myr_report_fail(recorder->report, MYR_ERROR_FILE, name, "the name is too long");
}

/* Finds the commonest mistake now, and not after a long simulation. */
static myr_status check_folder(const myr_recorder *recorder) {
    char folder[MYR_MAX_PATH];
    MYR_TRY(name_frame(recorder, recorder->options->first_frame, folder));
    char *slash = strrchr(folder, '/');
    if (!slash)
        return MYR_OK;
    slash[1] = '\0';
    myr_file_facts facts = {0};
    if (myr_system_examine(folder, &facts) || errno != ENOENT)
        return MYR_OK;
    return myr_report_fail(recorder->report, MYR_ERROR_FILE, recorder->options->output,
                           "cannot write the file: there is no folder %s", folder);
}

myr_status myr_recorder_open(myr_recorder *recorder, myr_context *context, myr_report *report,
                             const myr_options *options, uint32_t width, uint32_t height) {
    *recorder = (myr_recorder){.report = report, .options = options};
    MYR_TRY(check_folder(recorder));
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
    char path[MYR_MAX_PATH];
    MYR_TRY(name_frame(recorder, frame, path));
    return myr_pixels_save(recorder->target.context, recorder->pixels, path);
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
