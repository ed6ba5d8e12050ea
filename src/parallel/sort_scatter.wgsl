// Moves each run of pairs to its places by one digit. A tile is ordered in workgroup memory first,
// so that neighbouring threads write neighbouring words.

var<storage, read> keys: array<u32>;
var<storage, read> values: array<u32>;
var<storage, read_write> sorted_keys: array<u32>;
var<storage, read_write> sorted_values: array<u32>;
var<storage, read> run_digits: array<u32>;
var<storage, read> band_digits: array<u32>;

// By digit, from a place in the ordered tile to one in the output.
var<workgroup> offsets: array<u32, DIGITS>;

// Where the run's first key with the digit of the thread's number goes.
fn first_place(thread: Thread, run: Run) -> u32 {
    let digit = lane_of(thread);
    let band = run.index / RUNS_IN_A_BAND;
    let bands = divide_up(run.used, RUNS_IN_A_BAND);
    var before = 0u;
    var total = 0u;
    // Eight loads at a time hide each other's latency.
    for (var at = 0u; at < bands; at += 8u) {
        #unroll i 8
        let found$i = band_digits[job.task.bands + min(at + $i, bands - 1u) * DIGITS + digit];
        total += select(0u, found$i, at + $i < bands);
        before += select(0u, found$i, at + $i < band);
        #end
    }
    for (var at = band * RUNS_IN_A_BAND; at < run.index; at += 8u) {
        #unroll i 8
        let found$i = run_digits[min(at + $i, run.index) * DIGITS + digit];
        before += select(0u, found$i, at + $i < run.index);
        #end
    }
    return group_scan(thread, total).before + before;
}

fn scatter(invocation: Invocation, thread: Thread, count: u32) {
    let run = find_run(invocation, count, batches * BATCH);
    if run.index >= run.used { return; }
    let lane = lane_of(thread);
    var next_place = first_place(thread, run);
    for (var tile = run.first; tile < run.end; tile += batches * BATCH) {
        let pairs = load_tile(thread, tile, run.end);
        let order = order_tile(thread, pairs.keys, job.task.shift);
        offsets[lane] = next_place - order.first;
        next_place += order.count;

        stage_items(pairs.keys, order.places);
        var places: Items;
        #unroll b BATCHES
        if $b < batches {
            #unroll i 4
            let at$i = $b * BATCH + $i * 256u + lane;
            let key$i = stage_load(at$i);
            places[$b][$i] = offsets[digit_at(key$i, job.task.shift)] + at$i;
            if tile + at$i < run.end { sorted_keys[places[$b][$i]] = key$i; }
            #end
        }
        #end
        workgroupBarrier();
        stage_items(pairs.values, order.places);
        #unroll b BATCHES
        if $b < batches {
            #unroll i 4
            let at$i = $b * BATCH + $i * 256u + lane;
            let value$i = stage_load(at$i);
            if tile + at$i < run.end { sorted_values[places[$b][$i]] = value$i; }
            #end
        }
        #end
        #if !SUBGROUPS
        // Here the next tile starts by clearing the stage.
        workgroupBarrier();
        #end
    }
}

@compute @workgroup_size(256)
fn main(invocation: Invocation, thread: Thread) {
    let count = item_count();
    // Each call is compiled for its own constant, which makes a large sort a sixth faster.
    if batches_for(count) == SMALL_TILE_BATCHES {
        batches = SMALL_TILE_BATCHES;
        scatter(invocation, thread, count);
    } else {
        batches = $BATCHES;
        scatter(invocation, thread, count);
    }
}
