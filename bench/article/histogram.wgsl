// Counts the keys of each block that have a zero at this round's bit.

var<uniform> bit: u32;
var<storage, read> arguments: Arguments;
var<storage, read> keys: array<u32>;
var<storage, read_write> zeros: array<u32>;

var<workgroup> count: atomic<u32>;

@compute @workgroup_size(GROUP_SIZE)
fn main(invocation: Invocation) {
    let item = item_index(invocation);
    if invocation.lane == 0u {
        atomicStore(&count, 0u);
    }
    workgroupBarrier();
    if item < arguments.visible && ((keys[item] >> bit) & 1u) == 0u {
        atomicAdd(&count, 1u);
    }
    workgroupBarrier();
    if invocation.lane == 0u && item < arguments.visible {
        zeros[group_index(invocation)] = atomicLoad(&count);
    }
}
