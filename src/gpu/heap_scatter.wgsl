// Applies a list of edits, no two of which write the same place.

// `heap` is twice the bank, plus one for pairs.
struct Edit { heap: u32, address: u32, value: vec2u }

var<storage, read> edits: array<Edit>;
struct Job { count: u32 }
var<uniform> job: Job;

@compute @workgroup_size($GROUP_SIZE)
fn main(invocation: Invocation) {
    let i = group_index(invocation) * $GROUP_SIZE + invocation.lane;
    if i < job.count {
        let edit = edits[i];
        heap_store(edit.heap / 2u, edit.heap % 2u + 1u, edit.address, edit.value);
    }
}
