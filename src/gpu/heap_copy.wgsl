// Copies between ranges, which WebGPU's own copies cannot do within one buffer.

struct Job { from_heap: u32, from_first: u32, to_heap: u32, to_first: u32, count: u32 }
var<uniform> job: Job;

@compute @workgroup_size($GROUP_SIZE)
fn main(invocation: Invocation) {
    let i = group_index(invocation) * $GROUP_SIZE + invocation.lane;
    if i < job.count {
        heap_store(job.to_heap, job.to_first + i, heap_load(job.from_heap, job.from_first + i));
    }
}
