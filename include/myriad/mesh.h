/* Meshes: triangles in 3D. */
#ifndef MYRIAD_MESH_H
#define MYRIAD_MESH_H

#include <myriad/types.h>

#ifdef __cplusplus
extern "C" {
#endif

MYR_DECLARE_ID(myr_mesh);

#define MYR_MAX_MESH_TRIANGLES (1U << 22)

typedef struct myr_vertex {
    myr_vec3 position;
    myr_vec3 normal; /* of any length; default: the triangle's, for flat shading */
    myr_vec2 uv;     /* from the image's top left, {0, 0}, to {1, 1}; beyond that it repeats */
    myr_color color; /* multiplies the image, but for its alpha; all zero: white */
} myr_vertex;

/* A triangle's front is the side from which its corners run anticlockwise. */
typedef struct myr_mesh_desc {
    const myr_vertex *vertices;
    uint32_t vertex_count;
    const uint32_t *indices; /* three for each triangle; default: the vertices in order */
    uint32_t index_count;
    bool two_sided; /* draw the backs too */
} myr_mesh_desc;

MYR_API myr_mesh myr_mesh_create_sized(myr_context *context, const myr_mesh_desc *desc,
                                       size_t desc_size);
/* Copies the triangles to the GPU. A mesh that fills a tile's box runs from -0.5 to 0.5 in x and z,
 * and from 0 to 1 in y. It may be larger. */
static inline myr_mesh myr_mesh_create(myr_context *context, const myr_mesh_desc *desc) {
    return myr_mesh_create_sized(context, desc, sizeof *desc);
}

/* Destroys the mesh. Tiles that still have it are no longer drawn. */
MYR_API myr_status myr_mesh_destroy(myr_mesh mesh);

#ifdef __cplusplus
}
#endif
#endif
