// Compaction, a block to a workgroup. COMPACT_MARK notes the items that pass as bits, and
// COMPACT_EMIT hands them out; with both, there is one block and the bits stay in the workgroup.

const compact_block = u32($COMPACT_BLOCK);
const compact_words = compact_block / 32u;

struct compact_Job {
    most: u32,
    count_word: u32, // all ones if there is none
    kept_word: u32,
    first_mask: u32, // in compact_notes, where each block's number of kept items comes first
    scanned: u32,    // whether those numbers have been scanned
}

var<uniform> compact_job: compact_Job;
var<workgroup> compact_masks: array<atomic<u32>, compact_words>;
var<workgroup> compact_sum: atomic<u32>;

#if COMPACT_MARK
var<storage, read_write> compact_counts: array<u32>;
#if !COMPACT_EMIT
var<storage, read_write> compact_notes: array<u32>;
#end

// Memory bounds a real keep(), so neither ballots nor unrolling would pay here.
fn compact_mark(block: u32, lane: u32) {
    var count = compact_job.most;
    if compact_job.count_word != 0xFFFFFFFFu {
        count = min(count, compact_counts[compact_job.count_word]);
    }
    if lane < compact_words { atomicStore(&compact_masks[lane], 0u); }
    if lane == 0u { atomicStore(&compact_sum, 0u); }
    workgroupBarrier();
    let first = block * compact_block;
    let length = min(count - min(count, first), compact_block);
    for (var at = lane; at < length; at += $COMPACT_THREADS) {
        if keep(first + at) { atomicOr(&compact_masks[at / 32u], 1u << (at % 32u)); }
    }
    workgroupBarrier();
}

#if !COMPACT_EMIT
fn compact_save(block: u32, lane: u32) {
    if lane < compact_words {
        let mask = atomicLoad(&compact_masks[lane]);
        compact_notes[compact_job.first_mask + block * compact_words + lane] = mask;
        atomicAdd(&compact_sum, countOneBits(mask));
    }
    workgroupBarrier();
    if lane == 0u { compact_notes[block] = atomicLoad(&compact_sum); }
}
#end
#end

#if COMPACT_EMIT
var<storage, read_write> compact_kept: array<u32>;
// Items kept before each mask, and in each row of eight masks.
var<workgroup> compact_before: array<u32, compact_words>;
var<workgroup> compact_rows: array<u32, 8>;

#if !COMPACT_MARK
var<storage, read> compact_notes: array<vec4u>;

fn compact_note(word: u32) -> u32 {
    return compact_notes[word / 4u][word % 4u];
}

// Leaves in compact_sum, after the next barrier, how many items earlier blocks kept.
fn compact_restore(block: u32, lane: u32) {
    if lane < compact_words {
        let mask = compact_note(compact_job.first_mask + block * compact_words + lane);
        atomicStore(&compact_masks[lane], mask);
    }
    var sum = 0u;
    if compact_job.scanned != 0u {
        if lane == 0u { sum = compact_note(block); }
    } else {
        for (var i = lane; i * 4u < block; i += 4u * $COMPACT_THREADS) {
            #unroll k 4
            let at$k = i + $k * $COMPACT_THREADS;
            let wanted$k = at$k * 4u + vec4u(0u, 1u, 2u, 3u) < vec4u(block);
            sum += dot(select(vec4u(), compact_notes[min(at$k, block / 4u)], wanted$k), vec4u(1u));
            #end
        }
    }
    if lane == 0u { atomicStore(&compact_sum, 0u); }
    workgroupBarrier();
    if sum != 0u { atomicAdd(&compact_sum, sum); }
}
#end

// Where in the block the kept item of this rank is.
fn compact_find(rank: u32) -> u32 {
    var word = 0u;
    #unroll step 6
    if compact_before[word + (32u >> $step)] <= rank { word += 32u >> $step; }
    #end
    let mask = atomicLoad(&compact_masks[word]);
    let wanted = rank - compact_before[word];
    var bit = 0u;
    #unroll step 5
    if countOneBits(mask << (32u - bit - (16u >> $step))) <= wanted { bit += 16u >> $step; }
    #end
    return word * 32u + bit;
}

// Returns how many items this block and those before it kept.
fn compact_emit(block: u32, lane: u32) -> u32 {
    var before = 0u;
    if lane < compact_words {
        var row_sum = 0u;
        #unroll i 8
        if lane % 8u == $i { before = row_sum; }
        row_sum += countOneBits(atomicLoad(&compact_masks[(lane & ~7u) + $i]));
        #end
        if lane % 8u == 0u { compact_rows[lane / 8u] = row_sum; }
    }
    workgroupBarrier();
    var kept = 0u;
    #unroll i 8
    if lane / 8u == $i { before += kept; }
    kept += compact_rows[$i];
    #end
    if lane < compact_words { compact_before[lane] = before; }
    workgroupBarrier();

    // Threads take kept items in turn, so that few items leave few threads busy.
    let first_place = atomicLoad(&compact_sum);
    for (var rank = lane; rank < kept; rank += $COMPACT_THREADS) {
        var at = rank;
        if kept != compact_block { at = compact_find(rank); }
        emit(block * compact_block + at, first_place + rank);
    }
    return first_place + kept;
}
#end

@compute @workgroup_size($COMPACT_THREADS)
fn main(invocation: Invocation) {
    let block = group_index(invocation);
    #if COMPACT_MARK
    compact_mark(block, invocation.lane);
    #else
    compact_restore(block, invocation.lane);
    #end

    #if COMPACT_EMIT
    #if COMPACT_MARK
    storageBarrier();
    #end
    let kept = compact_emit(block, invocation.lane);
    if block + 1u == invocation.groups.x * invocation.groups.y && invocation.lane == 0u {
        compact_kept[compact_job.kept_word] = kept;
    }
    #else
    compact_save(block, invocation.lane);
    #end
}
