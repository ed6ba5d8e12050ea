// Lists what the eye may see, through parallel/parallel.h's compaction. An item is a cell and an
// axis: the one face across that axis that looks at the eye, or for the first axis a mesh.

var<storage, read_write> entries: array<u32>;
#if SORTS
var<storage, read_write> keys: array<u32>;
#end

struct Item { at: vec2u, cell: vec2i, tile: Tile, axis: u32, face: u32, faces_eye: bool }

fn item_of(item: u32) -> Item {
    tiles = all_tiles[0];
    let number = item / window.entries_of_a_cell;
    let axis = item % window.entries_of_a_cell;
    let run = select(window.size.x, window.size.y, window.by_columns != 0u);
    let in_runs = vec2u(number % run, number / run);
    let forwards = select(in_runs, in_runs.yx, window.by_columns != 0u);
    let at = select(forwards, window.size - 1u - forwards, window.backwards != vec2u());
    let cell = vec2i(window.corner + at);
    let tile = tile_at(cell);
    let box = box_of(cell, tile.span);
    let normal = face_of(2u * axis + 1u).normal;
    let sees_low = dot(sight_of(place_of(box.low)), normal) > 0.0;
    let sees_high = dot(sight_of(place_of(box.high)), normal) < 0.0;
    let face = 2u * axis + u32(sees_high || tile_is(tile, TILE_QUAD));
    return Item(at, cell, tile, axis, face, sees_low || sees_high);
}

fn keep(number: u32) -> bool {
    let item = item_of(number);
    if !tile_is(item.tile, TILE_SHOWN) { return false; }
    if tile_is(item.tile, TILE_MESH) {
        let box = box_of(item.cell, item.tile.span);
        let batch = batch_at(item.tile.flags >> 8u);
        return item.axis == 0u && may_see(mesh_place(box, vec3f(-batch.radius, batch.span.x, -batch.radius)),
                                          mesh_place(box, vec3f(batch.radius, batch.span.y, batch.radius)));
    }
    let face = face_of(item.face);
    let span = bare_span(item.cell, item.tile, face);
    let box = box_of(item.cell, span);
    let low = select(box.low, box.high, face.normal > vec3f());
    let high = select(box.high, box.low, face.normal < vec3f());
    return item.faces_eye && (span.x < span.y || !is_side(face)) && may_see(place_of(low), place_of(high));
}

fn emit(number: u32, rank: u32) {
    let item = item_of(number);
    entries[rank] = entry_for(item.at, item.face);
    #if SORTS
    keys[rank] = item.tile.flags >> 8u;
    #end
}
