// A pool's shading is its user's. In the compute rasteriser one thread shades many quads.
fn shade(pixel: myr_pixel) -> vec4f {
    myr_reset_privates();
    return myr_user_shade(pixel);
}
