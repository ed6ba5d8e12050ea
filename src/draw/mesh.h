/* Meshes, as draw/mesh.wgsl reads them. */
#ifndef MYR_DRAW_MESH_H
#define MYR_DRAW_MESH_H

#include "draw/context.h"

#include <myriad/mesh.h>

typedef struct myr_mesh_object {
    myr_range vertices;
    myr_buffer indices;
    uint32_t index_count;
    float radius;      /* about the y axis */
    float bottom, top; /* along it */
    bool two_sided;
} myr_mesh_object;

extern const myr_object_type myr_mesh_type;

#endif
