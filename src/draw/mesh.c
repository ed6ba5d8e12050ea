/* A fragment cannot know its triangle, but it does get a flat value from the triangle's first
 * vertex. So each triangle is given a first vertex of its own, which names the other two. */
#include "draw/mesh.h"

#include "draw/vector.h"

/* As in draw/mesh.wgsl. */
typedef struct stored_vertex {
    myr_vec3 position;
    myr_color color;
    myr_vec3 normal;
    uint32_t leads; /* a triangle */
    myr_vec2 uv;
    uint32_t others[2];
} stored_vertex;

#define PAIRS_IN_A_VERTEX (sizeof(stored_vertex) / (2 * sizeof(uint32_t)))

static void destroy_mesh(myr_context *context, void *object) {
    myr_mesh_object *mesh = object;
    myr_range_free(&context->gpu, &mesh->vertices);
    myr_buffer_release(&context->gpu, &mesh->indices);
    myr_free(&context->env, mesh);
}

const myr_object_type myr_mesh_type = {"mesh", destroy_mesh};

static myr_status check(myr_env *env, const myr_mesh_desc *desc, uint32_t corners) {
    if (!desc->vertices || desc->vertex_count == 0)
        return myr_fail(env, MYR_ERROR_ARGUMENT, "the mesh has no vertices");
    if (!desc->indices && desc->index_count)
        return myr_fail(env, MYR_ERROR_ARGUMENT, "the mesh has an index_count, but no indices");
    if (corners == 0 || corners % 3)
        return myr_fail(env, MYR_ERROR_ARGUMENT, "the mesh has %u %s; each triangle takes 3",
                        corners, desc->indices ? "indices" : "vertices and no indices");
    if (MYR_MAX(corners, desc->vertex_count) > 3 * MYR_MAX_MESH_TRIANGLES)
        return myr_fail(env, MYR_ERROR_LIMIT, "a mesh's limit is %u triangles and %u vertices",
                        MYR_MAX_MESH_TRIANGLES, 3 * MYR_MAX_MESH_TRIANGLES);
    for (uint32_t i = 0; i < desc->index_count; i++)
        if (desc->indices[i] >= desc->vertex_count)
            return myr_fail(env, MYR_ERROR_ARGUMENT, "index %u is %u, and the mesh has %u vertices",
                            i, desc->indices[i], desc->vertex_count);
    for (uint32_t i = 0; i < desc->vertex_count; i++) {
        const myr_vertex *vertex = &desc->vertices[i];
        if (!myr_is_finite(myr_widen(vertex->position)) ||
            !myr_is_finite(myr_widen(vertex->normal)) || !isfinite(vertex->uv.x) ||
            !isfinite(vertex->uv.y))
            return myr_fail(env, MYR_ERROR_ARGUMENT, "vertex %u of the mesh is not finite", i);
    }
    return MYR_OK;
}

/* Returns the number of vertices, which grows by one where all of a triangle's lead others. */
static uint32_t arrange(const myr_mesh_desc *desc, uint32_t corners, stored_vertex *vertices,
                        uint32_t *indices) {
    uint32_t count = desc->vertex_count;
    for (uint32_t i = 0; i < count; i++) {
        const myr_vertex *given = &desc->vertices[i];
        vertices[i] = (stored_vertex){
            given->position, myr_color_or_white(given->color),
            myr_narrow(myr_unit_or(myr_widen(given->normal), (myr_dvec3){0})), .uv = given->uv};
    }
    for (uint32_t first = 0; first < corners; first += 3) {
        const uint32_t in_order[] = {first, first + 1, first + 2};
        const uint32_t *given = desc->indices ? desc->indices + first : in_order;
        uint32_t turn = 0;
        while (turn < 3 && vertices[given[turn]].leads)
            turn++;
        uint32_t leader = turn < 3 ? given[turn] : count++;
        vertices[leader] = vertices[given[turn % 3]];
        vertices[leader].leads = true;
        indices[first] = leader;
        for (uint32_t i = 0; i < 2; i++)
            indices[first + 1 + i] = vertices[leader].others[i] = given[(turn + 1 + i) % 3];
    }
    return count;
}

static myr_status upload(myr_gpu *gpu, myr_mesh_object *mesh, const stored_vertex *vertices,
                         uint32_t count, const uint32_t *indices) {
    mesh->bottom = mesh->top = vertices[0].position.y;
    for (uint32_t i = 0; i < count; i++) {
        myr_vec3 at = vertices[i].position;
        mesh->radius = fmaxf(mesh->radius, hypotf(at.x, at.z));
        mesh->bottom = fminf(mesh->bottom, at.y);
        mesh->top = fmaxf(mesh->top, at.y);
    }
    size_t index_bytes = mesh->index_count * sizeof *indices;
    MYR_TRY(myr_range_grow(gpu, &mesh->vertices, count * PAIRS_IN_A_VERTEX, "a mesh's vertices"));
    MYR_TRY(myr_buffer_create(gpu, &mesh->indices, "a mesh's indices", index_bytes,
                              WGPUBufferUsage_Index | WGPUBufferUsage_CopyDst));
    MYR_TRY(myr_gpu_upload(gpu, &mesh->indices, 0, indices, index_bytes));
    MYR_TRY(myr_heaps_flush(gpu));
    return myr_gpu_upload(gpu, &myr_heap_of(gpu, &mesh->vertices)->buffer,
                          myr_range_byte(&mesh->vertices, 0), vertices, count * sizeof *vertices);
}

myr_mesh myr_mesh_create_sized(myr_context *context, const myr_mesh_desc *given,
                               size_t given_size) {
    myr_mesh_desc desc;
    myr_copy_struct(&desc, sizeof desc, given, given_size);
    uint32_t corners = desc.indices ? desc.index_count : desc.vertex_count;
    if (!context || check(&context->env, &desc, corners) != MYR_OK)
        return (myr_mesh){0};
    myr_env *env = &context->env;
    myr_mesh_object *mesh = myr_alloc(env, 1, sizeof *mesh);
    if (!mesh)
        return (myr_mesh){0};
    *mesh = (myr_mesh_object){{.width = 2}, .index_count = corners, .two_sided = desc.two_sided};
    stored_vertex *vertices = myr_alloc(env, desc.vertex_count + corners / 3, sizeof *vertices);
    uint32_t *indices = vertices ? myr_alloc(env, corners, sizeof *indices) : NULL;
    myr_status status = MYR_ERROR_MEMORY;
    if (indices)
        status = upload(&context->gpu, mesh, vertices, arrange(&desc, corners, vertices, indices),
                        indices);
    myr_free(env, vertices);
    myr_free(env, indices);
    if (status != MYR_OK) {
        destroy_mesh(context, mesh);
        return (myr_mesh){0};
    }
    myr_id id = myr_object_add(context, &myr_mesh_type, mesh);
    return MYR_ID_AS(myr_mesh, id);
}

myr_status myr_mesh_destroy(myr_mesh id) {
    return myr_object_destroy(&myr_mesh_type, MYR_ID(id));
}
