// How a tile looks in one view at one time: all that a pixel needs of it, found once for each id.

const LOOK_SHOWN = 0x10000u;
// Filtering leaves the edges of tiles that fit together part transparent. Laid one over another
// they would show seams, so they are added up.
const LOOK_JOINS = 0x20000u;
// It is drawn small, and its box counts by how much of a pixel it covers.
const LOOK_SOFT = 0x40000u;
// For a tile that is not turned: whether u goes down the screen, and whether u and v go backwards.
const LOOK_SWAPS = 0x80000u;
const LOOK_MIRRORS = vec2u(0x100000u, 0x200000u);
// From this bit up: the alpha, of 255, of a tile that evenly fills its diamond or hexagon; or 0. Their
// mipmaps do not add up to it exactly, so a pixel that is all such ground is made to.
const LOOK_GROUND_SHIFT = 24u;

struct Look {
    flags: u32, // above the kind of `lookup`
    tint: u32,
    center: vec2f,
    to_u: vec2f, // from units to the image
    to_v: vec2f,
    lookup: vec4u,
}

fn store_look(id: u32, look: Look) {
    store(LOOKS, 2u, 6u * id, vec2u(look.flags, look.tint));
    store(LOOKS, 2u, 6u * id + 1u, bitcast<vec2u>(look.center));
    store(LOOKS, 2u, 6u * id + 2u, bitcast<vec2u>(look.to_u));
    store(LOOKS, 2u, 6u * id + 3u, bitcast<vec2u>(look.to_v));
    store(LOOKS, 2u, 6u * id + 4u, look.lookup.xy);
    store(LOOKS, 2u, 6u * id + 5u, look.lookup.zw);
}

fn load_look(id: u32) -> Look {
    let head = load(LOOKS, 2u, 6u * id);
    return Look(head.x, head.y, bitcast<vec2f>(load(LOOKS, 2u, 6u * id + 1u)),
                bitcast<vec2f>(load(LOOKS, 2u, 6u * id + 2u)), bitcast<vec2f>(load(LOOKS, 2u, 6u * id + 3u)),
                vec4u(load(LOOKS, 2u, 6u * id + 4u), load(LOOKS, 2u, 6u * id + 5u)));
}

fn in_image(look: Look, step: vec2f) -> vec2f { return vec2f(dot(look.to_u, step), dot(look.to_v, step)); }
