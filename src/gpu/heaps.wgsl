// The heaps of gpu/heap.h. Define WRITE_HEAPS as 0 or 1; with 0, storing does nothing.

#unroll n BANKS
#if WRITE_HEAPS
var<storage, read_write> words$n: array<u32>;
var<storage, read_write> pairs$n: array<vec2u>;
#else
var<storage, read> words$n: array<u32>;
var<storage, read> pairs$n: array<vec2u>;
#end
#end

// An element has `width` words. A single word travels in x.
fn heap_load(bank: u32, width: u32, address: u32) -> vec2u {
    #unroll n BANKS
    #if n
    if bank == $n {
        if width == 1u { return vec2u(words$n[address], 0u); }
        return pairs$n[address];
    }
    #end
    #end
    if width == 1u { return vec2u(words0[address], 0u); }
    return pairs0[address];
}

fn heap_store(bank: u32, width: u32, address: u32, value: vec2u) {
    #if WRITE_HEAPS
    #unroll n BANKS
    if $BANKS == 1 || bank == $n {
        if width == 1u { words$n[address] = value.x; } else { pairs$n[address] = value; }
    }
    #end
    #end
}
