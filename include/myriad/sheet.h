/* Sprite sheets: a picture cut into frames, with the names and animations that its file gives.
 * The sheet owns every image that it returns. */
#ifndef MYRIAD_SHEET_H
#define MYRIAD_SHEET_H

#include <myriad/image.h>

#ifdef __cplusplus
extern "C" {
#endif

MYR_DECLARE_ID(myr_sheet);

/* Of one sheet, and of one of its animations. */
#define MYR_MAX_SHEET_FRAMES 65536

/* Equal cells, read in rows from the top left. On each axis give the cells' size, their number,
 * or both; with neither, one cell spans the picture. */
typedef struct myr_sheet_grid {
    uint32_t cell_width, cell_height;
    uint32_t columns, rows;
    uint32_t margin;      /* around the whole grid */
    uint32_t spacing;     /* between cells */
    uint32_t frame_count; /* where the last row is not full; default: every cell */
} myr_sheet_grid;

/* A picture is cut by `grid` or, if that is all zero, at its transparent gaps, in reading order.
 * JSON says itself where its frames are. */
typedef struct myr_sheet_desc {
    myr_filter filter; /* these three as in myr_image_desc */
    bool no_mipmaps;
    bool premultiplied;
    /* Frames cut at gaps all take one size, each centred and standing on the bottom edge. */
    bool align_feet;
    /* Only a gap of this many pixels parts two frames. By default any gap does, but a small piece,
     * such as the dot of an i, stays with a larger one close by. */
    uint32_t min_gap;
    bool ignore_pivots;      /* in the file, so that `pivot` applies to every frame */
    myr_vec2 pivot;          /* as in myr_image_desc, for frames to which the file gives none */
    float frames_per_second; /* for frames to which the file gives no duration; default 10 */
    myr_sheet_grid grid;
} myr_sheet_desc;

MYR_API myr_sheet myr_sheet_load_sized(myr_context *context, const char *path,
                                       const myr_sheet_desc *desc, size_t desc_size);
/* A sheet from a PNG, JPEG or Aseprite file, or from the JSON of Aseprite or TexturePacker and the
 * pictures that it names. */
static inline myr_sheet myr_sheet_load(myr_context *context, const char *path,
                                       const myr_sheet_desc *desc) {
    return myr_sheet_load_sized(context, path, desc, sizeof *desc);
}

MYR_API myr_sheet myr_sheet_create_sized(myr_context *context, myr_pixels pixels,
                                         const myr_sheet_desc *desc, size_t desc_size);
/* A sheet from a picture in memory, which is not kept. */
static inline myr_sheet myr_sheet_create(myr_context *context, myr_pixels pixels,
                                         const myr_sheet_desc *desc) {
    return myr_sheet_create_sized(context, pixels, desc, sizeof *desc);
}

/* The arrays and names last as long as the sheet. */
typedef struct myr_sheet_info {
    uint32_t frame_count; /* at least 1 */
    uint32_t animation_count;
    uint32_t file_count;
    /* The scale at which the art was exported. Frames keep their size in pixels; a sprite's scale
     * of 1 / this gives the art's own. */
    float scale;
    const myr_image *frames;        /* as myr_animation_desc takes them */
    const char *const *frame_names; /* "0", "1", … where the file gives none */
    const char *const *animation_names;
    const char *const *files; /* all that were read, starting with the one that you named */
} myr_sheet_info;

MYR_API myr_status myr_sheet_describe_sized(myr_sheet sheet, myr_sheet_info *info,
                                            size_t info_size);
/* Lists what the sheet holds. On failure `info` is all zero. */
static inline myr_status myr_sheet_describe(myr_sheet sheet, myr_sheet_info *info) {
    return myr_sheet_describe_sized(sheet, info, sizeof *info);
}

/* The first frame of this name; "hero" also finds "hero.png". It is an error if there is none. */
MYR_API myr_image myr_sheet_frame(myr_sheet sheet, const char *name);

/* A frame by its place, from 0. */
MYR_API myr_image myr_sheet_frame_at(myr_sheet sheet, uint32_t index);

/* The first animation (in Aseprite, tag) of this name. It is an error if there is none. A null
 * name gives a loop of all the frames, which every sheet has. */
MYR_API myr_image myr_sheet_animation(myr_sheet sheet, const char *name);

/* An animation by its place in `animation_names`. */
MYR_API myr_image myr_sheet_animation_at(myr_sheet sheet, uint32_t index);

/* Destroys the sheet, its frames and its animations. */
MYR_API myr_status myr_sheet_destroy(myr_sheet sheet);

#ifdef __cplusplus
}
#endif
#endif
