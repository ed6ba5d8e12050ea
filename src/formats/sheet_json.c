/* A sheet's documents and pages. */
#include "formats/sheet_json.h"

#include <string.h>

typedef struct reader {
    myr_env *env;
    myr_sheet_layout *layout;
    MYR_ARRAY(myr_sheet_document) documents;
    MYR_ARRAY(myr_sheet_page) pages;
} reader;

static bool is_made_by(const myr_json *json, const char *program) {
    const char *app = json_string_value(myr_json_at(json->root, "meta.app"));
    return app && myr_contains_ignoring_case(app, program);
}

static const char *name_format(const myr_json *json) {
    if (is_made_by(json, "aseprite"))
        return "Aseprite";
    return is_made_by(json, "texturepacker") ? "TexturePacker" : "JSON";
}

/* `holder` has the member "frames". */
static myr_status add_page(reader *self, const myr_sheet_document *document, json_t *holder,
                           json_t *facts, bool is_only) {
    myr_json_part top = {&document->json};
    myr_sheet_layout *layout = self->layout;
    myr_sheet_page page = {.document = document,
                           .facts = facts,
                           .frames = myr_json_at(holder, "frames"),
                           .first_frame = layout->frames.count};
    if (!json_is_object(page.frames) && !json_is_array(page.frames))
        return myr_json_fail(&top, holder, "frames", "\"frames\" must be an object or an array");
    MYR_TRY(myr_sheet_find_picture(&page, is_only));
    if (myr_json_at(facts, "scale")) {
        double scale = 0;
        MYR_TRY(myr_json_number(&top, facts, "scale", 0, 1e4, &scale));
        layout->scale = (float)scale;
    }
    MYR_TRY(myr_json_flag(&top, facts, "premultipliedAlpha", &layout->premultiplied));
    MYR_TRY(myr_sheet_read_frames(&page, (uint32_t)self->pages.count));
    MYR_TRY(MYR_RESERVE(self->env, self->pages, self->pages.count + 1));
    self->pages.items[self->pages.count++] = page;
    return MYR_OK;
}

static myr_status add_pages(reader *self, const myr_sheet_document *document) {
    json_t *root = document->json.root;
    if (myr_json_at(root, "frames"))
        return add_page(self, document, root, myr_json_at(root, "meta"), true);
    json_t *textures = myr_json_at(root, "textures");
    if (!json_is_array(textures))
        return myr_json_fail(&(myr_json_part){&document->json}, root, "",
                             "not a sprite sheet from Aseprite or TexturePacker: it has no "
                             "\"frames\" or \"textures\"");
    for (myr_json_item item = {textures}; myr_json_next(&item);)
        MYR_TRY(add_page(self, document, item.value, item.value, json_array_size(textures) == 1));
    return MYR_OK;
}

/* A multipack's files each list all the others, so only the first one's list is followed. */
static myr_status open_related(reader *self) {
    myr_sheet_document first = self->documents.items[0];
    myr_json_part top = {&first.json};
    json_t *names = NULL;
    MYR_TRY(myr_json_array(&top, first.json.root, "meta.related_multi_packs", &names));
    MYR_TRY(MYR_RESERVE(self->env, self->documents, 1 + json_array_size(names)));
    for (myr_json_item item = {names}; myr_json_next(&item);) {
        const char *name = json_string_value(item.value);
        if (!name)
            return myr_json_fail(&top, names, "", "\"related_multi_packs\" must hold file names");
        if (strcmp(name, myr_path_name(first.json.file)) == 0)
            continue;
        const char *path = myr_sheet_add_named_file(&first, name);
        if (!path)
            return MYR_ERROR_MEMORY;
        myr_sheet_document *related = &self->documents.items[self->documents.count++];
        related->layout = self->layout;
        MYR_TRY(myr_json_read(self->env, path, &related->json));
    }
    return MYR_OK;
}

static myr_status read_layout(reader *self, myr_bytes bytes) {
    myr_sheet_layout *layout = self->layout;
    MYR_TRY(MYR_RESERVE(self->env, self->documents, 1));
    self->documents.items[self->documents.count++].layout = layout;
    MYR_TRY(myr_json_parse(self->env, myr_sheet_file(layout), bytes, &self->documents.items->json));
    MYR_TRY(open_related(self));
    myr_sheet_document *first = self->documents.items;
    myr_sheet_document *end = first + self->documents.count;
    layout->format = name_format(&first->json);
    for (myr_sheet_document *document = first; document < end; document++) {
        document->is_aseprite = is_made_by(&document->json, "aseprite");
        document->first_frame = layout->frames.count;
        MYR_TRY(add_pages(self, document));
        document->frame_count = layout->frames.count - document->first_frame;
    }
    if (!layout->frames.count)
        return myr_json_fail(&(myr_json_part){&first->json}, first->json.root, "frames",
                             "the sheet has no frames");
    for (const myr_sheet_document *document = first; document < end; document++) {
        MYR_TRY(myr_sheet_read_slices(document));
        MYR_TRY(myr_sheet_read_tags(document));
        MYR_TRY(myr_sheet_read_animations(document));
    }
    return MYR_OK;
}

myr_status myr_sheet_read_json(myr_env *env, myr_bytes bytes, myr_sheet_layout *layout,
                               myr_page_fn take_page, void *user) {
    reader self = {.env = env, .layout = layout};
    myr_status status = read_layout(&self, bytes);
    for (uint32_t i = 0; i < self.pages.count && status == MYR_OK; i++) {
        myr_picture picture = {0};
        status = myr_sheet_read_picture(&self.pages.items[i], &picture);
        if (status == MYR_OK)
            status = take_page(user, i, myr_picture_pixels(&picture));
        myr_picture_free(env, &picture);
    }
    for (size_t i = 0; i < self.documents.count; i++)
        myr_json_free(&self.documents.items[i].json);
    myr_free(env, self.documents.items);
    myr_free(env, self.pages.items);
    return status;
}
