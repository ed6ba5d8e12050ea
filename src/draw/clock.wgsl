struct Clock {
    time: f32,
    step_seconds: f32,
    lag: f32, // how far `time` is behind the end of the latest step, in steps
    ticks: u32,
    seed: vec2u,
    // Lavapipe 22.3 specialises a shader on the first uniform buffer that it branches on. If that
    // shortens it much, it does so for every draw, and frees none. So shading branches on this, to
    // no gain, and users read what they may branch on through it, as an index.
    zero: u32,
    @align(16) for_users: array<vec4u, 2>, // the time and the step's number
}
var<uniform> clock: Clock;

const TICKS_PER_SECOND = 6000.0;

fn myr_time() -> f32 { return bitcast<f32>(clock.for_users[clock.zero].x); }
fn myr_step_number() -> u32 { return clock.for_users[clock.zero].y; }

fn scramble(value: u32) -> u32 {
    let once = (value ^ (value >> 16u)) * 0x21F0AAADu;
    let twice = (once ^ (once >> 15u)) * 0x735A2D97u;
    return twice ^ (twice >> 15u);
}

fn myr_random(a: u32, b: u32) -> f32 {
    let stream = scramble(scramble(b + 0x9E3779B9u) ^ clock.seed.x) + clock.seed.y;
    return f32(scramble(scramble(a + stream) ^ stream) >> 8u) / 16777216.0;
}
