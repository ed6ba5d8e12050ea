#include "app/recorder.h"

#include <myriad/files.h>

#include <errno.h>
#include <stdlib.h>
#include <string.h>

#define MOST_PIECE_SIDE 4096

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

/* Equal pieces, small enough for any adapter's memory. */
static uint32_t piece_side(uint32_t side) {
    return (uint32_t)myr_divide_up(side, myr_divide_up(side, MOST_PIECE_SIDE));
}

myr_status myr_recorder_open(myr_recorder *recorder, myr_context *context, myr_report *report,
                             const myr_options *options, uint32_t width, uint32_t height) {
    *recorder = (myr_recorder){.report = report, .options = options};
    MYR_TRY(check_folder(recorder));
    myr_target_desc desc = {.width = width, .height = height};
    if (options->in_pieces)
        desc = (myr_target_desc){.width = piece_side(width), .height = piece_side(height)};
    recorder->target = myr_target_create(context, &desc);
    if (MYR_IS_NULL(recorder->target))
        return myr_last_error(context)->status;
    recorder->pixels = (myr_pixels){calloc(height, (size_t)width * 4), width, height};
    bool has_pieces = desc.width < width || desc.height < height;
    recorder->piece = has_pieces ? calloc(desc.height, (size_t)desc.width * 4) : NULL;
    if (!recorder->pixels.rgba || (has_pieces && !recorder->piece))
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

static myr_status draw_into(const myr_view *view, void *rgba) {
    myr_context *context = view->target.context;
    myr_region region = myr_target_region(view->target);
    MYR_TRY(myr_draw(view));
    myr_readback readback = myr_target_read(view->target);
    if (MYR_IS_NULL(readback))
        return myr_last_error(context)->status;
    MYR_TRY(myr_submit(context));
    return myr_readback_take(readback, rgba, (size_t)region.width * region.height * 4);
}

static myr_status draw_in_pieces(const myr_recorder *recorder, const myr_view *whole) {
    myr_pixels frame = recorder->pixels;
    myr_region piece = myr_target_region(recorder->target);
    double scale = (double)whole->camera.zoom * whole->pixel_ratio;
    for (piece.y = 0; piece.y < frame.height; piece.y += piece.height) {
        for (piece.x = 0; piece.x < frame.width; piece.x += piece.width) {
            myr_view view = *whole;
            view.camera.center.x += (piece.x + ((double)piece.width - frame.width) / 2) / scale;
            view.camera.center.y += (piece.y + ((double)piece.height - frame.height) / 2) / scale;
            MYR_TRY(draw_into(&view, recorder->piece));
            for (size_t y = 0; y < MYR_MIN(piece.height, frame.height - piece.y); y++)
                memcpy((uint8_t *)frame.rgba + ((piece.y + y) * frame.width + piece.x) * 4,
                       recorder->piece + y * piece.width * 4,
                       (size_t)MYR_MIN(piece.width, frame.width - piece.x) * 4);
        }
    }
    return MYR_OK;
}

myr_status myr_recorder_write(myr_recorder *recorder, const myr_view *view, uint32_t frame) {
    myr_pixels pixels = recorder->pixels;
    MYR_TRY(recorder->piece ? draw_in_pieces(recorder, view)
                            : draw_into(view, (void *)pixels.rgba));
    return recorder->video.is_open ? myr_video_add(&recorder->video, pixels)
                                   : save_png(recorder, frame);
}

void myr_recorder_close(myr_recorder *recorder, bool keep) {
    myr_video_close(&recorder->video, keep);
    free((void *)recorder->pixels.rgba);
    free(recorder->piece);
    recorder->pixels.rgba = recorder->piece = NULL;
}
