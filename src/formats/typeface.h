/* A font file at one size. Lengths are whole pixels, so that text drawn at that size is sharp. */
#ifndef MYR_FORMATS_TYPEFACE_H
#define MYR_FORMATS_TYPEFACE_H

#include "formats/picture.h"

#define MYR_MAX_FONT_FILE_BYTES ((size_t)1 << 30)

typedef struct myr_typeface myr_typeface;

typedef struct myr_typeface_metrics {
    int32_t ascent, descent; /* above and below the baseline, both positive */
    int32_t line_height;
    uint32_t glyph_count;
} myr_typeface_metrics;

/* Where DejaVu Sans is installed: a constant, or `buffer`. Null if it is not. */
const char *myr_typeface_find_default(char *buffer, size_t size);

/* `size` is in pixels to the em. The typeface keeps `env`. */
myr_status myr_typeface_open(myr_env *env, const char *path, uint32_t face, float size,
                             myr_typeface **typeface);
void myr_typeface_close(myr_typeface *typeface);

myr_typeface_metrics myr_typeface_measure(const myr_typeface *typeface);

/* 0, which is .notdef, for a character that the font lacks. */
uint32_t myr_typeface_glyph(const myr_typeface *typeface, uint32_t character);

myr_status myr_typeface_advance(myr_typeface *typeface, uint32_t glyph, int32_t *advance);
int32_t myr_typeface_kerning(const myr_typeface *typeface, uint32_t left, uint32_t right);

/* White, with coverage as alpha, in a transparent border of one pixel. A space has no pixels. */
typedef struct myr_glyph_picture {
    myr_picture picture;
    int32_t left, top; /* of its corner from the pen on the baseline; y is down */
} myr_glyph_picture;

myr_status myr_typeface_render(myr_typeface *typeface, uint32_t glyph, myr_glyph_picture *rendered);

#endif
