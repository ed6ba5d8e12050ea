#ifndef TILES_BRUSH_H
#define TILES_BRUSH_H

#include "cell.h"

#include <myriad/myriad.h>

enum { SMALLEST_BRUSH = 2, LARGEST_BRUSH = 128 };

typedef struct brush {
    terrain terrain;
    int32_t radius; /* in cells */
} brush;

/* Paints a line. What lies outside the grid is left out. */
void brush_stroke(myr_grid grid, brush tip, myr_cell from, myr_cell to);

#endif
