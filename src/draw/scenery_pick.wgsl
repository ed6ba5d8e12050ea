// Copies out the one pixel that a pick drew.

struct Answer { label: vec4u, depth: f32 }
var<storage, read_write> answer: Answer;
var labels: texture_2d<u32>;
var depths: texture_depth_2d;

@compute @workgroup_size(1)
fn main() {
    answer = Answer(textureLoad(labels, vec2u(), 0), textureLoad(depths, vec2u(), 0));
}
