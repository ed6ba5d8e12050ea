/* Small maps, and pictures written as text: rows between slashes, and a letter for each pixel.
 * R, G, B, W, Y, C, M and K are opaque colours, the same in lower case are half transparent, and a
 * dot is clear. In what is expected, ? is anything. */
#ifndef TESTS_SUPPORT_MAPS_H
#define TESTS_SUPPORT_MAPS_H

#include "support/files.h"

/* A tileset whose only tile, gid 1, is quad.png: "RG/BW". */
#define QUAD_TILESET                                                                               \
    "<tileset firstgid='1' name='quad' tilewidth='2' tileheight='2'>"                              \
    "<image source='quad.png'/></tileset>"

/* Gids 1 to 4 are the pixels of quad.png. */
#define DOT_TILESET                                                                                \
    "<tileset firstgid='1' name='dots' tilewidth='1' tileheight='1'>"                              \
    "<image source='quad.png'/></tileset>"

#define CSV(cells) "<data encoding='csv'>" cells "</data>"

void test_write_art(const char *path, const char *art);

/* Writes a Tiled map of square cells, with each ' as ". It is orthogonal unless `attributes` give
 * an orientation. */
void test_write_tmx(const char *path, uint32_t columns, uint32_t rows, uint32_t cell,
                    const char *attributes, const char *content);

/* An LDtk level that has this one layer. `members` and `tiles` are JSON, with ' for ". */
typedef struct test_ldtk {
    const char *picture; /* of the tileset */
    uint32_t picture_width, picture_height, spacing;
    uint32_t columns, rows, cell;
    const char *type;    /* default "Tiles" */
    const char *members; /* of the layer: its tiles, values or entities */
} test_ldtk;

void test_write_ldtk(const char *path, test_ldtk project);

/* Checks the size too. */
#define assert_art(pixels, art) test_check_art(pixels, art, __FILE__, __LINE__)
void test_check_art(myr_pixels pixels, const char *art, const char *file, int line);

myr_region test_art_size(const char *art);

#endif
