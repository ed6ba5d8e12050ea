// Finds where each bin's pairs start, once they are sorted.

var<storage, read> pair_bins: array<u32>;
var<storage, read_write> bins: array<u32>;

@compute @workgroup_size($GROUP_SIZE)
fn main(invocation: Invocation) {
    let bin = group_index(invocation) * $GROUP_SIZE + invocation.lane;
    if bin > grid.bin_count { return; }
    var low = 0u;
    var high = bins[BINS_PAIRS];
    while low < high {
        let middle = (low + high) / 2u;
        if pair_bins[middle] < bin { low = middle + 1u; } else { high = middle; }
    }
    bins[BINS_STARTS + bin] = low;
}
