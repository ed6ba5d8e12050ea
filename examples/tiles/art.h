#ifndef TILES_ART_H
#define TILES_ART_H

#include <myriad/myriad.h>

enum { WAVE_PHASES = 3 };

/* The pictures are square. Those in greys are for a tile to tint. */
typedef struct art {
    myr_image waves[WAVE_PHASES]; /* one animation, begun at different frames */
    myr_image surf, sand, turf;   /* rounded patches, which overlap to make the ground */
    myr_image grass, flowers, boulder, oak, pine, peak, snowy_peak;
} art;

art art_create(myr_context *context);

#endif
