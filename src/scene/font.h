/* A font: a typeface, and its glyphs as images. */
#ifndef MYR_SCENE_FONT_H
#define MYR_SCENE_FONT_H

#include "formats/typeface.h"

#include <myriad/text.h>

typedef struct myr_glyph {
    myr_image image; /* its pivot is the pen; null for a space */
    int32_t advance;
    bool is_measured, is_rendered;
} myr_glyph;

typedef struct myr_placed_glyph {
    myr_image image;
    myr_vec2 position;
} myr_placed_glyph;

typedef struct myr_font_object {
    myr_context *context;
    myr_font_desc desc;
    myr_typeface *typeface;
    myr_typeface_metrics metrics;
    myr_glyph *glyphs;
    /* Kept between texts, so that setting one allocates nothing. */
    MYR_ARRAY(myr_placed_glyph) placed;
} myr_font_object;

/* Null, with the stale id reported. */
myr_font_object *myr_font_get(myr_font font);

/* Fills in a glyph's advance, and its image if wanted, unless that was done before. */
myr_status myr_font_prepare(myr_font_object *font, uint32_t glyph, bool wants_image);

#endif
