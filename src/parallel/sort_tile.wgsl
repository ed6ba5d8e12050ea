// Orders a tile of keys by one digit, within a workgroup. The program declares `keys` and `values`.
//
// Threads form teams of up to 32, and each team holds a stretch of the tile. A key's place is the
// number of keys with a lower digit, plus those with its digit in earlier teams and in its own.

// A word for each of a thread's pairs, of which the first `batches` quads are in use.
alias Items = array<vec4u, $BATCHES>;
var<private> batches: u32; // set by the entry point

// For each 32 threads, a row of 16-bit counts by digit. Rows r and r + 4 share words.
var<workgroup> tallies: array<atomic<u32>, 4 * DIGITS>;

#if SUBGROUPS
var<workgroup> stage: array<u32, MOST_IN_A_TILE>;

fn stage_store(at: u32, word: u32) { stage[at] = word; }
fn stage_load(at: u32) -> u32 { return stage[at]; }
fn team_width(thread: Thread) -> u32 { return min(thread.width, 32u); }
#else
// While ranking, this holds for each team and digit a mask of the threads that have that digit.
var<workgroup> stage: array<atomic<u32>, MOST_IN_A_TILE>;

fn stage_store(at: u32, word: u32) { atomicStore(&stage[at], word); }
fn stage_load(at: u32) -> u32 { return atomicLoad(&stage[at]); }
fn team_width(thread: Thread) -> u32 { return 32u; }
#end

// Where in the tile a thread's item comes from.
fn source_of(thread: Thread, item: u32) -> u32 {
    let width = team_width(thread);
    let lane = lane_of(thread);
    return (lane / width * 4u * batches + item) * width + lane % width;
}

fn tally_word(lane: u32, digit: u32) -> u32 { return lane / 32u % 4u * DIGITS + digit; }
fn tally_shift(lane: u32) -> u32 { return lane / 128u * 16u; }

fn tally_of(lane: u32, digit: u32) -> u32 {
    return (atomicLoad(&tallies[tally_word(lane, digit)]) >> tally_shift(lane)) & 0xFFFFu;
}

// `rank` tallies a digit from each thread, and returns how many like it the row had before.
#if SUBGROUPS
fn team_ballot(thread: Thread, vote: bool) -> u32 {
    let votes = subgroupBallot(vote);
    if thread.width <= 32u { return votes.x; }
    return votes[thread.member / 32u];
}

fn rank(thread: Thread, digit: u32) -> u32 {
    var peers = 0xFFFFFFFFu >> (32u - team_width(thread));
    #unroll bit 8
    let vote$bit = (digit & (1u << $bit)) != 0u;
    peers &= team_ballot(thread, vote$bit) ^ select(0xFFFFFFFFu, 0u, vote$bit);
    #end
    let lane = lane_of(thread);
    let earlier = countOneBits(peers & ((1u << (thread.member % 32u)) - 1u));
    var tally = 0u;
    if earlier == 0u {
        let more = countOneBits(peers) << tally_shift(lane);
        tally = atomicAdd(&tallies[tally_word(lane, digit)], more);
    }
    tally = subgroupShuffle(tally, (thread.member & ~31u) + firstTrailingBit(peers));
    return ((tally >> tally_shift(lane)) & 0xFFFFu) + earlier;
}
#else
fn rank(thread: Thread, digit: u32) -> u32 {
    let lane = lane_of(thread);
    let mask = lane / 32u * DIGITS + digit;
    atomicXor(&stage[mask], 1u << (lane % 32u));
    atomicAdd(&tallies[tally_word(lane, digit)], 1u << tally_shift(lane));
    workgroupBarrier();
    let found = tally_of(lane, digit) - countOneBits(stage_load(mask) >> (lane % 32u));
    workgroupBarrier();
    // This commutes with the next call's changes, so no barrier need follow.
    atomicXor(&stage[mask], 1u << (lane % 32u));
    return found;
}
#end

struct Order {
    places: Items,
    // Of the digit with the thread's number: its first place, and how many keys have it.
    first: u32,
    count: u32,
}

// No thread may still be using `stage`, which is free again on return.
fn order_tile(thread: Thread, held: Items, shift: u32) -> Order {
    let lane = lane_of(thread);
    var order: Order;
    #unroll row 4
    atomicStore(&tallies[$row * DIGITS + lane], 0u);
    #end
    #if SUBGROUPS
    workgroupBarrier();
    // Narrow subgroups share a row, and take turns at it.
    let width = team_width(thread);
    for (var turn = 0u; turn < 32u / width; turn++) {
        if lane % 32u / width == turn {
            #unroll b BATCHES
            if $b < batches {
                #unroll i 4
                order.places[$b][$i] = rank(thread, digit_at(held[$b][$i], shift));
                #end
            }
            #end
        }
        workgroupBarrier();
    }
    #else
    #unroll row 8
    stage_store($row * DIGITS + lane, 0u);
    #end
    workgroupBarrier();
    #unroll b BATCHES
    if $b < batches {
        #unroll i 4
        order.places[$b][$i] = rank(thread, digit_at(held[$b][$i], shift));
        #end
    }
    #end
    #end

    // Each tally becomes the first place of its row's keys.
    var halves = 0u;
    #unroll row 4
    let before$row = halves;
    halves += atomicLoad(&tallies[$row * DIGITS + lane]);
    #end
    order.count = (halves & 0xFFFFu) + (halves >> 16u);
    order.first = group_scan(thread, order.count).before;
    let firsts = order.first * 0x10001u + (halves << 16u);
    #unroll row 4
    atomicStore(&tallies[$row * DIGITS + lane], firsts + before$row);
    #end
    workgroupBarrier();
    #unroll b BATCHES
    if $b < batches {
        #unroll i 4
        order.places[$b][$i] += tally_of(lane, digit_at(held[$b][$i], shift));
        #end
    }
    #end
    return order;
}

fn stage_items(items: Items, places: Items) {
    #unroll b BATCHES
    if $b < batches {
        #unroll i 4
        stage_store(places[$b][$i], items[$b][$i]);
        #end
    }
    #end
    workgroupBarrier();
}

struct Pairs {
    keys: Items,
    values: Items,
}

// Past the end, keys are all ones: they stay last in every pass.
fn load_tile(thread: Thread, first: u32, end: u32) -> Pairs {
    var pairs: Pairs;
    #unroll b BATCHES
    if $b < batches {
        #unroll i 4
        let at$i = first + source_of(thread, 4u * $b + $i);
        pairs.keys[$b][$i] = select(0xFFFFFFFFu, keys[min(at$i, end - 1u)], at$i < end);
        pairs.values[$b][$i] = values[min(at$i, end - 1u)];
        #end
    }
    #end
    return pairs;
}
