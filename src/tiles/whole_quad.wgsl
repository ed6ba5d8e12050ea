// A tile layer as one quad, over the pixels that it may cover.

fn slot_at(place: u32) -> u32 { return place; }

fn quad_of(slot: u32) -> Quad {
    let box = vec4f(vec4i(box_low(), box_high())) - view.offset.xyxy;
    let square = dot(view.x_axis, view.x_axis);
    var quad = flat_quad(view.origin, (view.x_axis.x * box.xzzx + view.x_axis.y * box.yyww) / square,
                         (view.y_axis.x * box.xzzx + view.y_axis.y * box.yyww) / square);
    quad.depth = layer_depth();
    return quad;
}
