// Lists the visible quads with their sort keys, through parallel/parallel.h's compaction.
// An item is a source's base plus a place, so the list starts in the order that breaks ties.

var<storage, read_write> keys: array<u32>;
var<storage, read_write> sorted: array<u32>;

const LEAST_PICKED_ALPHA = 0.1;

fn keep(item: u32) -> bool {
    let place = choose_source(item);
    #if MANY_SOURCES
    if place >= sources.list[source_index].places { return false; }
    #end
    let slot = source_slot_at(place);
    if slot == NO_SLOT { return false; }
    let quad = source_quad_of(slot);
    let footprint = footprint_of(quad);
    #if PICKING
    if box_is_empty(footprint.box) { return false; }
    let paint = paint_for(quad, footprint, slot);
    let point = vec2f(view.clip.xy) + 0.5;
    // A small quad is as solid as a large one, however little of the pixel it fills.
    return covers(paint, point) && color_at(paint, point).a >= LEAST_PICKED_ALPHA * footprint.weight;
    #else
    return !box_is_empty(footprint.box);
    #end
}

fn emit(item: u32, rank: u32) {
    let place = choose_source(item);
    let slot = source_slot_at(place);
    let quad = source_quad_of(slot);
    keys[rank] = float_key(quad.depth + select(0.0, quad.anchor.y, view.sort == SORT_Y));
    sorted[rank] = item - place + slot;
}
