// Shades a pixel with the mean of the cells under it, or of the pyramid's texels, each by its share.
// It goes down WORDS words at a time, whose loads need not wait for each other. A word holds
// PER_WORD cells or texels.

fn word_of_row(row: u32, column: u32) -> u32 {
    #if PYRAMID
    return load(PYRAMID, 1u, row * level_size().x + min(column, level_size().x - 1u)).x;
    #else
    return load(CELLS, 1u, row * row_words() + min(column, row_words() - 1u)).x;
    #end
}

fn packed_color(word: u32, part: u32) -> u32 {
    #if PYRAMID
    return word;
    #else
    return packed_mean(select(word, (word >> (16u * part)) & 0xFFFFu, $PER_WORD == 2));
    #end
}

// Red and blue in one word, green and alpha in the other, with room to weigh each by 256.
fn spread_channels(color: u32) -> vec2u { return vec2u(color, color >> 8u) & vec2u(0x00FF00FFu); }
fn gather_channels(sums: vec2u) -> vec4f { return vec4f(vec4u(sums & vec2u(0xFFFFu), sums >> vec2u(16u))); }

fn shade(pixel: myr_pixel) -> vec4f {
    // A turned pixel is taken as an upright one of its size.
    let width = sqrt(pixel_across() * pixel_across() + pixel_down() * pixel_down());
    let corner = place_of_pixel(pixel.position) - width / 2.0;
    let low = max(corner, vec2f(-base()));
    let high = min(corner + width, vec2f(vec2i(level_size()) - base()));
    if any(low >= high) { return vec4f(); }
    let first = vec2i(floor(low));
    let end = vec2i(ceil(high));
    var sum = vec4f();
    for (var word = u32(base().x + first.x) / $PER_WORD; i32(word * $PER_WORD) < base().x + end.x; word += $WORDS) {
        var columns = array<vec2u, $WORDS * $PER_WORD>();
        var above = 0u;
        for (var y = first.y; y < end.y; y++) {
            // Differences of a rounded total add up to exactly 256.
            let so_far = u32((min(f32(y + 1), high.y) - low.y) * (256.0 / width.y) + 0.5);
            let weight = min(so_far, 256u) - above;
            above += weight;
            #unroll n WORDS
            let word$n = word_of_row(u32(base().y + y), word + $n);
            #end
            #unroll n WORDS
            #unroll part PER_WORD
            columns[$n * $PER_WORD + $part] += spread_channels(packed_color(word$n, $part)) * weight;
            #end
            #end
        }
        let left = f32(i32(word * $PER_WORD) - base().x);
        #unroll n WORDS
        #unroll part PER_WORD
        {
            let x = left + f32($n * $PER_WORD + $part);
            sum += gather_channels(columns[$n * $PER_WORD + $part]) * max(min(x + 1.0, high.x) - max(x, low.x), 0.0);
        }
        #end
        #end
    }
    return unpremultiplied(sum / (width.x * 256.0 * 255.0)) * layer_color();
}
