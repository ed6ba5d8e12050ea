// Finds each id's light, spread over one cell and premultiplied. The pyramid is STILL: it shows
// animations' first frames, so that time does not outdate it.

fn mean_of(tile: Tile) -> vec4f {
    if !tile.shown { return vec4f(); }
    var mean = image_mean(tile.image);
    if mean.a < 0.0 {
        let whole = Place(vec2f(0.5), vec2f(1.0, 0.0), vec2f(0.0, 1.0));
        mean = sample_image(lookup_for(tile.image, whole.dx, whole.dy), whole);
    }
    mean *= length(tile.across) * length(tile.down) / (pitch().x * pitch().y);
    return mean / max(mean.a, 1.0) * vec4f(tile.color.rgb, 1.0) * tile.color.a;
}

@compute @workgroup_size($GROUP_SIZE)
fn main(invocation: Invocation) {
    let id = group_index(invocation) * $GROUP_SIZE + invocation.lane;
    let ticks = select(clock.ticks, 0u, $STILL != 0);
    let mean = mean_of(tile_of(select(0u, id, id < id_count()), ticks));
    if id <= id_count() { store(MEANS, 1u, id, vec2u(pack4x8unorm(mean), 0u)); }
}
