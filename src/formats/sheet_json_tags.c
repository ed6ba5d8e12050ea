/* Aseprite's tags: named ranges of frames. */
#include "formats/sheet_json.h"

#include <string.h>

static myr_status read_direction(const myr_json_part *part, json_t *entry, myr_sheet_tag *read) {
    static const char *const names[] = {"forward", "reverse", "pingpong", "pingpong_reverse"};
    const char *direction = names[0];
    if (myr_json_at(entry, "direction"))
        MYR_TRY(myr_json_text(part, entry, "direction", &direction));
    for (size_t i = 0; i < MYR_COUNT_OF(names); i++) {
        if (strcmp(direction, names[i]) == 0) {
            read->reverse = i % 2 == 1;
            read->ping_pong = i >= 2;
            return MYR_OK;
        }
    }
    return myr_json_fail(part, entry, "direction",
                         "\"direction\" is \"%.100s\", but must be forward, reverse, pingpong or "
                         "pingpong_reverse",
                         direction);
}

/* A tag that repeats is written out in full and played once. As in Aseprite, each direction of a
 * ping-pong counts as one repeat, and the frame at a turn shows once. */
static myr_status add_tag(const myr_sheet_document *document, myr_sheet_tag read) {
    uint32_t length = read.to - read.from + 1;
    uint64_t passes = MYR_MAX(read.repeat, 1);
    bool turns = read.ping_pong && length > 1;
    myr_sequence *sequence =
        myr_sheet_add_sequence(document->json.env, document->layout, read.name,
                               turns ? 1 + passes * (length - 1) : passes * length);
    if (!sequence)
        return document->json.env->error.status;
    myr_playback endless = turns ? MYR_PLAY_PING_PONG : MYR_PLAY_LOOP;
    sequence->playback = read.repeat ? MYR_PLAY_ONCE : endless;
    uint32_t period = turns ? 2 * length - 2 : length;
    for (uint32_t i = 0, phase = 0; i < sequence->count; i++) {
        uint32_t step = phase < length ? phase : period - phase;
        phase = phase + 1 < period ? phase + 1 : 0;
        sequence->frames[i] =
            (uint32_t)document->first_frame + (read.reverse ? read.to - step : read.from + step);
    }
    return MYR_OK;
}

static myr_status read_tag(const myr_sheet_document *document, myr_json_item item,
                           myr_sheet_tag *read) {
    char number[24];
    snprintf(number, sizeof number, "%zu", item.count - 1);
    myr_json_part part = {&document->json, "tag", number};
    json_t *entry = item.value;
    MYR_TRY(myr_json_text(&part, entry, "name", &read->name));
    part.name = read->name;
    MYR_TRY(myr_json_whole(&part, entry, "from", INT32_MAX, &read->from));
    MYR_TRY(myr_json_whole(&part, entry, "to", INT32_MAX, &read->to));
    MYR_TRY(read_direction(&part, entry, read));
    if (myr_json_at(entry, "repeat"))
        MYR_TRY(myr_json_whole(&part, entry, "repeat", INT32_MAX, &read->repeat));
    if (read->from > read->to)
        return myr_json_fail(&part, entry, "from", "\"from\" (%u) is after \"to\" (%u)", read->from,
                             read->to);
    return MYR_OK;
}

static myr_status add_tags(const myr_sheet_document *document, json_t *entries,
                           myr_sheet_tag *tags) {
    size_t count = json_array_size(entries);
    for (myr_json_item item = {entries}; myr_json_next(&item);)
        MYR_TRY(read_tag(document, item, &tags[item.count - 1]));
    if (document->is_aseprite && count)
        myr_sheet_number_tags(document, tags, count);
    for (const myr_sheet_tag *read = tags; read < tags + count; read++) {
        if (read->to < document->frame_count)
            MYR_TRY(add_tag(document, *read));
        else /* Aseprite lists every tag, even where only some frames were exported. */
            myr_warn(
                document->json.env, document->json.file,
                "tag \"%.400s\" is left out: it ends at frame %u, counting from 0, but the sheet "
                "has %zu; export all frames, empty ones too",
                read->name, read->to, document->frame_count);
    }
    return MYR_OK;
}

myr_status myr_sheet_read_tags(const myr_sheet_document *document) {
    const myr_json *json = &document->json;
    json_t *entries = NULL;
    MYR_TRY(myr_json_array(&(myr_json_part){json}, json->root, "meta.frameTags", &entries));
    myr_sheet_tag *tags = myr_alloc(json->env, json_array_size(entries), sizeof *tags);
    myr_status status = tags ? add_tags(document, entries, tags) : MYR_ERROR_MEMORY;
    myr_free(json->env, tags);
    return status;
}
