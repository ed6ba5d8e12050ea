/* A sprite sheet, laid out in equal cells: its animations, playing, and below them its frames. */
#include "kind.h"

#include <math.h>
#include <string.h>

typedef struct sheet_layout {
    uint32_t animations, frames; /* how many cells of each */
    uint32_t columns, animation_rows, rows;
    myr_vec2 cell;
    float gap;
} sheet_layout;

static sheet_layout lay_out(const scene_source *source) {
    const myr_summary *summary = source->summary;
    myr_vec2 cell = {(float)summary->frame_width, (float)summary->frame_height};
    if (source->request->animation)
        return (sheet_layout){.animations = 1, .columns = 1, .rows = 1, .cell = cell};
    sheet_layout layout = {.animations = (uint32_t)summary->animations.count,
                           .frames = summary->frame_count,
                           .cell = cell,
                           .gap = fmaxf(2, floorf(fmaxf(cell.x, cell.y) / 4))};
    if (!layout.animations && layout.frames > 1)
        layout.animations = 1; /* all the frames in turn */
    /* About twice as wide as high. */
    float cells = (float)(layout.animations + layout.frames);
    float columns = ceilf(sqrtf(2 * cells * (cell.y + layout.gap) / (cell.x + layout.gap)));
    layout.columns = MYR_MIN((uint32_t)columns, MYR_MAX(layout.animations, layout.frames));
    layout.animation_rows = (uint32_t)myr_divide_up(layout.animations, layout.columns);
    layout.rows = layout.animation_rows + (uint32_t)myr_divide_up(layout.frames, layout.columns);
    return layout;
}

static myr_vec2 cell_corner(const sheet_layout *layout, uint32_t column, uint32_t row) {
    return (myr_vec2){layout->gap + (float)column * (layout->cell.x + layout->gap),
                      layout->gap + (float)row * (layout->cell.y + layout->gap)};
}

static myr_vec2 measure(const scene_source *source) {
    sheet_layout layout = lay_out(source);
    return cell_corner(&layout, layout.columns, layout.rows);
}

typedef struct sheet_page {
    sheet_layout layout;
    myr_sprites pool;
    myr_font font;
} sheet_page;

/* In the gap under the cell, and made smaller until it fits. */
static void add_label(const sheet_page *page, myr_vec2 corner, const char *name) {
    const sheet_layout *layout = &page->layout;
    myr_text_desc desc = {.position = {corner.x + layout->cell.x / 2, corner.y + layout->cell.y},
                          .size = layout->gap * 0.6F,
                          .align = MYR_ALIGN_CENTER};
    float room = layout->cell.x + layout->gap / 2;
    desc.size *= room / fmaxf(room, myr_text_measure(page->font, name, &desc).width);
    myr_text_add(page->pool, page->font, name, &desc);
}

static bool add_cell(const sheet_page *page, uint32_t index, myr_image image, const char *name) {
    if (MYR_IS_NULL(image))
        return false;
    const sheet_layout *layout = &page->layout;
    myr_vec2 corner = cell_corner(layout, index % layout->columns, index / layout->columns);
    myr_vec2 size = myr_image_size(image);
    /* Centred, as far as whole pixels allow. */
    myr_vec2 position = {corner.x + floorf((layout->cell.x - size.x) / 2) + size.x / 2,
                         corner.y + floorf((layout->cell.y - size.y) / 2) + size.y / 2};
    if (name && !MYR_IS_NULL(page->font))
        add_label(page, corner, name);
    return !MYR_IS_NULL(
        myr_sprite_add(page->pool, &(myr_sprite_desc){.image = image, .position = position}));
}

/* "all" means every frame, unless the sheet has an animation of that name. */
static myr_image find_animation(myr_sheet sheet, const myr_sheet_info *info, const char *name) {
    bool means_all = !strcmp(name, "all");
    for (uint32_t i = 0; i < info->animation_count; i++)
        means_all &= strcmp(info->animation_names[i], name) != 0;
    return myr_sheet_animation(sheet, means_all ? NULL : name);
}

static bool build(file_scene *scene, const scene_source *source) {
    const file_request *request = source->request;
    scene->sheet = myr_sheet_load(scene->layer.context, request->path, &request->sheet);
    myr_sheet_info info;
    if (MYR_IS_NULL(scene->sheet) || myr_sheet_describe(scene->sheet, &info) != MYR_OK)
        return false;
    sheet_page page = {lay_out(source), myr_sprites_create(scene->layer, NULL), source->label_font};
    if (request->animation)
        return add_cell(&page, 0, find_animation(scene->sheet, &info, request->animation), NULL);

    bool added = info.animation_count || !page.layout.animations ||
                 add_cell(&page, 0, myr_sheet_animation(scene->sheet, NULL), "all");
    for (uint32_t i = 0; added && i < info.animation_count; i++)
        added =
            add_cell(&page, i, myr_sheet_animation_at(scene->sheet, i), info.animation_names[i]);
    uint32_t first = page.layout.animation_rows * page.layout.columns;
    for (uint32_t i = 0; added && i < info.frame_count; i++)
        added = add_cell(&page, first + i, info.frames[i], info.frame_names[i]);
    return added;
}

static const char *playback_name(myr_playback playback) {
    static const char *const names[] = {
        [MYR_PLAY_LOOP] = "loop", [MYR_PLAY_ONCE] = "once", [MYR_PLAY_PING_PONG] = "ping-pong"};
    return names[playback];
}

static void print(const myr_summary *summary) {
    printf("%s sheet, %ux%u, %u frame%s of up to %ux%u, %zu animation%s\n", summary->format,
           summary->width, summary->height, summary->frame_count, plural(summary->frame_count),
           summary->frame_width, summary->frame_height, summary->animations.count,
           plural(summary->animations.count));
    for (size_t i = 0; i < summary->animations.count; i++) {
        const myr_animation_summary *animation = &summary->animations.items[i];
        printf("  %s: %u frame%s, %g s, %s\n", animation->name, animation->frame_count,
               plural(animation->frame_count), animation->seconds,
               playback_name(animation->playback));
    }
}

static void describe(const myr_summary *summary, json_t *object) {
    json_t *animations = json_array();
    for (size_t i = 0; i < summary->animations.count; i++) {
        const myr_animation_summary *animation = &summary->animations.items[i];
        json_array_append_new(
            animations, json_pack("{so sI sf ss}", "name", json_text(animation->name), "frames",
                                  (json_int_t)animation->frame_count, "seconds", animation->seconds,
                                  "playback", playback_name(animation->playback)));
    }
    image_kind.describe(summary, object);
    json_object_set_new(object, "frames", json_integer(summary->frame_count));
    json_object_set_new(object, "frame_width", json_integer(summary->frame_width));
    json_object_set_new(object, "frame_height", json_integer(summary->frame_height));
    json_object_set_new(object, "animations", animations);
}

const file_kind sheet_kind = {"sheet", measure, build, print, describe};
