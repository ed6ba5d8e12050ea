// One fixed step. The two streams of positions have just been swapped.

fn wrapped(position: vec2f) -> vec2f {
    return position - bounds_size() * floor((position - bounds_corner()) / bounds_size());
}

fn travel(slot: u32, start: vec2f) {
    let old_velocity = load_vector(VELOCITY, slot);
    var velocity = old_velocity + gravity() * clock.step_seconds;
    var position = start + velocity * clock.step_seconds;
    let low = bounds_corner();
    let high = low + bounds_size();
    if has(BOUNCES) {
        velocity = select(velocity, abs(velocity), position < low);
        velocity = select(velocity, -abs(velocity), position > high);
    }
    if has(WRAPS) { position = select(position, wrapped(position), (position < low) | (position >= high)); }
    if has(BOUNCES) || has(WRAPS) { position = clamp(position, low, high); }
    store_vector(POSITION, slot, position);
    // Most velocities stay, and writing them would be a quarter of the step's traffic.
    if any(velocity != old_velocity) { store_vector(VELOCITY, slot, velocity); }
}

// A step would be rounded away from an angle that grew without end.
fn spun(rotation: f32, spin: f32) -> f32 {
    let angle = rotation + spin * clock.step_seconds;
    return select(angle, angle - FULL_TURN * round(angle / FULL_TURN), abs(angle) > 16.0 * FULL_TURN);
}

@compute @workgroup_size($GROUP_SIZE)
fn main(invocation: Invocation) {
    let slot = group_index(invocation) * $GROUP_SIZE + invocation.lane;
    if slot >= slot_limit() || load_word(LIFE, slot) == DEAD { return; }
    #if UPDATES
    if has(MOVES) { store_vector(POSITION, slot, load_vector(PREVIOUS, slot)); }
    myr_user_update(slot, clock.step_seconds);
    if has(MOVES) { travel(slot, load_vector(POSITION, slot)); }
    #else
    if has(MOVES) { travel(slot, load_vector(PREVIOUS, slot)); }
    #end
    let spin = load_float(SPIN, slot);
    if spin != 0.0 { store_float(ROTATION, slot, spun(load_float(ROTATION, slot), spin)); }
}
