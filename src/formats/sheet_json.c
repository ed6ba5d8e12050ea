/* A sheet's documents and pages. */
#include "formats/sheet_json.h"

#include "base/text.h"

#include <string.h>

typedef MYR_ARRAY(myr_sheet_document) document_list;

static const char *name_format(json_t *root) {
    const char *app = json_string_value(myr_json_at(root, "meta.app"));
    if (app && myr_contains_ignoring_case(app, "aseprite"))
        return "Aseprite";
    return app && myr_contains_ignoring_case(app, "texturepacker") ? "TexturePacker" : "JSON";
}

/* Adds the file that a document names to the layout's. Null with the error reported. */
static const char *add_named_file(const myr_sheet_document *document, const char *name) {
    myr_env *env = document->place.env;
    char *path = myr_path_resolve(env, document->place.file, name);
    const char *added = path ? myr_sheet_add_file(env, document->layout, path) : NULL;
    myr_free(env, path);
    return added;
}

static myr_status check_exists(const myr_json_place *place, const char *name, bool *exists) {
    char *path = myr_path_resolve(place->env, place->file, name);
    *exists = path && myr_file_exists(path);
    myr_status status = path ? MYR_OK : MYR_ERROR_MEMORY;
    myr_free(place->env, path);
    return status;
}

/* Exporters write paths of the artist's machine, and people rename both files without editing the
 * JSON. So a picture that is not where it says is sought beside the JSON, and then as `twin`. */
static myr_status choose_picture(const myr_json_place *place, const char *twin, const char **name) {
    const char *candidates[] = {*name, myr_path_name(*name), twin};
    for (size_t i = 0; i < MYR_COUNT_OF(candidates) && candidates[i]; i++) {
        bool exists = false;
        MYR_TRY(check_exists(place, candidates[i], &exists));
        if (!exists)
            continue;
        if (i > 0)
            myr_warn(place->env, place->file, "the picture \"%.400s\" is missing; using \"%s\"",
                     *name, candidates[i]);
        *name = candidates[i];
        break;
    }
    return MYR_OK;
}

static myr_status find_picture(const myr_sheet_document *document, json_t *facts, bool is_only,
                               const char **path) {
    const myr_json_place *place = &document->place;
    const char *own_name = myr_path_name(place->file);
    myr_string twin = {.env = place->env};
    myr_string_printf(&twin, "%.*s.png", (int)(myr_path_extension(own_name) - own_name), own_name);
    MYR_TRY(twin.status);
    const char *name = twin.text;
    myr_status status = MYR_OK;
    if (!is_only || myr_json_at(facts, "image"))
        status = myr_json_text(place, facts, "image", &name);
    if (status == MYR_OK)
        status = choose_picture(place, is_only ? twin.text : NULL, &name);
    if (status == MYR_OK) {
        *path = add_named_file(document, name);
        status = *path ? MYR_OK : MYR_ERROR_MEMORY;
    }
    myr_string_free(&twin);
    return status;
}

/* `facts` is "meta", or an item of "textures". */
static myr_status read_page(const myr_sheet_document *document, json_t *facts, json_t *frames,
                            bool is_only) {
    const myr_json_place *place = &document->place;
    myr_sheet_layout *layout = document->layout;
    myr_page page = {.named_by = place->file};
    MYR_TRY(find_picture(document, facts, is_only, &page.path));
    if (myr_json_at(facts, "size.w")) {
        MYR_TRY(myr_json_whole(place, facts, "size.w", UINT32_MAX, &page.width));
        MYR_TRY(myr_json_whole(place, facts, "size.h", UINT32_MAX, &page.height));
    }
    if (myr_json_at(facts, "scale")) {
        double scale = 0;
        MYR_TRY(myr_json_number(place, facts, "scale", 0, 1e4, &scale));
        layout->scale = (float)scale;
    }
    MYR_TRY(myr_json_flag(place, facts, "premultipliedAlpha", &layout->premultiplied));
    MYR_TRY(MYR_RESERVE(place->env, layout->pages, layout->pages.count + 1));
    layout->pages.items[layout->pages.count++] = page;
    return myr_sheet_read_frames(document, frames);
}

static myr_status read_pages(const myr_sheet_document *document) {
    json_t *root = document->root;
    json_t *frames = myr_json_at(root, "frames");
    if (frames)
        return read_page(document, myr_json_at(root, "meta"), frames, true);
    json_t *textures = myr_json_at(root, "textures");
    if (!json_is_array(textures))
        return myr_json_fail(&document->place, "not a sprite sheet from Aseprite or TexturePacker: "
                                               "it has no \"frames\" or \"textures\"");
    for (size_t i = 0; i < json_array_size(textures); i++) {
        json_t *texture = json_array_get(textures, i);
        MYR_TRY(read_page(document, texture, myr_json_at(texture, "frames"),
                          json_array_size(textures) == 1));
    }
    return MYR_OK;
}

/* A multipack's files each list all the others, so only the first one's list is followed. */
static myr_status open_related(myr_env *env, document_list *documents) {
    myr_sheet_document first = documents->items[0];
    json_t *names = NULL;
    MYR_TRY(myr_json_array(&first.place, first.root, "meta.related_multi_packs", &names));
    MYR_TRY(MYR_RESERVE(env, *documents, 1 + json_array_size(names)));
    for (size_t i = 0; i < json_array_size(names); i++) {
        const char *name = json_string_value(json_array_get(names, i));
        if (!name)
            return myr_json_fail(&first.place, "\"related_multi_packs\" must hold file names");
        if (strcmp(name, myr_path_name(first.place.file)) == 0)
            continue;
        myr_sheet_document *related = &documents->items[documents->count++];
        *related = (myr_sheet_document){.place = {env, add_named_file(&first, name)},
                                        .layout = first.layout};
        if (!related->place.file)
            return MYR_ERROR_MEMORY;
        MYR_TRY(myr_json_read(env, related->place.file, &related->root));
    }
    return MYR_OK;
}

static myr_status read_documents(myr_env *env, myr_bytes bytes, document_list *documents,
                                 myr_sheet_layout *layout) {
    myr_sheet_document first = {.place = {env, myr_sheet_file(layout)}, .layout = layout};
    MYR_TRY(MYR_RESERVE(env, *documents, 1));
    MYR_TRY(myr_json_parse(env, first.place.file, bytes, &first.root));
    documents->items[documents->count++] = first;
    layout->format = name_format(first.root);
    MYR_TRY(open_related(env, documents));
    myr_sheet_document *end = documents->items + documents->count;
    for (myr_sheet_document *document = documents->items; document < end; document++) {
        document->first_frame = layout->frames.count;
        MYR_TRY(read_pages(document));
        document->frame_count = layout->frames.count - document->first_frame;
    }
    if (!layout->frames.count)
        return myr_json_fail(&first.place, "the sheet has no frames");
    for (const myr_sheet_document *document = documents->items; document < end; document++) {
        MYR_TRY(myr_sheet_read_slices(document));
        MYR_TRY(myr_sheet_read_tags(document));
        MYR_TRY(myr_sheet_read_animations(document));
    }
    return MYR_OK;
}

myr_status myr_sheet_parse_json(myr_env *env, myr_bytes bytes, myr_sheet_layout *layout) {
    document_list documents = {0};
    myr_status status = read_documents(env, bytes, &documents, layout);
    for (size_t i = 0; i < documents.count; i++)
        json_decref(documents.items[i].root);
    myr_free(env, documents.items);
    return status;
}
