// Finds each id's look.

// A tile that has no texels is taken to have this many a side.
const NOMINAL_TEXELS = 8.0;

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
    look.flags = lookup.kind | LOOK_SHOWN | select(0u, LOOK_SOFT, fits && shrunk) |
                 select(0u, LOOK_JOINS, fits && (shrunk || lookup.kind != KIND_NEAREST));
    let backwards = vec2f(tile.across.x + tile.across.y, tile.down.x + tile.down.y) < vec2f();
    look.flags |= select(0u, LOOK_SWAPS, tile.across.x == 0.0) | dot(vec2u(backwards), LOOK_MIRRORS);
    return look;
}

@compute @workgroup_size($GROUP_SIZE)
fn main(invocation: Invocation) {
    let id = group_index(invocation) * $GROUP_SIZE + invocation.lane;
    if id < id_count() { store_look(id, look_of(tile_of(id, clock.ticks))); }
}
