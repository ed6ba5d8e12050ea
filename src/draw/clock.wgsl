struct Clock {
    time: f32,
    step_seconds: f32,
    lag: f32, // how far `time` is behind the end of the latest step, in steps
    ticks: u32,
    seed: vec2u,
    step_number: u32,
}
var<uniform> clock: Clock;

const TICKS_PER_SECOND = 6000.0;

fn myr_time() -> f32 { return clock.time; }
fn myr_step_number() -> u32 { return clock.step_number; }

fn scramble(value: u32) -> u32 {
    let once = (value ^ (value >> 16u)) * 0x21F0AAADu;
    let twice = (once ^ (once >> 15u)) * 0x735A2D97u;
    return twice ^ (twice >> 15u);
}

fn myr_random(a: u32, b: u32) -> f32 {
    let stream = scramble(scramble(b + 0x9E3779B9u) ^ clock.seed.x) + clock.seed.y;
    return f32(scramble(scramble(a + stream) ^ stream) >> 8u) / 16777216.0;
}
