// A tile's premultiplied colour at a place of one of its images, which repeats.

fn tile_color(flags: u32, color: u32, tag: u32, given: Place) -> vec4f {
    var shown = tag;
    #if FRAMES
    if image_is_animated(tag) { shown = image_frame(tag, clock.ticks); }
    #end
    let flips = (vec2u(flags) & TILE_FLIPS) != vec2u();
    let signs = select(vec2f(1.0), vec2f(-1.0), flips);
    var place = Place(vec2f(flips) + fract(given.uv) * signs, given.dx * signs, given.dy * signs);
    if (flags & TILE_TRANSPOSE) != 0u { place = Place(place.uv.yx, place.dx.yx, place.dy.yx); }
    // A trimmed picture is only a part of the whole.
    let image = image_of_tag(shown);
    let content = image_content(image) + image_pivot(image).xyxy;
    let scale = image_size(image) / (content.zw - content.xy);
    place = Place((place.uv - 0.5 - content.xy / image_size(image)) * scale, place.dx * scale, place.dy * scale);
    let is_drawn = image_exists(shown) && all(abs(place.uv - 0.5) < vec2f(0.5001));
    let tint = unpack4x8unorm(color);
    let sampled = sample_image(lookup_for(image, place.dx, place.dy), place);
    return select(vec4f(), sampled * vec4f(tint.rgb, 1.0) * tint.a, is_drawn);
}
