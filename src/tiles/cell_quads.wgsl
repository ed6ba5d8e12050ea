// A tile layer as a quad for each site in view. They are numbered in the order of drawing.

fn slot_at(place: u32) -> u32 { return place; }

fn quad_of(slot: u32) -> Quad {
    let columns = u32(box_high().x - box_low().x);
    let step = vec2i(vec2u(slot % columns, slot / columns));
    let site = select(box_low() + step, box_high() - 1 - step, goes_backwards());
    let tile = tile_of(id_of_site(site), clock.ticks);
    // The offset is added last: what comes before it is exact, and the same for both of two
    // tiles that meet.
    let center = place_of_site(site) + tile.center;
    var quad = flat_quad(view.origin, (center.x + tile.across.x * CORNERS_U + tile.down.x * CORNERS_V) + base_offset().x,
                         (center.y + tile.across.y * CORNERS_U + tile.down.y * CORNERS_V) + base_offset().y);
    quad.shown = tile.shown;
    quad.image = tile.image;
    quad.color = tile.color * layer_color();
    quad.depth = layer_depth() + select(0.0, place_of_site(site).y + cell_size().y + base_offset().y, sorts_by_y());
    return quad;
}
