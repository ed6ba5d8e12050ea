// Runs twice: to add up each run of values, then to scan each from the sum of the runs before.

struct Task {
    adding_up: u32,
    total_word: u32,
}

// Each thread takes two quads of a tile.
const TILE = u32($TILE);
const_assert TILE == 256u * 8u;

var<storage, read_write> values: array<vec4u>;
var<storage, read_write> run_sums: array<u32>;
var<storage, read_write> total: array<u32>;

// Values from `end` on count as zeros.
fn load_quad(at: u32, end: u32) -> vec4u {
    return select(vec4u(), values[min(at, end - 1u) / 4u], at + vec4u(0u, 1u, 2u, 3u) < vec4u(end));
}

fn sum_of(quad: vec4u) -> u32 {
    return quad.x + quad.y + quad.z + quad.w;
}

fn store_scanned(at: u32, end: u32, before: u32, quad: vec4u) {
    let sums = before + vec4u(0u, quad.x, quad.x + quad.y, quad.x + quad.y + quad.z);
    if at + 4u <= end {
        values[at / 4u] = sums;
    } else {
        for (var i = at; i < end; i++) { values[at / 4u][i - at] = sums[i - at]; }
    }
}

@compute @workgroup_size(256)
fn main(invocation: Invocation, thread: Thread) {
    let run = find_run(invocation, item_count(), TILE);
    let last_run = max(run.used, 1u) - 1u;
    if run.index > last_run { return; }
    let lane = lane_of(thread);
    let adding_up = job.task.adding_up != 0u;

    var sum = 0u;
    if adding_up {
        for (var at = run.first + lane * 8u; at < run.end; at += TILE) {
            sum += sum_of(load_quad(at, run.end) + load_quad(at + 4u, run.end));
        }
    } else {
        for (var i = lane; i < run.index; i += 256u) { sum += run_sums[i]; }
    }
    var carry = group_scan(thread, sum).all;
    if adding_up {
        if lane == 0u { run_sums[run.index] = carry; }
        return;
    }

    for (var tile = run.first; tile < run.end; tile += TILE) {
        let at = tile + lane * 8u;
        let low = load_quad(at, run.end);
        let high = load_quad(at + 4u, run.end);
        workgroupBarrier();
        let sums = group_scan(thread, sum_of(low + high));
        store_scanned(at, run.end, carry + sums.before, low);
        store_scanned(at + 4u, run.end, carry + sums.before + sum_of(low), high);
        carry += sums.all;
    }
    if run.index == last_run && lane == 0u && job.task.total_word != NO_WORD {
        total[job.task.total_word] = carry;
    }
}
