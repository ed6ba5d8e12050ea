#include "app/overlay.h"

#include "app/values.h"
#include "base/clock.h"
#include "base/env.h"

#include <math.h>
#include <stdio.h>
#include <string.h>

#define TEXT_SIZE 13.0F
#define MARGIN 8.0F
#define TABLE_WIDTH 190.0F

enum {
    REFRESH_MS = 250,
    /* After this many, the statistics are of a frame that held the present text, whose quads can
     * then be left out of the count. */
    REFRESH_FRAMES = 4,
};

static void append_line(char *text, size_t size, const char *start, const char *end) {
    size_t length = strlen(text);
    snprintf(text + length, size - length, "%s%s%s", length ? "\n" : "", start, end);
}

static void add_count(myr_time_table *table, const char *label, uint64_t count) {
    char text[MYR_COUNT_TEXT_SIZE];
    append_line(table->labels, sizeof table->labels, "", label);
    append_line(table->values, sizeof table->values, myr_format_count(count, text), "");
}

static void add_time(myr_time_table *table, const char *indent, const char *label, double ms) {
    long long hundredths = llround(fmax(ms, 0) * 100);
    char text[48];
    snprintf(text, sizeof text, "%lld.%02lld", hundredths / 100, hundredths % 100);
    append_line(table->labels, sizeof table->labels, indent, label);
    append_line(table->values, sizeof table->values, text, " ms");
}

static void fill_table(myr_time_table *table, const myr_stats *stats, double frame_ms,
                       uint32_t own_quads) {
    add_count(table, "frames a second", frame_ms > 0 ? (uint64_t)llround(1000 / frame_ms) : 0);
    add_time(table, "", "frame", frame_ms);
    add_time(table, "", "CPU", stats->cpu_ms);
    if (stats->gpu_ms > 0) {
        add_time(table, "", "GPU", stats->gpu_ms);
        for (uint32_t i = 0; i < stats->pass_count; i++)
            add_time(table, "    ", stats->passes[i].name, stats->passes[i].gpu_ms);
    }
    add_count(table, "visible", stats->visible_quads - MYR_MIN(stats->visible_quads, own_quads));
}

/* Returns the bottom right corner of the text. Lengths are in pixels, so that it stays sharp. */
static myr_vec2 add_text(const myr_overlay *overlay, const char *text, myr_vec2 at,
                         myr_align align) {
    float ratio = overlay->font_ratio;
    float unit = overlay->unit;
    myr_text_desc desc = {
        .position = {roundf(at.x * ratio) / ratio * unit, roundf(at.y * ratio) / ratio * unit},
        .size = TEXT_SIZE * unit,
        .depth = 1,
        .align = align};
    myr_text_add(overlay->pool, overlay->font, text, &desc);
    myr_rect box = myr_text_measure(overlay->font, text, &desc);
    return (myr_vec2){(box.x + box.width) / unit, (box.y + box.height) / unit};
}

static void lay_out(myr_overlay *overlay, const myr_time_table *table) {
    myr_sprites_clear(overlay->pool);
    overlay->has_new_caption = false;
    myr_vec2 end = {0};
    if (overlay->has_times) {
        add_text(overlay, table->labels, (myr_vec2){MARGIN, MARGIN}, MYR_ALIGN_LEFT);
        end = add_text(overlay, table->values, (myr_vec2){MARGIN + TABLE_WIDTH, MARGIN},
                       MYR_ALIGN_RIGHT);
    }
    if (overlay->caption) {
        myr_vec2 caption_end =
            add_text(overlay, overlay->caption, (myr_vec2){MARGIN, end.y + MARGIN}, MYR_ALIGN_LEFT);
        end = (myr_vec2){fmaxf(end.x, caption_end.x), caption_end.y};
    }
    myr_sprite_add(overlay->pool,
                   &(myr_sprite_desc){.size = {ceilf(end.x + MARGIN), ceilf(end.y + MARGIN)},
                                      .scale = overlay->unit,
                                      .pivot = {-0.5F, -0.5F},
                                      .color = {0, 0, 0, 200}});
}

static void refresh(myr_overlay *overlay, myr_context *context, bool at_once) {
    double now = myr_clock_ms();
    double elapsed = now - overlay->refreshed_ms;
    if (!at_once && (overlay->frames < REFRESH_FRAMES || fabs(elapsed) < REFRESH_MS)) {
        if (overlay->has_new_caption)
            lay_out(overlay, &overlay->table);
        return;
    }
    myr_stats stats = {0};
    myr_context_stats(context, &stats);
    overlay->table = (myr_time_table){"", ""};
    fill_table(&overlay->table, &stats, overlay->frames ? elapsed / overlay->frames : 0,
               myr_sprites_count(overlay->pool));
    overlay->has_times = overlay->shows_times;
    lay_out(overlay, &overlay->table);
    overlay->refreshed_ms = now;
    overlay->frames = 0;
}

static myr_layer_desc layer_desc(bool hidden) {
    return (myr_layer_desc){.order = INT32_MAX, .screen_space = true, .hidden = hidden};
}

/* False if there is nothing to draw with. */
static bool prepare(myr_overlay *overlay, myr_context *context, float view_ratio) {
    if (MYR_IS_NULL(overlay->layer)) {
        overlay->lacks_font = !myr_font_has_default();
        if (overlay->lacks_font)
            return false;
        myr_layer_desc desc = layer_desc(true);
        overlay->layer = myr_layer_create(context, &desc);
        overlay->pool = myr_sprites_create(overlay->layer, NULL);
    }
    float ratio = overlay->screen_ratio;
    bool needs_font = ratio != overlay->font_ratio;
    if (needs_font) {
        if (!MYR_IS_NULL(overlay->font))
            myr_font_destroy(overlay->font);
        overlay->font = myr_font_load(context, NULL, &(myr_font_desc){.size = TEXT_SIZE * ratio});
        overlay->font_ratio = ratio;
    }
    if (MYR_IS_NULL(overlay->pool) || MYR_IS_NULL(overlay->font))
        return false;
    bool is_stale = needs_font || overlay->unit != ratio / view_ratio ||
                    overlay->has_times != overlay->shows_times;
    overlay->unit = ratio / view_ratio;
    refresh(overlay, context, is_stale);
    return true;
}

/* A view of all layers takes the overlay's with it, at no cost. Any other needs a second draw. */
static myr_status draw_with_layer(const myr_overlay *overlay, const myr_view *view) {
    MYR_TRY(myr_draw(view));
    if (!view->layers)
        return MYR_OK;
    myr_view over = *view;
    over.keep_target = true;
    over.layers = &overlay->layer;
    over.layer_count = 1;
    return myr_draw(&over);
}

myr_status myr_overlay_draw(myr_overlay *overlay, const myr_view *view) {
    bool has_overlay = (overlay->shows_times || overlay->caption) && !overlay->lacks_font &&
                       prepare(overlay, view->target.context, view->pixel_ratio);
    overlay->frames++;
    if (!has_overlay)
        return myr_draw(view);
    myr_layer_desc desc = layer_desc(false);
    MYR_TRY(myr_layer_configure(overlay->layer, &desc));
    myr_status status = draw_with_layer(overlay, view);
    desc = layer_desc(true);
    myr_layer_configure(overlay->layer, &desc);
    return status;
}
