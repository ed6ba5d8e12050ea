#include "scene/summary.h"

#include "formats/grid_file.h"
#include "formats/picture_file.h"
#include "formats/sheet_file.h"
#include "scene/map.h"

myr_status myr_file_identify(myr_env *env, const char *path, myr_file_kind *kind) {
    *kind = MYR_FILE_UNKNOWN;
    uint8_t buffer[4096];
    myr_bytes start = {0};
    bool has_frames = false;
    MYR_TRY(myr_file_peek(env, path, buffer, sizeof buffer, &start));
    MYR_TRY(myr_looks_like_json(env, start, "\"frames\"", &has_frames));
    bool is_picture = myr_picture_format(start) != NULL;
    if (myr_is_grid_file(start) || (!is_picture && myr_path_has_extension(path, ".myrgrid")))
        *kind = MYR_FILE_GRID;
    else if (myr_is_map(is_picture || has_frames ? "" : path, start))
        *kind = MYR_FILE_MAP;
    else if (!has_frames && (is_picture || myr_picture_format_by_name(path)))
        *kind = MYR_FILE_IMAGE;
    else if (has_frames || myr_path_has_extension(path, ".json"))
        *kind = MYR_FILE_SHEET;
    return MYR_OK;
}

myr_status myr_summary_add_file(myr_env *env, const char *path, myr_summary *summary) {
    MYR_TRY(MYR_RESERVE(env, summary->files, summary->files.count + 1));
    char *copy = myr_copy_string(env, path);
    if (!copy)
        return MYR_ERROR_MEMORY;
    summary->files.items[summary->files.count++] = copy;
    return MYR_OK;
}

static myr_status summarize_picture(myr_env *env, const char *path, myr_summary *summary) {
    myr_picture picture;
    MYR_TRY(myr_picture_read(env, path, &picture));
    summary->format = picture.format;
    summary->width = summary->frame_width = picture.width;
    summary->height = summary->frame_height = picture.height;
    summary->frame_count = 1;
    myr_picture_free(env, &picture);
    return MYR_OK;
}

static myr_status note_page(void *user, uint32_t page, myr_pixels pixels) {
    myr_summary *summary = user;
    if (page == 0) {
        summary->width = pixels.width;
        summary->height = pixels.height;
    }
    return MYR_OK;
}

/* Takes the layout's names. */
static myr_status note_layout(myr_env *env, myr_sheet_layout *layout, const myr_sheet_desc *desc,
                              myr_summary *summary) {
    const myr_frame *frames = layout->frames.items;
    summary->format = layout->format;
    summary->frame_count = (uint32_t)layout->frames.count;
    for (size_t i = 0; i < layout->frames.count; i++) {
        summary->frame_width = MYR_MAX(summary->frame_width, frames[i].untrimmed_width);
        summary->frame_height = MYR_MAX(summary->frame_height, frames[i].untrimmed_height);
    }
    MYR_TRY(MYR_RESERVE(env, summary->animations, layout->sequences.count));
    for (size_t i = 0; i < layout->sequences.count; i++) {
        myr_sequence *sequence = &layout->sequences.items[i];
        myr_animation_summary animation = {sequence->name, sequence->count, 0, sequence->playback};
        sequence->name = NULL;
        for (uint32_t k = 0; k < sequence->count; k++)
            animation.seconds += myr_frame_duration(&frames[sequence->frames[k]], desc);
        summary->animations.items[summary->animations.count++] = animation;
    }
    return MYR_OK;
}

static myr_status summarize_sheet(myr_env *env, const char *path, const myr_sheet_desc *desc,
                                  myr_summary *summary) {
    myr_sheet_layout layout = {0};
    myr_status status = myr_sheet_read(env, path, desc, &layout, note_page, summary);
    myr_status listed = MYR_OK;
    for (size_t i = 1; i < layout.files.count && listed == MYR_OK; i++)
        listed = myr_summary_add_file(env, layout.files.items[i], summary);
    if (status == MYR_OK)
        status = listed == MYR_OK ? note_layout(env, &layout, desc, summary) : listed;
    myr_sheet_layout_free(env, &layout);
    return status;
}

static myr_status summarize_grid(myr_env *env, const char *path, myr_summary *summary) {
    myr_bytes bytes = {0};
    myr_grid_reader reader = {0};
    MYR_TRY(myr_grid_file_read(env, path, &bytes));
    myr_status status = myr_grid_reader_open(env, path, bytes, &reader);
    summary->format = "Myriad";
    summary->width = reader.width;
    summary->height = reader.height;
    uint32_t ids[1024];
    for (size_t done = 0; done < (size_t)reader.width * reader.height; done += MYR_COUNT_OF(ids)) {
        myr_grid_reader_take(&reader, ids, MYR_COUNT_OF(ids));
        for (size_t i = 0; i < MYR_COUNT_OF(ids); i++)
            summary->greatest_id = MYR_MAX(summary->greatest_id, ids[i]);
    }
    myr_bytes_free(env, &bytes);
    return status;
}

myr_status myr_file_summarize(myr_env *env, const char *path, const myr_sheet_desc *cut,
                              myr_summary *summary) {
    static const myr_sheet_desc defaults;
    *summary = (myr_summary){0};
    if (path)
        MYR_TRY(myr_summary_add_file(env, path, summary));
    MYR_TRY(myr_file_identify(env, path, &summary->kind));
    if (summary->kind == MYR_FILE_UNKNOWN)
        return myr_fail_at(
            env, MYR_ERROR_FORMAT, path, 0, 0,
            "not a PNG, JPEG or Aseprite picture, a sprite sheet's JSON, a map or a grid");
    if (summary->kind == MYR_FILE_MAP || summary->kind == MYR_FILE_GRID) {
        if (cut)
            return myr_fail_at(env, MYR_ERROR_ARGUMENT, path, 0, 0,
                               "only a picture can be cut into frames, not a map or a grid");
        return summary->kind == MYR_FILE_MAP ? myr_map_summarize(env, path, summary)
                                             : summarize_grid(env, path, summary);
    }
    if (summary->kind == MYR_FILE_IMAGE && !cut)
        return summarize_picture(env, path, summary);
    return summarize_sheet(env, path, cut ? cut : &defaults, summary);
}

void myr_summary_free(myr_env *env, myr_summary *summary) {
    for (size_t i = 0; i < summary->animations.count; i++)
        myr_free(env, summary->animations.items[i].name);
    for (size_t i = 0; i < summary->files.count; i++)
        myr_free(env, summary->files.items[i]);
    for (size_t i = 0; i < summary->layers.count; i++)
        myr_free(env, summary->layers.items[i].name);
    myr_free(env, summary->layers.items);
    myr_free(env, summary->animations.items);
    myr_free(env, summary->files.items);
    *summary = (myr_summary){0};
}
