/* Aseprite's tags: named ranges of frames. */
#include "formats/sheet_json.h"

#include <string.h>

typedef struct tag {
    const char *name;
    uint32_t from, to;
    uint32_t repeat; /* 0: for ever */
    bool reverse, ping_pong;
} tag;

static myr_status read_direction(const myr_json_part *part, json_t *entry, tag *read) {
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
static myr_status add_tag(const myr_sheet_document *document, tag read) {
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

static myr_status read_tag(const myr_sheet_document *document, myr_json_item item, tag *read) {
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

static const char *frame_name(const myr_sheet_document *document, size_t index) {
    return document->layout->frames.items[document->first_frame + index].name;
}

/* Whether two names differ only in the number that comes last, as "bat 9.ase" and "bat 10.ase". */
static bool is_same_series(const char *a, const char *b) {
    static const char digits[] = "0123456789";
    while (*a && *a == *b) {
        a++;
        b++;
    }
    a += strspn(a, digits);
    b += strspn(b, digits);
    return strcmp(a, b) == 0 && !strpbrk(a, digits);
}

static size_t find_series_end(const myr_sheet_document *document, size_t first) {
    size_t end = first + 1;
    while (end < document->frame_count &&
           is_same_series(frame_name(document, first), frame_name(document, end)))
        end++;
    return end;
}

static bool is_letter(char c) {
    return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c & 0x80);
}

static bool holds_word(const char *text, const char *word) {
    size_t length = strlen(word);
    for (const char *at = strstr(text, word); at && length; at = strstr(at + 1, word))
        if ((at == text || !is_letter(at[-1])) && !is_letter(at[length]))
            return true;
    return false;
}

/* "from" and "to" count the frames of the artist's file. They are not the sheet's where it joins
 * several files, or is split by tags; but then its frames are often named after their tags. So
 * this moves a tag to the first series from `*start` on that has its name and its length. */
static bool find_by_name(const myr_sheet_document *document, size_t *start, tag *read) {
    for (size_t first = *start, end = 0; first < document->frame_count; first = end) {
        end = find_series_end(document, first);
        if (end - first == read->to - read->from + 1 &&
            holds_word(frame_name(document, first), read->name)) {
            read->from = (uint32_t)first;
            read->to = (uint32_t)end - 1;
            *start = end;
            return true;
        }
    }
    return false;
}

/* One stray match proves nothing, so either all tags are moved or none is. */
static bool find_all_by_name(const myr_sheet_document *document, tag *tags, size_t count) {
    size_t start = 0;
    for (size_t i = 0; i < count; i++) {
        tag trial = tags[i];
        if (!find_by_name(document, &start, &trial))
            return false;
    }
    start = 0;
    for (size_t i = 0; i < count; i++)
        find_by_name(document, &start, &tags[i]);
    return true;
}

/* Aseprite lists a file's tags by their first frames, so those of a second file start again. */
static void warn_of_joined_files(const myr_sheet_document *document, const tag *tags,
                                 size_t count) {
    if (find_series_end(document, 0) >= document->frame_count)
        return;
    for (size_t i = 1; i < count; i++) {
        if (tags[i].from < tags[i - 1].from ||
            (tags[i].from == tags[i - 1].from && !tags[i].from)) {
            myr_warn(document->json.env, document->json.file,
                     "tag \"%.400s\" may play the wrong frames: if the sheet joins several files, "
                     "export it with --filename-format '{title} {tag} {tagframe}'",
                     tags[i].name);
            return;
        }
    }
}

static myr_status add_tags(const myr_sheet_document *document, json_t *entries, tag *tags) {
    size_t count = json_array_size(entries);
    for (myr_json_item item = {entries}; myr_json_next(&item);)
        MYR_TRY(read_tag(document, item, &tags[item.count - 1]));
    if (document->is_aseprite && !find_all_by_name(document, tags, count))
        warn_of_joined_files(document, tags, count);
    for (const tag *read = tags; read < tags + count; read++) {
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
    tag *tags = myr_alloc(json->env, json_array_size(entries), sizeof *tags);
    myr_status status = tags ? add_tags(document, entries, tags) : MYR_ERROR_MEMORY;
    myr_free(json->env, tags);
    return status;
}
