// A row of workgroups ends at 65,535, so longer dispatches are folded into several rows.

struct Invocation {
    @builtin(workgroup_id) group: vec3u,
    @builtin(num_workgroups) groups: vec3u,
    @builtin(local_invocation_index) lane: u32,
}

// Folding rounds up, so this may be past the count that was asked for.
fn group_index(invocation: Invocation) -> u32 {
    return invocation.group.y * invocation.groups.x + invocation.group.x;
}

fn divide_up(value: u32, divisor: u32) -> u32 {
    return (value + divisor - 1u) / divisor;
}

// The arguments of an indirect dispatch.
fn fold_groups(count: u32) -> vec3u {
    let rows = max(divide_up(count, 65535u), 1u);
    return vec3u(divide_up(count, rows), rows, 1u);
}
