// Blending from the front. A sum holds the colour so far and, in a, how much of what is behind
// still shows. In a layer that multiplies, it holds the product so far.

// Less than this of what is behind changes no 8-bit value by more than an eighth.
const OPAQUE = 1.0 / 2048.0;

fn nothing_yet() -> vec4f { return vec4f(vec3f(f32(view.blend == BLEND_MULTIPLY)), 1.0); }

fn put_behind(sum: vec4f, color: vec4f) -> vec4f {
    if view.blend == BLEND_MULTIPLY { return sum * vec4f(color.rgb + 1.0 - color.a, 1.0); }
    return vec4f(sum.rgb + sum.a * color.rgb, sum.a * (1.0 - color.a));
}

fn finish_pixel(pixel: vec2u, sum: vec4f) {
    let behind = canvas_color(pixel);
    let over = vec4f(sum.rgb, 1.0 - sum.a) + sum.a * behind;
    store_color(pixel, select(over, sum * behind, view.blend == BLEND_MULTIPLY));
}
