// Finds each batch's stretch of the list, and writes its draw.

var<storage, read> counts: array<u32>;
var<storage, read_write> draws: array<Draw>;
var<storage, read_write> statistics: array<u32>;

#if SORTS
var<storage, read> keys: array<u32>;

fn start_of(batch: u32) -> u32 {
    var low = 0u;
    var high = counts[0];
    while low < high {
        let middle = (low + high) / 2u;
        if keys[middle] < batch { low = middle + 1u; } else { high = middle; }
    }
    return low;
}
#else
fn start_of(batch: u32) -> u32 { return batch * counts[0]; }
#end

@compute @workgroup_size($PLAN_GROUP)
fn main(@builtin(global_invocation_id) id: vec3u) {
    tiles = all_tiles[0];
    if id.x >= tiles.batch_count { return; }
    let start = start_of(id.x);
    draws[id.x] = Draw(batch_at(id.x).index_count, start_of(id.x + 1u) - start, array<u32, 3>(), start);
    if id.x == 0u { statistics[0] += counts[0] * window.counted; }
}
