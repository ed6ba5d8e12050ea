// A tile layer's settings and cells: see tiles/tiles.h and tiles/lattice.h.

const CELLS = 0u;
const PALETTE = 2u;
const LOOKS = 4u;
const MEANS = 6u;
const PYRAMID = 8u;

const LATTICE_SQUARE = 0u;
const LATTICE_DIAMOND = 1u;
const LATTICE_SHIFTED_COLUMNS = 3u;

fn word_pair(n: u32) -> vec2u { return vec2u(source_word(n), source_word(n + 1u)); }
fn grid_size() -> vec2u { return word_pair(10u); }
fn row_words() -> u32 { return source_word(12u); }
fn is_wide() -> bool { return source_word(13u) != 0u; }
fn id_count() -> u32 { return source_word(14u); }
fn lattice() -> u32 { return source_word(15u); }
fn shifts_even() -> i32 { return i32(source_word(16u)); }
fn goes_backwards() -> vec2<bool> { return (vec2u(source_word(17u)) & vec2u(2u, 1u)) != vec2u(); }
fn stretches() -> bool { return source_word(18u) != 0u; }
fn sorts_by_y() -> bool { return source_word(19u) != 0u; }
fn cell_size() -> vec2f { return bitcast<vec2f>(word_pair(20u)); }
fn pitch() -> vec2f { return bitcast<vec2f>(word_pair(22u)); }
fn reach_low() -> vec2f { return bitcast<vec2f>(word_pair(24u)); }
fn reach_high() -> vec2f { return bitcast<vec2f>(word_pair(26u)); }
fn pixel_across() -> vec2f { return bitcast<vec2f>(word_pair(28u)); }
fn pixel_down() -> vec2f { return bitcast<vec2f>(word_pair(30u)); }
fn base_offset() -> vec2f { return bitcast<vec2f>(word_pair(32u)); }
fn base() -> vec2i { return bitcast<vec2i>(word_pair(34u)); }
fn box_low() -> vec2i { return bitcast<vec2i>(word_pair(36u)); }
fn box_high() -> vec2i { return bitcast<vec2i>(word_pair(38u)); }
fn level_size() -> vec2u { return word_pair(40u); }
fn layer_color() -> vec4f { return unpack4x8unorm(source_word(42u)); }
fn layer_depth() -> f32 { return bitcast<f32>(source_word(43u)); }

fn load(range: u32, width: u32, element: u32) -> vec2u {
    return heap_load(source_word(range), width, source_word(range + 1u) + element);
}

fn store(range: u32, width: u32, element: u32, value: vec2u) {
    heap_store(source_word(range), width, source_word(range + 1u) + element, value);
}

fn place_of_pixel(point: vec2f) -> vec2f { return pixel_across() * point.x + (pixel_down() * point.y + base_offset()); }

// For a cell within the grid. An id past the palette's is empty.
fn id_within(cell: vec2u) -> u32 {
    let word = load(CELLS, 1u, cell.y * row_words() + (cell.x >> u32(!is_wide()))).x;
    let id = select((word >> (cell.x % 2u * 16u)) & 0xFFFFu, word, is_wide());
    return select(0u, id, id < id_count());
}

fn id_of_cell(cell: vec2i) -> u32 {
    if any(vec2u(cell) >= grid_size()) { return 0u; }
    return id_within(vec2u(cell));
}

// The means end with an empty one, for every id past the palette's.
fn packed_mean(id: u32) -> u32 { return load(MEANS, 1u, min(id, id_count())).x; }

// In these, sites count from the base.
fn shift_of_row(row: i32) -> i32 {
    return select(((base().y + row) & 1) ^ shifts_even(), 0, lattice() == LATTICE_SQUARE);
}

fn place_of_site(site: vec2i) -> vec2f { return (vec2f(site) + vec2f(0.5 * f32(shift_of_row(site.y)), 0.0)) * pitch(); }

fn cell_of_site(site: vec2i) -> vec2i {
    let at = base() + site;
    let shift = shift_of_row(site.y);
    var cell = at;
    if lattice() == LATTICE_DIAMOND { cell = vec2i((at.y >> 1u) + shift + at.x, (at.y >> 1u) - at.x); }
    if lattice() == LATTICE_SHIFTED_COLUMNS { cell = vec2i(2 * at.x + shift, at.y >> 1u); }
    return cell;
}

fn id_of_site(site: vec2i) -> u32 { return id_of_cell(cell_of_site(site)); }
