// The four lists that hold a tile's quads, as ranks in the draw list. Each is in rising order.

var<storage, read> counts: array<u32>;
var<storage, read> bins: array<u32>;
var<storage, read> pair_ranks: array<u32>;

struct Lists { first: vec4u, end: vec4u }

fn tiles_walk_all() -> bool { return grid.capacity == 0u || bins[BINS_SPILLED] != 0u; }

fn lists_of(tile: vec2u) -> Lists {
    if tiles_walk_all() { return Lists(vec4u(), vec4u(counts[COUNT_VISIBLE], 0u, 0u, 0u)); }
    var lists: Lists;
    #unroll level 4
    let start$level = BINS_STARTS + bin_number($level, tile >> vec2u(level_shift($level)));
    lists.first[$level] = bins[start$level];
    lists.end[$level] = bins[start$level + 1u];
    #end
    return lists;
}

fn rank_at(entry: u32) -> u32 {
    if tiles_walk_all() { return entry; }
    return pair_ranks[entry];
}
