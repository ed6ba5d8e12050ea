#include "formats/sheet_file.h"

#include "formats/picture_file.h"
#include "formats/sheet_json.h"
#include "formats/unicode.h"

#include <string.h>

enum { SNIFFED_BYTES = 4096 };

myr_status myr_looks_like_json(myr_env *env, myr_bytes bytes, const char *words, bool *answer) {
    /* An Aseprite file starts with its size, whose first byte may be a brace. */
    *answer = false;
    if (myr_picture_format(bytes))
        return MYR_OK;
    myr_string start = {.env = env};
    bytes.size = MYR_MIN(bytes.size, SNIFFED_BYTES);
    myr_status status = myr_string_append_text_file(&start, bytes);
    *answer = status == MYR_OK && start.text[strspn(start.text, " \t\r\n")] == '{' &&
              strstr(start.text, words);
    myr_string_free(&start);
    return status;
}

static myr_status read_picture(myr_env *env, myr_bytes bytes, const myr_sheet_desc *desc,
                               myr_sheet_layout *layout, myr_page_fn take_page, void *user) {
    myr_picture picture;
    MYR_TRY(myr_picture_decode(env, myr_sheet_file(layout), bytes, &picture));
    layout->format = picture.format;
    myr_status status = myr_sheet_cut(env, myr_picture_pixels(&picture), desc, layout);
    if (status == MYR_OK)
        status = take_page(user, 0, myr_picture_pixels(&picture));
    myr_picture_free(env, &picture);
    return status;
}

static myr_status read_bytes(myr_env *env, myr_bytes bytes, const myr_sheet_desc *desc,
                             myr_sheet_layout *layout, myr_page_fn take_page, void *user) {
    const char *path = myr_sheet_file(layout);
    bool is_json = false;
    MYR_TRY(myr_looks_like_json(env, bytes, "", &is_json));
    if (!is_json && (myr_picture_format(bytes) || !myr_path_has_extension(path, ".json")))
        return read_picture(env, bytes, desc, layout, take_page, user);
    if (myr_sheet_has_grid(desc) || desc->min_gap || desc->align_feet)
        return myr_fail_at(env, MYR_ERROR_ARGUMENT, path, 0, 0,
                           "JSON says where its frames are, so a grid, min_gap or align_feet "
                           "cannot apply");
    return myr_sheet_read_json(env, bytes, layout, take_page, user);
}

myr_status myr_sheet_read(myr_env *env, const char *path, const myr_sheet_desc *desc,
                          myr_sheet_layout *layout, myr_page_fn take_page, void *user) {
    MYR_TRY(myr_sheet_check_desc(env, desc));
    myr_bytes bytes;
    MYR_TRY(myr_file_read(env, path, MYR_MAX_PICTURE_FILE_BYTES, &bytes));
    myr_status status = myr_sheet_add_file(env, layout, path)
                            ? read_bytes(env, bytes, desc, layout, take_page, user)
                            : MYR_ERROR_MEMORY;
    myr_bytes_free(env, &bytes);
    return status;
}
