/* A grid drawn in 3D, as cubes, quads and meshes, with a view's camera_3d and sun. A frame costs
 * what is within the camera's far distance, however large the grid is. */
#ifndef MYRIAD_MESH_TILES_H
#define MYRIAD_MESH_TILES_H

#include <myriad/grid.h>

#ifdef __cplusplus
extern "C" {
#endif

MYR_DECLARE_ID(myr_mesh_tiles);

/* In one context. */
#define MYR_MAX_MESH_TILES 256

/* Columns run along +x. In a flat grid rows run along +z and tiles rise along +y; in an upright one
 * rows run down, along -y, and tiles stand out along +z. Meshes keep y up in both. */
typedef struct myr_mesh_tiles_desc {
    myr_grid grid;
    myr_palette palette;
    myr_dvec3 origin;   /* the grid's top left corner */
    myr_vec3 cell_size; /* along the world's axes; default 1 each */
    bool upright;
    float corner_shade; /* how much darker it gets where cubes meet in a hollow, from 0 to 1 */
    bool hidden;
} myr_mesh_tiles_desc;

MYR_API myr_mesh_tiles myr_mesh_tiles_create_sized(myr_layer layer, const myr_mesh_tiles_desc *desc,
                                                   size_t desc_size);
/* Shows a grid in a layer, behind the layer's sprites. Later changes to the grid and the palette
 * show at once, and either may be shared. All the mesh tiles that a view draws hide and shadow each
 * other. They are opaque, with holes where alpha is below a half. */
static inline myr_mesh_tiles myr_mesh_tiles_create(myr_layer layer,
                                                   const myr_mesh_tiles_desc *desc) {
    return myr_mesh_tiles_create_sized(layer, desc, sizeof *desc);
}

MYR_API myr_status myr_mesh_tiles_configure_sized(myr_mesh_tiles tiles,
                                                  const myr_mesh_tiles_desc *desc,
                                                  size_t desc_size);
/* Replaces all the settings. */
static inline myr_status myr_mesh_tiles_configure(myr_mesh_tiles tiles,
                                                  const myr_mesh_tiles_desc *desc) {
    return myr_mesh_tiles_configure_sized(tiles, desc, sizeof *desc);
}

/* Leaves the grid and the palette. */
MYR_API myr_status myr_mesh_tiles_destroy(myr_mesh_tiles tiles);

/* All zero if nothing was hit, or if the tiles have been destroyed since. */
typedef struct myr_mesh_tile_hit {
    myr_mesh_tiles tiles;
    myr_cell cell;
    myr_dvec3 place; /* on the tile's surface */
} myr_mesh_tile_hit;

MYR_API myr_readback myr_mesh_tile_pick_sized(const myr_view *view, size_t view_size,
                                              myr_vec2 pixel);
/* Asks for a myr_mesh_tile_hit: the nearest tile that the view shows at the centre of the target's
 * pixel that holds this point. The view need not be drawn. */
static inline myr_readback myr_mesh_tile_pick(const myr_view *view, myr_vec2 pixel) {
    return myr_mesh_tile_pick_sized(view, sizeof *view, pixel);
}

#ifdef __cplusplus
}
#endif
#endif
