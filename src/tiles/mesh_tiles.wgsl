// The cells and tiles of a grid in 3D. Points "in cells" count from the anchor's lowest corner,
// along the world's axes. Set `tiles` first.

struct Tiles {
    offset: vec3f, // of that corner from the eye
    upright: u32,
    cell_size: vec3f,
    corner_shade: f32,
    anchor: vec2i,
    size: vec2u,
    cells: vec2u, // a bank and an offset
    table: vec2u,
    row_words: u32,
    wide: u32,
    tile_count: u32,
    batch_count: u32,
}
var<uniform> all_tiles: array<Tiles, $BODIES>;
var<private> tiles: Tiles;

const TILE_SHOWN = 1u;
const TILE_QUAD = 2u;
const TILE_MESH = 4u;
const TILE_OPAQUE_CUBE = 8u;
const TILE_FLIPS = vec2u(16u, 32u);
const TILE_TRANSPOSE = 64u;

struct Tile {
    flags: u32, // and above 8 bits, its batch
    color: u32,
    span: vec2f, // out of the grid's plane
    images: vec2u,
    turn: vec2f,
}

struct Batch { mesh: vec2u, index_count: u32, radius: f32, span: vec2f }

fn table_pair(record: u32, pair: u32) -> vec2u {
    return heap_load(tiles.table.x, 2u, tiles.table.y + 4u * record + pair);
}

fn tile_at(cell: vec2i) -> Tile {
    let at = min(vec2u(cell), tiles.size - 1u);
    let narrow = 1u - tiles.wide;
    let word = heap_load(tiles.cells.x, 1u, tiles.cells.y + at.y * tiles.row_words + (at.x >> narrow)).x;
    var id = select(word, (word >> (at.x % 2u * 16u)) & 0xFFFFu, narrow != 0u);
    id = select(0u, id, all(at == vec2u(cell)) && id < tiles.tile_count);
    let head = table_pair(id, 0u);
    return Tile(head.x, head.y, bitcast<vec2f>(table_pair(id, 1u)), table_pair(id, 2u), bitcast<vec2f>(table_pair(id, 3u)));
}

fn tile_is(tile: Tile, flag: u32) -> bool { return (tile.flags & flag) != 0u; }

fn batch_at(number: u32) -> Batch {
    let record = tiles.tile_count + number;
    let middle = table_pair(record, 1u);
    return Batch(table_pair(record, 0u), middle.x, bitcast<f32>(middle.y), bitcast<vec2f>(table_pair(record, 2u)));
}

fn outward() -> vec3f { return select(vec3f(0.0, 1.0, 0.0), vec3f(0.0, 0.0, 1.0), tiles.upright != 0u); }

// The step from cell to cell that goes in a direction.
fn step_along(direction: vec3f) -> vec2i {
    return vec2i(vec2f(direction.x, select(direction.z, -direction.y, tiles.upright != 0u)));
}

fn place_of(point: vec3f) -> vec3f { return point * tiles.cell_size + tiles.offset; }

// In cells.
struct Box { low: vec3f, high: vec3f }

fn box_of(cell: vec2i, span: vec2f) -> Box {
    let at = vec2f(cell - tiles.anchor);
    let corner = select(vec3f(at.x, 0.0, at.y), vec3f(at.x, -at.y, 0.0), tiles.upright != 0u);
    let is_outward = outward() > vec3f();
    return Box(select(corner, vec3f(span.x), is_outward), select(corner + 1.0, vec3f(span.y), is_outward));
}

// ---- Cubes. Faces 0 to 5 look along -x, +x, -y, +y, -z and +z. ----

// The directions of its image's u and v, as seen from outside.
struct Face { normal: vec3f, right: vec3f, down: vec3f }

fn face_of(number: u32) -> Face {
    let sign = f32(number % 2u) * 2.0 - 1.0;
    let axis = vec3f(vec3u(number / 2u) == vec3u(0u, 1u, 2u));
    return Face(axis * sign, vec3f(axis.y + axis.z * sign, 0.0, -axis.x * sign), vec3f(0.0, axis.y - 1.0, axis.y * sign));
}

fn is_side(face: Face) -> bool { return dot(face.normal, outward()) == 0.0; }

// The part of a tile's span in which its neighbour leaves a face bare. It may be empty.
fn bare_span(cell: vec2i, tile: Tile, face: Face) -> vec2f {
    var span = tile.span;
    let other = tile_at(cell + step_along(face.normal));
    if is_side(face) && tile_is(other, TILE_OPAQUE_CUBE) {
        if other.span.x <= span.x {
            span.x = max(span.x, other.span.y);
        } else if other.span.y >= span.y {
            span.y = min(span.y, other.span.x);
        }
    }
    return span;
}

// On a face the image is one cell large. It starts at the top left corner, and repeats.
fn face_uv(box: Box, face: Face, point: vec3f) -> vec2f {
    let from_corner = point - select(box.high, box.low, face.right + face.down > vec3f());
    return vec2f(dot(from_corner, face.right), dot(from_corner, face.down));
}

fn face_image(tile: Tile, face: Face) -> u32 { return select(tile.images.x, tile.images.y, is_side(face)); }

// ---- Meshes ----

fn turned(tile: Tile, v: vec3f) -> vec3f {
    return vec3f(v.x * tile.turn.x - v.z * tile.turn.y, v.y, v.x * tile.turn.y + v.z * tile.turn.x);
}

fn mesh_place(box: Box, position: vec3f) -> vec3f {
    return place_of(box.low + (position + vec3f(0.5, 0.0, 0.5)) * (box.high - box.low));
}

// ---- Labels: the cell, and then the body above a face or a triangle's first vertex, plus 1 ----

fn label_for(body: u32, cell: vec2i, part: u32) -> vec4u {
    return vec4u(vec2u(cell), (part + 1u) & 0xFFFFu, body << 8u | (part + 1u) >> 16u);
}

fn label_part(label: vec4u) -> u32 { return (label.z | (label.w & 0xFFu) << 16u) - 1u; }
