/* A grid as a body of draw/body.h. */
#ifndef MYR_TILES_MESH_TILES_H
#define MYR_TILES_MESH_TILES_H

#include "draw/body.h"
#include "draw/mesh.h"
#include "tiles/grid.h"

#include <myriad/mesh_tiles.h>

/* The tiles that one draw shows: those of a mesh, or for the null mesh all cubes and quads. */
typedef struct myr_batch {
    myr_mesh mesh;
    bool has_holes;      /* its fragments must be tested for alpha */
    uint32_t address[2]; /* of the mesh's vertices, as the table has it */
} myr_batch;

/* What shaders know of a palette, as in tiles/mesh_tiles.wgsl. */
typedef struct myr_shape_table {
    myr_range range;
    uint64_t version;  /* of the palette; 0 if it is to be made afresh */
    uint64_t removals; /* of the context's images */
    uint32_t tile_count;
    MYR_ARRAY(myr_batch) batches;
    myr_box overhang; /* holds any tile, in cells from its cell's lowest corner */
    uint32_t needs;   /* of the images */
    bool has_cubes, has_meshes;
} myr_shape_table;

typedef struct myr_mesh_tiles_object {
    myr_body body;
    myr_mesh_tiles_desc desc;
    myr_shape_table table;
    const myr_grid_object *grid; /* while it is being drawn */
} myr_mesh_tiles_object;

/* ---- mesh_table.c ---- */

/* The part of checking a palette's tile that is about 3D. */
myr_status myr_check_tile_shape(myr_context *context, uint32_t id, const myr_tile_desc *desc);

/* Makes the table afresh if the palette has changed, or an image or a mesh is gone. */
myr_status myr_shape_table_update(myr_context *context, myr_shape_table *table,
                                  const myr_palette_object *palette, bool upright);

/* Tells the table where the meshes are, which any resize of a range may change. */
myr_status myr_shape_table_locate_meshes(myr_context *context, myr_shape_table *table);

/* ---- mesh_draw.c ---- */

/* Holds the cells whose tiles may reach into a box of the world. */
myr_region myr_mesh_tiles_window(const myr_mesh_tiles_object *tiles, myr_box reach);

/* For its myr_body_type. */
myr_status myr_mesh_tiles_draw(myr_body *body, myr_gaze *gaze, uint32_t number);
myr_program myr_mesh_tiles_surfaces(myr_body *const *bodies, uint32_t count, const myr_eye *eye);

/* ---- mesh_tiles.c ---- */

/* The place in the world of a point in cells from the origin, along the world's axes. */
myr_dvec3 myr_mesh_tiles_place(const myr_mesh_tiles_desc *desc, myr_dvec3 cells);

/* A cell's lowest corner, in cells from the origin. */
static inline myr_dvec3 myr_cell_corner(bool upright, double column, double row) {
    return upright ? (myr_dvec3){column, -row - 1, 0} : (myr_dvec3){column, 0, row};
}

#endif
