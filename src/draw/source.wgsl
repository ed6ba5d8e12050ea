// The table of sources: see draw/source.h.

struct Source { base: u32, places: u32, geometry: u32, shading: u32, words: array<vec4u, 15> }
struct Sources { list: array<Source, 256> }
var<uniform> sources: Sources;

const NO_SLOT = 0xFFFFFFFFu;

// The source whose code is being called.
var<private> source_index: u32;

fn source_word(n: u32) -> u32 { return sources.list[source_index].words[n / 4u][n % 4u]; }
