#include "scene/sheet.h"

#include "base/file.h"
#include "draw/objects.h"

#include <stdio.h>
#include <string.h>

static void discard_images(myr_env *env, myr_image *images, size_t count) {
    for (size_t i = 0; images && i < count; i++)
        if (!MYR_IS_NULL(images[i]))
            myr_object_discard(MYR_ID(images[i]));
    myr_free(env, images);
}

static void destroy(myr_context *context, void *object) {
    myr_sheet_object *sheet = object;
    myr_env *env = myr_context_env(context);
    discard_images(env, sheet->animations, sheet->layout.sequences.count + 1);
    discard_images(env, sheet->frames, sheet->layout.frames.count);
    myr_free(env, sheet->names);
    myr_sheet_layout_free(env, &sheet->layout);
    myr_free(env, sheet);
}

static const myr_object_type sheet_type = {"sheet", destroy};

myr_sheet_object *myr_sheet_start(myr_context *context, const myr_sheet_desc *desc,
                                  size_t desc_size) {
    myr_sheet_object *sheet =
        context ? myr_alloc(myr_context_env(context), 1, sizeof *sheet) : NULL;
    if (sheet) {
        sheet->context = context;
        myr_copy_struct(&sheet->desc, sizeof sheet->desc, desc, desc_size);
    }
    return sheet;
}

static myr_status create_frame(myr_sheet_object *sheet, size_t index, myr_pixels page) {
    myr_env *env = myr_context_env(sheet->context);
    const myr_frame *frame = &sheet->layout.frames.items[index];
    bool has_own_pivot = frame->has_pivot && !sheet->desc.ignore_pivots;
    myr_image_desc desc = {.filter = sheet->desc.filter,
                           .no_mipmaps = sheet->desc.no_mipmaps,
                           .premultiplied =
                               sheet->desc.premultiplied || sheet->layout.premultiplied,
                           .pivot = has_own_pivot ? frame->pivot : sheet->desc.pivot,
                           .untrimmed_width = frame->untrimmed_width,
                           .untrimmed_height = frame->untrimmed_height,
                           .trim_left = frame->trim_left,
                           .trim_top = frame->trim_top};
    myr_picture scratch = {0};
    myr_pixels pixels;
    MYR_TRY(myr_frame_pixels(env, frame, page, &scratch, &pixels));
    sheet->frames[index] = myr_image_create(sheet->context, pixels, &desc);
    myr_picture_free(env, &scratch);
    return MYR_IS_NULL(sheet->frames[index]) ? env->error.status : MYR_OK;
}

myr_status myr_sheet_take_page(void *user, uint32_t page, myr_pixels pixels) {
    myr_sheet_object *sheet = user;
    size_t count = sheet->layout.frames.count;
    if (!sheet->frames)
        sheet->frames = myr_alloc(myr_context_env(sheet->context), count, sizeof *sheet->frames);
    if (!sheet->frames)
        return MYR_ERROR_MEMORY;
    for (size_t i = 0; i < count; i++)
        if (sheet->layout.frames.items[i].page == page)
            MYR_TRY(create_frame(sheet, i, pixels));
    return MYR_OK;
}

static myr_status make_lists(myr_sheet_object *sheet) {
    myr_env *env = myr_context_env(sheet->context);
    const myr_sheet_layout *layout = &sheet->layout;
    sheet->animations = myr_alloc(env, layout->sequences.count + 1, sizeof *sheet->animations);
    if (sheet->animations)
        sheet->names =
            myr_alloc(env, layout->frames.count + layout->sequences.count, sizeof *sheet->names);
    if (!sheet->names)
        return MYR_ERROR_MEMORY;
    for (size_t i = 0; i < layout->frames.count; i++)
        sheet->names[i] = layout->frames.items[i].name;
    for (size_t i = 0; i < layout->sequences.count; i++)
        sheet->names[layout->frames.count + i] = layout->sequences.items[i].name;
    return MYR_OK;
}

myr_sheet myr_sheet_finish(myr_sheet_object *sheet, myr_status status) {
    if (status != MYR_OK || make_lists(sheet) != MYR_OK) {
        destroy(sheet->context, sheet);
        return (myr_sheet){0};
    }
    myr_id id = myr_object_add(sheet->context, &sheet_type, sheet);
    return MYR_ID_AS(myr_sheet, id);
}

static myr_status cut(myr_sheet_object *sheet, myr_pixels pixels) {
    myr_env *env = myr_context_env(sheet->context);
    MYR_TRY(myr_sheet_check_desc(env, &sheet->desc));
    MYR_TRY(myr_pixels_check(env, &pixels));
    MYR_TRY(myr_sheet_cut(env, pixels, &sheet->desc, &sheet->layout));
    return myr_sheet_take_page(sheet, 0, pixels);
}

myr_sheet myr_sheet_create_sized(myr_context *context, myr_pixels pixels,
                                 const myr_sheet_desc *desc, size_t desc_size) {
    myr_sheet_object *sheet = myr_sheet_start(context, desc, desc_size);
    return sheet ? myr_sheet_finish(sheet, cut(sheet, pixels)) : (myr_sheet){0};
}

myr_status myr_sheet_destroy(myr_sheet sheet) {
    return myr_object_destroy(&sheet_type, MYR_ID(sheet));
}

/* ---- Asking ---- */

static myr_sheet_info describe(const myr_sheet_object *sheet) {
    const myr_sheet_layout *layout = &sheet->layout;
    return (myr_sheet_info){.frame_count = (uint32_t)layout->frames.count,
                            .animation_count = (uint32_t)layout->sequences.count,
                            .file_count = (uint32_t)layout->files.count,
                            .scale = layout->scale > 0 ? layout->scale : 1,
                            .frames = sheet->frames,
                            .frame_names = sheet->names,
                            .animation_names = sheet->names + layout->frames.count,
                            .files = (const char *const *)layout->files.items};
}

myr_status myr_sheet_describe_sized(myr_sheet sheet, myr_sheet_info *info, size_t info_size) {
    if (info)
        memset(info, 0, info_size);
    const myr_sheet_object *object = myr_object_get(&sheet_type, MYR_ID(sheet));
    if (!object)
        return MYR_ERROR_STALE_ID;
    if (!info)
        return myr_fail(myr_context_env(sheet.context), MYR_ERROR_ARGUMENT, "the info is null");
    myr_sheet_info filled = describe(object);
    myr_copy_struct(info, info_size, &filled, sizeof filled);
    return MYR_OK;
}

/* The frames or the animations. */
typedef struct listing {
    const char *kind;
    const char *const *names;
    uint32_t count;
} listing;

static listing list_frames(const myr_sheet_object *sheet) {
    myr_sheet_info info = describe(sheet);
    return (listing){"frame", info.frame_names, info.frame_count};
}

static listing list_animations(const myr_sheet_object *sheet) {
    myr_sheet_info info = describe(sheet);
    return (listing){"animation", info.animation_names, info.animation_count};
}

static bool check_index(const myr_sheet_object *sheet, listing list, uint32_t index) {
    if (index >= list.count)
        myr_fail_at(
            myr_context_env(sheet->context), MYR_ERROR_ARGUMENT, myr_sheet_file(&sheet->layout), 0,
            0, "there is no %s %u: the sheet has %u, counted from 0", list.kind, index, list.count);
    return index < list.count;
}

static void report_unknown(const myr_sheet_object *sheet, listing list, const char *name) {
    enum { SHOWN = 8 };
    char known[SHOWN * 72] = "none";
    size_t length = 0;
    for (uint32_t i = 0; i < MYR_MIN(list.count, SHOWN); i++)
        length += (size_t)snprintf(known + length, sizeof known - length, "%s\"%.64s\"",
                                   i ? ", " : "", list.names[i]);
    myr_fail_at(myr_context_env(sheet->context), MYR_ERROR_ARGUMENT, myr_sheet_file(&sheet->layout),
                0, 0, "there is no %s \"%.200s\"; the sheet has %s%s", list.kind, name, known,
                list.count > SHOWN ? " and more" : "");
}

/* The very name wins over one that has an extension as well. */
static bool find_name(const myr_sheet_object *sheet, listing list, const char *name,
                      uint32_t *index) {
    size_t length = strlen(name);
    *index = list.count;
    for (uint32_t i = 0; i < list.count; i++) {
        if (strncmp(list.names[i], name, length) != 0)
            continue;
        if (!list.names[i][length]) {
            *index = i;
            break;
        }
        if (myr_path_extension(list.names[i]) == list.names[i] + length)
            *index = MYR_MIN(*index, i);
    }
    if (*index == list.count)
        report_unknown(sheet, list, name);
    return *index < list.count;
}

myr_image myr_sheet_frame(myr_sheet sheet, const char *name) {
    const myr_sheet_object *object = myr_object_get(&sheet_type, MYR_ID(sheet));
    uint32_t index = 0;
    if (object && !name)
        myr_fail(myr_context_env(sheet.context), MYR_ERROR_ARGUMENT, "the frame's name is null");
    else if (object && find_name(object, list_frames(object), name, &index))
        return object->frames[index];
    return (myr_image){0};
}

myr_image myr_sheet_frame_at(myr_sheet sheet, uint32_t index) {
    const myr_sheet_object *object = myr_object_get(&sheet_type, MYR_ID(sheet));
    return object && check_index(object, list_frames(object), index) ? object->frames[index]
                                                                     : (myr_image){0};
}

/* A sequence without a list plays the frames in order. */
static myr_image create_animation(const myr_sheet_object *sheet, myr_sequence sequence) {
    myr_env *env = myr_context_env(sheet->context);
    myr_image *frames = myr_alloc(env, sequence.count, sizeof *frames);
    float *durations = frames ? myr_alloc(env, sequence.count, sizeof *durations) : NULL;
    myr_image animation = {0};
    if (durations) {
        for (uint32_t i = 0; i < sequence.count; i++) {
            uint32_t frame = sequence.frames ? sequence.frames[i] : i;
            frames[i] = sheet->frames[frame];
            durations[i] = myr_frame_duration(&sheet->layout.frames.items[frame], &sheet->desc);
        }
        animation = myr_image_create_animation(sheet->context,
                                               &(myr_animation_desc){.frames = frames,
                                                                     .frame_count = sequence.count,
                                                                     .playback = sequence.playback,
                                                                     .durations = durations});
    }
    myr_free(env, durations);
    myr_free(env, frames);
    return animation;
}

static myr_image get_animation(myr_sheet_object *sheet, uint32_t index) {
    const myr_sheet_layout *layout = &sheet->layout;
    myr_sequence all = {.count = (uint32_t)layout->frames.count};
    if (MYR_IS_NULL(sheet->animations[index]))
        sheet->animations[index] = create_animation(
            sheet, index < layout->sequences.count ? layout->sequences.items[index] : all);
    return sheet->animations[index];
}

myr_image myr_sheet_animation(myr_sheet sheet, const char *name) {
    myr_sheet_object *object = myr_object_get(&sheet_type, MYR_ID(sheet));
    if (!object)
        return (myr_image){0};
    listing list = list_animations(object);
    uint32_t index = list.count;
    return !name || find_name(object, list, name, &index) ? get_animation(object, index)
                                                          : (myr_image){0};
}

myr_image myr_sheet_animation_at(myr_sheet sheet, uint32_t index) {
    myr_sheet_object *object = myr_object_get(&sheet_type, MYR_ID(sheet));
    return object && check_index(object, list_animations(object), index)
               ? get_animation(object, index)
               : (myr_image){0};
}
