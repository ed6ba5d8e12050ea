// Sizes the work that follows a cull.

var<storage, read_write> counts: array<u32>;
var<storage, read_write> statistics: array<u32>;

@compute @workgroup_size(1)
fn main() {
    let visible = counts[COUNT_VISIBLE];
    statistics[0] += visible;
    let blocks = max(divide_up(visible, $BIN_BLOCK), 1u);
    counts[COUNT_SUMS] = 4u * blocks + 1u;
    let groups = fold_groups(blocks);
    #unroll i 3
    counts[COUNT_BLOCKS + $i] = groups[$i];
    #end
    let draw = vec4u(4u, visible, 0u, 0u);
    #unroll i 4
    counts[COUNT_DRAW + $i] = draw[$i];
    #end
}
