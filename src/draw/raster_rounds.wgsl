// Writes a dispatch of all tiles for each later round that the longest lists may need.

var<storage, read_write> rounds: array<u32>;
struct Job { tiles: vec2u, quads_in_a_round: u32 }
var<uniform> job: Job;

@compute @workgroup_size($GROUP_SIDE, $GROUP_SIDE)
fn main(@builtin(global_invocation_id) tile: vec3u) {
    if any(tile.xy >= job.tiles) { return; }
    let lists = lists_of(tile.xy);
    let quads = dot(lists.end - lists.first, vec4u(1u));
    for (var later = 1u; later * job.quads_in_a_round < quads; later++) {
        rounds[3u * later] = job.tiles.x;
        rounds[3u * later + 1u] = job.tiles.y;
        rounds[3u * later + 2u] = 1u;
    }
}
