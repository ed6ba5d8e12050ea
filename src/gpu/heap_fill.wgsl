// Repeats a pattern of words, or one pair, over part of a heap.

struct Job { heap: u32, first: u32, count: u32, period: u32, pattern: array<vec4u, 16> }
var<uniform> job: Job;

@compute @workgroup_size($GROUP_SIZE)
fn main(invocation: Invocation) {
    let i = group_index(invocation) * $GROUP_SIZE + invocation.lane;
    if i < job.count {
        let word = i % job.period;
        heap_store(job.heap, job.first + i, vec2u(job.pattern[word / 4u][word % 4u], job.pattern[0].y));
    }
}
