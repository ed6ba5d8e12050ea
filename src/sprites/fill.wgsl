// Runs the user's `fill` on a new run.

struct Job { first: u32, count: u32 }
var<uniform> job: Job;

@compute @workgroup_size($GROUP_SIZE)
fn main(invocation: Invocation) {
    let n = group_index(invocation) * $GROUP_SIZE + invocation.lane;
    if n < job.count { myr_user_fill(job.first + n, n); }
}
