#include "formats/sheet.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define DEFAULT_FRAMES_PER_SECOND 10.0F

void myr_sheet_layout_free(myr_env *env, myr_sheet_layout *layout) {
    for (size_t i = 0; i < layout->frames.count; i++)
        myr_free(env, layout->frames.items[i].name);
    for (size_t i = 0; i < layout->sequences.count; i++) {
        myr_free(env, layout->sequences.items[i].name);
        myr_free(env, layout->sequences.items[i].frames);
    }
    for (size_t i = 0; i < layout->files.count; i++)
        myr_free(env, layout->files.items[i]);
    myr_free(env, layout->frames.items);
    myr_free(env, layout->sequences.items);
    myr_free(env, layout->files.items);
    *layout = (myr_sheet_layout){0};
}

myr_frame *myr_sheet_add_frame(myr_env *env, myr_sheet_layout *layout, const char *name) {
    if (layout->frames.count == MYR_MAX_SHEET_FRAMES) {
        myr_fail_at(env, MYR_ERROR_LIMIT, myr_sheet_file(layout), 0, 0,
                    "the sheet has more than the limit of %d frames", MYR_MAX_SHEET_FRAMES);
        return NULL;
    }
    if (MYR_RESERVE(env, layout->frames, layout->frames.count + 1) != MYR_OK)
        return NULL;
    char number[24];
    snprintf(number, sizeof number, "%zu", layout->frames.count);
    myr_frame *frame = &layout->frames.items[layout->frames.count++];
    frame->name = myr_copy_string(env, name ? name : number);
    return frame->name ? frame : NULL;
}

myr_sequence *myr_sheet_add_sequence(myr_env *env, myr_sheet_layout *layout, const char *name,
                                     uint64_t frame_count) {
    if (frame_count > MYR_MAX_SHEET_FRAMES) {
        myr_fail_at(env, MYR_ERROR_LIMIT, myr_sheet_file(layout), 0, 0,
                    "animation \"%.400s\" plays %.0f frames; the limit is %d", name,
                    (double)frame_count, MYR_MAX_SHEET_FRAMES);
        return NULL;
    }
    if (MYR_RESERVE(env, layout->sequences, layout->sequences.count + 1) != MYR_OK)
        return NULL;
    myr_sequence *sequence = &layout->sequences.items[layout->sequences.count++];
    sequence->count = (uint32_t)frame_count;
    sequence->name = myr_copy_string(env, name);
    if (sequence->name)
        sequence->frames = myr_alloc(env, sequence->count, sizeof *sequence->frames);
    return sequence->frames ? sequence : NULL;
}

const char *myr_sheet_add_file(myr_env *env, myr_sheet_layout *layout, const char *path) {
    if (MYR_RESERVE(env, layout->files, layout->files.count + 1) != MYR_OK)
        return NULL;
    char *copy = myr_copy_string(env, path);
    if (copy)
        layout->files.items[layout->files.count++] = copy;
    return copy;
}

bool myr_sheet_has_grid(const myr_sheet_desc *desc) {
    static const myr_sheet_grid none;
    return memcmp(&desc->grid, &none, sizeof none) != 0;
}

myr_status myr_sheet_check_desc(myr_env *env, const myr_sheet_desc *desc) {
    if (!isfinite(desc->frames_per_second) || desc->frames_per_second < 0)
        return myr_fail(env, MYR_ERROR_ARGUMENT,
                        "frames_per_second is %g, but must be finite and not negative",
                        (double)desc->frames_per_second);
    if (!isfinite(desc->pivot.x) || !isfinite(desc->pivot.y))
        return myr_fail(env, MYR_ERROR_ARGUMENT, "a sheet's pivot must be finite");
    if (myr_sheet_has_grid(desc) && (desc->min_gap || desc->align_feet))
        return myr_fail(env, MYR_ERROR_ARGUMENT,
                        "min_gap and align_feet are for cutting at gaps, but a grid is given");
    return MYR_OK;
}

myr_status myr_sheet_cut(myr_env *env, myr_pixels pixels, const myr_sheet_desc *desc,
                         myr_sheet_layout *layout) {
    return myr_sheet_has_grid(desc) ? myr_sheet_cut_grid(env, pixels, &desc->grid, layout)
                                    : myr_sheet_cut_gaps(env, pixels, desc, layout);
}

float myr_frame_duration(const myr_frame *frame, const myr_sheet_desc *desc) {
    if (frame->duration > 0)
        return frame->duration;
    return 1 / (desc->frames_per_second > 0 ? desc->frames_per_second : DEFAULT_FRAMES_PER_SECOND);
}

myr_status myr_frame_pixels(myr_env *env, const myr_frame *frame, myr_pixels page,
                            myr_picture *scratch, myr_pixels *pixels) {
    static const uint8_t transparent[4];
    myr_region region = frame->region;
    if (!region.width || !region.height) {
        *pixels = (myr_pixels){transparent, 1, 1, sizeof transparent};
        return MYR_OK;
    }
    const uint8_t *corner = myr_pixels_at(page, region.x, region.y);
    *pixels = (myr_pixels){corner, region.width, region.height, page.stride};
    if (frame->rotated) {
        myr_pixels stored = {corner, region.height, region.width, page.stride};
        MYR_TRY(myr_picture_turn(env, stored, MYR_ORIENTATION_TURN_LEFT, scratch));
        *pixels = myr_picture_pixels(scratch);
    }
    return MYR_OK;
}
