// A pool as a source of quads.

// sprites/order.c tells how places follow creation order.
fn slot_at(place: u32) -> u32 {
    if !has(LIFE) { return place; }
    var slot = place;
    var life = 0u;
    if place >= natural_count() {
        life = place - natural_count() + 1u;
        if life > reborn_count() { return NO_SLOT; }
        slot = load_word(REBORN, life - 1u);
    }
    return select(NO_SLOT, slot, load_word(LIFE, slot) == life);
}

// Steps run ahead of the clock, so this goes part of the way back.
fn drawn_position(slot: u32) -> vec2f {
    let position = load_vector(POSITION, slot);
    if !has(MOVES) || clock.lag == 0.0 { return position; }
    var travelled = position - load_vector(PREVIOUS, slot);
    if has(WRAPS) { travelled -= bounds_size() * round(travelled / bounds_size()); }
    return position - travelled * clock.lag;
}

// From the image's units to the world's. A negative side follows the other, or the image.
fn stretch_of(slot: u32, image: u32) -> vec2f {
    let given = load_vector(SIZE, slot) / image_size(image);
    let follows = given < vec2f();
    let stretch = select(given, select(given.yx, vec2f(1.0), follows.yx), follows);
    let flip = load_word(FLIP, slot);
    return select(stretch, -stretch, (vec2u(flip) & vec2u(1u, 2u)) != vec2u()) * load_float(SCALE, slot);
}

fn quad_of(slot: u32) -> Quad {
    let tag = load_word(IMAGE, slot);
    var frame = tag;
    if image_is_animated(tag) {
        frame = image_frame(tag, clock.ticks - load_word(START, slot));
    }
    let image = image_of_tag(frame);
    let pivot = load_vector(PIVOT, slot) * image_size(image);
    let edges = (image_content(image) - pivot.xyxy) * stretch_of(slot, image_of_tag(tag)).xyxy;
    var quad = flat_quad(drawn_position(slot), edges.xzzx, edges.yyww);
    if has(TURNS) {
        let rotation = load_float(ROTATION, slot) - load_float(SPIN, slot) * clock.lag * clock.step_seconds;
        // GPUs' sines are good only near zero.
        let angle = rotation - FULL_TURN * round(rotation / FULL_TURN);
        let turn = select(vec2f(cos(angle), sin(angle)), vec2f(1.0, 0.0), angle == 0.0);
        quad.x = turn.x * edges.xzzx - turn.y * edges.yyww;
        quad.y = turn.y * edges.xzzx + turn.x * edges.yyww;
    }
    quad.shown = image_exists(frame) & (load_word(HIDDEN, slot) == 0u);
    quad.additive = load_word(ADDITIVE, slot) != 0u;
    quad.image = image;
    quad.color = unpack4x8unorm(load_word(COLOR, slot));
    quad.depth = load_float(DEPTH, slot);
    return quad;
}
