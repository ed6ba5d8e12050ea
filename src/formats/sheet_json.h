/* The JSON of Aseprite and TexturePacker. One is a dialect of the other, and other packers mix
 * them, so a single reader takes every member of both. */
#ifndef MYR_FORMATS_SHEET_JSON_H
#define MYR_FORMATS_SHEET_JSON_H

#include "formats/json.h"
#include "formats/sheet.h"

/* Fills a layout whose first file holds `bytes`, and reads the files that it names. */
myr_status myr_sheet_read_json(myr_env *env, myr_bytes bytes, myr_sheet_layout *layout,
                               myr_page_fn take_page, void *user);

/* ---- The reader's parts ---- */

typedef struct myr_sheet_document {
    myr_json json;
    myr_sheet_layout *layout;
    bool is_aseprite;
    size_t first_frame, frame_count; /* its share of the layout's */
} myr_sheet_document;

/* A picture that frames lie on. */
typedef struct myr_sheet_page {
    const myr_sheet_document *document;
    json_t *facts; /* "meta", or an item of "textures" */
    json_t *frames;
    const char *path; /* one of the layout's files */
    size_t first_frame;
} myr_sheet_page;

/* Adds the file that a document names to the layout's. Null with the error reported. */
const char *myr_sheet_add_named_file(const myr_sheet_document *document, const char *name);

/* Sets the page's path. A document's only page need not name its picture. */
myr_status myr_sheet_find_picture(myr_sheet_page *page, bool is_only);

/* Reads the picture, and checks that the page's frames lie on it. Free it even on failure. */
myr_status myr_sheet_read_picture(const myr_sheet_page *page, myr_picture *picture);

/* Appends the page's hash or array of frames. */
myr_status myr_sheet_read_frames(const myr_sheet_page *page, uint32_t page_number);

/* These need every document's frames. */
myr_status myr_sheet_read_slices(const myr_sheet_document *document);
myr_status myr_sheet_read_tags(const myr_sheet_document *document);
myr_status myr_sheet_read_animations(const myr_sheet_document *document);

typedef struct myr_sheet_tag {
    const char *name;
    uint32_t from, to;
    uint32_t repeat; /* 0: for ever */
    bool reverse, ping_pong;
} myr_sheet_tag;

/* Makes Aseprite's frame numbers the document's, or warns where they may not be. */
void myr_sheet_number_tags(const myr_sheet_document *document, myr_sheet_tag *tags, size_t count);

#endif
