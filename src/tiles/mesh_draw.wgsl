// Draws one batch. An instance is an entry of the list: a mesh, or a strip for one face.

var<storage, read> entries: array<u32>;
var<storage, read> draws: array<Draw>;
var<uniform> batch: u32;

// In pixels. Sides of unlike heights share no corners, so they overlap by this, or cracks would show.
const SEAM = 1.0 / 128.0;

struct Vertex {
    @builtin(position) position: vec4f,
    #if LABELLED
    @location(0) @interpolate(flat) label: vec2u,
    #end
    #if HOLES
    @location(1) @interpolate(flat) look: vec3u,
    @location(2) uv: vec2f,
    @location(3) @interpolate(perspective, centroid) inner_uv: vec2f,
    #end
}

@vertex
fn vertex_main(@builtin(vertex_index) index: u32, @builtin(instance_index) instance: u32) -> Vertex {
    tiles = all_tiles[0];
    let entry = entries[draws[batch].start + instance];
    let cell = entry_cell(entry);
    let tile = tile_at(cell);
    let whole = box_of(cell, tile.span);
    #if OF_MESH
    let vertex = mesh_vertex(batch_at(batch).mesh, index);
    let place = mesh_place(whole, turned(tile, vertex.position));
    let part = index;
    let image = tile.images.x;
    let uv = vertex.uv;
    #else
    let part = entry_face(entry);
    let face = face_of(part);
    let box = box_of(cell, bare_span(cell, tile, face));
    let spread = face.right * (f32(index % 2u) * 2.0 - 1.0) + face.down * (f32(index / 2u) * 2.0 - 1.0);
    let point = select(box.low, box.high, face.normal + spread > vec3f());
    var place = place_of(point);
    #if LABELLED
    let pixel = length(eye.step_x) * mix(abs(dot(place, eye.forward)), 1.0, eye.parallel);
    place += spread * select(0.0, SEAM * pixel, is_side(face));
    #end
    let image = face_image(tile, face);
    let uv = face_uv(whole, face, point);
    #end

    var out: Vertex;
    out.position = eye.to_clip * vec4f(place, 1.0);
    #if LABELLED
    let label = label_for(window.body, cell, part);
    out.label = label.xz | label.yw << vec2u(16u);
    #end
    #if HOLES
    out.look = vec3u(tile.flags, tile.color, image);
    out.uv = uv;
    out.inner_uv = uv;
    #end
    return out;
}

#if HOLES
fn is_hole(vertex: Vertex) -> bool {
    let place = Place(vertex.inner_uv, dpdx(vertex.uv), dpdy(vertex.uv));
    return tile_color(vertex.look.x, vertex.look.y, vertex.look.z, place).a < 0.5;
}
#end

#if LABELLED
@fragment
fn fragment_main(vertex: Vertex) -> @location(0) vec4u {
    #if HOLES
    if is_hole(vertex) { discard; }
    #end
    return (vertex.label.xxyy >> vec4u(0u, 16u, 0u, 16u)) & vec4u(0xFFFFu);
}
#else
#if HOLES
@fragment
fn fragment_main(vertex: Vertex) {
    if is_hole(vertex) { discard; }
}
#end
#end
