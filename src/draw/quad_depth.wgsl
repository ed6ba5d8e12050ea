// Copies the bodies' depth buffer to the kind that projected quads are tested against.

#if MULTISAMPLED
var depths: texture_depth_multisampled_2d;
#else
var depths: texture_depth_2d;
#end
var<uniform> viewport: vec4u;

@vertex
fn vertex_main(@builtin(vertex_index) vertex: u32) -> @builtin(position) vec4f {
    return vec4f(2.0 * vec2f(vec2u(vertex % 2u, vertex / 2u)) - 1.0, 0.0, 1.0);
}

@fragment
fn fragment_main(@builtin(position) position: vec4f) -> @builtin(frag_depth) f32 {
    return 1.0 - textureLoad(depths, vec2u(position.xy) - viewport.xy, 0);
}
