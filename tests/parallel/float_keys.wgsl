var<storage, read_write> words: array<u32>;

@compute @workgroup_size(64)
fn main(@builtin(global_invocation_id) id: vec3u) {
    if id.x < arrayLength(&words) { words[id.x] = float_key(bitcast<f32>(words[id.x])); }
}
