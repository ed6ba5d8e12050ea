// Puts the canvas into any target, or blends it with what is there.
//
// The encoding is no uniform: where a branch on one skips most of a shader, lavapipe 22.3 compiles
// a copy for each draw, and never frees it.

const ENCODING_PLAIN = 0u;
const ENCODING_SRGB = 1u;

@vertex
fn vertex_main(@builtin(vertex_index) corner: u32) -> @builtin(position) vec4f {
    return vec4f(vec2f(vec2u(corner % 2u, corner / 2u)) * 2.0 - 1.0, 0.0, 1.0);
}

fn decoded(color: vec3f) -> vec3f {
    return select(pow((color + 0.055) / 1.055, vec3f(2.4)), color / 12.92, color <= vec3f(0.04045));
}

@fragment
fn fragment_main(@builtin(position) position: vec4f) -> @location(0) vec4f {
    let color = saturate(canvas_color(vec2u(position.xy) - canvas.corner));
    if $ENCODING == ENCODING_PLAIN { return color; }
    // An sRGB texture then holds the same bytes as a plain one.
    if $ENCODING == ENCODING_SRGB && $REPLACES != 0u { return vec4f(decoded(color.rgb), color.a); }
    let strength = max(max(color.r, color.g), max(max(color.b, color.a), 1e-6));
    return vec4f(decoded(color.rgb / strength) * strength, color.a);
}
