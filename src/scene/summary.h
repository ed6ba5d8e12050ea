/* What a file is, and whether it would load, without a GPU. */
#ifndef MYR_SCENE_SUMMARY_H
#define MYR_SCENE_SUMMARY_H

#include "base/env.h"

#include <myriad/map.h>
#include <myriad/sheet.h>

typedef enum myr_file_kind {
    MYR_FILE_UNKNOWN = 0,
    MYR_FILE_IMAGE, /* also in a format that loading refuses by name, such as GIF */
    MYR_FILE_SHEET, /* JSON */
    MYR_FILE_MAP,   /* of Tiled or LDtk */
    MYR_FILE_GRID
} myr_file_kind;

/* By content first, then by extension. Fails only if the file cannot be read. */
myr_status myr_file_identify(myr_env *env, const char *path, myr_file_kind *kind);

typedef struct myr_animation_summary {
    char *name;
    uint32_t frame_count; /* as played, so with repeats */
    double seconds;
    myr_playback playback;
} myr_animation_summary;

typedef struct myr_layer_summary {
    char *name; /* after those of its level, where there are several, and its groups */
    myr_map_layer_kind kind;
    uint32_t object_count;
    bool hidden;
} myr_layer_summary;

typedef struct myr_summary {
    myr_file_kind kind;
    const char *format;     /* "PNG", "Aseprite", "Tiled", …; valid for good */
    uint32_t width, height; /* of the picture, a sheet's first, a map's bounds or a grid */
    uint32_t frame_count;   /* 1 for a picture that is not cut */
    uint32_t frame_width, frame_height; /* the greatest of each, untrimmed */
    MYR_ARRAY(myr_animation_summary) animations;
    myr_vec2 corner;      /* of a map's bounds */
    myr_color background; /* of a map */
    uint32_t level_count;
    uint32_t greatest_id; /* in a grid */
    MYR_ARRAY(myr_layer_summary) layers;
    MYR_ARRAY(char *) files; /* the file itself, then those that it names */
} myr_summary;

/* Reads and checks all that loading would. A picture is cut only if `cut` is given. A file of
 * unknown kind is an error. Free the summary even on failure: `files` then lists those known so
 * far, so that a viewer can wait for one of them to be mended. */
myr_status myr_file_summarize(myr_env *env, const char *path, const myr_sheet_desc *cut,
                              myr_summary *summary);
void myr_summary_free(myr_env *env, myr_summary *summary);

/* ---- For the parts of myr_file_summarize ---- */

myr_status myr_summary_add_file(myr_env *env, const char *path, myr_summary *summary);
myr_status myr_map_summarize(myr_env *env, const char *path, myr_summary *summary);

#endif
