var<uniform> frame: Frame;
var<storage, read_write> records: array<Record>;
var<storage, read_write> alive: array<u32>;
var<storage, read_write> velocities: array<vec2f>;

@compute @workgroup_size(GROUP_SIZE)
fn main(invocation: Invocation) {
    let slot = item_index(invocation);
    if slot >= frame.capacity {
        return;
    }
    let made = demo_sprite(slot);
    records[slot] = Record(made.position, vec2f(8.0), 0.0, made.position.y,
                           vec4f(0.0, 0.0, 1.0, 1.0), made.color, 0u);
    alive[slot] = 1u;
    velocities[slot] = made.velocity;
}
