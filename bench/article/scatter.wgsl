// Moves the keys with a zero at this round's bit ahead of the rest, keeping their order.

var<uniform> bit: u32;
var<storage, read> arguments: Arguments;
var<storage, read> zeros: array<u32>;
var<storage, read> keys: array<u32>;
var<storage, read> slots: array<u32>;
var<storage, read_write> next_keys: array<u32>;
var<storage, read_write> next_slots: array<u32>;

// A bit for each lane whose key has a zero: this ranks a block with two barriers, not a scan's nine.
var<workgroup> marks: array<atomic<u32>, GROUP_SIZE / 32u>;

@compute @workgroup_size(GROUP_SIZE)
fn main(invocation: Invocation) {
    let item = item_index(invocation);
    let present = item < arguments.visible;
    let word = invocation.lane / 32u;
    let mark = 1u << (invocation.lane % 32u);
    if mark == 1u {
        atomicStore(&marks[word], 0u);
    }
    workgroupBarrier();
    let key = keys[select(0u, item, present)];
    let is_zero = ((key >> bit) & 1u) == 0u;
    if present && is_zero {
        atomicOr(&marks[word], mark);
    }
    workgroupBarrier();
    if !present {
        return;
    }

    var zeros_before = zeros[group_index(invocation)];
    zeros_before += countOneBits(atomicLoad(&marks[word]) & (mark - 1u));
    #unroll i 7
    if word > $i {
        zeros_before += countOneBits(atomicLoad(&marks[$i]));
    }
    #end
    let all_zeros = zeros[divide_up(arguments.visible, GROUP_SIZE)];
    let place = select(all_zeros + item - zeros_before, zeros_before, is_zero);
    next_keys[place] = key;
    next_slots[place] = slots[item];
}
