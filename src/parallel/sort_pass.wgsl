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

// A tile is up to BATCHES batches, and each thread holds four pairs of a batch.
const BATCH = u32($BATCH);
const_assert BATCH == 4u * 256u;
const SMALL_TILE_BATCHES = u32($SMALL_TILE_BATCHES);
const MOST_IN_A_TILE = $BATCHES * BATCH;

// Large tiles write longer stretches, but small ones keep a card busy when there are few keys.
fn batches_for(count: u32) -> u32 {
    return select(SMALL_TILE_BATCHES, $BATCHES, count > $MOST_IN_SMALL_TILES);
}

fn digit_at(key: u32, shift: u32) -> u32 {
    return (key >> shift) & ((1u << job.task.digit_bits) - 1u);
}
