// Runs twice: to add up each run of values, then to scan each from the sum of the runs before.

struct Task {
    adding_up: u32,
    total_word: u32,
}

var<storage, read_write> values: array<u32>;
var<storage, read_write> run_sums: array<u32>;
var<storage, read_write> total: array<u32>;

@compute @workgroup_size(256)
fn main(invocation: Invocation, thread: Thread) {
    let run = find_run(invocation);
    let last_run = max(run.used, 1u) - 1u;
    if run.index > last_run { return; }
    let lane = lane_of(thread);
    let adding_up = job.task.adding_up != 0u;

    var sum = 0u;
    if adding_up {
        for (var at = run.first + lane; at < run.end; at += TILE) {
            #unroll i 8
            if at + $i * 256u < run.end { sum += values[at + $i * 256u]; }
            #end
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
        sum = 0u;
        #unroll i 8
        let before$i = sum;
        if at + $i < run.end { sum += values[at + $i]; }
        #end
        workgroupBarrier();
        let sums = group_scan(thread, sum);
        #unroll i 8
        if at + $i < run.end { values[at + $i] = carry + sums.before + before$i; }
        #end
        carry += sums.all;
    }
    if run.index == last_run && lane == 0u && job.task.total_word != NO_WORD {
        total[job.task.total_word] = carry;
    }
}
