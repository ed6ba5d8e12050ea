// The part of a grid that is being drawn. An entry of its list is a row, a column and a face.

struct Window {
    corner: vec2u,
    size: vec2u,
    backwards: vec2u,
    by_columns: u32,
    column_bits: u32,
    entries_of_a_cell: u32,
    body: u32,
    counted: u32,
}
var<uniform> window: Window;

// The arguments of a batch's draw, and where its entries start.
struct Draw { corners: u32, entries: u32, zeros: array<u32, 3>, start: u32 }

fn entry_for(at: vec2u, face: u32) -> u32 { return (at.y << window.column_bits | at.x) << 3u | face; }
fn entry_face(entry: u32) -> u32 { return entry & 7u; }

fn entry_cell(entry: u32) -> vec2i {
    let number = entry >> 3u;
    return vec2i(window.corner + vec2u(number & ((1u << window.column_bits) - 1u), number >> window.column_bits));
}
