/* The connected parts of a picture that are not transparent. */
#ifndef MYR_FORMATS_PIECES_H
#define MYR_FORMATS_PIECES_H

#include "formats/picture.h"

#define MYR_MAX_PIECES 262144

typedef struct myr_piece {
    int32_t left, top, right, bottom; /* the last two exclusive */
    uint32_t ink;                     /* its pixels; 0 once it is part of another */
    uint32_t link;                    /* for whoever works on the pieces */
} myr_piece;

typedef MYR_ARRAY(myr_piece) myr_pieces;

/* Pixels that touch at a corner are connected. The caller frees the array, even on failure. */
myr_status myr_pieces_find(myr_env *env, const char *file, myr_pixels pixels, myr_pieces *pieces);

void myr_piece_absorb(myr_piece *piece, myr_piece *other);

/* Drops those that were absorbed, and sorts the rest from the top. */
void myr_pieces_tidy(myr_pieces *pieces);

#endif
