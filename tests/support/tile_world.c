#include "support/tile_world.h"

#include <math.h>
#include <stdlib.h>

myr_tiles_desc test_layout(uint32_t number) {
    if (number == 0)
        return (myr_tiles_desc){.cell_size = {16, 12}};
    if (number == 1)
        return (myr_tiles_desc){.cell_size = {24, 12}, .layout = MYR_LAYOUT_ISOMETRIC};
    return (myr_tiles_desc){.cell_size = {20, 16},
                            .layout = number < 6 ? MYR_LAYOUT_STAGGERED : MYR_LAYOUT_HEXAGONAL,
                            .stagger_columns = number % 2 == 1,
                            .stagger_even = number / 2 % 2 == 0,
                            .hex_side = number < 8 ? 0 : 6};
}

test_world test_world_begin(test_stage *stage, myr_layer layer, myr_tiles_desc desc, uint32_t width,
                            uint32_t height) {
    desc.grid = myr_grid_create(stage->context, width, height);
    desc.palette = myr_palette_create(stage->context);
    myr_tiles tiles = myr_tiles_create(layer, &desc);
    assert_false(MYR_IS_NULL(tiles));
    uint16_t *ids = test_scratch(stage, (size_t)width * height, sizeof *ids);
    return (test_world){stage, desc, tiles, width, height, ids};
}

void test_world_end(test_world *world) {
    assert_ok(myr_tiles_destroy(world->tiles));
    assert_ok(myr_grid_destroy(world->desc.grid));
    assert_ok(myr_palette_destroy(world->desc.palette));
}

void test_world_define(test_world *world, uint32_t id, myr_tile_desc tile) {
    assert_in_range(id, 1, TEST_WORLD_IDS - 1);
    assert_ok(myr_palette_set(world->desc.palette, id, &tile));
    world->palette[id] = tile;
    world->defined[id] = true;
}

void test_world_write(const test_world *world) {
    assert_ok(myr_grid_write(world->desc.grid, (myr_region){0, 0, world->width, world->height},
                             world->ids, sizeof *world->ids));
}

void test_world_scatter(test_world *world, uint32_t first, uint32_t last, uint64_t seed) {
    for (size_t i = 0; i < (size_t)world->width * world->height; i++)
        world->ids[i] = (uint16_t)(first + test_random_below(&seed, last + 1 - first));
    test_world_write(world);
}

uint32_t test_world_id(const test_world *world, myr_cell cell) {
    if (cell.x < 0 || cell.y < 0 || cell.x >= (int32_t)world->width ||
        cell.y >= (int32_t)world->height)
        return 0;
    return world->ids[(size_t)cell.y * world->width + (size_t)cell.x];
}

/* ---- Places. Staggered columns are staggered rows with x and y swapped. ---- */

static bool is_swapped(const myr_tiles_desc *desc) {
    return desc->stagger_columns && desc->layout >= MYR_LAYOUT_STAGGERED;
}

static myr_dvec2 oriented(const myr_tiles_desc *desc, double x, double y) {
    return is_swapped(desc) ? (myr_dvec2){y, x} : (myr_dvec2){x, y};
}

static double upright_side(const myr_tiles_desc *desc, myr_dvec2 size) {
    if (desc->layout == MYR_LAYOUT_HEXAGONAL)
        return desc->hex_side > 0 ? desc->hex_side : size.y / 2;
    return desc->layout == MYR_LAYOUT_ORTHOGONAL ? size.y : 0;
}

static double row_shift(const myr_tiles_desc *desc, double row) {
    return ((int64_t)row % 2 == 0) == desc->stagger_even ? 0.5 : 0;
}

myr_dvec2 test_cell_corner(const myr_tiles_desc *desc, myr_cell cell) {
    myr_dvec2 size = oriented(desc, desc->cell_size.x, desc->cell_size.y);
    myr_dvec2 at = oriented(desc, cell.x, cell.y);
    myr_dvec2 corner = {at.x * size.x, at.y * size.y};
    if (desc->layout == MYR_LAYOUT_ISOMETRIC)
        corner = (myr_dvec2){(at.x - at.y) * size.x / 2, (at.x + at.y) * size.y / 2};
    else if (desc->layout != MYR_LAYOUT_ORTHOGONAL)
        corner = oriented(desc, (at.x + row_shift(desc, at.y)) * size.x,
                          at.y * (size.y + upright_side(desc, size)) / 2);
    return (myr_dvec2){desc->origin.x + corner.x, desc->origin.y + corner.y};
}

myr_dvec2 test_cell_middle(const myr_tiles_desc *desc, myr_cell cell) {
    myr_dvec2 corner = test_cell_corner(desc, cell);
    return (myr_dvec2){corner.x + desc->cell_size.x / 2, corner.y + desc->cell_size.y / 2};
}

myr_cell test_cell_at(const myr_tiles_desc *desc, myr_dvec2 place) {
    myr_dvec2 size = oriented(desc, desc->cell_size.x, desc->cell_size.y);
    myr_dvec2 at = oriented(desc, place.x - desc->origin.x, place.y - desc->origin.y);
    double x = at.x / size.x, y = at.y / size.y;
    if (desc->layout == MYR_LAYOUT_ORTHOGONAL)
        return (myr_cell){(int32_t)floor(x), (int32_t)floor(y)};
    if (desc->layout == MYR_LAYOUT_ISOMETRIC)
        return (myr_cell){(int32_t)floor(y + x - 0.5), (int32_t)floor(y - x + 0.5)};
    double roof = (size.y - upright_side(desc, size)) / 2, pitch = size.y - roof;
    double row = floor(at.y / pitch), along = x - row_shift(desc, row);
    if (at.y - row * pitch < roof * fabs(2 * (along - floor(along)) - 1))
        row--;
    myr_dvec2 cell = oriented(desc, floor(x - row_shift(desc, row)), row);
    return (myr_cell){(int32_t)cell.x, (int32_t)cell.y};
}

void test_cell_outline(const myr_tiles_desc *desc, myr_cell cell, myr_dvec2 *corners) {
    myr_dvec2 size = oriented(desc, desc->cell_size.x, desc->cell_size.y);
    double x = size.x / 2, y = size.y / 2, side = upright_side(desc, size) / 2;
    myr_dvec2 around[] = {{0, -y}, {x, -side}, {x, side}, {0, y}, {-x, side}, {-x, -side}};
    myr_dvec2 middle = test_cell_middle(desc, cell);
    for (size_t i = 0; i < 6; i++) {
        myr_dvec2 step = oriented(desc, around[i].x, around[i].y);
        corners[is_swapped(desc) ? 5 - i : i] = (myr_dvec2){middle.x + step.x, middle.y + step.y};
    }
}

myr_dvec2 test_place_shown(const myr_view *view, test_picture picture, double x, double y) {
    myr_camera camera = view->camera;
    double cosine = cos((double)camera.rotation), sine = sin((double)camera.rotation);
    x = (x - picture.width / 2.0) / camera.zoom;
    y = (y - picture.height / 2.0) / camera.zoom;
    return (myr_dvec2){camera.center.x + x * cosine - y * sine,
                       camera.center.y + x * sine + y * cosine};
}

/* ---- Pictures ---- */

test_picture test_cell_picture(test_stage *stage, const myr_tiles_desc *desc, myr_color color) {
    test_picture picture = test_plain_picture(stage, (uint32_t)desc->cell_size.x,
                                              (uint32_t)desc->cell_size.y, TEST_CLEAR);
    myr_dvec2 corner = test_cell_corner(desc, (myr_cell){0});
    for (uint32_t y = 0; y < picture.height; y++) {
        for (uint32_t x = 0; x < picture.width; x++) {
            /* Just off the centre, which may be on an edge. */
            myr_cell cell =
                test_cell_at(desc, (myr_dvec2){corner.x + x + 0.5001, corner.y + y + 0.501});
            if (cell.x == 0 && cell.y == 0)
                *test_at(picture, x, y) = color;
        }
    }
    return picture;
}

static myr_color multiplied(myr_color a, myr_color b) {
    a = test_color_distance(a, TEST_CLEAR) ? a : TEST_WHITE;
    b = test_color_distance(b, TEST_CLEAR) ? b : TEST_WHITE;
    return (myr_color){(a.r * b.r + 127) / 255, (a.g * b.g + 127) / 255, (a.b * b.b + 127) / 255,
                       (a.a * b.a + 127) / 255};
}

static myr_sprite_desc sprite_of(const test_world *world, const myr_tile_desc *tile,
                                 myr_dvec2 corner) {
    myr_vec2 cell = world->desc.cell_size;
    myr_vec2 size = tile->size;
    if (size.x == 0 && (world->desc.stretch || MYR_IS_NULL(tile->image)))
        size = tile->transpose ? (myr_vec2){cell.y, cell.x} : cell;
    else if (size.x == 0)
        size = myr_image_size(tile->image);
    myr_vec2 box = tile->transpose ? (myr_vec2){size.y, size.x} : size;
    myr_sprite_desc sprite = {.image = tile->image,
                              .position = {(float)corner.x + box.x / 2 + tile->offset.x,
                                           (float)corner.y + cell.y - box.y / 2 + tile->offset.y},
                              .size = size,
                              .rotation = tile->rotation,
                              .color = multiplied(tile->color, world->desc.color),
                              .flip = tile->flip};
    if (tile->transpose) {
        /* Swapping x and y is turning upside down, and then a quarter clockwise. */
        static const myr_flip flips[] = {[MYR_FLIP_NONE] = MYR_FLIP_Y,
                                         [MYR_FLIP_X] = MYR_FLIP_NONE,
                                         [MYR_FLIP_Y] = MYR_FLIP_XY,
                                         [MYR_FLIP_XY] = MYR_FLIP_X};
        sprite.flip = flips[tile->flip];
        sprite.rotation += (float)(TEST_PI / 2);
    }
    for (size_t i = 0; i < world->stage->art.count; i++) {
        const test_art *art = &world->stage->art.items[i];
        if (MYR_IS_SAME(art->image, tile->image))
            sprite.pivot = (myr_vec2){-art->desc.pivot.x, -art->desc.pivot.y};
    }
    return sprite;
}

typedef struct turn {
    double first, second;
    myr_cell cell;
} turn;

static int compare_turns(const void *one, const void *other) {
    const turn *a = one, *b = other;
    if (a->first != b->first)
        return a->first < b->first ? -1 : 1;
    return a->second < b->second ? -1 : 1;
}

size_t test_world_sprites(const test_world *world, myr_sort sort, myr_sprite_desc *sprites,
                          size_t count) {
    const myr_tiles_desc *desc = &world->desc;
    myr_tile_order order = desc->layout == MYR_LAYOUT_ORTHOGONAL ? desc->order : 0;
    bool up = order == MYR_ORDER_RIGHT_UP || order == MYR_ORDER_LEFT_UP;
    bool left = order == MYR_ORDER_LEFT_DOWN || order == MYR_ORDER_LEFT_UP;
    uint32_t cells = desc->hidden ? 0 : world->width * world->height;
    turn *turns = test_scratch(world->stage, cells, sizeof *turns);
    for (uint32_t i = 0; i < cells; i++) {
        myr_cell cell = {(int32_t)(i % world->width), (int32_t)(i / world->width)};
        myr_dvec2 corner = test_cell_corner(desc, cell);
        turns[i] = (turn){up ? -corner.y : corner.y, left ? -corner.x : corner.x, cell};
    }
    qsort(turns, cells, sizeof *turns, compare_turns);
    for (uint32_t i = 0; i < cells; i++) {
        uint32_t id = test_world_id(world, turns[i].cell);
        if (id >= TEST_WORLD_IDS || !world->defined[id] || world->palette[id].hidden)
            continue;
        myr_dvec2 corner = test_cell_corner(desc, turns[i].cell);
        sprites[count] = sprite_of(world, &world->palette[id], corner);
        sprites[count++].depth =
            desc->depth + (sort == MYR_SORT_Y ? (float)corner.y + desc->cell_size.y : 0);
    }
    return count;
}
