// An image's premultiplied colour at a place. draw/levels.h tells how pictures lie in the atlas.

var atlas: texture_2d_array<f32>;
var atlas_sampler: sampler;

const PAGE_SIZE = 2048u;
const CHUNK_STEP = 1023u;
// In pixels. On an edge between texels the one to the right or below wins, as in the fill rule.
// This is no simple fraction, so it does not lead onto another edge.
const NUDGE = 0.0017;

// A place in an image, and how it changes one pixel to the right and one down.
struct Place { uv: vec2f, dx: vec2f, dy: vec2f }

// What sampling needs of an image at one scale. It is found once for a flat quad.
struct Lookup {
    kind: u32, // and above 8 bits, a star's points
    // A shape's four numbers; or the table's words for two levels, the size of the finer, and the
    // share of the coarser.
    words: vec4u,
}

fn lookup_for(image: u32, dx: vec2f, dy: vec2f) -> Lookup {
    let head = image_head(image);
    if image_is_shape(image) { return Lookup(head.kind | head.count << 8u, bitcast<vec4u>(image_shape(image))); }
    var level = 0.0;
    let texels = image_texels(image);
    #if MIPMAPS
    let squares = (dx * dx + dy * dy) * vec2f(texels) * vec2f(texels);
    // Rounding to 64ths keeps a picture at its own size in level 0, and saves a second sample.
    let exact = 0.5 * log2(max(max(squares.x, squares.y), 1.0));
    level = clamp(round(exact * 64.0) / 64.0, 0.0, f32(max(head.count, 1u) - 1u));
    #end
    let size = ((texels - 1u) >> vec2u(u32(level))) + 1u;
    return Lookup(head.kind, vec4u(image_extra(head.extras + u32(level)), image_extra(head.extras + u32(ceil(level))),
                                   size.x | size.y << 16u, bitcast<u32>(fract(level))));
}

fn sample_level(word: u32, size: vec2u, nearest: bool, uv: vec2f) -> vec4f {
    var at = uv * vec2f(size);
    at = clamp(select(at, floor(at) + 0.5, nearest), vec2f(0.5), vec2f(size) - 0.5);
    var piece = word;
    #if CHUNKS
    if max(size.x, size.y) > PAGE_SIZE {
        let chunks = max((size + CHUNK_STEP - 2u) / CHUNK_STEP, vec2u(1u));
        let chunk = min(vec2u(at - 0.5) / CHUNK_STEP, chunks - 1u);
        piece = image_extra(word + chunk.y * chunks.x + chunk.x);
        at -= vec2f(chunk * CHUNK_STEP);
    }
    #end
    let corner = vec2f(vec2u(piece, piece >> 11u) & vec2u(PAGE_SIZE - 1u));
    return textureSampleLevel(atlas, atlas_sampler, (corner + at) / f32(PAGE_SIZE), piece >> 22u, 0.0);
}

fn sample_picture(lookup: Lookup, place: Place) -> vec4f {
    let nearest = lookup.kind == KIND_NEAREST;
    let uv = place.uv + (place.dx + place.dy) * select(0.0, NUDGE, nearest);
    let size = vec2u(lookup.words.z & 0xFFFFu, lookup.words.z >> 16u);
    var color = sample_level(lookup.words.x, size, nearest, uv);
    #if MIPMAPS
    let share = bitcast<f32>(lookup.words.w);
    if share > 0.0 { color = mix(color, sample_level(lookup.words.y, (size + 1u) / 2u, nearest, uv), share); }
    #end
    return color;
}

fn sample_image(lookup: Lookup, place: Place) -> vec4f {
    #if SHAPES
    if lookup.kind >= KIND_FIRST_SHAPE {
        let numbers = bitcast<vec4f>(lookup.words);
        let shape = Shape((lookup.kind & 0xFFu) - KIND_FIRST_SHAPE, f32(lookup.kind >> 8u),
                          numbers.x, numbers.y, numbers.z, numbers.w);
        let size = inverseSqrt(place.dx * place.dx + place.dy * place.dy);
        return vec4f(shape_alpha(shape, (place.uv - 0.5) * size, size / 2.0));
    }
    #end
    #if ATLAS
    if lookup.kind != KIND_WHITE { return sample_picture(lookup, place); }
    #end
    return vec4f(1.0);
}

fn unpremultiplied(color: vec4f) -> vec4f {
    return vec4f(color.rgb / max(color.a, 1e-12), color.a);
}

// ---- For users' shading ----

struct myr_pixel { color: vec4f, uv: vec2f, uv_dx: vec2f, uv_dy: vec2f, position: vec2f, sprite: u32 }

var<private> shaded_image: u32;

fn myr_sample(pixel: myr_pixel, uv: vec2f) -> vec4f {
    let lookup = lookup_for(shaded_image, pixel.uv_dx, pixel.uv_dy);
    return unpremultiplied(sample_image(lookup, Place(uv, pixel.uv_dx, pixel.uv_dy)));
}

fn myr_hsv(hue: f32, saturation: f32, value: f32) -> vec4f {
    let hues = saturate(abs(fract(hue + vec3f(0.0, 2.0, 1.0) / 3.0) * 6.0 - 3.0) - 1.0);
    return vec4f(saturate(value) * mix(vec3f(1.0), hues, saturate(saturation)), 1.0);
}
