// Turns the blocks' counts into the sums before them, with the total last. Each lane adds up a run
// of blocks, and a Hillis-Steele scan joins the runs.

var<storage, read> arguments: Arguments;
var<storage, read_write> zeros: array<u32>;

var<workgroup> sums: array<array<u32, GROUP_SIZE>, 2>;

const_assert GROUP_SIZE == 1u << 8u;

@compute @workgroup_size(GROUP_SIZE)
fn main(@builtin(local_invocation_index) lane: u32) {
    let blocks = divide_up(arguments.visible, GROUP_SIZE);
    let run = divide_up(blocks, GROUP_SIZE);
    let first = lane * run;
    let end = min(first + run, blocks);
    var own = 0u;
    for (var block = first; block < end; block++) {
        own += zeros[block];
    }

    var sum = own;
    #unroll i 8
    sums[$i % 2][lane] = sum;
    workgroupBarrier();
    if lane >= (1u << $i) {
        sum += sums[$i % 2][lane - (1u << $i)];
    }
    #end

    var before = sum - own;
    for (var block = first; block < end; block++) {
        let count = zeros[block];
        zeros[block] = before;
        before += count;
    }
    if lane == GROUP_SIZE - 1u {
        zeros[blocks] = sum;
    }
}
