// tiles/look_up.wgsl for the usual case: square cells, each just filled by its tile. Unless they
// are SOFT, a pixel is in one; else in up to four.

// `within` is from (0, 0) to (1, 1) in the cell.
fn tile_color(id: u32, within: vec2f) -> vec4f {
    let look = load_look(id);
    let swapped = select(within, within.yx, (look.flags & LOOK_SWAPS) != 0u);
    let uv = select(swapped, 1.0 - swapped, (vec2u(look.flags) & LOOK_MIRRORS) != vec2u());
    // A look that is not shown has a tint of zeros.
    let tint = unpack4x8unorm(look.tint);
    return sample_image(Lookup(look.flags & 0xFFFFu, look.lookup), Place(uv, vec2f(), vec2f())) * vec4f(tint.rgb, 1.0) * tint.a;
}

fn shade(pixel: myr_pixel) -> vec4f {
    let per_unit = 1.0 / pitch();
    var sum = vec4f();
    #if SOFT
    let width = min(sqrt(pixel_across() * pixel_across() + pixel_down() * pixel_down()) * per_unit, vec2f(1.0));
    let corner = place_of_pixel(pixel.position) * per_unit - width / 2.0;
    let first = base() + vec2i(floor(corner));
    let low = fract(corner);
    let in_first = min(1.0 - low, width);
    // Of the first cell's and the second's part of the pixel, along x and along y.
    let shares = vec4f(in_first, width - in_first) / width.xyxy;
    let middles = vec4f(low + in_first / 2.0, (width - in_first) / 2.0);
    #unroll n 4
    let share$n = shares[$n % 2 * 2] * shares[$n / 2 * 2 + 1];
    let id$n = id_of_cell(first + vec2i($n % 2, $n / 2));
    #end
    #unroll n 4
    if id$n != 0u && share$n > 0.0 { sum += tile_color(id$n, vec2f(middles[$n % 2 * 2], middles[$n / 2 * 2 + 1])) * share$n; }
    #end
    #else
    let place = (place_of_pixel(pixel.position) + (pixel_across() + pixel_down()) * NUDGE) * per_unit;
    let id = id_of_cell(base() + vec2i(floor(place)));
    if id != 0u { sum = tile_color(id, fract(place)); }
    #end
    return unpremultiplied(sum) * layer_color();
}
