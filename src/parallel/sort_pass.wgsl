// What the shaders of a sort's pass share.

struct Task {
    shift: u32,
    digit_bits: u32,
    // Where this pass's bands start in `band_digits`, and the next one's.
    bands: u32,
    next_bands: u32,
}

const DIGITS = 256u;
const RUNS_IN_A_BAND = u32($RUNS_IN_A_BAND);

fn digit_at(key: u32, shift: u32) -> u32 {
    return (key >> shift) & ((1u << job.task.digit_bits) - 1u);
}
