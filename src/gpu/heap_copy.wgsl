// Copies between ranges, which WebGPU's own copies cannot do within one buffer.

struct Job { width: u32, from_bank: u32, from_first: u32, to_bank: u32, to_first: u32, count: u32 }
var<uniform> job: Job;

@compute @workgroup_size($GROUP_SIZE)
fn main(invocation: Invocation) {
    let i = group_index(invocation) * $GROUP_SIZE + invocation.lane;
    if i < job.count {
        let value = heap_load(job.from_bank, job.width, job.from_first + i);
        heap_store(job.to_bank, job.width, job.to_first + i, value);
    }
}
