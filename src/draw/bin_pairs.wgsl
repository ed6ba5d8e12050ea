// Writes a (bin, rank) pair for each bin of each quad, from the finest level whose pairs fit.

var<storage, read> counts: array<u32>;
var<storage, read> spans: array<u32>;
var<storage, read> sums: array<u32>; // scanned
var<storage, read_write> bins: array<u32>;
var<storage, read_write> pair_bins: array<u32>;
var<storage, read_write> pair_ranks: array<u32>;

var<workgroup> lane_values: array<u32, $BIN_BLOCK>;
var<workgroup> row_sums: array<u32, 16>;

// By rows of sixteen lanes, which takes only two barriers.
fn sum_of_lanes_before(lane: u32, value: u32) -> u32 {
    let row = lane / 16u;
    lane_values[lane] = value;
    workgroupBarrier();
    var sum = 0u;
    #unroll i 15
    sum += select(0u, lane_values[16u * row + $i], $i < lane % 16u);
    #end
    if lane % 16u == 15u { row_sums[row] = sum + value; }
    workgroupBarrier();
    #unroll i 15
    sum += select(0u, row_sums[$i], $i < row);
    #end
    return sum;
}

@compute @workgroup_size($BIN_BLOCK)
fn main(invocation: Invocation) {
    let block = group_index(invocation);
    let rank = block * $BIN_BLOCK + invocation.lane;
    let blocks = counts[COUNT_SUMS] / 4u;
    let ends = vec4u(sums[blocks], sums[2u * blocks], sums[3u * blocks], sums[4u * blocks]);
    let totals = ends - vec4u(0u, ends.xyz);
    let finest = dot(vec4u(totals > vec4u(grid.capacity)), vec4u(1u));
    if rank == 0u {
        bins[BINS_PAIRS] = select(totals[finest % 4u], 0u, finest == 4u);
        bins[BINS_SPILLED] = u32(finest == 4u);
    }
    if finest == 4u { return; }

    var span: Span;
    var pairs = 0u;
    if rank < counts[COUNT_VISIBLE] {
        span = coarsened(unpack_span(spans[rank]), finest);
        pairs = span_pairs(span);
    }
    let before = sum_of_lanes_before(invocation.lane, pairs);
    if pairs == 0u { return; }
    let first = sums[finest * blocks + block] - sums[finest * blocks] + before;
    var bin = span.first;
    for (var pair = first; pair < first + pairs; pair++) {
        pair_bins[pair] = bin_number(span.level, bin);
        pair_ranks[pair] = rank;
        bin = select(vec2u(bin.x + 1u, bin.y), vec2u(span.first.x, bin.y + 1u), bin.x == span.last.x);
    }
}
