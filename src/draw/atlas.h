/* The atlas: rectangles of premultiplied RGBA8 on the pages of one array texture. They need no
 * gaps, because draw/sample.wgsl clamps to each. */
#ifndef MYR_DRAW_ATLAS_H
#define MYR_DRAW_ATLAS_H

#include "gpu/gpu.h"

#define MYR_PAGE_SIZE 2048U

typedef struct myr_piece {
    uint32_t page;
    myr_region region;
} myr_piece;

/* The pieces of one picture. It must not move while it is in the atlas. */
typedef struct myr_atlas_entry {
    myr_piece *pieces;
    uint32_t count;
    struct myr_atlas_entry *next, **link; /* `link` points at this entry; null while outside */
} myr_atlas_entry;

typedef struct myr_page myr_page;
typedef MYR_ARRAY(myr_page *) myr_pages;

typedef struct myr_atlas {
    myr_gpu *gpu;
    myr_texture texture;
    WGPUSampler sampler;
    myr_pages pages;
    myr_atlas_entry *entries;
    uint64_t live, freed; /* texels in entries, and those given up since the last packing */
    bool moved;           /* pieces have changed places; for the owner to clear */
} myr_atlas;

myr_status myr_atlas_start(myr_atlas *atlas, myr_gpu *gpu);
void myr_atlas_stop(myr_atlas *atlas);

/* Finds places for pieces whose sizes are filled in. Other entries may move. */
myr_status myr_atlas_add(myr_atlas *atlas, myr_atlas_entry *entry);

/* Harmless for an entry that was never added. */
void myr_atlas_remove(myr_atlas *atlas, myr_atlas_entry *entry);

/* Gives back memory if most of the pages are empty. Entries may move. */
myr_status myr_atlas_trim(myr_atlas *atlas);

/* Records a copy of part of a texture, from (x, y), into a piece. */
void myr_atlas_copy(myr_atlas *atlas, const myr_texture *from, uint32_t x, uint32_t y,
                    const myr_piece *to);

#endif
