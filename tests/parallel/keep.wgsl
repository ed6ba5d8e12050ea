// Keeps the items whose word is odd. Each call of keep adds two to the word, and emit passes on
// the word that it finds, so a call too many or too few shows.

var<storage, read_write> words: array<u32>;
var<storage, read_write> emitted: array<vec2u>;

fn keep(item: u32) -> bool {
    words[item] += 2u;
    return words[item] % 2u == 1u;
}

fn emit(item: u32, place: u32) {
    emitted[place] += vec2u(item, words[item]);
}
