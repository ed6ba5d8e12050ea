// Sizes the dispatches of a compaction. With no items, one workgroup still reports that.

struct Task {
    block: u32,
}

var<storage, read_write> arguments: vec3u;

@compute @workgroup_size(1)
fn main() {
    arguments = fold_groups(max(divide_up(item_count(), job.task.block), 1u));
}
