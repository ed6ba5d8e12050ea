// A palette's tile, placed in its cell. tiles/palette.c writes the records.

const TILE_SHOWN = 1u;
const TILE_TRANSPOSED = 2u;
const TILE_FLIPS = vec2u(4u, 8u);

struct Tile {
    shown: bool,
    image: u32,
    color: vec4f,
    center: vec2f, // of its pixels, from the site
    across: vec2f, // from the image's left edge to its right
    down: vec2f,
}

fn tile_of(id: u32, ticks: u32) -> Tile {
    let look = load(PALETTE, 2u, 4u * id);
    let given_size = bitcast<vec2f>(load(PALETTE, 2u, 4u * id + 1u));
    let offset = bitcast<vec2f>(load(PALETTE, 2u, 4u * id + 2u));
    let manner = load(PALETTE, 2u, 4u * id + 3u);
    var frame = look.x;
    if image_is_animated(frame) { frame = image_frame(frame, ticks); }
    let image = image_of_tag(frame);

    let transposed = (manner.x & TILE_TRANSPOSED) != 0u;
    var size = given_size;
    if size.x == 0.0 {
        let fills_cell = stretches() || image_head(image).kind == KIND_WHITE;
        size = select(image_size(image), select(cell_size(), cell_size().yx, transposed), fills_cell);
    }
    let box = select(size, size.yx, transposed);
    let mirror = select(vec2f(1.0), vec2f(-1.0), (vec2u(manner.x) & TILE_FLIPS) != vec2u());
    let angle = bitcast<f32>(manner.y);
    let turn = select(vec2f(cos(angle), sin(angle)), vec2f(1.0, 0.0), angle == 0.0);
    let right = turn * mirror.x;
    let below = vec2f(-turn.y, turn.x) * mirror.y;
    // Of one of the image's units.
    let scale = size / image_size(image);
    let across = select(right, below, transposed) * scale.x;
    let down = select(below, right, transposed) * scale.y;
    let content = image_content(image) + image_pivot(image).xyxy;
    let middle = (content.xy + content.zw) / 2.0;
    return Tile((manner.x & TILE_SHOWN) != 0u && image_exists(frame), image, unpack4x8unorm(look.y),
                vec2f(box.x / 2.0, cell_size().y - box.y / 2.0) + offset + across * middle.x + down * middle.y,
                across * (content.z - content.x), down * (content.w - content.y));
}
