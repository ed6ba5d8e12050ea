/* The JSON of Aseprite and TexturePacker. One is a dialect of the other, and other packers mix
 * them, so a single reader takes every member of both. */
#ifndef MYR_FORMATS_SHEET_JSON_H
#define MYR_FORMATS_SHEET_JSON_H

#include "formats/json.h"
#include "formats/sheet.h"

/* Fills a layout whose first file holds `bytes`. Reads any JSON that it names, but no picture. */
myr_status myr_sheet_parse_json(myr_env *env, myr_bytes bytes, myr_sheet_layout *layout);

/* ---- The reader's parts ---- */

typedef struct myr_sheet_document {
    myr_json_place place;
    json_t *root;
    myr_sheet_layout *layout;
    size_t first_frame, frame_count; /* its share of the layout's */
} myr_sheet_document;

/* Appends a hash or an array of frames that lie on the layout's last page. */
myr_status myr_sheet_read_frames(const myr_sheet_document *document, json_t *frames);

/* These need every document's frames. */
myr_status myr_sheet_read_slices(const myr_sheet_document *document);
myr_status myr_sheet_read_tags(const myr_sheet_document *document);
myr_status myr_sheet_read_animations(const myr_sheet_document *document);

#endif
