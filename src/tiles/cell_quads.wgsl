// A tile layer as a quad for each site in view. They are numbered in the order of drawing.

fn slot_at(place: u32) -> u32 { return place; }

// One coordinate of the corners. One that is on the edge of a cell is found from that edge's number,
// so that it is rounded alike for both of two tiles that meet.
fn placed(site: f32, from_site: vec4f, step: f32) -> vec4f {
    let cells = round(from_site / step);
    let rest = from_site - cells * step;
    return (site + cells) * step + select(rest, vec4f(), abs(rest) < vec4f(1e-5 * step));
}

fn quad_of(slot: u32) -> Quad {
    let columns = u32(box_high().x - box_low().x);
    let step = vec2i(vec2u(slot % columns, slot / columns));
    let site = select(box_low() + step, box_high() - 1 - step, goes_backwards());
    let tile = tile_of(id_of_site(site), clock.ticks);
    let in_sites = vec2f(site) + vec2f(0.5 * f32(shift_of_row(site.y)), 0.0);
    let x = placed(in_sites.x, tile.center.x + tile.across.x * CORNERS_U + tile.down.x * CORNERS_V, pitch().x);
    let y = placed(in_sites.y, tile.center.y + tile.across.y * CORNERS_U + tile.down.y * CORNERS_V, pitch().y);
    var quad = flat_quad(view.origin, x + base_offset().x, y + base_offset().y);
    quad.shown = tile.shown;
    quad.image = tile.image;
    quad.color = tile.color * layer_color();
    quad.depth = layer_depth() + select(0.0, place_of_site(site).y + cell_size().y + base_offset().y, sorts_by_y());
    return quad;
}
