// A scan across a workgroup of 256 threads.

#if SUBGROUPS
struct Thread {
    @builtin(subgroup_id) subgroup: u32,
    @builtin(subgroup_size) width: u32,
    @builtin(subgroup_invocation_id) member: u32,
}

// Subgroups need not follow local_invocation_index, so threads are numbered by them.
fn lane_of(thread: Thread) -> u32 {
    return thread.subgroup * thread.width + thread.member;
}
#else
struct Thread {
    @builtin(local_invocation_id) id: vec3u,
}

fn lane_of(thread: Thread) -> u32 {
    return thread.id.x;
}
#end

struct Sums {
    before: u32,
    all: u32,
}

var<workgroup> partial_sums: array<u32, 256 + 16>;

// There must be a barrier between two calls.
fn group_scan(thread: Thread, value: u32) -> Sums {
    #if SUBGROUPS
    let before = subgroupExclusiveAdd(value);
    if thread.member == thread.width - 1u { partial_sums[thread.subgroup] = before + value; }
    workgroupBarrier();
    var parts = Sums();
    for (var i = thread.member; i < 256u / thread.width; i += thread.width) {
        let part = partial_sums[i];
        parts.before += select(0u, part, i < thread.subgroup);
        parts.all += part;
    }
    let sums = Sums(before + subgroupAdd(parts.before), subgroupAdd(parts.all));
    #else
    let lane = lane_of(thread);
    partial_sums[lane] = value;
    workgroupBarrier();
    var sums = Sums();
    for (var i = lane & ~15u; i < lane; i++) { sums.before += partial_sums[i]; }
    if lane % 16u == 15u { partial_sums[256u + lane / 16u] = sums.before + value; }
    workgroupBarrier();
    for (var row = 0u; row < 16u; row++) {
        let part = partial_sums[256u + row];
        sums.before += select(0u, part, row < lane / 16u);
        sums.all += part;
    }
    #end
    return sums;
}
