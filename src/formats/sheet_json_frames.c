/* Frames: where they lie, how they were trimmed, and their pivots. */
#include "formats/sheet_json.h"

#include <math.h>

#define MAX_DURATION_MS 3.6e6

/* Reads the members "x" and "y" of `name`. */
static myr_status read_point(const myr_json_part *part, json_t *object, const char *name,
                             myr_dvec2 *point) {
    char path[32];
    snprintf(path, sizeof path, "%s.x", name);
    MYR_TRY(
        myr_json_number(part, object, path, -MYR_MAX_IMAGE_SIZE, MYR_MAX_IMAGE_SIZE, &point->x));
    snprintf(path, sizeof path, "%s.y", name);
    return myr_json_number(part, object, path, -MYR_MAX_IMAGE_SIZE, MYR_MAX_IMAGE_SIZE, &point->y);
}

static myr_status read_region(const myr_json_part *part, json_t *entry, myr_region *region) {
    MYR_TRY(myr_json_whole(part, entry, "frame.x", MYR_MAX_IMAGE_SIZE, &region->x));
    MYR_TRY(myr_json_whole(part, entry, "frame.y", MYR_MAX_IMAGE_SIZE, &region->y));
    MYR_TRY(myr_json_whole(part, entry, "frame.w", MYR_MAX_IMAGE_SIZE, &region->width));
    return myr_json_whole(part, entry, "frame.h", MYR_MAX_IMAGE_SIZE, &region->height);
}

/* Aseprite's inner padding is counted in "frame", but not in "spriteSourceSize". */
static void remove_inner_padding(json_t *entry, myr_region *region) {
    double width = json_number_value(myr_json_at(entry, "spriteSourceSize.w"));
    double height = json_number_value(myr_json_at(entry, "spriteSourceSize.h"));
    double both_sides = region->width - width;
    if (width < 1 || height < 1 || both_sides <= 0 || both_sides != region->height - height)
        return;
    uint32_t padding = (uint32_t)both_sides / 2;
    *region = (myr_region){region->x + padding, region->y + padding, region->width - 2 * padding,
                           region->height - 2 * padding};
}

/* Scaled exports round each number alone, so the pixels may stick out of the untrimmed size. That
 * then grows to hold them. `pivot` is in pixels, and moves with them. */
static void place_on_axis(double offset, uint32_t length, uint32_t *untrimmed, uint32_t *trim,
                          double *pivot) {
    uint32_t overhang = (uint32_t)round(fmax(-offset, 0));
    *trim = (uint32_t)round(fmax(offset, 0));
    *untrimmed = MYR_MAX(*untrimmed + overhang, *trim + MYR_MAX(length, 1));
    *pivot += overhang;
}

static void set_pivot(myr_frame *frame, myr_dvec2 pixels) {
    frame->pivot = (myr_vec2){(float)(pixels.x / frame->untrimmed_width - 0.5),
                              (float)(pixels.y / frame->untrimmed_height - 0.5)};
    frame->has_pivot = true;
}

static myr_status read_placement(const myr_json_part *part, json_t *entry, myr_frame *frame) {
    bool trimmed = true;
    myr_dvec2 offset = {0, 0};
    uint32_t *width = &frame->untrimmed_width;
    uint32_t *height = &frame->untrimmed_height;
    *width = frame->region.width;
    *height = frame->region.height;
    MYR_TRY(myr_json_flag(part, entry, "trimmed", &trimmed));
    if (trimmed && myr_json_at(entry, "spriteSourceSize"))
        MYR_TRY(read_point(part, entry, "spriteSourceSize", &offset));
    if (trimmed && myr_json_at(entry, "sourceSize")) {
        MYR_TRY(myr_json_whole(part, entry, "sourceSize.w", MYR_MAX_IMAGE_SIZE, width));
        MYR_TRY(myr_json_whole(part, entry, "sourceSize.h", MYR_MAX_IMAGE_SIZE, height));
    }
    const char *pivot_name = myr_json_at(entry, "anchor") ? "anchor" : "pivot";
    myr_dvec2 pivot = {0, 0};
    if (myr_json_at(entry, pivot_name))
        MYR_TRY(read_point(part, entry, pivot_name, &pivot));
    pivot = (myr_dvec2){pivot.x * *width, pivot.y * *height};
    place_on_axis(offset.x, frame->region.width, width, &frame->trim_left, &pivot.x);
    place_on_axis(offset.y, frame->region.height, height, &frame->trim_top, &pivot.y);
    if (MYR_MAX(*width, *height) > MYR_MAX_IMAGE_SIZE)
        return myr_json_fail(part, entry, "",
                             "untrimmed, it is %u x %u pixels; the limit is %d a side", *width,
                             *height, MYR_MAX_IMAGE_SIZE);
    if (myr_json_at(entry, pivot_name))
        set_pivot(frame, pivot);
    return MYR_OK;
}

static myr_status read_frame(const myr_sheet_document *document, myr_json_item item,
                             uint32_t page_number) {
    json_t *entry = item.value;
    myr_frame *frame = myr_sheet_add_frame(
        document->json.env, document->layout,
        item.key ? item.key : json_string_value(myr_json_at(entry, "filename")));
    if (!frame)
        return document->json.env->error.status;
    myr_json_part part = {&document->json, "frame", frame->name};
    frame->page = page_number;
    MYR_TRY(read_region(&part, entry, &frame->region));
    MYR_TRY(myr_json_flag(&part, entry, "rotated", &frame->rotated));
    if (document->is_aseprite)
        remove_inner_padding(entry, &frame->region);
    if (myr_json_at(entry, "duration")) {
        double ms = 0;
        MYR_TRY(myr_json_number(&part, entry, "duration", 0, MAX_DURATION_MS, &ms));
        frame->duration = ms > 0 ? (float)(fmax(ms, 1) / 1000) : 0;
    }
    return read_placement(&part, entry, frame);
}

myr_status myr_sheet_read_frames(const myr_sheet_page *page, uint32_t page_number) {
    const myr_sheet_document *document = page->document;
    bool has_polygons = false;
    for (myr_json_item item = {page->frames}; myr_json_next(&item);) {
        MYR_TRY(read_frame(document, item, page_number));
        has_polygons |= myr_json_at(item.value, "triangles") != NULL;
    }
    if (has_polygons)
        myr_warn(document->json.env, document->json.file,
                 "frames packed as polygons are cut as rectangles, and may show parts of their "
                 "neighbours; export with rectangle packing");
    return MYR_OK;
}

/* A key holds from its frame until the next key's. */
static myr_status read_slice_key(const myr_sheet_document *document, const myr_json_part *part,
                                 json_t *key, json_t *next_key) {
    if (!myr_json_at(key, "pivot"))
        return MYR_OK;
    uint32_t first = 0;
    uint32_t end = UINT32_MAX;
    myr_dvec2 corner = {0, 0};
    myr_dvec2 pivot = {0, 0};
    MYR_TRY(myr_json_whole(part, key, "frame", UINT32_MAX, &first));
    if (next_key)
        MYR_TRY(myr_json_whole(part, next_key, "frame", UINT32_MAX, &end));
    MYR_TRY(read_point(part, key, "bounds", &corner));
    MYR_TRY(read_point(part, key, "pivot", &pivot));
    for (size_t i = first; i < end && i < document->frame_count; i++) {
        myr_frame *frame = &document->layout->frames.items[document->first_frame + i];
        if (!frame->has_pivot)
            set_pivot(frame, (myr_dvec2){corner.x + pivot.x, corner.y + pivot.y});
    }
    return MYR_OK;
}

static myr_status read_slices(const myr_sheet_document *document, json_t *slices,
                              const char *part_of_name) {
    myr_json_part part = {&document->json, "slice"};
    for (size_t i = 0; i < json_array_size(slices); i++) {
        json_t *slice = json_array_get(slices, i);
        json_t *keys = NULL;
        MYR_TRY(myr_json_text(&(myr_json_part){&document->json}, slice, "name", &part.name));
        MYR_TRY(myr_json_array(&part, slice, "keys", &keys));
        if (!myr_contains_ignoring_case(part.name, part_of_name))
            continue;
        for (size_t k = 0; k < json_array_size(keys); k++)
            MYR_TRY(read_slice_key(document, &part, json_array_get(keys, k),
                                   json_array_get(keys, k + 1)));
    }
    return MYR_OK;
}

/* A frame keeps the first pivot that it gets, so a slice named for the purpose goes first. */
myr_status myr_sheet_read_slices(const myr_sheet_document *document) {
    json_t *slices = NULL;
    MYR_TRY(myr_json_array(&(myr_json_part){&document->json}, document->json.root, "meta.slices",
                           &slices));
    MYR_TRY(read_slices(document, slices, "pivot"));
    return read_slices(document, slices, "");
}
