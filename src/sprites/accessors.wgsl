// What users' code may call: see docs/wgsl.md.

fn myr_position(sprite: u32) -> vec2f { return load_vector(POSITION, sprite); }
fn myr_set_position(sprite: u32, value: vec2f) { store_vector(POSITION, sprite, value); }
fn myr_velocity(sprite: u32) -> vec2f { return load_vector(VELOCITY, sprite); }
fn myr_set_velocity(sprite: u32, value: vec2f) { store_vector(VELOCITY, sprite, value); }
fn myr_size(sprite: u32) -> vec2f { return load_vector(SIZE, sprite); }
fn myr_set_size(sprite: u32, value: vec2f) { store_vector(SIZE, sprite, value); }
fn myr_pivot(sprite: u32) -> vec2f { return load_vector(PIVOT, sprite); }
fn myr_set_pivot(sprite: u32, value: vec2f) { store_vector(PIVOT, sprite, value); }
fn myr_rotation(sprite: u32) -> f32 { return load_float(ROTATION, sprite); }
fn myr_set_rotation(sprite: u32, value: f32) { store_float(ROTATION, sprite, value); }
fn myr_spin(sprite: u32) -> f32 { return load_float(SPIN, sprite); }
fn myr_set_spin(sprite: u32, value: f32) { store_float(SPIN, sprite, value); }
fn myr_scale(sprite: u32) -> f32 { return load_float(SCALE, sprite); }
fn myr_set_scale(sprite: u32, value: f32) { store_float(SCALE, sprite, value); }
fn myr_depth(sprite: u32) -> f32 { return load_float(DEPTH, sprite); }
fn myr_set_depth(sprite: u32, value: f32) { store_float(DEPTH, sprite, value); }
fn myr_color(sprite: u32) -> vec4f { return unpack4x8unorm(load_word(COLOR, sprite)); }
fn myr_set_color(sprite: u32, value: vec4f) { store_word(COLOR, sprite, pack4x8unorm(value)); }
fn myr_flip(sprite: u32) -> u32 { return load_word(FLIP, sprite); }
fn myr_set_flip(sprite: u32, value: u32) { store_word(FLIP, sprite, value & 3u); }
fn myr_additive(sprite: u32) -> bool { return load_word(ADDITIVE, sprite) != 0u; }
fn myr_set_additive(sprite: u32, value: bool) { store_word(ADDITIVE, sprite, u32(value)); }
fn myr_hidden(sprite: u32) -> bool { return load_word(HIDDEN, sprite) != 0u; }
fn myr_set_hidden(sprite: u32, value: bool) { store_word(HIDDEN, sprite, u32(value)); }

fn myr_image(sprite: u32) -> u32 { return image_of_tag(load_word(IMAGE, sprite)); }
fn myr_set_image(sprite: u32, index: u32) {
    let tag = image_head(image_of_tag(index)).tag;
    store_word(IMAGE, sprite, select(NO_IMAGE, tag, image_of_tag(tag) == index));
}

fn myr_animation_time(sprite: u32) -> f32 {
    return f32(bitcast<i32>(clock.ticks - load_word(START, sprite))) / TICKS_PER_SECOND;
}
fn myr_set_animation_time(sprite: u32, seconds: f32) {
    store_word(START, sprite, clock.ticks - bitcast<u32>(i32(round(seconds * TICKS_PER_SECOND))));
}

fn myr_previous_position(sprite: u32) -> vec2f {
    if has(MOVES) { return load_vector(PREVIOUS, sprite); }
    return myr_position(sprite);
}

fn myr_sprite_limit() -> u32 { return slot_limit(); }
fn myr_is_alive(sprite: u32) -> bool { return sprite < slot_limit() && load_word(LIFE, sprite) != DEAD; }

// For the accessors that gpu/user_record.c writes.
fn myr_uniforms_word(word: u32) -> u32 { return load_word(UNIFORMS, word); }
fn myr_data_word(word: u32, sprite: u32) -> u32 { return load_word(DATA, sprite * data_words() + word); }
fn myr_set_data_word(word: u32, bits: u32, sprite: u32) {
    if sprite < slot_limit() { store(DATA, 1u, sprite * data_words() + word, vec2u(bits, 0u)); }
}
