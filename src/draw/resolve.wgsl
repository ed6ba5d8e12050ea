// Puts the canvas into a target of our own.

@compute @workgroup_size($GROUP_SIDE, $GROUP_SIDE)
fn main(@builtin(global_invocation_id) id: vec3u) {
    store_color(id.xy, canvas_color(id.xy));
}
