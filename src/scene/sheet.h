/* Making a sheet: start, fill the layout, hand over each page, finish. */
#ifndef MYR_SCENE_SHEET_H
#define MYR_SCENE_SHEET_H

#include "formats/sheet.h"

typedef struct myr_sheet_object {
    myr_context *context;
    myr_sheet_desc desc;
    myr_sheet_layout layout;
    myr_image *frames;
    /* One for each sequence, then the loop of all frames. Each is made when first asked for. */
    myr_image *animations;
    const char **names; /* the frames', then the sequences' */
} myr_sheet_object;

/* Null on failure. */
myr_sheet_object *myr_sheet_start(myr_context *context, const myr_sheet_desc *desc,
                                  size_t desc_size);

/* A myr_page_fn, whose user is the sheet: turns the page's frames into images. */
myr_status myr_sheet_take_page(void *user, uint32_t page, myr_pixels pixels);

/* Gives the sheet an id; or, if `status` is a failure, destroys it. */
myr_sheet myr_sheet_finish(myr_sheet_object *sheet, myr_status status);

#endif
