// A mesh's vertices: see draw/mesh.c. `mesh` is the bank and the offset of its range.

struct MeshVertex {
    position: vec3f,
    color: vec3f,
    normal: vec3f,
    uv: vec2f,
    others: vec2u, // of the triangle that it leads
}

fn mesh_vertex(mesh: vec2u, index: u32) -> MeshVertex {
    #unroll i 6
    let pair$i = heap_load(mesh.x, 2u, mesh.y + 6u * index + $i);
    #end
    return MeshVertex(bitcast<vec3f>(vec3u(pair0, pair1.x)), unpack4x8unorm(pair1.y).rgb,
                      bitcast<vec3f>(vec3u(pair2, pair3.x)), bitcast<vec2f>(pair4), pair5);
}
