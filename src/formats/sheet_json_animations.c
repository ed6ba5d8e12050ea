/* Aseprite's tags, and TexturePacker's lists of frame names. */
#include "formats/sheet_json.h"

#include <string.h>

typedef struct tag {
    uint32_t from, to;
    uint32_t repeat; /* 0: for ever */
    bool reverse, ping_pong;
} tag;

static myr_status read_direction(const myr_json_place *place, json_t *entry, tag *read) {
    static const char *const names[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    const char *direction = names[0];
    if (myr_json_at(entry, "direction"))
        MYR_TRY(myr_json_text(place, entry, "direction", &direction));
    for (size_t i = 0; i < MYR_COUNT_OF(names); i++) {
        if (strcmp(direction, names[i]) == 0) {
            read->reverse = i % 2 == 1;
            read->ping_pong = i >= 2;
            return MYR_OK;
        }
    }
    return myr_json_fail(place,
                         "\"direction\" is \"%.100s\", but must be forward, reverse, pingpong or "
                         "pingpong_reverse",
                         direction);
}

/* A tag that repeats is written out in full and played once. As in Aseprite, each direction of a
 * ping-pong counts as one repeat, and the frame at a turn shows once. */
static myr_status add_tag(const myr_sheet_document *document, const char *name, tag read) {
    uint32_t length = read.to - read.from + 1;
    uint64_t passes = MYR_MAX(read.repeat, 1);
    bool turns = read.ping_pong && length > 1;
    myr_sequence *sequence =
        myr_sheet_add_sequence(document->place.env, document->layout, name,
                               turns ? 1 + passes * (length - 1) : passes * length);
    if (!sequence)
        return document->place.env->error.status;
    myr_playback endless = turns ? MYR_PLAY_PING_PONG : MYR_PLAY_LOOP;
    sequence->playback = read.repeat ? MYR_PLAY_ONCE : endless;
    uint32_t period = turns ? 2 * length - 2 : length;
    for (uint32_t i = 0; i < sequence->count; i++) {
        uint32_t step = i % period < length ? i % period : period - i % period;
        sequence->frames[i] =
            (uint32_t)document->first_frame + (read.reverse ? read.to - step : read.from + step);
    }
    return MYR_OK;
}

static myr_status read_tag(const myr_sheet_document *document, size_t index, json_t *entry) {
    char number[24];
    snprintf(number, sizeof number, "%zu", index);
    myr_json_place place = {document->place.env, document->place.file, "tag", number};
    const char *name = NULL;
    MYR_TRY(myr_json_text(&place, entry, "name", &name));
    place.name = name;
    tag read = {0};
    MYR_TRY(myr_json_whole(&place, entry, "from", INT32_MAX, &read.from));
    MYR_TRY(myr_json_whole(&place, entry, "to", INT32_MAX, &read.to));
    MYR_TRY(read_direction(&place, entry, &read));
    if (myr_json_at(entry, "repeat"))
        MYR_TRY(myr_json_whole(&place, entry, "repeat", INT32_MAX, &read.repeat));
    if (read.from > read.to)
        return myr_json_fail(&place, "\"from\" (%u) is after \"to\" (%u)", read.from, read.to);
    if (read.to < document->frame_count)
        return add_tag(document, name, read);
    /* Aseprite lists every tag, even where only some frames were exported. */
    myr_warn(place.env, place.file,
             "tag \"%.400s\" is left out: it ends at frame %u, counting from 0, but the sheet has "
             "%zu; export all frames, empty ones too",
             name, read.to, document->frame_count);
    return MYR_OK;
}

myr_status myr_sheet_read_tags(const myr_sheet_document *document) {
    json_t *tags = NULL;
    MYR_TRY(myr_json_array(&document->place, document->root, "meta.frameTags", &tags));
    for (size_t i = 0; i < json_array_size(tags); i++)
        MYR_TRY(read_tag(document, i, json_array_get(tags, i)));
    return MYR_OK;
}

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
                                 const json_t *names, const json_t *numbers) {
    myr_json_place place = {document->place.env, document->place.file, "animation", name};
    if (!json_array_size(names))
        return myr_json_fail(&place, "it must be an array with at least one frame's name");
    myr_sequence *sequence =
        myr_sheet_add_sequence(place.env, document->layout, name, json_array_size(names));
    if (!sequence)
        return place.env->error.status;
    for (uint32_t i = 0; i < sequence->count; i++) {
        const char *frame = json_string_value(json_array_get(names, i));
        if (!frame)
            return myr_json_fail(&place, "item %u must be a frame's name", i);
        const json_t *number = json_object_get(numbers, frame);
        if (!number)
            return myr_json_fail(&place, "there is no frame \"%.400s\"", frame);
        sequence->frames[i] = (uint32_t)json_integer_value(number);
    }
    return MYR_OK;
}

myr_status myr_sheet_read_animations(const myr_sheet_document *document) {
    json_t *animations = myr_json_at(document->root, "animations");
    if (!animations || (json_is_array(animations) && !json_array_size(animations)))
        return MYR_OK;
    if (!json_is_object(animations))
        return myr_json_fail(&document->place, "\"animations\" must be an object");
    json_t *numbers = number_frames(document->layout);
    if (!numbers)
        return myr_fail(document->place.env, MYR_ERROR_MEMORY, "out of memory, reading a sheet");
    myr_status status = MYR_OK;
    for (void *at = json_object_iter(animations); at && status == MYR_OK;
         at = json_object_iter_next(animations, at))
        status =
            read_animation(document, json_object_iter_key(at), json_object_iter_value(at), numbers);
    json_decref(numbers);
    return status;
}
