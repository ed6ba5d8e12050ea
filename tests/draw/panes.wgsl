// A source of parallelograms in 3D, stored as projected_test.c's `pane`.

fn pane_word(slot: u32, n: u32) -> u32 {
    return heap_load(source_word(0u), 1u, source_word(1u) + slot * 11u + n).x;
}

fn pane_vector(slot: u32, n: u32) -> vec3f {
    return bitcast<vec3f>(vec3u(pane_word(slot, n), pane_word(slot, n + 1u), pane_word(slot, n + 2u)));
}

fn slot_at(place: u32) -> u32 { return place; }

fn quad_of(slot: u32) -> Quad {
    let corner = pane_vector(slot, 0u);
    let across = pane_vector(slot, 3u);
    let down = pane_vector(slot, 6u);
    let corners = transpose(mat4x3f(corner, corner + across, corner + across + down, corner + down));
    var quad = projected_quad(corners[0], corners[1], corners[2]);
    quad.color = unpack4x8unorm(pane_word(slot, 9u));
    quad.depth = bitcast<f32>(pane_word(slot, 10u));
    quad.image = image_of_tag(source_word(2u));
    return quad;
}
