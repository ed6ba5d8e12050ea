// A pool's streams and settings: see sprites/pool.h and sprites/programs.c.

const POSITION = 0u;
const SIZE = 1u;
const SCALE = 2u;
const ROTATION = 3u;
const PIVOT = 4u;
const COLOR = 5u;
const DEPTH = 6u;
const VELOCITY = 7u;
const SPIN = 8u;
const FLIP = 9u;
const ADDITIVE = 10u;
const HIDDEN = 11u;
const DATA = 12u;
const IMAGE = 13u;
const START = 14u;
const PREVIOUS = 15u;
const LIFE = 16u;
const REBORN = 17u;
const UNIFORMS = 18u;

// Features beside these streams' varying.
const MOVES = 19u;
const WRAPS = 20u;
const BOUNCES = 21u;
const TURNS = 22u;

const DEAD = 0xFFFFFFFFu;
const FULL_TURN = 6.283185307;

fn has(feature: u32) -> bool {
    #if FIXED_FEATURES
    return (u32($FIXED_FEATURES) & (1u << feature)) != 0u;
    #else
    return (source_word(38u) & (1u << feature)) != 0u;
    #end
}

fn slot_limit() -> u32 { return source_word(39u); }
fn natural_count() -> u32 { return source_word(40u); }
fn reborn_count() -> u32 { return source_word(41u); }
fn data_words() -> u32 { return source_word(42u); }
fn setting(word: u32) -> vec2f { return bitcast<vec2f>(vec2u(source_word(word), source_word(word + 1u))); }
fn bounds_corner() -> vec2f { return setting(43u); }
fn bounds_size() -> vec2f { return setting(45u); }
fn gravity() -> vec2f { return setting(47u); }

fn load(stream: u32, width: u32, element: u32) -> vec2u {
    let words = vec2u(source_word(2u * stream), source_word(2u * stream + 1u));
    if has(stream) { return heap_load(words.y, width, words.x + element); }
    return words;
}

fn store(stream: u32, width: u32, element: u32, value: vec2u) {
    if has(stream) { heap_store(source_word(2u * stream + 1u), width, source_word(2u * stream) + element, value); }
}

fn load_word(stream: u32, slot: u32) -> u32 { return load(stream, 1u, slot).x; }
fn load_float(stream: u32, slot: u32) -> f32 { return bitcast<f32>(load_word(stream, slot)); }
fn load_vector(stream: u32, slot: u32) -> vec2f { return bitcast<vec2f>(load(stream, 2u, slot)); }

// A wrong index from users' code must not reach another pool.
fn store_word(stream: u32, slot: u32, value: u32) {
    if slot < slot_limit() { store(stream, 1u, slot, vec2u(value, 0u)); }
}
fn store_float(stream: u32, slot: u32, value: f32) { store_word(stream, slot, bitcast<u32>(value)); }
fn store_vector(stream: u32, slot: u32, value: vec2f) {
    if slot < slot_limit() { store(stream, 2u, slot, bitcast<vec2u>(value)); }
}
