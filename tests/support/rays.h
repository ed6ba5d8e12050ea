/* A plain ray caster for mesh tiles, written from the public headers. It tries every triangle of
 * every tile, hidden or not. It knows the pictures that test_image made, and takes the nearest
 * texel at full size. Cameras, suns and tiles must have no member left to its default. */
#ifndef TESTS_SUPPORT_RAYS_H
#define TESTS_SUPPORT_RAYS_H

#include "support/looks.h"

typedef struct test_triangle test_triangle;

/* Starts as {stage}, and lasts for a case. */
typedef struct test_world {
    test_stage *stage;
    test_triangle *triangles;
    size_t count;
} test_world;

/* `mesh` is what the tile's mesh was made from, or null. */
void test_world_add(test_world *world, const myr_mesh_tiles_desc *grid, myr_cell cell,
                    const myr_tile_desc *tile, const myr_mesh_desc *mesh);

typedef struct test_ray {
    bool hit, shadowed;
    myr_cell cell;
    myr_dvec3 place;
    double color[3]; /* from 0 to 255 */
} test_ray;

/* What a view of a whole target shows at a point, in pixels. */
test_ray test_cast(const test_world *world, const myr_view *view, double x, double y);

/* A place as the camera sees it: x and y from -1 to 1 across the picture and up it, each times w;
 * and its distance. */
typedef struct test_seen_place {
    double x, y, w, distance;
} test_seen_place;

test_seen_place test_see(const myr_view *view, myr_dvec3 place);

#endif
