#ifndef TILES_PALETTES_H
#define TILES_PALETTES_H

#include <myriad/myriad.h>

#define DEEP_SEA 0x0E2A52

/* The one grid is drawn five times over, each time with another palette. BASE is plain squares of
 * colour; on land the next three cover them with rounded patches. */
enum { BASE, SURF, SAND, TURF, SCENERY, PALETTES };

void palettes_create(myr_context *context, myr_palette palettes[PALETTES]);

#endif
