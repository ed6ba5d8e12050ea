// The sprites of demo.h, in any order. A 64-bit number is a vec2u, low word first.

const DEMO_SEED = vec2u(0xC0FFEE10u, 0x10DA5EEDu);
const DEMO_MULTIPLIER = vec2u(0x4C957F2Du, 0x5851F42Du);
const DEMO_INCREMENT = vec2u(0xF767814Fu, 0x14057B7Eu);
const DEMO_HALF_WORLD = 10000.0;

struct DemoSprite {
    position: vec2f,
    velocity: vec2f,
    color: vec4f,
}

// a × b + c, wrapping.
fn multiply_add(a: vec2u, b: vec2u, c: vec2u) -> vec2u {
    let a_halves = vec2u(a.x & 0xFFFFu, a.x >> 16u);
    let b_halves = vec2u(b.x & 0xFFFFu, b.x >> 16u);
    let middle = a_halves.y * b_halves.x + ((a_halves.x * b_halves.x) >> 16u);
    let other_middle = a_halves.x * b_halves.y + (middle & 0xFFFFu);
    let high = a_halves.y * b_halves.y + (middle >> 16u) + (other_middle >> 16u);
    let low = a.x * b.x + c.x;
    return vec2u(low, high + a.x * b.y + a.y * b.x + c.y + u32(low < c.x));
}

// The generator's state after `draws` numbers, by repeated squaring.
fn demo_skip(draws: u32) -> vec2u {
    var state = DEMO_SEED;
    var multiplier = DEMO_MULTIPLIER;
    var increment = DEMO_INCREMENT;
    for (var rest = draws; rest != 0u; rest >>= 1u) {
        if (rest & 1u) != 0u {
            state = multiply_add(state, multiplier, increment);
        }
        increment = multiply_add(increment, multiplier, increment);
        multiplier = multiply_add(multiplier, multiplier, vec2u());
    }
    return state;
}

fn demo_sprite(n: u32) -> DemoSprite {
    var state = demo_skip(5u * n);
    var drawn: array<f32, 5>;
    for (var i = 0; i < 5; i++) {
        state = multiply_add(state, DEMO_MULTIPLIER, DEMO_INCREMENT);
        drawn[i] = f32(state.y >> 8u) / 16777216.0;
    }
    let pure = saturate(abs(fract(drawn[4] + vec3f(0.0, 2.0, 1.0) / 3.0) * 6.0 - 3.0) - 1.0);
    return DemoSprite((vec2f(drawn[0], drawn[1]) * 2.0 - 1.0) * DEMO_HALF_WORLD,
                      (vec2f(drawn[2], drawn[3]) * 2.0 - 1.0) * 120.0,
                      vec4f(round((0.25 + 0.75 * pure) * 255.0) / 255.0, 1.0));
}
