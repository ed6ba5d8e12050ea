/* A grid as a source of quads. How it is drawn depends on the view:
 *
 * - Usually it is one quad, and each pixel looks up the few cells whose tiles can reach it.
 * - Where cells are tiny, each pixel averages the mean colours of those it covers; and where it
 *   covers very many, the texels of a pyramid of such means.
 * - Where tiles sort one by one, or too many can reach a pixel, each cell in view is a quad. */
#ifndef MYR_TILES_TILES_H
#define MYR_TILES_TILES_H

#include "draw/view.h"
#include "tiles/grid.h"
#include "tiles/lattice.h"

typedef enum myr_tile_method {
    MYR_METHOD_LOOK_UP,
    MYR_METHOD_AVERAGE_CELLS,
    MYR_METHOD_AVERAGE_PYRAMID,
    MYR_METHOD_QUADS
} myr_tile_method;

typedef struct myr_heap_place {
    uint32_t bank, offset;
} myr_heap_place;

/* As tiles/lattice.wgsl reads them. */
typedef struct myr_tile_words {
    myr_heap_place cells, palette, looks, means, pyramid;
    uint32_t width, height, row_words, wide, id_count;
    uint32_t lattice, even, order, stretch, sorts_by_y;
    myr_vec2 cell_size, pitch;
    myr_vec2 reach_low, reach_high;
    /* A pixel is at x_axis × x + y_axis × y + offset from `base`: in units from a site, or when
     * averaging squares, in texels from a texel. For quads, `offset` is from the view's origin to
     * `base`.
     */
    myr_vec2 x_axis, y_axis, offset;
    int32_t base[2];
    int32_t box[4]; /* the pixels of the one quad; or the sites in view, from `base` */
    uint32_t level_width, level_height;
    myr_color color;
    float depth;
} myr_tile_words;

/* What the tiles that a grid has held need, as this layout places them. */
typedef struct myr_tile_survey {
    uint64_t palette_version, image_removals; /* when it was made; 0: never */
    uint32_t held_id_count;
    uint64_t live_images; /* of the whole palette, with the frames of its animations */
    myr_bounds reach;     /* of any tile, from its site */
    uint32_t needs;       /* of the whole palette, which is resolved as one */
    myr_vec2 most_texels; /* across and down any tile, as it is shown */
    bool uneven;          /* some tile does not just fill its cell, or is a shape */
    bool any, turns, glows, shows_targets;
} myr_tile_survey;

typedef struct myr_tiles_object {
    myr_source source;
    myr_context *context;
    myr_tiles_desc desc;
    myr_lattice lattice;
    myr_tile_survey survey;

    myr_range looks, means, pyramid;
    uint64_t pyramid_version; /* of the grid that it shows; 0: none */

    /* For the view being drawn. */
    myr_tile_method method;
    myr_tile_words words;
    uint32_t level; /* of the pyramid */
    uint32_t quad_count;
    const struct myr_tiles_object *lender; /* of the looks or means: itself, or one just like it */
    myr_code geometry, shading;
} myr_tiles_object;

/* Null, with the stale id reported. */
myr_tiles_object *myr_tiles_get(myr_tiles tiles);

/* Null if it has been destroyed. */
const myr_grid_object *myr_tiles_grid(const myr_tiles_object *tiles);
const myr_palette_object *myr_tiles_palette(const myr_tiles_object *tiles);

/* Whether the two give each id the same picture, size and place in its cell. */
bool myr_tiles_are_shaped_alike(const myr_tiles_desc *a, const myr_tiles_desc *b);

/* ---- survey.c ---- */

void myr_tiles_survey(myr_tiles_object *tiles);

/* ---- plan.c: chooses the method, and fills in the words that depend on the view ---- */

void myr_tiles_plan(myr_tiles_object *tiles, const myr_sight *sight);

/* For a plan that averages: whether by sites, with their shapes, or by rows of squares. */
bool myr_tiles_averages_sites(const myr_tiles_object *tiles);

/* ---- prepare.c ---- */

myr_status myr_tiles_prepare_draw(myr_source *source, const myr_sight *sight);

/* ---- programs.c ---- */

myr_status myr_tiles_describe(myr_source *source, myr_quads *quads);

/* Runs `kernel` with the tiles' words. It may write the heaps. */
void myr_tiles_dispatch(myr_tiles_object *tiles, myr_program kernel, uint32_t threads);

/* ---- pyramid.c ---- */

/* A texel of level n is the mean of 2ⁿ by 2ⁿ cells. Finer levels would take more memory than they
 * save time. */
#define MYR_FIRST_PYRAMID_LEVEL 2U

typedef struct myr_pyramid_level {
    uint32_t offset, width, height;
} myr_pyramid_level;

myr_pyramid_level myr_pyramid_level_of(const myr_grid_object *grid, uint32_t level);
uint32_t myr_pyramid_top(const myr_grid_object *grid);

/* Records bringing it up to date, from the means; its range must be large enough. */
void myr_pyramid_update(myr_tiles_object *tiles);

#endif
