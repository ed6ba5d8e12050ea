/* Text. Each glyph is an image and each visible character a sprite, so text sorts, moves and is
 * picked like any other sprite. It runs left to right, kerned, without shaping. */
#ifndef MYRIAD_TEXT_H
#define MYRIAD_TEXT_H

#include <myriad/sprites.h>

#ifdef __cplusplus
extern "C" {
#endif

/* A typeface at one size in pixels. */
MYR_DECLARE_ID(myr_font);

#define MYR_MAX_FONT_SIZE 1024

typedef struct myr_font_desc {
    float size;        /* pixels to the em at which glyphs are rasterised, from 1; default 16 */
    myr_filter filter; /* nearest suits a pixel font that is drawn enlarged */
    uint32_t face;     /* in a collection (.ttc), from 0 */
} myr_font_desc;

MYR_API myr_font myr_font_load_sized(myr_context *context, const char *path,
                                     const myr_font_desc *desc, size_t desc_size);
/* A font from a TrueType or OpenType file; with a null path, the installed DejaVu Sans. A glyph
 * goes into the atlas when it is first shown. */
static inline myr_font myr_font_load(myr_context *context, const char *path,
                                     const myr_font_desc *desc) {
    return myr_font_load_sized(context, path, desc, sizeof *desc);
}

/* True if DejaVu Sans is installed. Logs nothing: ask first where text is optional. */
MYR_API bool myr_font_has_default(void);

/* Destroys the font and its glyphs. Text that was set in it is no longer drawn. */
MYR_API myr_status myr_font_destroy(myr_font font);

/* Which part of each line lies at the text's x. */
typedef enum myr_align { MYR_ALIGN_LEFT = 0, MYR_ALIGN_CENTER, MYR_ALIGN_RIGHT } myr_align;

/* Which part of the whole text lies at its y. */
typedef enum myr_anchor {
    MYR_ANCHOR_TOP = 0,
    MYR_ANCHOR_MIDDLE,
    MYR_ANCHOR_BOTTOM,
    MYR_ANCHOR_BASELINE /* of the first line */
} myr_anchor;

/* Text is sharpest where a pixel of the font is a pixel of the target, and its position is whole.
 * On a high-DPI screen, load the font at size × pixel ratio. */
typedef struct myr_text_desc {
    myr_vec2 position;
    float size;      /* units to the em; default: the font's size */
    myr_color color; /* all zero: opaque white */
    float depth;
    float rotation; /* about the position */
    myr_align align;
    myr_anchor anchor;
    float line_spacing; /* multiplies the font's distance between lines; default 1 */
    uint32_t tab_size;  /* spaces from one tab stop to the next; default 4 */
} myr_text_desc;

MYR_API myr_sprite_span myr_text_add_sized(myr_sprites pool, myr_font font, const char *text,
                                           const myr_text_desc *desc, size_t desc_size);
/* Adds UTF-8 text to a pool as one run, with a sprite for each visible character; text that has
 * none takes one hidden sprite. To change it, give the run to myr_sprites_remove and add the new
 * text, which is cheap enough for every frame. LF, CR and CRLF end a line. A character that the
 * font lacks shows its .notdef glyph; invalid UTF-8 is an error. */
static inline myr_sprite_span myr_text_add(myr_sprites pool, myr_font font, const char *text,
                                           const myr_text_desc *desc) {
    return myr_text_add_sized(pool, font, text, desc, sizeof *desc);
}

MYR_API myr_rect myr_text_measure_sized(myr_font font, const char *text, const myr_text_desc *desc,
                                        size_t desc_size);
/* The box that myr_text_add would fill, before it is turned: as wide as the longest line advances,
 * and from the first line's ascent to the last one's descent. Zero on failure. */
static inline myr_rect myr_text_measure(myr_font font, const char *text,
                                        const myr_text_desc *desc) {
    return myr_text_measure_sized(font, text, desc, sizeof *desc);
}

#ifdef __cplusplus
}
#endif
#endif
