// A workgroup paints a tile, front to back, until nothing more can show. It takes 64 quads at a
// time: first each thread prepares a quad, then each paints a pixel.

var<storage, read> sorted: array<u32>;

const BATCH = 64u;

var<workgroup> paints: array<Paint, BATCH>;
// For each half of the batch, the quads whose boxes cross each column, then each row.
var<workgroup> crossing: array<atomic<u32>, 32>;
var<workgroup> last_open_batch: u32;

// For merging. Ranks are stored plus one, front first, and 0 is none.
var<workgroup> heads: array<u32, 4u * BATCH>;
var<workgroup> merged: array<u32, BATCH>;
var<workgroup> taken: array<atomic<u32>, 4>;

fn heads_in_front(level: u32, head: u32) -> u32 {
    var at = level * BATCH;
    #unroll i 6
    at += select(0u, 32u >> $i, heads[at + (32u >> $i) - 1u] > head);
    #end
    return at - level * BATCH + u32(heads[at] > head);
}

// Takes the front 64 quads off the lists, and gives this lane's rank plus one; 0 if it has none.
fn take_batch(lane: u32, lists: ptr<function, Lists>) -> u32 {
    let end = (*lists).end;
    let left = min(end - (*lists).first, vec4u(BATCH));
    let in_use = vec4u(left != vec4u());
    if dot(in_use, in_use) == 1u {
        (*lists).end -= left;
        if lane >= dot(left, in_use) { return 0u; }
        return rank_at(dot(end, in_use) - 1u - lane) + 1u;
    }
    #unroll level 4
    heads[$level * BATCH + lane] = 0u;
    if lane < left[$level] { heads[$level * BATCH + lane] = pair_ranks[end[$level] - 1u - lane] + 1u; }
    #end
    merged[lane] = 0u;
    if lane < 4u { atomicStore(&taken[lane], 0u); }
    workgroupBarrier();
    for (var level = 0u; level < 4u; level++) {
        let head = heads[level * BATCH + lane];
        if head == 0u { continue; }
        var place = lane;
        #unroll other 4
        if level != $other && left[$other] != 0u { place += heads_in_front($other, head); }
        #end
        if place < BATCH {
            merged[place] = head;
            atomicAdd(&taken[level], 1u);
        }
    }
    workgroupBarrier();
    (*lists).end -= vec4u(atomicLoad(&taken[0]), atomicLoad(&taken[1]), atomicLoad(&taken[2]), atomicLoad(&taken[3]));
    return merged[lane];
}

fn prepare_quad(lane: u32, rank: u32, corner: vec2i) {
    let slot = choose_source(sorted[rank]);
    let quad = source_quad_of(slot);
    let footprint = footprint_of(quad);
    let box = clamp(footprint.box - corner.xyxy, vec4i(), vec4i(i32(TILE_SIDE)));
    if box_is_empty(box) { return; }
    paints[lane] = paint_for(quad, footprint, slot);
    let ends = vec4u(1u) << vec4u(box);
    let lines = (ends.z - ends.x) | (ends.w - ends.y) << TILE_SIDE;
    #unroll line 16
    if (lines & (1u << $line)) != 0u { atomicOr(&crossing[lane / 32u * 16u + $line], 1u << (lane % 32u)); }
    #end
}

fn paint_pixel(within: vec2u, point: vec2f, so_far: vec4f) -> vec4f {
    var sum = so_far;
    var front = atomicLoad(&crossing[within.x]) & atomicLoad(&crossing[8u + within.y]);
    var back = atomicLoad(&crossing[16u + within.x]) & atomicLoad(&crossing[24u + within.y]);
    while ((front | back) != 0u) & (sum.a >= OPAQUE) {
        let paint = paints[select(firstTrailingBit(front), 32u + firstTrailingBit(back), front == 0u)];
        back &= back - u32(front == 0u);
        front &= front - 1u;
        if covers(paint, point) { sum = put_behind(sum, contribution(paint, point)); }
    }
    return sum;
}

#if IN_ROUNDS
// Each tile's sums, then the ends of its lists.
var<storage, read_write> progress: array<vec4u>;
struct Round { is_first: u32, batches: u32 }
var<uniform> this_round: Round;
#end

@compute @workgroup_size(TILE_SIDE * TILE_SIDE)
fn main(@builtin(workgroup_id) tile: vec3u, @builtin(local_invocation_index) lane: u32) {
    let within = vec2u(lane % TILE_SIDE, lane / TILE_SIDE);
    let pixel = tile.xy * TILE_SIDE + within;
    let in_clip = all(vec2i(pixel) >= view.clip.xy) && all(vec2i(pixel) < view.clip.zw);
    var lists = lists_of(tile.xy);
    var sum = nothing_yet();
    #if IN_ROUNDS
    let saved = bin_number(0u, tile.xy) * (BATCH + 1u);
    if this_round.is_first == 0u {
        lists.end = progress[saved + BATCH];
        if all(lists.end == lists.first) { return; }
        sum = bitcast<vec4f>(progress[saved + lane]);
    }
    #end
    if lane == 0u { last_open_batch = 0u; }
    for (var batch = 1u; any(lists.end != lists.first); batch++) {
        let head = take_batch(lane, &lists);
        if lane < 32u { atomicStore(&crossing[lane], 0u); }
        workgroupBarrier();
        if head != 0u { prepare_quad(lane, head - 1u, vec2i(tile.xy * TILE_SIDE)); }
        workgroupBarrier();
        sum = paint_pixel(within, vec2f(pixel) + 0.5, sum);
        if all(lists.end == lists.first) { break; }
        if in_clip && sum.a >= OPAQUE { last_open_batch = batch; }
        if workgroupUniformLoad(&last_open_batch) != batch { lists.end = lists.first; }
        #if IN_ROUNDS
        if batch == this_round.batches { break; }
        #end
    }
    #if IN_ROUNDS
    if lane == 0u { progress[saved + BATCH] = lists.end; }
    if any(lists.end != lists.first) {
        progress[saved + lane] = bitcast<vec4u>(sum);
        return;
    }
    #end
    finish_pixel(pixel, sum);
}
