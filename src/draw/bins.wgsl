// The levels of bins: see draw/bins.h. Bins are numbered by level, then row, then column.

struct Grid {
    first: vec4u, // the number of each level's first bin
    columns: vec4u,
    bin_count: u32,
    capacity: u32, // in pairs; 0 if the pass is not binned
}
var<uniform> grid: Grid;

// The words of `bins`.
const BINS_PAIRS = 0u;
const BINS_SPILLED = 1u;
const BINS_STARTS = 2u; // where each bin's pairs start, and where the last one's end

const TILE_SIDE = 8u;

// From tiles to a level's bins: 0, 2, 4 and 7.
fn level_shift(level: u32) -> u32 { return 2u * level + level / 3u; }

fn bin_number(level: u32, bin: vec2u) -> u32 {
    return grid.first[level] + bin.y * grid.columns[level] + bin.x;
}
