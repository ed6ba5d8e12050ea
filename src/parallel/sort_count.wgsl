// Counts the digits in each run of keys, and in each band of runs.

var<storage, read> keys: array<u32>;
var<storage, read_write> run_digits: array<u32>;
var<storage, read_write> band_digits: array<atomic<u32>>;
var<workgroup> histogram: array<atomic<u32>, DIGITS>;

@compute @workgroup_size(256)
fn main(invocation: Invocation) {
    let lane = invocation.lane;
    let run = find_run(invocation);
    let band_word = run.index / RUNS_IN_A_BAND * DIGITS + lane;
    if run.index % RUNS_IN_A_BAND == 0u {
        atomicStore(&band_digits[job.task.next_bands + band_word], 0u);
    }
    if run.index >= run.used { return; }

    atomicStore(&histogram[lane], 0u);
    workgroupBarrier();
    for (var at = run.first + lane; at < run.end; at += TILE) {
        #unroll i ITEMS
        let key$i = keys[min(at + $i * 256u, run.end - 1u)];
        #end
        #unroll i ITEMS
        if at + $i * 256u < run.end { atomicAdd(&histogram[digit_at(key$i, job.task.shift)], 1u); }
        #end
    }
    workgroupBarrier();
    let found = atomicLoad(&histogram[lane]);
    run_digits[run.index * DIGITS + lane] = found;
    if found != 0u { atomicAdd(&band_digits[job.task.bands + band_word], found); }
}
