// Lights the surfaces that a layer's bodies left labels of, over the canvas.

struct Run { first: u32, count: u32 }
var<uniform> bodies: Run;
#if MULTISAMPLED
var labels: texture_multisampled_2d<u32>;
var depths: texture_depth_multisampled_2d;
#else
var labels: texture_2d<u32>;
var depths: texture_depth_2d;
#end

// Zeros, unless one of the layer's bodies is there.
fn label_at(pixel: vec2u, sample: i32) -> vec4u {
    let label = textureLoad(labels, pixel, sample);
    return select(vec4u(), label, textureLoad(depths, pixel, sample) > 0.0 && (label.w >> 8u) - bodies.first < bodies.count);
}

#if MULTISAMPLED
// WebGPU's four samples, from the pixel's centre.
const SAMPLES_X = vec4f(-0.125, 0.375, -0.375, 0.125);
const SAMPLES_Y = vec4f(-0.375, -0.125, 0.125, 0.375);

// Each distinct label is shaded once, amid its samples, which is a place on its triangle.
fn scenery_color(pixel: vec2u) -> vec4f {
    #unroll i 4
    let label$i = label_at(pixel, $i);
    #end
    var left = vec4(any(label0 != vec4u()), any(label1 != vec4u()), any(label2 != vec4u()), any(label3 != vec4u()));
    var sum = vec4f();
    while any(left) {
        let label = select(select(select(label3, label2, left.z), label1, left.y), label0, left.x);
        let same = vec4(all(label0 == label), all(label1 == label), all(label2 == label), all(label3 == label));
        let shares = vec4f(same);
        let count = dot(shares, vec4f(1.0));
        let point = vec2f(pixel) + 0.5 + vec2f(dot(shares, SAMPLES_X), dot(shares, SAMPLES_Y)) / count;
        sum += lit(surface_at(label, point)) * count / 4.0;
        left &= !same;
    }
    return sum;
}
#else
fn scenery_color(pixel: vec2u) -> vec4f {
    let label = label_at(pixel, 0);
    if all(label == vec4u()) { return vec4f(); }
    return lit(surface_at(label, vec2f(pixel) + 0.5));
}
#end

@compute @workgroup_size($GROUP_SIDE, $GROUP_SIDE)
fn main(@builtin(global_invocation_id) id: vec3u) {
    let pixel = min(id.xy, canvas.size - 1u);
    let color = scenery_color(pixel);
    let behind = canvas_color(pixel);
    #if MULTIPLIES
    store_color(id.xy, behind * vec4f(color.rgb + 1.0 - color.a, 1.0));
    #else
    let cover = select(color.a, 0.0, $ADDS != 0);
    store_color(id.xy, vec4f(color.rgb, cover) + behind * (1.0 - cover));
    #end
}
