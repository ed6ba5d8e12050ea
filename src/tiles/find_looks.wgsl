// Finds each id's look.

// A tile that has no texels is taken to have this many a side.
const NOMINAL_TEXELS = 8.0;

// The tile's alpha if it is the same in the middle of the cell, near each corner, and on average.
fn ground_alpha(tile: Tile, look: Look) -> f32 {
    let tiny = vec2f(1.0 / 65536.0, 0.0);
    let lookup = lookup_for(tile.image, tiny, tiny.yx);
    let flat_topped = lattice() == LATTICE_SHIFTED_COLUMNS;
    let tip = select(vec2f(0.0, cell_size().y), vec2f(cell_size().x, 0.0), flat_topped);
    let shoulder = select(vec2f(cell_size().x, 2.0 * pitch().y - cell_size().y),
                          vec2f(pitch().x - cell_size().x, cell_size().y), flat_topped);
    var alphas = vec2f(1.0, 0.0);
    for (var i = 0; i < 7; i++) {
        let corner = select(shoulder * vec2f(1.0, select(1.0, -1.0, i < 2)), tip, i >= 4) * select(1.0, -1.0, i % 2 == 0);
        let uv = 0.5 + in_image(look, cell_size() / 2.0 + corner * select(0.3, 0.0, i == 6) - look.center);
        let alpha = sample_image(lookup, Place(uv, tiny, tiny.yx)).a * f32(all(uv == saturate(uv)));
        alphas = vec2f(min(alphas.x, alpha), max(alphas.y, alpha));
    }
    let mean = image_mean(tile.image).a * length(tile.across) * length(tile.down) / (pitch().x * pitch().y);
    let even = alphas.y - alphas.x < 0.01 && (mean < 0.0 || mean > 0.95 * alphas.y);
    return select(0.0, alphas.y * tile.color.a, even);
}

fn look_of(tile: Tile) -> Look {
    var look: Look;
    if !tile.shown { return look; }
    look.tint = pack4x8unorm(tile.color);
    look.center = tile.center;
    look.to_u = tile.across / dot(tile.across, tile.across);
    look.to_v = tile.down / dot(tile.down, tile.down);
    let dx = in_image(look, pixel_across());
    let dy = in_image(look, pixel_down());
    let lookup = lookup_for(tile.image, dx, dy);
    look.lookup = lookup.words;

    let has_texels = lookup.kind == KIND_LINEAR || lookup.kind == KIND_NEAREST;
    let texels = select(vec2f(NOMINAL_TEXELS), vec2f(image_texels(tile.image)), has_texels);
    let shrunk = any(sqrt(dx * dx + dy * dy) * texels > vec2f(1.01));
    let half_size = (abs(tile.across) + abs(tile.down)) / 2.0;
    let fits = all(abs(tile.center - cell_size() / 2.0) + half_size < cell_size() * 0.501);
    let joins = fits && (shrunk || lookup.kind != KIND_NEAREST);
    let slanted = joins && lattice() != LATTICE_SQUARE;
    // The nearest texels of two small diamonds may both be clear.
    let kind = select(lookup.kind, KIND_LINEAR, slanted && has_texels);
    look.flags = kind | LOOK_SHOWN | select(0u, LOOK_SOFT, fits && shrunk) | select(0u, LOOK_JOINS, joins);
    if slanted { look.flags |= u32(round(ground_alpha(tile, look) * 255.0)) << LOOK_GROUND_SHIFT; }
    let backwards = vec2f(tile.across.x + tile.across.y, tile.down.x + tile.down.y) < vec2f();
    look.flags |= select(0u, LOOK_SWAPS, tile.across.x == 0.0) | dot(vec2u(backwards), LOOK_MIRRORS);
    return look;
}

@compute @workgroup_size($GROUP_SIZE)
fn main(invocation: Invocation) {
    let id = group_index(invocation) * $GROUP_SIZE + invocation.lane;
    if id < id_count() { store_look(id, look_of(tile_of(id, clock.ticks))); }
}
