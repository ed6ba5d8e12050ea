// The heaps of gpu/heap.h. Define WRITE_HEAPS as 0 or 1.

#unroll bank BANKS
#if WRITE_HEAPS
var<storage, read_write> words$bank: array<u32>;
var<storage, read_write> pairs$bank: array<vec2u>;
#else
var<storage, read> words$bank: array<u32>;
var<storage, read> pairs$bank: array<vec2u>;
#end
#end

// These take a heap's number: twice its bank, plus one for pairs. A word travels in x.
fn heap_load(heap: u32, address: u32) -> vec2u {
    #unroll bank BANKS
    if heap == 2u * $bank { return vec2u(words$bank[address], 0u); }
    if heap == 2u * $bank + 1u { return pairs$bank[address]; }
    #end
    return vec2u();
}

#if WRITE_HEAPS
fn heap_store(heap: u32, address: u32, value: vec2u) {
    #unroll bank BANKS
    if heap == 2u * $bank { words$bank[address] = value.x; }
    if heap == 2u * $bank + 1u { pairs$bank[address] = value; }
    #end
}
#end
