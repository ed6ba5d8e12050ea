// Makes the pairs to sort or, as the baseline, copies them.

struct Work {
    count: u32,
    round: u32,
}

var<uniform> work: Work;

#if COPY
var<storage, read> keys: array<vec4u>;
var<storage, read> values: array<vec4u>;
var<storage, read_write> key_copies: array<vec4u>;
var<storage, read_write> value_copies: array<vec4u>;

fn visit(item: u32) {
    if item < divide_up(work.count, 4u) {
        key_copies[item] = keys[item];
        value_copies[item] = values[item];
    }
}
#else
var<storage, read_write> keys: array<u32>;
var<storage, read_write> values: array<u32>;

// As random_key in sort.c. The last addition lets keys tie, as random ones do.
fn visit(item: u32) {
    if item < work.count {
        var key = (item + work.round * 0x9E3779B9u) * 0x7FEB352Du;
        key = (key ^ (key >> 15u)) * 0x846CA68Bu;
        keys[item] = (key ^ (key >> 16u)) + item;
        values[item] = item;
    }
}
#end

@compute @workgroup_size(256)
fn main(invocation: Invocation) {
    visit(group_index(invocation) * 256u + invocation.lane);
}
