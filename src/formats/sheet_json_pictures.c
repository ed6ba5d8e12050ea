/* The pictures that a sheet's JSON names. */
#include "formats/picture_file.h"
#include "formats/sheet_json.h"

const char *myr_sheet_add_named_file(const myr_sheet_document *document, const char *name) {
    myr_env *env = document->json.env;
    char *path = myr_path_resolve(env, document->json.file, name);
    const char *added = path ? myr_sheet_add_file(env, document->layout, path) : NULL;
    myr_free(env, path);
    return added;
}

/* Exporters write paths of the artist's machine, and people rename both files without editing the
 * JSON. So a picture that is not where it says is sought beside the JSON, and then as `twin`. */
static myr_status choose_picture(const myr_json *json, const char *twin, const char **name) {
    const char *candidates[] = {*name, myr_path_name(*name), twin};
    for (size_t i = 0; i < MYR_COUNT_OF(candidates) && candidates[i]; i++) {
        char *path = myr_path_resolve(json->env, json->file, candidates[i]);
        if (!path)
            return MYR_ERROR_MEMORY;
        bool exists = myr_file_exists(path);
        myr_free(json->env, path);
        if (!exists)
            continue;
        if (i > 0)
            myr_warn(json->env, json->file, "the picture \"%.400s\" is missing; using \"%s\"",
                     *name, candidates[i]);
        *name = candidates[i];
        break;
    }
    return MYR_OK;
}

myr_status myr_sheet_find_picture(myr_sheet_page *page, bool is_only) {
    const myr_json *json = &page->document->json;
    const char *own_name = myr_path_name(json->file);
    myr_string twin = {.env = json->env};
    myr_string_printf(&twin, "%.*s.png", (int)(myr_path_extension(own_name) - own_name), own_name);
    MYR_TRY(twin.status);
    const char *name = twin.text;
    myr_status status = MYR_OK;
    if (!is_only || myr_json_at(page->facts, "image"))
        status = myr_json_text(&(myr_json_part){json}, page->facts, "image", &name);
    if (status == MYR_OK)
        status = choose_picture(json, is_only ? twin.text : NULL, &name);
    if (status == MYR_OK) {
        page->path = myr_sheet_add_named_file(page->document, name);
        status = page->path ? MYR_OK : MYR_ERROR_MEMORY;
    }
    myr_string_free(&twin);
    return status;
}

static myr_status check_size(const myr_sheet_page *page, const myr_picture *picture) {
    myr_json_part top = {&page->document->json};
    uint32_t width = 0;
    uint32_t height = 0;
    if (!myr_json_at(page->facts, "size.w"))
        return MYR_OK;
    MYR_TRY(myr_json_whole(&top, page->facts, "size.w", UINT32_MAX, &width));
    MYR_TRY(myr_json_whole(&top, page->facts, "size.h", UINT32_MAX, &height));
    if (width && (width != picture->width || height != picture->height))
        myr_warn(top.json->env, top.json->file,
                 "the sheet is for a picture of %u x %u, but %s is %u x %u", width, height,
                 myr_path_name(page->path), picture->width, picture->height);
    return MYR_OK;
}

static myr_status check_frame(const myr_sheet_page *page, size_t index, json_t *entry,
                              const myr_picture *picture) {
    const myr_frame *frame = &page->document->layout->frames.items[page->first_frame + index];
    myr_region region = frame->region;
    uint32_t right = region.x + (frame->rotated ? region.height : region.width);
    uint32_t bottom = region.y + (frame->rotated ? region.width : region.height);
    if (!region.width || !region.height || (right <= picture->width && bottom <= picture->height))
        return MYR_OK;
    return myr_json_fail(&(myr_json_part){&page->document->json, "frame", frame->name}, entry,
                         "frame", "it reaches to (%u, %u), but %s is only %u x %u pixels", right,
                         bottom, myr_path_name(page->path), picture->width, picture->height);
}

myr_status myr_sheet_read_picture(const myr_sheet_page *page, myr_picture *picture) {
    const myr_json *json = &page->document->json;
    if (!myr_file_exists(page->path)) {
        myr_json_position at = myr_json_locate(json, page->facts, "image");
        return myr_fail_at(json->env, MYR_ERROR_FILE, json->file, at.line, at.column,
                           "cannot find the sheet's picture, %s", page->path);
    }
    MYR_TRY(myr_picture_read(json->env, page->path, picture));
    MYR_TRY(check_size(page, picture));
    for (myr_json_item item = {page->frames}; myr_json_next(&item);)
        MYR_TRY(check_frame(page, item.count - 1, item.value, picture));
    return MYR_OK;
}
