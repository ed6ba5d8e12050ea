// The bins of one level that a quad touches: at most 16 by 16, so that they pack into a word.

struct Span { level: u32, first: vec2u, last: vec2u }

fn span_size(span: Span) -> vec2u { return span.last - span.first + 1u; }
fn span_pairs(span: Span) -> u32 { return span_size(span).x * span_size(span).y; }

// The same span at `level`, if that is coarser.
fn coarsened(span: Span, level: u32) -> Span {
    let coarser = max(span.level, level);
    let shift = vec2u(level_shift(coarser) - level_shift(span.level));
    return Span(coarser, span.first >> shift, span.last >> shift);
}

fn pack_span(span: Span) -> u32 {
    let more = span.last - span.first;
    return span.first.x | span.first.y << 11u | more.x << 22u | more.y << 26u | span.level << 30u;
}

fn unpack_span(word: u32) -> Span {
    let first = vec2u(word, word >> 11u) % 2048u;
    return Span(word >> 30u, first, first + vec2u(word >> 22u, word >> 26u) % 16u);
}
