// A sort's pass for a CPU, where barriers and ballots are slow: each thread walks a stretch of
// keys alone. It runs to count their digits and, once those counts are scanned, to move the pairs.

struct Task {
    shift: u32,
    digit_bits: u32,
    moving: u32,
}

var<storage, read> keys: array<u32>;
var<storage, read> values: array<u32>;
var<storage, read_write> sorted_keys: array<u32>;
var<storage, read_write> sorted_values: array<u32>;
// By digit, then by thread.
var<storage, read_write> tallies: array<u32>;
var<storage, read_write> tally_count: u32;

@compute @workgroup_size($THREADS)
fn main(invocation: Invocation) {
    let count = item_count();
    let threads = max(divide_up(count, $MOST_IN_A_STRETCH * $THREADS), 1u) * $THREADS;
    let thread = group_index(invocation) * $THREADS + invocation.lane;
    if thread >= threads { return; }
    let length = divide_up(count, threads);
    let end = min((thread + 1u) * length, count);
    let digits = 1u << job.task.digit_bits;
    let shift = job.task.shift;

    if job.task.moving == 0u {
        if thread == 0u { tally_count = digits * threads; }
        for (var digit = 0u; digit < digits; digit++) { tallies[digit * threads + thread] = 0u; }
        for (var at = thread * length; at < end; at++) {
            tallies[((keys[at] >> shift) & (digits - 1u)) * threads + thread] += 1u;
        }
    } else {
        for (var at = thread * length; at < end; at++) {
            let key = keys[at];
            let tally = ((key >> shift) & (digits - 1u)) * threads + thread;
            let place = tallies[tally];
            tallies[tally] = place + 1u;
            sorted_keys[place] = key;
            sorted_values[place] = values[at];
        }
    }
}
