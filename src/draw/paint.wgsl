// What a quad gives each pixel. Both rasterisers and picking ask here.

#if DEPTH_TESTED
var depth_buffer: texture_depth_2d;
#end

// All that a pixel needs to know of a quad. It travels in workgroup memory, or between stages.
struct Paint {
    @location(0) @interpolate(flat) x: vec4f, // the corners; clockwise, unless projected
    @location(1) @interpolate(flat) y: vec4f,
    @location(2) @interpolate(flat) slopes: vec4f, // of uv along x and y; if projected, its span
    @location(3) @interpolate(flat) tint: vec4f,   // premultiplied
    @location(4) @interpolate(flat) lookup: vec4u,
    @location(5) @interpolate(flat) facts: vec4u,  // see below
    #if PROJECTED
    @location(6) @interpolate(flat) z: vec4f, // zero for a flat quad, so that no depth hides it
    @location(7) @interpolate(flat) w: vec4f,
    #end
}

fn paint_lookup(paint: Paint) -> Lookup { return Lookup(paint.facts.x & 0xFFFFu, paint.lookup); }
fn paint_is_additive(paint: Paint) -> bool { return (paint.facts.x & 0x10000u) != 0u; }
fn paint_form(paint: Paint) -> u32 { return paint.facts.x >> 17u; }
fn paint_weight(paint: Paint) -> f32 { return bitcast<f32>(paint.facts.y); }
fn paint_image(paint: Paint) -> u32 { return paint.facts.z >> 8u; }
fn paint_source(paint: Paint) -> u32 { return paint.facts.z & 0xFFu; }
fn paint_slot(paint: Paint) -> u32 { return paint.facts.w; }

fn paint_for(quad: Quad, footprint: Footprint, slot: u32) -> Paint {
    var paint: Paint;
    let x = footprint.x;
    let y = footprint.y;
    let area = (x.y - x.x) * (y.w - y.x) - (y.y - y.x) * (x.w - x.x);
    let mirrored = area < 0.0 && footprint.form != FORM_PROJECTED;
    paint.x = select(x, x.wzyx, mirrored);
    paint.y = select(y, y.wzyx, mirrored);
    paint.slopes = vec4f(y.w - y.x, y.x - y.y, x.x - x.w, x.y - x.x) * footprint.span.xyxy / area;
    paint.tint = vec4f(quad.color.rgb * quad.color.a, quad.color.a);
    var lookup = Lookup(KIND_WHITE, vec4u());
    if footprint.form == FORM_DOT && image_mean(quad.image).a >= 0.0 {
        paint.tint *= image_mean(quad.image);
    } else {
        lookup = lookup_for(quad.image, paint.slopes.xy, paint.slopes.zw);
    }
    paint.lookup = lookup.words;
    let additive = view.blend == BLEND_ADD || (quad.additive && view.blend != BLEND_MULTIPLY);
    paint.facts = vec4u(lookup.kind | u32(additive) << 16u | footprint.form << 17u,
                        bitcast<u32>(footprint.weight), quad.image << 8u | source_index, slot);
    #if PROJECTED
    paint.z = footprint.z;
    paint.w = footprint.w;
    if footprint.form == FORM_PROJECTED { paint.slopes = footprint.span.xyxy; }
    #end
    return paint;
}

#if PROJECTED
// Weights of a projected quad's corners at a point. They reproduce it with a w of 1.
fn corner_weights(paint: Paint, point: vec2f, second_half: bool) -> vec4f {
    let x = paint.x - point.x * paint.w;
    let y = paint.y - point.y * paint.w;
    var weights = vec4f(cross(x.xyw, y.xyw), 0.0).xywz;
    if second_half { weights = vec4f(0.0, cross(x.yzw, y.yzw)); }
    return weights / dot(weights, paint.w);
}

fn in_second_half(paint: Paint, point: vec2f) -> bool { return corner_weights(paint, point, false).x < 0.0; }

fn projected_uv(paint: Paint, point: vec2f, second_half: bool) -> vec2f {
    let weights = corner_weights(paint, point, second_half);
    return 0.5 + vec2f(dot(weights, CORNERS_U), dot(weights, CORNERS_V)) * paint.slopes.xy / dot(weights, vec4f(1.0));
}

fn depth_at(paint: Paint, point: vec2f) -> f32 {
    if paint_form(paint) != FORM_PROJECTED { return paint.z.x; }
    return dot(corner_weights(paint, point, in_second_half(paint, point)), paint.z);
}
#end

// For a pixel of the footprint's box. `point` is its centre.
fn covers(paint: Paint, point: vec2f) -> bool {
    if ($ALL_UPRIGHT != 0 && $PROJECTED == 0) || paint_form(paint) < FORM_TURNED { return true; }
    #if PROJECTED
    if paint_form(paint) == FORM_PROJECTED {
        // The nudge stands in for the top-left rule.
        let nudged = point + vec2f(1.0 / 1024.0, 1.0 / 2048.0);
        let weights = corner_weights(paint, nudged, in_second_half(paint, nudged));
        let depth = depth_at(paint, point);
        return all(weights.yw >= vec2f()) && dot(weights, vec4f(1.0)) > 0.0 && depth >= 0.0 && depth <= 1.0;
    }
    #end
    // The products are compared, not subtracted, so two quads round a shared edge alike.
    let x = paint.x - point.x;
    let y = paint.y - point.y;
    let ahead = x * y.yzwx;
    let behind = y * x.yzwx;
    let top_or_left = (y.yzwx < y) | ((y.yzwx == y) & (x.yzwx > x));
    return all((ahead > behind) | ((ahead == behind) & top_or_left));
}

fn place_at(paint: Paint, point: vec2f) -> Place {
    #if PROJECTED
    if paint_form(paint) == FORM_PROJECTED {
        let second_half = in_second_half(paint, point);
        let uv = projected_uv(paint, point, second_half);
        return Place(uv, projected_uv(paint, point + vec2f(1.0, 0.0), second_half) - uv,
                     projected_uv(paint, point + vec2f(0.0, 1.0), second_half) - uv);
    }
    #end
    let from_center = point - 0.5 * vec2f(paint.x.x + paint.x.z, paint.y.x + paint.y.z);
    return Place(0.5 + paint.slopes.xy * from_center.x + paint.slopes.zw * from_center.y,
                 paint.slopes.xy, paint.slopes.zw);
}

// Premultiplied, and before any blend mode.
fn color_at(paint: Paint, point: vec2f) -> vec4f {
    #if DEPTH_TESTED
    if depth_at(paint, point) > textureLoad(depth_buffer, view.corner + vec2u(point), 0) { return vec4f(); }
    #end
    let place = place_at(paint, point);
    var lookup = paint_lookup(paint);
    #if PROJECTED
    if paint_form(paint) == FORM_PROJECTED { lookup = lookup_for(paint_image(paint), place.dx, place.dy); }
    #end
    var color = sample_image(lookup, place) * paint.tint;
    #if SHADED
    if clock.zero != 0u { return image_mean(paint_image(paint)); } // never: see draw/clock.wgsl
    source_index = paint_source(paint);
    if sources.list[source_index].shading != 0u {
        shaded_image = paint_image(paint);
        // A halo's mean can pass 1, which `shade` should not have to expect.
        let excess = max(color.a, 1.0);
        let shaded = source_shade(myr_pixel(unpremultiplied(color / excess), place.uv, place.dx, place.dy, point, paint_slot(paint)));
        color = vec4f(max(shaded.rgb, vec3f()), 1.0) * saturate(shaded.a) * excess;
    }
    #end
    return color * paint_weight(paint);
}

// What is blended: light that is added covers nothing.
fn contribution(paint: Paint, point: vec2f) -> vec4f {
    let color = color_at(paint, point);
    return vec4f(color.rgb, select(color.a, 0.0, paint_is_additive(paint)));
}
