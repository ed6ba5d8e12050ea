var<uniform> frame: Frame;
var<storage, read_write> records: array<Record>;
var<storage, read> alive: array<u32>;
var<storage, read_write> velocities: array<vec2f>;

@compute @workgroup_size(GROUP_SIZE)
fn main(invocation: Invocation) {
    let slot = item_index(invocation);
    if slot >= frame.capacity || alive[slot] == 0u {
        return;
    }
    let velocity = velocities[slot];
    var position = records[slot].position + velocity * frame.seconds;
    let outside = abs(position) > vec2f(DEMO_HALF_WORLD);
    if any(outside) {
        velocities[slot] = select(velocity, -velocity, outside);
        position = clamp(position, vec2f(-DEMO_HALF_WORLD), vec2f(DEMO_HALF_WORLD));
    }
    records[slot].position = position;
    records[slot].depth = position.y;
}
