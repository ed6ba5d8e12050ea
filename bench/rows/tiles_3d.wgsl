// The baseline of tiles-3d: an instance is a cell, and its id the height of its cube.

struct Frame {
    view_projection: mat4x4f, // from the corner
    corner: vec2u,
    columns: u32,
    row_words: u32,
    cells: vec2u, // a bank and an offset
    images: vec4u,
}
var<uniform> frame: Frame;

struct Vertex {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat) image: u32,
    @location(2) @interpolate(flat) light: f32,
}

@vertex
fn vertex_main(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Vertex {
    let at = vec2u(instance % frame.columns, instance / frame.columns);
    let cell = frame.corner + at;
    let word = heap_load(frame.cells.x, 1u, frame.cells.y + cell.y * frame.row_words + cell.x / 2u).x;
    let id = (word >> (cell.x % 2u * 16u)) & 0xFFFFu;

    let normal = vec3f(vec3u(index / 12u) == vec3u(0u, 1u, 2u)) * (f32(index / 6u % 2u) * 2.0 - 1.0);
    let down = vec3f(0.0, abs(normal.y) - 1.0, normal.y);
    let right = cross(normal, down);
    let corner = vec2f((vec2u(0x2Cu, 0x32u) >> vec2u(index % 6u)) & vec2u(1u));
    let size = vec3f(1.0, f32(id), 1.0);
    let place = vec3f(f32(at.x), 0.0, f32(at.y)) + size * (0.5 + 0.5 * normal + (corner.x - 0.5) * right + (corner.y - 0.5) * down);
    let clip = frame.view_projection * vec4f(place, 1.0);

    let direct = max(dot(normal, normalize(vec3f(2.0, 1.0, 3.0))), 0.0);
    let light = pow(0.8, 2.2) * direct + pow(0.6, 2.2) * (0.75 + 0.25 * normal.y);
    // The depth test keeps the greater depth.
    return Vertex(vec4f(clip.xy, clip.w - clip.z, clip.w), corner * vec2f(1.0, abs(dot(size, down))),
                  frame.images[id * $MATERIALS / $LEVELS], pow(light, 1.0 / 2.2));
}

@fragment
fn fragment_main(vertex: Vertex) -> @location(0) vec4f {
    let place = Place(fract(vertex.uv), dpdx(vertex.uv), dpdy(vertex.uv));
    return vec4f(sample_image(lookup_for(vertex.image, place.dx, place.dy), place).rgb * vertex.light, 1.0);
}
