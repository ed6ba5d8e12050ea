// For myr_sprites_fill, after demo.wgsl.
fn fill(sprite: u32, n: u32) {
    let made = demo_sprite(n);
    myr_set_position(sprite, made.position);
    myr_set_velocity(sprite, made.velocity);
    myr_set_color(sprite, made.color);
}
