// Shades a pixel with the mean of the cells under it, or of the pyramid's texels, each by its share.

fn texel_color(texel: vec2u) -> vec4f {
    #if PYRAMID
    return unpack4x8unorm(load(PYRAMID, 1u, texel.y * level_size().x + texel.x).x);
    #else
    return mean_of_id(id_within(texel));
    #end
}

fn shade(pixel: myr_pixel) -> vec4f {
    // A turned pixel is taken as an upright one of its size.
    let width = sqrt(pixel_across() * pixel_across() + pixel_down() * pixel_down());
    let low = place_of_pixel(pixel.position) - width / 2.0;
    let high = low + width;
    let first = vec2i(max(floor(low), vec2f(-base())));
    let end = vec2i(min(ceil(high), vec2f(vec2i(level_size()) - base())));
    var sum = vec4f();
    for (var y = first.y; y < end.y; y++) {
        var row = vec4f();
        for (var x = first.x; x < end.x; x++) {
            row += texel_color(vec2u(base() + vec2i(x, y))) * (min(f32(x + 1), high.x) - max(f32(x), low.x));
        }
        sum += row * (min(f32(y + 1), high.y) - max(f32(y), low.y));
    }
    return unpremultiplied(sum / (width.x * width.y)) * layer_color();
}
