// An image's premultiplied colour at a place. draw/levels.h tells how pictures lie in the atlas.

var atlas: texture_2d_array<f32>;
var atlas_sampler: sampler;

const PAGE_SIZE = 2048u;
const CHUNK_STEP = 1023u;

// A place in an image, and how it changes one pixel to the right and one down.
struct Place { uv: vec2f, dx: vec2f, dy: vec2f }

fn sample_level(image: u32, uv: vec2f, level: u32) -> vec4f {
    let head = image_head(image);
    let size = ((image_texels(image) - 1u) >> vec2u(level)) + 1u;
    var at = uv * vec2f(size);
    if head.kind == KIND_NEAREST { at = floor(at) + 0.5; }
    at = clamp(at, vec2f(0.5), vec2f(size) - 0.5);
    var piece = image_extra(head.extras + level);
    if max(size.x, size.y) > PAGE_SIZE {
        let chunks = max((size + CHUNK_STEP - 2u) / CHUNK_STEP, vec2u(1u));
        let chunk = min(vec2u(at - 0.5) / CHUNK_STEP, chunks - 1u);
        piece = image_extra(piece + chunk.y * chunks.x + chunk.x);
        at -= vec2f(chunk * CHUNK_STEP);
    }
    let corner = vec2f(vec2u(piece, piece >> 11u) % PAGE_SIZE);
    return textureSampleLevel(atlas, atlas_sampler, (corner + at) / f32(PAGE_SIZE), piece >> 22u, 0.0);
}

fn sample_picture(image: u32, place: Place) -> vec4f {
    // On an edge between texels, the one to the right or below wins, as in the fill rule.
    let head = image_head(image);
    let uv = place.uv + select(vec2f(), (place.dx + place.dy) / 512.0, head.kind == KIND_NEAREST);
    let texels = vec2f(image_texels(image));
    let squares = (place.dx * place.dx + place.dy * place.dy) * texels * texels;
    // Rounding to 64ths keeps a picture at its own size in level 0, and saves a second look-up.
    let exact = 0.5 * log2(max(max(squares.x, squares.y), 1.0));
    let level = min(round(exact * 64.0) / 64.0, f32(head.count - 1u));
    var color = sample_level(image, uv, u32(level));
    if fract(level) > 0.0 {
        color = mix(color, sample_level(image, uv, u32(level) + 1u), fract(level));
    }
    return color;
}

fn sample_image(image: u32, place: Place) -> vec4f {
    let kind = image_head(image).kind;
    if kind == KIND_WHITE { return vec4f(1.0); }
    if kind < KIND_FIRST_SHAPE { return sample_picture(image, place); }
    let size = inverseSqrt(place.dx * place.dx + place.dy * place.dy);
    return vec4f(shape_alpha(image, (place.uv - 0.5) * size, size / 2.0));
}

fn unpremultiplied(color: vec4f) -> vec4f {
    return vec4f(color.rgb / max(color.a, 1e-12), color.a);
}

// ---- For users' shading ----

struct myr_pixel { color: vec4f, uv: vec2f, uv_dx: vec2f, uv_dy: vec2f, position: vec2f, sprite: u32 }

var<private> shaded_image: u32;

fn myr_sample(pixel: myr_pixel, uv: vec2f) -> vec4f {
    return unpremultiplied(sample_image(shaded_image, Place(uv, pixel.uv_dx, pixel.uv_dy)));
}

fn myr_hsv(hue: f32, saturation: f32, value: f32) -> vec4f {
    let hues = saturate(abs(fract(hue + vec3f(0.0, 2.0, 1.0) / 3.0) * 6.0 - 3.0) - 1.0);
    return vec4f(saturate(value) * mix(vec3f(1.0), hues, saturate(saturation)), 1.0);
}
