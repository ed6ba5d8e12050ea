// See parallel/job.h. The program declares `struct Task`, of up to four words.

const NO_WORD = 0xFFFFFFFFu;

struct Job {
    most: u32,
    count_word: u32,
    @align(16) task: Task,
}

var<uniform> job: Job;
// Never written, but the same buffer may be bound for writing under another name.
var<storage, read_write> counts: array<u32>;

fn item_count() -> u32 {
    if job.count_word == NO_WORD { return job.most; }
    return min(counts[job.count_word], job.most);
}

// A workgroup's items: whole tiles in a row, shared out by the real count.
struct Run {
    index: u32,
    used: u32, // how many runs have items
    first: u32,
    end: u32,
}

fn find_run(invocation: Invocation, count: u32, tile: u32) -> Run {
    let length = max(divide_up(divide_up(count, tile), invocation.groups.x), 1u) * tile;
    let first = invocation.group.x * length;
    return Run(invocation.group.x, divide_up(count, length), first, min(first + length, count));
}
