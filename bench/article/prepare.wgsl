// Sizes the sort and the draw by the count that the cull left.

var<storage, read_write> survivors: u32;
var<storage, read_write> arguments: Arguments;
var<storage, read_write> visible_quads: u32;

@compute @workgroup_size(1)
fn main() {
    let groups = fold_groups(divide_up(survivors, GROUP_SIZE));
    arguments = Arguments(4u, survivors, 0u, 0u, array(groups.x, groups.y, groups.z));
    visible_quads += survivors;
    survivors = 0u;
}
