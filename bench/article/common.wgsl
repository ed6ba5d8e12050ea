const GROUP_SIZE = u32($GROUP_SIZE);

struct Record {
    position: vec2f,
    size: vec2f,
    rotation: f32,
    depth: f32,
    uv_rect: vec4f,
    color: vec4f,
    atlas_layer: u32,
}

struct Frame {
    half_view: vec2f,
    seconds: f32,
    capacity: u32,
}

// Those of the draw, and then of the sort's dispatches.
struct Arguments {
    vertices: u32,
    visible: u32,
    first_vertex: u32,
    first_instance: u32,
    sort_groups: array<u32, 3>,
}

fn item_index(invocation: Invocation) -> u32 {
    return group_index(invocation) * GROUP_SIZE + invocation.lane;
}
