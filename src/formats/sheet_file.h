/* A sheet from its files: a picture, or JSON and the pictures that it names. */
#ifndef MYR_FORMATS_SHEET_FILE_H
#define MYR_FORMATS_SHEET_FILE_H

#include "base/file.h"
#include "formats/sheet.h"

/* Holds one picture at a time, since a multipack may have dozens. */
myr_status myr_sheet_read(myr_env *env, const char *path, const myr_sheet_desc *desc,
                          myr_sheet_layout *layout, myr_page_fn take_page, void *user);

/* Whether a file starts as a JSON object does, and has `words` near its start. */
myr_status myr_looks_like_json(myr_env *env, myr_bytes bytes, const char *words, bool *answer);

#endif
