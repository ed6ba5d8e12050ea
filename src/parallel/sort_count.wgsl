// Counts the digits in each run of keys, and in each band of runs.

var<storage, read> keys: array<vec4u>;
var<storage, read_write> run_digits: array<u32>;
var<storage, read_write> band_digits: array<atomic<u32>>;
var<workgroup> histogram: array<atomic<u32>, DIGITS>;

@compute @workgroup_size(256)
fn main(invocation: Invocation) {
    let lane = invocation.lane;
    let count = item_count();
    let run = find_run(invocation, count, batches_for(count) * BATCH);
    let band_word = run.index / RUNS_IN_A_BAND * DIGITS + lane;
    if run.index % RUNS_IN_A_BAND == 0u {
        atomicStore(&band_digits[job.task.next_bands + band_word], 0u);
    }
    if run.index >= run.used { return; }

    atomicStore(&histogram[lane], 0u);
    workgroupBarrier();
    for (var at = run.first + lane * 4u; at < run.end; at += MOST_IN_A_TILE) {
        #unroll b BATCHES
        let quad$b = keys[min(at + $b * BATCH, run.end - 1u) / 4u];
        #end
        #unroll b BATCHES
        #unroll i 4
        if at + $b * BATCH + $i < run.end {
            atomicAdd(&histogram[digit_at(quad$b[$i], job.task.shift)], 1u);
        }
        #end
        #end
    }
    workgroupBarrier();
    let found = atomicLoad(&histogram[lane]);
    run_digits[run.index * DIGITS + lane] = found;
    if found != 0u { atomicAdd(&band_digits[job.task.bands + band_word], found); }
}
