#include "formats/typeface.h"

#include "formats/binary.h"
#include "formats/kerning.h"
#include "formats/stand_in.h"

#include <math.h>
#include <string.h>

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_ADVANCES_H
#include FT_TRUETYPE_TABLES_H
#include FT_TRUETYPE_TAGS_H

enum {
    TRUETYPE_VERSION = 0x10000,
    MAX_GLYPH_SIZE = 8192,
    MAX_FACE_INDEX = 0xFFFF,   /* FreeType gives the bits above it another meaning */
    SYMBOL_CHARACTERS = 0xF000 /* where symbol fonts keep the first 256 */
};

/* Light hinting sharpens only vertically, and so keeps each glyph's shape and width. */
#define LOAD_FLAGS (FT_LOAD_TARGET_LIGHT | FT_LOAD_NO_BITMAP)

struct myr_typeface {
    myr_env *env;
    char *path;
    myr_bytes file, gpos;
    FT_Library library;
    FT_Face face;
    myr_kerning kerning;
};

static myr_status refuse(const myr_typeface *self, const char *cause) {
    return myr_fail_at(self->env, MYR_ERROR_FORMAT, self->path, 0, 0, "%s", cause);
}

/* FreeType calls a font's format unknown if a table that it needs is cut off. */
static bool starts_as_font(myr_bytes file) {
    uint32_t tag = myr_read_u32(file, 0, true);
    return tag == TRUETYPE_VERSION || tag == TTAG_OTTO || tag == TTAG_true || tag == TTAG_ttcf;
}

static myr_status check(const myr_typeface *self, FT_Error error) {
    if (!error)
        return MYR_OK;
    if (error == FT_Err_Out_Of_Memory)
        return myr_fail_at(self->env, MYR_ERROR_MEMORY, self->path, 0, 0,
                           "out of memory, reading the font");
    if (error == FT_Err_Unknown_File_Format && !starts_as_font(self->file))
        return refuse(self, "not a TrueType or OpenType font");
    return myr_fail_at(self->env, MYR_ERROR_FORMAT, self->path, 0, 0,
                       "the font is damaged or cut short (FreeType error 0x%02X)", (unsigned)error);
}

static myr_status open_face(myr_typeface *self, uint32_t index) {
    const char *stand_in = myr_describe_stand_in(self->file);
    if (stand_in)
        return myr_fail_at(self->env, MYR_ERROR_FORMAT, self->path, 0, 0,
                           "not a TrueType or OpenType font: %s", stand_in);
    FT_Long size = (FT_Long)self->file.size;
    FT_Face first = NULL;
    MYR_TRY(check(self, FT_Init_FreeType(&self->library)));
    MYR_TRY(check(self, FT_New_Memory_Face(self->library, self->file.data, size, 0, &first)));
    self->face = first;
    if (index > MAX_FACE_INDEX || (FT_Long)index >= MYR_MAX(first->num_faces, 1))
        return myr_fail_at(self->env, MYR_ERROR_ARGUMENT, self->path, 0, 0,
                           "there is no face %u: the file has %ld, counted from 0", index,
                           first->num_faces);
    if (index)
        MYR_TRY(check(self, FT_New_Memory_Face(self->library, self->file.data, size, (FT_Long)index,
                                               &self->face)));
    if (!FT_IS_SCALABLE(self->face) || self->face->num_glyphs < 1)
        return refuse(self, "the font has no outlines: it is a bitmap font, or cut short");
    if (!self->face->charmap && self->face->num_charmaps)
        MYR_TRY(check(self, FT_Set_Charmap(self->face, self->face->charmaps[0])));
    return self->face->charmap ? MYR_OK : refuse(self, "the font maps no characters to glyphs");
}

static myr_status read_kerning(myr_typeface *self) {
    FT_ULong size = 0;
    if (FT_Load_Sfnt_Table(self->face, TTAG_GPOS, 0, NULL, &size) != 0)
        return MYR_OK;
    uint8_t *table = myr_alloc(self->env, size, 1);
    if (!table)
        return MYR_ERROR_MEMORY;
    self->gpos = (myr_bytes){table, size};
    MYR_TRY(check(self, FT_Load_Sfnt_Table(self->face, TTAG_GPOS, 0, table, &size)));
    return myr_kerning_find(self->env, self->gpos, &self->kerning);
}

static myr_status start(myr_typeface *self, const char *path, uint32_t face, float size) {
    MYR_TRY(myr_file_read(self->env, path, MYR_MAX_FONT_FILE_BYTES, &self->file));
    self->path = myr_copy_string(self->env, path);
    if (!self->path)
        return MYR_ERROR_MEMORY;
    MYR_TRY(open_face(self, face));
    /* Given as a scale, since FreeType rounds the nominal size of a hinted font to whole pixels. */
    FT_Long scale = FT_DivFix(lroundf(size * 64), self->face->units_per_EM);
    FT_Size_RequestRec request = {FT_SIZE_REQUEST_TYPE_SCALES, scale, scale, 0, 0};
    MYR_TRY(check(self, FT_Request_Size(self->face, &request)));
    return read_kerning(self);
}

myr_status myr_typeface_open(myr_env *env, const char *path, uint32_t face, float size,
                             myr_typeface **typeface) {
    *typeface = NULL;
    myr_typeface *self = myr_alloc(env, 1, sizeof *self);
    if (!self)
        return MYR_ERROR_MEMORY;
    self->env = env;
    myr_status status = start(self, path, face, size);
    if (status == MYR_OK)
        *typeface = self;
    else
        myr_typeface_close(self);
    return status;
}

void myr_typeface_close(myr_typeface *typeface) {
    if (!typeface)
        return;
    myr_env *env = typeface->env;
    FT_Done_FreeType(typeface->library); /* with its faces */
    myr_free(env, typeface->kerning.items);
    myr_bytes_free(env, &typeface->gpos);
    myr_bytes_free(env, &typeface->file);
    myr_free(env, typeface->path);
    myr_free(env, typeface);
}

static double to_pixels(const myr_typeface *self, FT_Long units) {
    return (double)FT_MulFix(units, self->face->size->metrics.x_scale) / 64;
}

myr_typeface_metrics myr_typeface_measure(const myr_typeface *typeface) {
    FT_Face face = typeface->face;
    return (myr_typeface_metrics){
        .ascent = (int32_t)ceil(to_pixels(typeface, face->ascender)),
        .descent = (int32_t)ceil(fabs(to_pixels(typeface, face->descender))),
        .line_height = (int32_t)fmax(round(to_pixels(typeface, face->height)), 1),
        .glyph_count = (uint32_t)face->num_glyphs};
}

uint32_t myr_typeface_glyph(const myr_typeface *typeface, uint32_t character) {
    FT_Face face = typeface->face;
    uint32_t glyph = FT_Get_Char_Index(face, character);
    if (!glyph && character <= 0xFF && face->charmap->encoding == FT_ENCODING_MS_SYMBOL)
        glyph = FT_Get_Char_Index(face, SYMBOL_CHARACTERS + character);
    return glyph;
}

myr_status myr_typeface_advance(myr_typeface *typeface, uint32_t glyph, int32_t *advance) {
    FT_Fixed units = 0;
    MYR_TRY(check(typeface, FT_Get_Advance(typeface->face, glyph, FT_LOAD_NO_SCALE, &units)));
    *advance = (int32_t)lround(to_pixels(typeface, units));
    return MYR_OK;
}

int32_t myr_typeface_kerning(const myr_typeface *typeface, uint32_t left, uint32_t right) {
    FT_Vector units = {0, 0};
    if (typeface->kerning.count)
        units.x = myr_kerning_between(&typeface->kerning, left, right);
    else if (FT_Get_Kerning(typeface->face, left, right, FT_KERNING_UNSCALED, &units) != 0)
        return 0;
    return (int32_t)lround(to_pixels(typeface, units.x));
}

static myr_status copy_coverage(myr_env *env, const FT_Bitmap *bitmap, myr_picture *picture) {
    MYR_TRY(myr_picture_allocate(env, bitmap->width + 2, bitmap->rows + 2, picture));
    uint8_t *pixel = picture->rgba;
    for (uint32_t y = 0; y < picture->height; y++) {
        for (uint32_t x = 0; x < picture->width; x++, pixel += 4) {
            memset(pixel, 255, 3);
            if (x > 0 && y > 0 && x <= bitmap->width && y <= bitmap->rows)
                pixel[3] = bitmap->buffer[(ptrdiff_t)(y - 1) * bitmap->pitch + x - 1];
        }
    }
    return MYR_OK;
}

myr_status myr_typeface_render(myr_typeface *typeface, uint32_t glyph,
                               myr_glyph_picture *rendered) {
    *rendered = (myr_glyph_picture){0};
    MYR_TRY(check(typeface, FT_Load_Glyph(typeface->face, glyph, LOAD_FLAGS)));
    FT_GlyphSlot slot = typeface->face->glyph;
    if (MYR_MAX(slot->bitmap.width, slot->bitmap.rows) > MAX_GLYPH_SIZE)
        return myr_fail_at(typeface->env, MYR_ERROR_LIMIT, typeface->path, 0, 0,
                           "glyph %u is larger than the limit of %d pixels", glyph, MAX_GLYPH_SIZE);
    MYR_TRY(check(typeface, FT_Render_Glyph(slot, FT_RENDER_MODE_NORMAL)));
    if (!slot->bitmap.width || !slot->bitmap.rows)
        return MYR_OK;
    if (slot->bitmap.pixel_mode != FT_PIXEL_MODE_GRAY)
        return refuse(typeface, "the font's glyphs are colour pictures, which are not supported");
    rendered->left = slot->bitmap_left - 1;
    rendered->top = -slot->bitmap_top - 1;
    return copy_coverage(typeface->env, &slot->bitmap, &rendered->picture);
}
