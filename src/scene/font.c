#include "scene/font.h"

#include "base/file_system.h"
#include "draw/objects.h"

#define DEFAULT_SIZE 16.0F

static void destroy(myr_context *context, void *object) {
    myr_font_object *font = object;
    myr_env *env = myr_context_env(context);
    for (uint32_t i = 0; font->glyphs && i < font->metrics.glyph_count; i++)
        if (!MYR_IS_NULL(font->glyphs[i].image))
            myr_object_discard(MYR_ID(font->glyphs[i].image));
    myr_typeface_close(font->typeface);
    myr_free(env, font->glyphs);
    myr_free(env, font->placed.items);
    myr_free(env, font);
}

static const myr_object_type font_type = {"font", destroy};

bool myr_font_has_default(void) {
    char buffer[MYR_MAX_PATH];
    return myr_typeface_find_default(buffer, sizeof buffer) != NULL;
}

static myr_status open_font(myr_env *env, myr_font_object *font, const char *path) {
    myr_font_desc *desc = &font->desc;
    desc->size = desc->size == 0 ? DEFAULT_SIZE : desc->size;
    if (!(desc->size >= 1 && desc->size <= MYR_MAX_FONT_SIZE))
        return myr_fail(env, MYR_ERROR_ARGUMENT, "a font's size is %g, but must be from 1 to %d",
                        (double)desc->size, MYR_MAX_FONT_SIZE);
    if ((unsigned)desc->filter > MYR_FILTER_NEAREST)
        return myr_fail(env, MYR_ERROR_ARGUMENT, "%d is not a filter", (int)desc->filter);
    char buffer[MYR_MAX_PATH];
    path = path ? path : myr_typeface_find_default(buffer, sizeof buffer);
    if (!path)
        return myr_fail(env, MYR_ERROR_FILE,
                        "the default font, DejaVu Sans, is not installed (on Debian: "
                        "fonts-dejavu-core); install it, or give a font's path");
    MYR_TRY(myr_typeface_open(env, path, desc->face, desc->size, &font->typeface));
    font->metrics = myr_typeface_measure(font->typeface);
    font->glyphs = myr_alloc(env, font->metrics.glyph_count, sizeof *font->glyphs);
    return font->glyphs ? MYR_OK : MYR_ERROR_MEMORY;
}

myr_font myr_font_load_sized(myr_context *context, const char *path, const myr_font_desc *desc,
                             size_t desc_size) {
    myr_font_object *font = context ? myr_alloc(myr_context_env(context), 1, sizeof *font) : NULL;
    if (!font)
        return (myr_font){0};
    font->context = context;
    myr_copy_struct(&font->desc, sizeof font->desc, desc, desc_size);
    if (open_font(myr_context_env(context), font, path) != MYR_OK) {
        destroy(context, font);
        return (myr_font){0};
    }
    myr_id id = myr_object_add(context, &font_type, font);
    return MYR_ID_AS(myr_font, id);
}

myr_status myr_font_destroy(myr_font font) {
    return myr_object_destroy(&font_type, MYR_ID(font));
}

myr_font_object *myr_font_get(myr_font font) {
    return myr_object_get(&font_type, MYR_ID(font));
}

static myr_status create_image(myr_font_object *font, uint32_t glyph, myr_image *image) {
    myr_env *env = myr_context_env(font->context);
    myr_glyph_picture rendered;
    MYR_TRY(myr_typeface_render(font->typeface, glyph, &rendered));
    if (!rendered.picture.rgba)
        return MYR_OK;
    myr_image_desc desc = {.filter = font->desc.filter,
                           .pivot = {-(float)rendered.left / (float)rendered.picture.width - 0.5F,
                                     -(float)rendered.top / (float)rendered.picture.height - 0.5F}};
    *image = myr_image_create(font->context, myr_picture_pixels(&rendered.picture), &desc);
    myr_picture_free(env, &rendered.picture);
    return MYR_IS_NULL(*image) ? env->error.status : MYR_OK;
}

myr_status myr_font_prepare(myr_font_object *font, uint32_t glyph, bool wants_image) {
    myr_glyph *entry = &font->glyphs[glyph];
    if (!entry->is_measured) {
        MYR_TRY(myr_typeface_advance(font->typeface, glyph, &entry->advance));
        entry->is_measured = true;
    }
    if (wants_image && !entry->is_rendered) {
        MYR_TRY(create_image(font, glyph, &entry->image));
        entry->is_rendered = true;
    }
    return MYR_OK;
}
