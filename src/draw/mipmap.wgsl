// Makes a level from the one before, by area, as draw/picture.c does.

struct Sizes { large: vec2u, small: vec2u }
var<uniform> sizes: Sizes;
var large: texture_2d<f32>;
var small: texture_storage_2d<rgba8unorm, write>;

// How much texel i covers of the texels 2i - 1, 2i and 2i + 1.
fn weights(i: u32, from_size: u32, to_size: u32) -> vec3f {
    if from_size == 2u * to_size { return vec3f(0.0, 0.5, 0.5); }
    return vec3f(vec3u(i, to_size, to_size - 1u - i)) / f32(from_size);
}

@compute @workgroup_size($GROUP_SIDE, $GROUP_SIDE)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if any(id.xy >= sizes.small) { return; }
    let columns = weights(id.x, sizes.large.x, sizes.small.x);
    let rows = weights(id.y, sizes.large.y, sizes.small.y);
    let corner = 2 * vec2i(id.xy) - 1;
    let last = vec2i(sizes.large) - 1;
    var sum = vec4f();
    #unroll y 3
    #unroll x 3
    sum += columns[$x] * rows[$y] * textureLoad(large, clamp(corner + vec2i($x, $y), vec2i(), last), 0);
    #end
    #end
    textureStore(small, id.xy, sum);
}
