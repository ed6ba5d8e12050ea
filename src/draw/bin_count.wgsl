// Finds each visible quad's bins, and counts a block's pairs four times: as if the finest level
// in use were each of the four.

var<storage, read> counts: array<u32>;
var<storage, read> sorted: array<u32>;
var<storage, read_write> spans: array<u32>;
var<storage, read_write> sums: array<u32>;

var<workgroup> block_sums: array<atomic<u32>, 4>;

fn span_of(box: vec4i) -> Span {
    // The cull found it not empty, but another shader may round otherwise.
    let first = clamp(box.xy, vec2i(), vec2i(view.size) - 1);
    var span = Span(0u, vec2u(first) / TILE_SIDE, vec2u(max(box.zw - 1, first)) / TILE_SIDE);
    if span_pairs(span) > 4u { span = coarsened(span, 1u); }
    if span_pairs(span) > 16u { span = coarsened(span, 2u); }
    if span_pairs(span) > 36u || any(span_size(span) > vec2u(16u)) { span = coarsened(span, 3u); }
    return span;
}

@compute @workgroup_size($BIN_BLOCK)
fn main(invocation: Invocation) {
    let block = group_index(invocation);
    let rank = block * $BIN_BLOCK + invocation.lane;
    if invocation.lane < 4u { atomicStore(&block_sums[invocation.lane], 0u); }
    workgroupBarrier();
    if rank < counts[COUNT_VISIBLE] {
        let span = span_of(footprint_of(source_quad_of(choose_source(sorted[rank]))).box);
        spans[rank] = pack_span(span);
        #unroll level 4
        atomicAdd(&block_sums[$level], span_pairs(coarsened(span, $level)));
        #end
    }
    workgroupBarrier();
    let blocks = counts[COUNT_SUMS] / 4u;
    if invocation.lane < 4u && block < blocks {
        sums[invocation.lane * blocks + block] = atomicLoad(&block_sums[invocation.lane]);
    }
}
