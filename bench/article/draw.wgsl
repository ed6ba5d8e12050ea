// One instance of a quad for each visible sprite, which looks up its own record.

var<uniform> frame: Frame;
var<storage, read> records: array<Record>;
var<storage, read> slots: array<u32>;
var atlas: texture_2d_array<f32>;
var nearest: sampler;

struct Corner {
    @builtin(position) position: vec4f,
    @location(0) uv: vec2f,
    @location(1) @interpolate(flat) color: vec4f,
    @location(2) @interpolate(flat) atlas_layer: u32,
}

@vertex
fn vertex_main(@builtin(vertex_index) vertex: u32, @builtin(instance_index) place: u32) -> Corner {
    let record = records[slots[place]];
    let corner = vec2f(f32(vertex & 1u), f32(vertex >> 1u));
    let turn = vec2f(cos(record.rotation), sin(record.rotation));
    let offset = mat2x2f(turn, vec2f(-turn.y, turn.x)) * ((corner - 0.5) * record.size);
    let clip = (record.position + offset) / frame.half_view;
    return Corner(vec4f(clip.x, -clip.y, 0.0, 1.0), mix(record.uv_rect.xy, record.uv_rect.zw, corner),
                  record.color, record.atlas_layer);
}

@fragment
fn fragment_main(corner: Corner) -> @location(0) vec4f {
    let color = textureSample(atlas, nearest, corner.uv, corner.atlas_layer) * corner.color;
    if color.a < 0.001 {
        discard;
    }
    return vec4f(color.rgb * color.a, color.a);
}
