/* A tag's "from" and "to" count the frames of the artist's file. They are not the sheet's where it
 * joins several files, or is split by tags; but then frames are often named after their tags. */
#include "formats/sheet_json.h"

#include <string.h>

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

/* Moves a tag to the first series from `*start` on that has its name and its length. */
static bool find_by_name(const myr_sheet_document *document, size_t *start, myr_sheet_tag *read) {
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
static bool find_all_by_name(const myr_sheet_document *document, myr_sheet_tag *tags,
                             size_t count) {
    size_t start = 0;
    for (size_t i = 0; i < count; i++) {
        myr_sheet_tag trial = tags[i];
        if (!find_by_name(document, &start, &trial))
            return false;
    }
    start = 0;
    for (size_t i = 0; i < count; i++)
        find_by_name(document, &start, &tags[i]);
    return true;
}

/* Aseprite lists a file's tags by their first frames, so those of a second file start again. */
static void warn_of_joined_files(const myr_sheet_document *document, const myr_sheet_tag *tags,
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

/* A program that rewrites JSON may sort the hash by its keys, which puts "bat 10" before "bat 2".
 */
static void warn_of_reordered_frames(const myr_sheet_document *document) {
    if (!json_is_object(myr_json_at(document->json.root, "frames")))
        return;
    for (size_t i = 1; i < document->frame_count; i++) {
        const char *a = frame_name(document, i - 1);
        const char *b = frame_name(document, i);
        if (is_same_series(a, b) &&
            (strlen(a) != strlen(b) ? strlen(a) > strlen(b) : strcmp(a, b) > 0)) {
            myr_warn(document->json.env, document->json.file,
                     "frame \"%.200s\" comes before \"%.200s\", so tags may play the wrong frames; "
                     "export the sheet again, as an array if other programs rewrite it",
                     a, b);
            return;
        }
    }
}

void myr_sheet_number_tags(const myr_sheet_document *document, myr_sheet_tag *tags, size_t count) {
    warn_of_reordered_frames(document);
    if (!find_all_by_name(document, tags, count))
        warn_of_joined_files(document, tags, count);
}
