// Notes the front quad of the draw list: its reference plus one, or 0 if the list is empty.

var<storage, read> counts: array<u32>;
var<storage, read> sorted: array<u32>;
var<storage, read_write> answers: array<u32>;
struct Job { layer: u32 }
var<uniform> job: Job;

@compute @workgroup_size(1)
fn main() {
    let count = counts[COUNT_VISIBLE];
    answers[job.layer] = select(sorted[max(count, 1u) - 1u] + 1u, 0u, count == 0u);
}
