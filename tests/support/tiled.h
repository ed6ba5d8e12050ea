/* Reads Tiled maps without a GPU, and puts what was read into words that tests can compare. */
#ifndef TESTS_SUPPORT_TILED_H
#define TESTS_SUPPORT_TILED_H

#include "formats/map.h"
#include "support/files.h"

/* The starts of a map of 2 by 2 cells, for test_write_json, and its description. */
#define TEST_TMX "<map width='2' height='2' tilewidth='8' tileheight='4'"
#define TEST_TMJ "{'width': 2, 'height': 2, 'tilewidth': 8, 'tileheight': 4"
#define TEST_MAP_WORDS "map 2x2 cell=8,4"

/* Reads a map with `test_env`. Free the model even on failure. */
myr_status test_tiled_read(const char *path, myr_map_model *model);

/* A line for the map and each tileset, tile, layer, chunk and object, with only what is not a
 * default. Or "refused". The result lasts until the next call. */
const char *test_tiled_describe(const char *path);

/* Checks that a map is refused with one error, which is at `place`: "a.tmx:3:14". */
#define assert_refused(path, status, place, words)                                                 \
    test_check_refused(path, status, place, words, __FILE__, __LINE__)
void test_check_refused(const char *path, myr_status status, const char *place, const char *cause,
                        const char *file, int line);

#endif
