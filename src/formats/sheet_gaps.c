/* Cutting at transparent gaps: find the pieces, join those of one frame, put them in order. */
#include "formats/pieces.h"
#include "formats/sheet.h"

#include <stdlib.h>

enum { NO_HOST = INT32_MAX };

static int32_t long_side(const myr_piece *piece) {
    return MYR_MAX(piece->right - piece->left, piece->bottom - piece->top);
}

/* The rows or columns between two boxes; negative if they overlap. */
static int32_t gap_between(const myr_piece *a, const myr_piece *b) {
    int32_t across = MYR_MAX(a->left - b->right, b->left - a->right);
    int32_t down = MYR_MAX(a->top - b->bottom, b->top - a->bottom);
    return MYR_MAX(across, down);
}

/* A box that grows may reach more, so this repeats until nothing changes. */
static void join_closer_than(myr_pieces *pieces, int32_t gap) {
    for (size_t before = 0; before != pieces->count;) {
        before = pieces->count;
        myr_piece *end = pieces->items + pieces->count;
        for (myr_piece *a = pieces->items; a < end; a++)
            for (myr_piece *b = a + 1; a->ink && b < end && b->top < a->bottom + gap; b++)
                if (b->ink && gap_between(a, b) < gap)
                    myr_piece_absorb(a, b);
        myr_pieces_tidy(pieces);
    }
}

/* A range of indices that holds every piece that is no larger than this one, and no farther from
 * it than its own size. */
typedef struct neighbours {
    size_t first, end;
} neighbours;

static neighbours find_neighbours(const myr_pieces *pieces, size_t index) {
    const myr_piece *piece = &pieces->items[index];
    int32_t reach = long_side(piece);
    neighbours found = {index, index};
    while (found.first > 0 && pieces->items[found.first - 1].top >= piece->top - 2 * reach)
        found.first--;
    while (found.end < pieces->count && pieces->items[found.end].top <= piece->bottom + reach)
        found.end++;
    return found;
}

static bool is_much_smaller(const myr_piece *piece, const myr_piece *than) {
    return piece->ink <= than->ink / 3 && long_side(piece) <= long_side(than);
}

/* How far a piece stands from the nearest that is not much smaller: the sheet's spacing there. */
static int32_t spacing_around(const myr_pieces *pieces, size_t index, neighbours near) {
    const myr_piece *piece = &pieces->items[index];
    int32_t spacing = long_side(piece);
    for (size_t i = near.first; i < near.end; i++)
        if (i != index && !is_much_smaller(&pieces->items[i], piece))
            spacing = MYR_MIN(spacing, gap_between(piece, &pieces->items[i]));
    return spacing;
}

/* A small frame in a packed sheet stands as far off as any other, and must stay apart. A speck is
 * too small to be a frame. */
static bool belongs_to(const myr_piece *bit, const myr_piece *host, int32_t spacing) {
    int32_t gap = gap_between(bit, host);
    bool is_speck = long_side(bit) <= MYR_MAX((long_side(host) - 1) / 4, 2);
    return is_much_smaller(bit, host) &&
           (is_speck ? gap * 2 <= long_side(host)
                     : gap * 2 <= spacing && gap * 4 <= long_side(host));
}

/* Links each detached bit to the nearest piece that it belongs to. */
static void choose_hosts(myr_pieces *pieces) {
    myr_piece *items = pieces->items;
    for (size_t i = 0; i < pieces->count; i++)
        items[i].link = NO_HOST;
    for (size_t host = 0; host < pieces->count; host++) {
        if (items[host].ink < 3)
            continue;
        neighbours near = find_neighbours(pieces, host);
        int32_t spacing = spacing_around(pieces, host, near);
        for (myr_piece *bit = items + near.first; bit < items + near.end; bit++)
            if (belongs_to(bit, &items[host], spacing) &&
                (bit->link == NO_HOST ||
                 gap_between(bit, &items[host]) <= gap_between(bit, &items[bit->link])))
                bit->link = (uint32_t)host;
    }
}

static void join_detached_bits(myr_pieces *pieces) {
    choose_hosts(pieces);
    for (size_t i = 0; i < pieces->count; i++) {
        size_t host = i;
        while (pieces->items[host].link != NO_HOST) /* ends, since each host is larger */
            host = pieces->items[host].link;
        if (host != i)
            myr_piece_absorb(&pieces->items[host], &pieces->items[i]);
    }
    myr_pieces_tidy(pieces);
    join_closer_than(pieces, 0);
}

static int compare_as_read(const void *first, const void *second) {
    const myr_piece *a = first;
    const myr_piece *b = second;
    return a->link != b->link ? (int)a->link - (int)b->link : a->left - b->left;
}

/* A transparent row across the picture starts a new line, so frames of differing heights stay in
 * one. A piece right below another is also a line later, as beside one tall frame. */
static myr_status sort_as_read(myr_env *env, myr_pieces *pieces, uint32_t width) {
    uint32_t *next_line = myr_alloc(env, width, sizeof *next_line);
    if (!next_line)
        return MYR_ERROR_MEMORY;
    uint32_t first_line = 0;
    uint32_t line_count = 0;
    int32_t lowest = 0;
    for (myr_piece *piece = pieces->items; piece < pieces->items + pieces->count; piece++) {
        if (piece->top >= lowest)
            first_line = line_count;
        lowest = MYR_MAX(lowest, piece->bottom);
        piece->link = first_line;
        for (int32_t x = piece->left; x < piece->right; x++)
            piece->link = MYR_MAX(piece->link, next_line[x]);
        for (int32_t x = piece->left; x < piece->right; x++)
            next_line[x] = piece->link + 1;
        line_count = MYR_MAX(line_count, piece->link + 1);
    }
    myr_free(env, next_line);
    qsort(pieces->items, pieces->count, sizeof *pieces->items, compare_as_read);
    return MYR_OK;
}

static myr_status add_frames(myr_env *env, const myr_pieces *pieces, bool align_feet,
                             myr_sheet_layout *layout) {
    int32_t widest = 0;
    int32_t tallest = 0;
    const myr_piece *end = pieces->items + pieces->count;
    for (const myr_piece *piece = pieces->items; piece < end && align_feet; piece++) {
        widest = MYR_MAX(widest, piece->right - piece->left);
        tallest = MYR_MAX(tallest, piece->bottom - piece->top);
    }
    for (const myr_piece *piece = pieces->items; piece < end; piece++) {
        myr_frame *frame = myr_sheet_add_frame(env, layout, NULL);
        if (!frame)
            return env->error.status;
        uint32_t width = (uint32_t)(piece->right - piece->left);
        uint32_t height = (uint32_t)(piece->bottom - piece->top);
        frame->region = (myr_region){(uint32_t)piece->left, (uint32_t)piece->top, width, height};
        frame->untrimmed_width = MYR_MAX(width, (uint32_t)widest);
        frame->untrimmed_height = MYR_MAX(height, (uint32_t)tallest);
        frame->trim_left = (frame->untrimmed_width - width) / 2;
        frame->trim_top = frame->untrimmed_height - height;
    }
    return MYR_OK;
}

static myr_status cut(myr_env *env, myr_pixels pixels, const myr_sheet_desc *desc,
                      myr_pieces *pieces, myr_sheet_layout *layout) {
    const char *file = myr_sheet_file(layout);
    MYR_TRY(myr_pieces_find(env, file, pixels, pieces));
    if (!pieces->count)
        return myr_fail_at(env, MYR_ERROR_FORMAT, file, 0, 0,
                           "the picture is wholly transparent, so it has no frames");
    join_closer_than(pieces, (int32_t)MYR_MIN(desc->min_gap, MYR_MAX_IMAGE_SIZE));
    if (!desc->min_gap)
        join_detached_bits(pieces);
    if (pieces->count == 1)
        myr_warn(env, file,
                 "no transparent gap parts the picture, so it is one frame; give a grid");
    MYR_TRY(sort_as_read(env, pieces, pixels.width));
    return add_frames(env, pieces, desc->align_feet, layout);
}

myr_status myr_sheet_cut_gaps(myr_env *env, myr_pixels pixels, const myr_sheet_desc *desc,
                              myr_sheet_layout *layout) {
    myr_pieces pieces = {0};
    myr_status status = cut(env, pixels, desc, &pieces, layout);
    myr_free(env, pieces.items);
    return status;
}
