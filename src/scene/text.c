/* Setting text. It is laid out in whole pixels of the font, then scaled, turned and moved. */
#include "scene/font.h"

#include "draw/objects.h"
#include "formats/unicode.h"

#include <math.h>

enum { DEFAULT_TAB_SIZE = 4 };

typedef struct setter {
    myr_env *env;
    myr_font_object *font;
    myr_text_desc desc;
    bool places_glyphs; /* false when only measuring */
    double pen;         /* along the line */
    double baseline;    /* of the line, below the first one's */
    double width;       /* of the longest line */
    uint32_t previous;  /* the glyph to kern against; 0: none */
    size_t line_start;  /* in the font's placed glyphs */
} setter;

static myr_status check_desc(myr_env *env, const myr_text_desc *desc) {
    const struct {
        const char *name;
        float value;
        bool is_signed;
    } numbers[] = {{"position.x", desc->position.x, true},
                   {"position.y", desc->position.y, true},
                   {"depth", desc->depth, true},
                   {"rotation", desc->rotation, true},
                   {"size", desc->size, false},
                   {"line_spacing", desc->line_spacing, false}};
    for (size_t i = 0; i < MYR_COUNT_OF(numbers); i++)
        if (!isfinite(numbers[i].value) || (numbers[i].value < 0 && !numbers[i].is_signed))
            return myr_fail(env, MYR_ERROR_ARGUMENT, "a text's %s is %g, but must be finite%s",
                            numbers[i].name, (double)numbers[i].value,
                            numbers[i].is_signed ? "" : " and not negative");
    if ((unsigned)desc->align > MYR_ALIGN_RIGHT)
        return myr_fail(env, MYR_ERROR_ARGUMENT, "%d is not an alignment", (int)desc->align);
    if ((unsigned)desc->anchor > MYR_ANCHOR_BASELINE)
        return myr_fail(env, MYR_ERROR_ARGUMENT, "%d is not an anchor", (int)desc->anchor);
    return MYR_OK;
}

/* Soft hyphens, joiners, direction marks, variation selectors and the byte order mark. They only
 * steer shaping, and many fonts would show .notdef for them. */
static bool is_invisible(uint32_t c) {
    return c == 0xAD || (c >= 0x200B && c <= 0x200F) || (c >= 0x202A && c <= 0x202E) ||
           (c >= 0x2060 && c <= 0x2069) || (c >= 0xFE00 && c <= 0xFE0F) || c == 0xFEFF;
}

/* Where a line of this width starts, from the text's x. */
static double line_left(const setter *self, double width) {
    if (self->desc.align == MYR_ALIGN_LEFT)
        return 0;
    return self->desc.align == MYR_ALIGN_RIGHT ? -width : -floor(width / 2);
}

static void end_line(setter *self) {
    myr_font_object *font = self->font;
    for (; self->line_start < font->placed.count; self->line_start++)
        font->placed.items[self->line_start].position.x += (float)line_left(self, self->pen);
    self->width = fmax(self->width, self->pen);
    self->pen = 0;
    self->previous = 0;
}

static myr_status set_tab(setter *self) {
    uint32_t space = myr_typeface_glyph(self->font->typeface, ' ');
    MYR_TRY(myr_font_prepare(self->font, space, false));
    double stop = fmax(self->font->glyphs[space].advance, 1) * self->desc.tab_size;
    self->pen = (floor(self->pen / stop) + 1) * stop;
    self->previous = 0;
    return MYR_OK;
}

static myr_status set_glyph(setter *self, uint32_t character) {
    myr_font_object *font = self->font;
    uint32_t index = myr_typeface_glyph(font->typeface, character);
    MYR_TRY(myr_font_prepare(font, index, self->places_glyphs));
    if (self->previous)
        self->pen += myr_typeface_kerning(font->typeface, self->previous, index);
    const myr_glyph *glyph = &font->glyphs[index];
    if (self->places_glyphs && !MYR_IS_NULL(glyph->image)) {
        MYR_TRY(MYR_RESERVE(self->env, font->placed, font->placed.count + 1));
        font->placed.items[font->placed.count++] =
            (myr_placed_glyph){glyph->image, {(float)self->pen, (float)self->baseline}};
    }
    self->pen += glyph->advance;
    self->previous = index;
    return MYR_OK;
}

static myr_status set_characters(setter *self, const char *text) {
    for (size_t at = 0, length = 0; text[at]; at += length) {
        uint32_t character = 0;
        length = myr_utf8_decode(text + at, &character);
        if (!length)
            return myr_fail(self->env, MYR_ERROR_ARGUMENT,
                            "the text is not valid UTF-8: byte 0x%02X at offset %zu",
                            (unsigned char)text[at], at);
        if (character == '\n' || character == '\r') {
            length += character == '\r' && text[at + 1] == '\n';
            end_line(self);
            self->baseline +=
                round((double)self->desc.line_spacing * self->font->metrics.line_height);
        } else if (character == '\t') {
            MYR_TRY(set_tab(self));
        } else if (!is_invisible(character)) {
            MYR_TRY(set_glyph(self, character));
        }
    }
    end_line(self);
    return MYR_OK;
}

static myr_status lay_out(setter *self, myr_font font, const char *text, const myr_text_desc *desc,
                          size_t desc_size) {
    self->font = myr_font_get(font);
    if (!self->font)
        return MYR_ERROR_STALE_ID;
    self->env = myr_context_env(font.context);
    if (!text)
        return myr_fail(self->env, MYR_ERROR_ARGUMENT, "the text is null");
    myr_text_desc *own = &self->desc;
    myr_copy_struct(own, sizeof *own, desc, desc_size);
    MYR_TRY(check_desc(self->env, own));
    own->size = own->size > 0 ? own->size : self->font->desc.size;
    own->line_spacing = own->line_spacing > 0 ? own->line_spacing : 1;
    own->tab_size = own->tab_size ? own->tab_size : DEFAULT_TAB_SIZE;
    self->font->placed.count = 0;
    return set_characters(self, text);
}

static double text_scale(const setter *self) {
    return (double)self->desc.size / self->font->desc.size;
}

static double text_height(const setter *self) {
    return self->baseline + self->font->metrics.ascent + self->font->metrics.descent;
}

/* Where the text's top lies, from its y. */
static double text_top(const setter *self) {
    switch (self->desc.anchor) {
    case MYR_ANCHOR_MIDDLE:
        return -floor(text_height(self) / 2);
    case MYR_ANCHOR_BOTTOM:
        return -text_height(self);
    case MYR_ANCHOR_BASELINE:
        return -self->font->metrics.ascent;
    default:
        return 0;
    }
}

static void move_into_place(const setter *self) {
    double cosine = text_scale(self) * cos((double)self->desc.rotation);
    double sine = text_scale(self) * sin((double)self->desc.rotation);
    double first_baseline = text_top(self) + self->font->metrics.ascent;
    for (size_t i = 0; i < self->font->placed.count; i++) {
        myr_vec2 *position = &self->font->placed.items[i].position;
        double x = position->x;
        double y = position->y + first_baseline;
        position->x = (float)(self->desc.position.x + x * cosine - y * sine);
        position->y = (float)(self->desc.position.y + x * sine + y * cosine);
    }
}

myr_sprite_span myr_text_add_sized(myr_sprites pool, myr_font font, const char *text,
                                   const myr_text_desc *desc, size_t desc_size) {
    setter self = {.places_glyphs = true};
    if (pool.context && font.context != pool.context) {
        myr_fail(myr_context_env(pool.context), MYR_ERROR_STALE_ID, "the font %s",
                 MYR_IS_NULL(font) ? "is null" : "belongs to another context");
        return (myr_sprite_span){0};
    }
    if (lay_out(&self, font, text, desc, desc_size) != MYR_OK)
        return (myr_sprite_span){0};
    move_into_place(&self);
    const myr_placed_glyph *placed = self.font->placed.items;
    size_t count = self.font->placed.count;
    myr_sprite_desc common = {.position = self.desc.position,
                              .scale = (float)text_scale(&self),
                              .rotation = self.desc.rotation,
                              .color = self.desc.color,
                              .depth = self.desc.depth,
                              .hidden = count == 0};
    if (count == 0) /* an empty run could not be told from a failure */
        return myr_sprites_add(pool, 1, &common, NULL);
    return myr_sprites_add(pool, (uint32_t)MYR_MIN(count, UINT32_MAX), &common,
                           &(myr_sprite_arrays){.stride = sizeof *placed,
                                                .images = &placed->image,
                                                .positions = &placed->position});
}

myr_rect myr_text_measure_sized(myr_font font, const char *text, const myr_text_desc *desc,
                                size_t desc_size) {
    setter self = {.places_glyphs = false};
    if (lay_out(&self, font, text, desc, desc_size) != MYR_OK)
        return (myr_rect){0};
    double scale = text_scale(&self);
    return (myr_rect){(float)(self.desc.position.x + scale * line_left(&self, self.width)),
                      (float)(self.desc.position.y + scale * text_top(&self)),
                      (float)(scale * self.width), (float)(scale * text_height(&self))};
}
