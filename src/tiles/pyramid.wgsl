// Makes part of one level of the pyramid: from sixteen cells each, or four texels of the last.

struct Job { corner: vec2u, size: vec2u, from_offset: u32, from_width: u32, from_height: u32, to_offset: u32, to_width: u32 }
var<uniform> job: Job;

fn finer_texel(texel: vec2u) -> vec4f {
    if any(texel >= vec2u(job.from_width, job.from_height)) { return vec4f(); }
    return unpack4x8unorm(heap_load(source_word(PYRAMID), 1u, job.from_offset + texel.y * job.from_width + texel.x).x);
}

@compute @workgroup_size($GROUP_SIZE)
fn main(invocation: Invocation) {
    let i = group_index(invocation) * $GROUP_SIZE + invocation.lane;
    if i >= job.size.x * job.size.y { return; }
    let texel = job.corner + vec2u(i % job.size.x, i / job.size.x);
    var mean = vec4f();
    #if FROM_CELLS
    #unroll n 16
    mean += unpack4x8unorm(packed_mean(id_of_cell(4 * vec2i(texel) + vec2i($n % 4, $n / 4)))) / 16.0;
    #end
    #else
    #unroll n 4
    mean += finer_texel(2u * texel + vec2u($n % 2, $n / 2)) / 4.0;
    #end
    #end
    // Ties go up and down in turn, or each level would drift from the last.
    mean += select(-1e-5, 1e-5, (texel.x + texel.y) % 2u == 0u);
    heap_store(source_word(PYRAMID), 1u, job.to_offset + texel.y * job.to_width + texel.x, vec2u(pack4x8unorm(mean), 0u));
}
