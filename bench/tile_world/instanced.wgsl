// An instance of a quad for each visible cell of each layer. An empty cell's has no area.

struct Frame {
    first: vec2u,
    count: vec2u,
    corner: vec2f, // of the first cell, in clip space
    cell: vec2f,
    side: u32,
    animation_frame: u32,
}
var<uniform> frame: Frame;
var<storage, read> cells: array<u32>;
var pictures: texture_2d_array<f32>;
var smoothly: sampler;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat) picture: u32,
}

@vertex
fn vertex_main(@builtin(vertex_index) vertex: u32, @builtin(instance_index) instance: u32) -> Corner {
    let row = instance / frame.count.x;
    let visible = vec2u(instance % frame.count.x, row % frame.count.y);
    let cell = frame.first + visible;
    let place = (row / frame.count.y * frame.side + cell.y) * frame.side + cell.x;
    let id = (cells[place / 2u] >> (place % 2u * 16u)) & 0xFFFFu;
    if id == 0u { return Corner(); }
    let corner = vec2u(vertex & 1u, vertex >> 1u);
    let picture = (id - 1u) / 4u;
    return Corner(vec4f(frame.corner + vec2f(visible + corner) * frame.cell, 0.0, 1.0),
                  vec2f((corner ^ vec2u(id - 1u, (id - 1u) >> 1u)) & vec2u(1u)),
                  picture + select(0u, frame.animation_frame, picture < $ANIMATED_PICTURES));
}

@fragment
fn fragment_main(corner: Corner) -> @location(0) vec4f {
    return textureSample(pictures, smoothly, corner.uv, corner.picture);
}
