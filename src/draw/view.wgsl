// One layer as one view sees it. Pixels count from the viewport's top left corner.

struct View {
    x_axis: vec2f,
    y_axis: vec2f,
    origin: vec2f, // a place in the world near the camera
    offset: vec2f, // its pixel
    clip: vec4i,   // left, top, right, bottom
    corner: vec2u, // of the viewport in the target
    size: vec2u,
    pixel_snap: u32,
    point_sampled: u32,
    sort: u32,
    blend: u32,
    source_count: u32,
    view_projection: mat4x4f,
}
var<uniform> view: View;

const SORT_Y = 1u;
const BLEND_ADD = 1u;
const BLEND_MULTIPLY = 2u;

// A quad is named by a reference: its source's base plus its slot. This finds the source, makes
// it the one whose code is called, and returns the rest.
fn choose_source(reference: u32) -> u32 {
    #if MANY_SOURCES
    var found = 0u;
    for (var step = 1u << firstLeadingBit(view.source_count - 1u); step > 0u; step >>= 1u) {
        let next = min(found + step, view.source_count - 1u);
        if sources.list[next].base <= reference { found = next; }
    }
    source_index = found;
    return reference - sources.list[found].base;
    #else
    return reference;
    #end
}
