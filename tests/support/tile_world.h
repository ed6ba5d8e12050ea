/* A tile layer kept twice: in a context, and as plain arrays with arithmetic of its own, written
 * from the public headers. */
#ifndef TESTS_SUPPORT_TILE_WORLD_H
#define TESTS_SUPPORT_TILE_WORLD_H

#include "support/scenery.h"

#define TEST_WORLD_IDS 32
#define TEST_LAYOUTS 10

typedef struct test_world {
    test_stage *stage;
    myr_tiles_desc desc;
    myr_tiles tiles;
    uint32_t width, height;
    uint16_t *ids;
    myr_tile_desc palette[TEST_WORLD_IDS];
    bool defined[TEST_WORLD_IDS];
} test_world;

/* Each layout, stagger axis and parity in turn. All sites are at whole units. */
myr_tiles_desc test_layout(uint32_t number);

/* Makes an empty grid and palette for `desc`, and shows them in `layer`. */
test_world test_world_begin(test_stage *stage, myr_layer layer, myr_tiles_desc desc, uint32_t width,
                            uint32_t height);
void test_world_end(test_world *world);

void test_world_define(test_world *world, uint32_t id, myr_tile_desc tile);
/* Sends `ids` to the grid. */
void test_world_write(const test_world *world);
/* Gives each cell a random id from `first` to `last`. */
void test_world_scatter(test_world *world, uint32_t first, uint32_t last, uint64_t seed);
/* 0 outside the grid. */
uint32_t test_world_id(const test_world *world, myr_cell cell);

/* The top left corner, and the middle, of a cell's bounding box. */
myr_dvec2 test_cell_corner(const myr_tiles_desc *desc, myr_cell cell);
myr_dvec2 test_cell_middle(const myr_tiles_desc *desc, myr_cell cell);
myr_cell test_cell_at(const myr_tiles_desc *desc, myr_dvec2 place);
/* A cell's six corners, clockwise. Those of a rectangle or diamond repeat. */
void test_cell_outline(const myr_tiles_desc *desc, myr_cell cell, myr_dvec2 *corners);

/* A picture of a cell's shape, a texel to a unit, that tiles the plane exactly. */
test_picture test_cell_picture(test_stage *stage, const myr_tiles_desc *desc, myr_color color);

/* Appends a sprite for each tile, back to front, and returns the new count. A sprite's depth is
 * the key that it has in a layer that sorts by `sort`. */
size_t test_world_sprites(const test_world *world, myr_sort sort, myr_sprite_desc *sprites,
                          size_t count);

/* The place that a view without a viewport shows at a pixel. */
myr_dvec2 test_place_shown(const myr_view *view, test_picture picture, double x, double y);

#endif
