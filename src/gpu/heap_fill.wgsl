// Repeats a pattern of words, or one pair, over part of a heap, adding `rise` for each element.

struct Job {
    bank: u32, width: u32, first: u32, count: u32, period: u32, rise: u32,
    @align(16) pattern: array<vec4u, 16>,
}
var<uniform> job: Job;

@compute @workgroup_size($GROUP_SIZE)
fn main(invocation: Invocation) {
    let i = group_index(invocation) * $GROUP_SIZE + invocation.lane;
    if i < job.count {
        let word = i % job.period;
        let value = vec2u(job.pattern[word / 4u][word % 4u] + i * job.rise, job.pattern[0].y);
        heap_store(job.bank, job.width, job.first + i, value);
    }
}
