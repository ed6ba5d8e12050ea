// Paints a layer whose sources each only shade a box of pixels, front to back.

struct Fills { boxes: array<vec4i, 256> }
var<uniform> fills: Fills;

@compute @workgroup_size($GROUP_WIDTH, $GROUP_HEIGHT)
fn main(@builtin(global_invocation_id) id: vec3u) {
    var sum = nothing_yet();
    for (var behind = view.source_count; behind > 0u && sum.a >= OPAQUE; behind--) {
        source_index = behind - 1u;
        let box = fills.boxes[source_index];
        if all(vec2i(id.xy) >= box.xy) && all(vec2i(id.xy) < box.zw) {
            var pixel: myr_pixel;
            pixel.position = vec2f(id.xy) + 0.5;
            let shaded = source_shade(pixel);
            let alpha = saturate(shaded.a);
            sum = put_behind(sum, vec4f(shaded.rgb * alpha, select(alpha, 0.0, view.blend == BLEND_ADD)));
        }
    }
    finish_pixel(id.xy, sum);
}
