/* Where a sprite sheet's frames lie, and how they play. Nothing here needs a decoder. */
#ifndef MYR_FORMATS_SHEET_H
#define MYR_FORMATS_SHEET_H

#include "formats/picture.h"

#include <myriad/sheet.h>

typedef struct myr_frame {
    char *name;
    uint32_t page; /* which of the sheet's pictures it lies on */
    /* Its corner on the page, and its size when upright. An empty one shows nothing. */
    myr_region region;
    bool rotated; /* stored a quarter turn clockwise */
    bool has_pivot;
    uint32_t untrimmed_width, untrimmed_height, trim_left, trim_top;
    myr_vec2 pivot; /* as in myr_image_desc */
    float duration; /* seconds; 0 where the file gives none */
} myr_frame;

typedef struct myr_sequence {
    char *name;
    uint32_t *frames;
    uint32_t count;
    myr_playback playback;
} myr_sequence;

/* Starts zeroed. Whatever fills it leaves it to be freed, even on failure. */
typedef struct myr_sheet_layout {
    const char *format;
    float scale; /* 0 where the file gives none */
    bool premultiplied;
    MYR_ARRAY(myr_frame) frames;
    MYR_ARRAY(myr_sequence) sequences;
    MYR_ARRAY(char *) files;
} myr_sheet_layout;

void myr_sheet_layout_free(myr_env *env, myr_sheet_layout *layout);

/* Is lent each page's pixels, once the layout is whole and the page's frames are known to fit. */
typedef myr_status (*myr_page_fn)(void *user, uint32_t page, myr_pixels pixels);

/* Each appends an item, with a copy of the name; null with the error reported. A frame with a
 * null name is called by its number. */
myr_frame *myr_sheet_add_frame(myr_env *env, myr_sheet_layout *layout, const char *name);
myr_sequence *myr_sheet_add_sequence(myr_env *env, myr_sheet_layout *layout, const char *name,
                                     uint64_t frame_count);
const char *myr_sheet_add_file(myr_env *env, myr_sheet_layout *layout, const char *path);

/* The file that errors name: the first, or null for a sheet in memory. */
static inline const char *myr_sheet_file(const myr_sheet_layout *layout) {
    return layout->files.count ? layout->files.items[0] : NULL;
}

myr_status myr_sheet_check_desc(myr_env *env, const myr_sheet_desc *desc);
bool myr_sheet_has_grid(const myr_sheet_desc *desc);

/* Adds the frames of a picture that comes without JSON, by one of the two below. */
myr_status myr_sheet_cut(myr_env *env, myr_pixels pixels, const myr_sheet_desc *desc,
                         myr_sheet_layout *layout);
myr_status myr_sheet_cut_grid(myr_env *env, myr_pixels pixels, const myr_sheet_grid *grid,
                              myr_sheet_layout *layout);
myr_status myr_sheet_cut_gaps(myr_env *env, myr_pixels pixels, const myr_sheet_desc *desc,
                              myr_sheet_layout *layout);

/* How long a frame shows, in seconds. */
float myr_frame_duration(const myr_frame *frame, const myr_sheet_desc *desc);

/* A frame's upright pixels. They may lie in `scratch`, which the caller frees. */
myr_status myr_frame_pixels(myr_env *env, const myr_frame *frame, myr_pixels page,
                            myr_picture *scratch, myr_pixels *pixels);

#endif
