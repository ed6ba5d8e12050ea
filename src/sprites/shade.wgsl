// A pool's shading is its user's.
fn shade(pixel: myr_pixel) -> vec4f { return myr_user_shade(pixel); }
