#include "formats/pieces.h"

#include <stdlib.h>

void myr_piece_absorb(myr_piece *piece, myr_piece *other) {
    piece->left = MYR_MIN(piece->left, other->left);
    piece->top = MYR_MIN(piece->top, other->top);
    piece->right = MYR_MAX(piece->right, other->right);
    piece->bottom = MYR_MAX(piece->bottom, other->bottom);
    piece->ink += other->ink;
    other->ink = 0;
}

static int compare_from_top(const void *first, const void *second) {
    const myr_piece *a = first;
    const myr_piece *b = second;
    return a->top != b->top ? a->top - b->top : a->left - b->left;
}

void myr_pieces_tidy(myr_pieces *pieces) {
    size_t kept = 0;
    for (size_t i = 0; i < pieces->count; i++)
        if (pieces->items[i].ink)
            pieces->items[kept++] = pieces->items[i];
    pieces->count = kept;
    if (kept)
        qsort(pieces->items, kept, sizeof *pieces->items, compare_from_top);
}

/* Union-find over labels, a label being an index + 1. Each piece links to its absorber's. */
static uint32_t find_root(myr_piece *pieces, uint32_t label) {
    while (pieces[label - 1].link != label) {
        pieces[label - 1].link = pieces[pieces[label - 1].link - 1].link;
        label = pieces[label - 1].link;
    }
    return label;
}

/* Joins a run of ink to all that it touches in the row above, and returns its label. The run is
 * appended only if it touches nothing, so there must be room for one more. */
static uint32_t add_run(myr_pieces *pieces, myr_piece run, const uint32_t *above) {
    uint32_t label = 0;
    for (int32_t x = run.left - 1; x <= run.right; x++) {
        uint32_t touched = above[x] ? find_root(pieces->items, above[x]) : 0;
        if (!label) {
            label = touched;
        } else if (touched && touched != label) {
            myr_piece_absorb(&pieces->items[label - 1], &pieces->items[touched - 1]);
            pieces->items[touched - 1].link = label;
        }
    }
    if (label) {
        myr_piece_absorb(&pieces->items[label - 1], &run);
        return label;
    }
    run.link = (uint32_t)pieces->count + 1;
    pieces->items[pieces->count++] = run;
    return run.link;
}

static myr_status label_row(myr_env *env, myr_pixels pixels, int32_t y, const uint32_t *above,
                            uint32_t *labels, myr_pieces *pieces) {
    const uint8_t *alpha = myr_pixels_at(pixels, 0, (uint32_t)y) + 3;
    int32_t width = (int32_t)pixels.width;
    for (int32_t x = 0; x < width; x++) {
        int32_t end = x;
        while (end < width && alpha[end * 4])
            end++;
        if (end > x) {
            MYR_TRY(MYR_RESERVE(env, *pieces, pieces->count + 1));
            uint32_t label =
                add_run(pieces, (myr_piece){x, y, end, y + 1, (uint32_t)(end - x), 0}, above);
            while (x < end)
                labels[x++] = label;
        }
        labels[x] = 0;
    }
    return MYR_OK;
}

myr_status myr_pieces_find(myr_env *env, const char *file, myr_pixels pixels, myr_pieces *pieces) {
    /* Two rows of labels, each with an empty one at both ends. */
    size_t row = (size_t)pixels.width + 2;
    uint32_t *labels = myr_alloc(env, 2 * row, sizeof *labels);
    myr_status status = labels ? MYR_OK : MYR_ERROR_MEMORY;
    /* Labels outnumber pieces, since a ragged outline starts in many places. */
    size_t most_labels = (size_t)MYR_MAX_PIECES * 16;
    for (uint32_t y = 0; y < pixels.height && status == MYR_OK && pieces->count <= most_labels; y++)
        status = label_row(env, pixels, (int32_t)y, labels + (y + 1) % 2 * row + 1,
                           labels + y % 2 * row + 1, pieces);
    myr_free(env, labels);
    MYR_TRY(status);
    if (pieces->count <= most_labels)
        myr_pieces_tidy(pieces);
    if (pieces->count > MYR_MAX_PIECES)
        return myr_fail_at(env, MYR_ERROR_LIMIT, file, 0, 0,
                           "the picture has more than the limit of %d separate pieces; give a grid",
                           MYR_MAX_PIECES);
    return MYR_OK;
}
