// Sorts up to a tile of pairs in place, every pass in one workgroup. The task's shift is where the
// digits end.

var<storage, read_write> keys: array<u32>;
var<storage, read_write> values: array<u32>;

fn reorder(thread: Thread, items: Items, places: Items) -> Items {
    stage_items(items, places);
    var ordered: Items;
    #unroll b BATCHES
    if $b < batches {
        #unroll i 4
        ordered[$b][$i] = stage_load(source_of(thread, 4u * $b + $i));
        #end
    }
    #end
    workgroupBarrier();
    return ordered;
}

@compute @workgroup_size(256)
fn main(thread: Thread) {
    let count = item_count();
    if count < 2u { return; }
    batches = divide_up(count, BATCH);
    var pairs = load_tile(thread, 0u, count);
    for (var shift = 0u; shift < job.task.shift; shift += job.task.digit_bits) {
        let places = order_tile(thread, pairs.keys, shift).places;
        pairs = Pairs(reorder(thread, pairs.keys, places), reorder(thread, pairs.values, places));
    }
    #unroll b BATCHES
    if $b < batches {
        #unroll i 4
        let at$i = source_of(thread, 4u * $b + $i);
        if at$i < count {
            keys[at$i] = pairs.keys[$b][$i];
            values[at$i] = pairs.values[$b][$i];
        }
        #end
    }
    #end
}
