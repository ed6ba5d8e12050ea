/* Mean colours of ever larger squares of cells. It is made when a view first needs it, and from
 * then on only what edits have touched is made again. */
#include "shaders.h"
#include "tiles/tiles.h"

myr_pyramid_level myr_pyramid_level_of(const myr_grid_object *grid, uint32_t level) {
    myr_pyramid_level found = {0, grid->width, grid->height};
    for (uint32_t finer = 0; finer < level; finer++) {
        if (finer >= MYR_FIRST_PYRAMID_LEVEL)
            found.offset += found.width * found.height;
        found.width = (found.width + 1) / 2;
        found.height = (found.height + 1) / 2;
    }
    return found;
}

uint32_t myr_pyramid_top(const myr_grid_object *grid) {
    uint32_t level = MYR_FIRST_PYRAMID_LEVEL;
    while ((MYR_MAX(grid->width, grid->height) - 1) >> level)
        level++;
    return level;
}

/* As in tiles/pyramid.wgsl. */
typedef struct job {
    myr_region texels;
    uint32_t from_offset, from_width, from_height, to_offset, to_width;
} job;

void myr_pyramid_update(myr_tiles_object *tiles) {
    const myr_grid_object *grid = myr_tiles_grid(tiles);
    myr_region cells = myr_grid_changes_since(grid, tiles->pyramid_version);
    for (uint32_t level = MYR_FIRST_PYRAMID_LEVEL; level <= myr_pyramid_top(grid); level++) {
        myr_pyramid_level from = myr_pyramid_level_of(grid, level - 1);
        myr_pyramid_level to = myr_pyramid_level_of(grid, level);
        myr_region texels = {cells.x >> level, cells.y >> level};
        texels.width = ((cells.x + cells.width - 1) >> level) + 1 - texels.x;
        texels.height = ((cells.y + cells.height - 1) >> level) + 1 - texels.y;
        job work = {texels,      tiles->pyramid.offset + from.offset, from.width,
                    from.height, tiles->pyramid.offset + to.offset,   to.width};
        uint32_t constants = myr_gpu_constants(&tiles->context->gpu, &work, sizeof work);
        myr_tiles_dispatch(tiles,
                           (myr_program){{{&myr_wgsl_tiles_pyramid},
                                          {{"FROM_CELLS", level == MYR_FIRST_PYRAMID_LEVEL}}},
                                         {{"job", .constants = constants}}},
                           texels.width * texels.height);
    }
}
