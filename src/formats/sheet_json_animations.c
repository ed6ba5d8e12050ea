/* TexturePacker's animations: lists of frame names. */
#include "formats/sheet_json.h"

/* An object from each frame's name to its number; null if memory ran out. */
static json_t *number_frames(const myr_sheet_layout *layout) {
    json_t *numbers = json_object();
    for (size_t i = layout->frames.count; numbers && i-- > 0;) {
        const char *name = layout->frames.items[i].name;
        if (json_object_set_new(numbers, name, json_integer((json_int_t)i)) != 0) {
            json_decref(numbers);
            return NULL;
        }
    }
    return numbers;
}

static myr_status read_animation(const myr_sheet_document *document, const char *name,
                                 json_t *names, const json_t *numbers) {
    myr_env *env = document->json.env;
    myr_json_part part = {&document->json, "animation", name};
    if (!json_array_size(names))
        return myr_json_fail(&part, names, "",
                             "it must be an array with at least one frame's name");
    myr_sequence *sequence =
        myr_sheet_add_sequence(env, document->layout, name, json_array_size(names));
    if (!sequence)
        return env->error.status;
    for (uint32_t i = 0; i < sequence->count; i++) {
        json_t *frame = json_array_get(names, i);
        if (!json_is_string(frame))
            return myr_json_fail(&part, names, "", "item %u must be a frame's name", i);
        const json_t *number = json_object_get(numbers, json_string_value(frame));
        if (!number)
            return myr_json_fail(&part, frame, "", "there is no frame \"%.400s\"",
                                 json_string_value(frame));
        sequence->frames[i] = (uint32_t)json_integer_value(number);
    }
    return MYR_OK;
}

myr_status myr_sheet_read_animations(const myr_sheet_document *document) {
    const myr_json *json = &document->json;
    json_t *animations = myr_json_at(json->root, "animations");
    if (!animations || (json_is_array(animations) && !json_array_size(animations)))
        return MYR_OK;
    if (!json_is_object(animations))
        return myr_json_fail(&(myr_json_part){json}, json->root, "animations",
                             "\"animations\" must be an object");
    json_t *numbers = number_frames(document->layout);
    if (!numbers)
        return myr_fail(json->env, MYR_ERROR_MEMORY, "out of memory, reading a sheet");
    myr_status status = MYR_OK;
    for (myr_json_item item = {animations}; status == MYR_OK && myr_json_next(&item);)
        status = read_animation(document, item.key, item.value, numbers);
    json_decref(numbers);
    return status;
}
