// Tests each sprite's bounding circle against the view.

var<uniform> frame: Frame;
var<storage, read> records: array<Record>;
var<storage, read> alive: array<u32>;
var<storage, read_write> survivors: atomic<u32>;
var<storage, read_write> keys: array<u32>;
var<storage, read_write> slots: array<u32>;

@compute @workgroup_size(GROUP_SIZE)
fn main(invocation: Invocation) {
    let slot = item_index(invocation);
    if slot >= frame.capacity || alive[slot] == 0u {
        return;
    }
    let beyond = max(abs(records[slot].position) - frame.half_view, vec2f());
    let half_size = records[slot].size * 0.5;
    if dot(beyond, beyond) <= dot(half_size, half_size) {
        let place = atomicAdd(&survivors, 1u);
        keys[place] = float_key(records[slot].depth);
        slots[place] = slot;
    }
}
