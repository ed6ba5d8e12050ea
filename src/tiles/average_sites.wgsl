// tiles/average.wgsl for diamonds and hexagons, whose shapes matter when a pixel covers few. A level
// of an isometric grid's pyramid is diamonds too.

fn color_of_site(site: vec2i) -> u32 {
    let cell = vec2u(cell_of_site(site));
    if any(cell >= level_size()) { return 0u; }
    #if PYRAMID
    return load(PYRAMID, 1u, cell.y * level_size().x + cell.x).x;
    #else
    return packed_mean(id_within(cell));
    #end
}

// How much of a cell is within a box. Both are measured from the cell's middle, in its half sizes.
// `roof` is how much of each side of the cell's own box its slanting edges cut off.
fn area_within(low: vec2f, high: vec2f, roof: vec2f) -> f32 {
    let x = clamp(vec2f(low.x, high.x), vec2f(-1.0), vec2f(1.0)).xyxy;
    let y = clamp(vec2f(low.y, high.y), vec2f(-1.0), vec2f(1.0)).xxyy;
    // Between the middle and each corner there is a rectangle, less a triangle.
    let beyond = max(1.0 - (1.0 - abs(x)) / roof.x - (1.0 - abs(y)) / roof.y, vec4f());
    return dot(x * y - sign(x * y) * beyond * beyond * (roof.x * roof.y / 2.0), vec4f(1.0, -1.0, -1.0, 1.0));
}

fn shade(pixel: myr_pixel) -> vec4f {
    let half_cell = cell_size() / 2.0;
    let roof = max(select(vec2f(1.0, 2.0 - pitch().y / half_cell.y), vec2f(2.0 - pitch().x / cell_size().x, 1.0),
                          lattice() == LATTICE_SHIFTED_COLUMNS), vec2f(1e-6));
    // A turned pixel is taken as an upright one of its size.
    let width = sqrt(pixel_across() * pixel_across() + pixel_down() * pixel_down());
    let low = place_of_pixel(pixel.position) - width / 2.0;
    let most = vec2f(4.0 * f32(level_size().x + level_size().y)); // no site is further from the base
    let nearest = clamp((low - cell_size()) / pitch(), -most, most);
    let furthest = clamp((low + width) / pitch(), -most, most);
    var sum = vec4f();
    for (var row = i32(floor(nearest.y)) + 1; f32(row) < furthest.y; row++) {
        let shift = 0.5 * f32(shift_of_row(row));
        for (var column = i32(floor(nearest.x - shift)) + 1; f32(column) + shift < furthest.x; column++) {
            let from_middle = (low - vec2f(f32(column) + shift, f32(row)) * pitch()) / half_cell - 1.0;
            sum += unpack4x8unorm(color_of_site(vec2i(column, row))) * area_within(from_middle, from_middle + width / half_cell, roof);
        }
    }
    return unpremultiplied(sum * (half_cell.x / width.x) * (half_cell.y / width.y)) * layer_color();
}
