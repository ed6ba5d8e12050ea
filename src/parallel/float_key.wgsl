// A key that sorts as the float does. The two zeros tie, and every NaN comes last.
fn float_key(value: f32) -> u32 {
    let bits = bitcast<u32>(value);
    let magnitude = bits & 0x7FFFFFFFu;
    let key = select(0x80000000u + magnitude, 0x80000000u - magnitude, bits != magnitude);
    return select(key, 0xFFFFFFFFu, magnitude > 0x7F800000u);
}
