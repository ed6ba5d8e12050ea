#include "brush.h"

#include <math.h>

static int32_t within(int32_t value, uint32_t limit) {
    return value < 0 ? 0 : value > (int32_t)limit ? (int32_t)limit : value;
}

/* Land that is painted over keeps its hills. */
static cell repaint(cell old, terrain kind, uint32_t luck) {
    if (old.terrain == kind)
        return old;
    if (kind == SEA)
        return (cell){SEA, 0, 2, old.variant};
    uint32_t light = old.terrain == SEA ? LIGHTS / 2 + luck % 2 : old.light;
    return (cell){kind, TONES / 2 + luck / 2 % 2, light, old.variant};
}

static void dab(myr_grid grid, brush tip, myr_cell middle) {
    static uint32_t ids[(2 * LARGEST_BRUSH + 1) * (2 * LARGEST_BRUSH + 1)];
    myr_region all = myr_grid_region(grid);
    int32_t left = within(middle.x - tip.radius, all.width);
    int32_t right = within(middle.x + tip.radius + 1, all.width);
    int32_t top = within(middle.y - tip.radius, all.height);
    int32_t bottom = within(middle.y + tip.radius + 1, all.height);
    if (left == right || top == bottom)
        return;

    myr_region box = {(uint32_t)left, (uint32_t)top, (uint32_t)(right - left),
                      (uint32_t)(bottom - top)};
    myr_grid_read(grid, box, ids, sizeof *ids);
    uint32_t *id = ids;
    for (int32_t y = top; y < bottom; y++) {
        for (int32_t x = left; x < right; x++, id++) {
            int32_t across = x - middle.x, down = y - middle.y;
            uint32_t luck = scramble((uint32_t)x, (uint32_t)y);
            if (across * across + down * down <= tip.radius * (tip.radius + 1))
                *id = id_of_cell(repaint(cell_of_id(*id), tip.terrain, luck));
        }
    }
    myr_grid_write(grid, box, ids, sizeof *ids);
}

void brush_stroke(myr_grid grid, brush tip, myr_cell from, myr_cell to) {
    int32_t across = to.x - from.x, down = to.y - from.y;
    int64_t dabs = 1 + (int64_t)(2 * hypot(across, down) / tip.radius);
    for (int64_t i = 1; i <= dabs; i++)
        dab(grid, tip,
            (myr_cell){from.x + (int32_t)(across * i / dabs), from.y + (int32_t)(down * i / dabs)});
}
