// Where a quad falls on the screen. Culling, binning and both rasterisers all ask here.

const FORM_UPRIGHT = 0u; // it covers its box
const FORM_DOT = 1u;     // it is smaller than a pixel, and stands for its image's mean colour
const FORM_TURNED = 2u;
const FORM_PROJECTED = 3u;

// A little under 1, so that rounding never decides for a quad of exactly one pixel.
const THIN = 0.999;

struct Footprint {
    box: vec4i, // the pixels that it may cover: left, top, right, bottom
    form: u32,
    x: vec4f, // the corners
    y: vec4f,
    #if PROJECTED
    z: vec4f,
    w: vec4f,
    #end
    span: vec2f, // of uv between the corners: more than 1 where a shape needs a margin
    weight: f32, // the share of it that the quad itself would cover
}

fn box_is_empty(box: vec4i) -> bool { return any(box.xy >= box.zw); }
fn least(v: vec4f) -> f32 { return min(min(v.x, v.y), min(v.z, v.w)); }
fn greatest(v: vec4f) -> f32 { return max(max(v.x, v.y), max(v.z, v.w)); }
fn mean(v: vec4f) -> f32 { return dot(v, vec4f(0.25)); }

// Hardware rasterisers round to the same 256ths.
fn snapped(v: vec4f) -> vec4f { return round(v * 256.0) / 256.0; }

// One coordinate of the corners, moved apart by these parts of the quad's two sides.
fn spread(corners: vec4f, by: vec2f) -> vec4f {
    return corners + (corners.y - corners.x) * by.x * CORNERS_U + (corners.w - corners.x) * by.y * CORNERS_V;
}

fn side_lengths(x: vec4f, y: vec4f) -> vec2f {
    let across = vec2f(x.y - x.x, y.y - y.x);
    let down = vec2f(x.w - x.x, y.w - y.x);
    return vec2f(length(across), length(down));
}

fn counts_area() -> bool { return $ALL_POINT_SAMPLED == 0 && view.point_sampled == 0u; }

fn is_upright(x: vec4f, y: vec4f) -> bool {
    if $ALL_UPRIGHT != 0 { return true; }
    return (all(x.xy == x.wz) & all(y.xw == y.yz)) | (all(y.xy == y.wz) & all(x.xw == x.yz));
}

// A centre on the left or top edge is inside. NaN gives an empty box.
fn pixels_within(x: vec4f, y: vec4f) -> vec4i {
    let edges = vec4f(least(x), least(y), greatest(x), greatest(y));
    let box = clamp(ceil(edges - 0.5), vec4f(view.clip.xyxy), vec4f(view.clip.zwzw));
    return select(vec4i(), vec4i(box), edges.z - edges.x + edges.w - edges.y < 1e18);
}

// How much longer a shape's halo makes each side.
fn halo_length(image: u32, sides: vec2f) -> f32 { return image_glow(image) * min(sides.x, sides.y); }

// Room for the halo, and for half a pixel of antialiasing all round.
fn shape_margin(image: u32, sides: vec2f) -> vec2f { return (halo_length(image, sides) + 1.0) / sides; }

fn dot_at(center: vec2f, area: f32) -> Footprint {
    var footprint: Footprint;
    footprint.form = FORM_DOT;
    footprint.x = floor(center.x) + 0.5 + CORNERS_U;
    footprint.y = floor(center.y) + 0.5 + CORNERS_V;
    footprint.span = vec2f(1.0);
    footprint.weight = area;
    return footprint;
}

fn flat_footprint(quad: Quad) -> Footprint {
    // Sizes come from the offsets alone: positions would round a tiny quad's away.
    let sides = side_lengths(quad.x, quad.y) * length(view.x_axis);
    let reach = sides + halo_length(quad.image, sides);
    let thin = (reach < vec2f(THIN)) & vec2(counts_area());
    let near = quad.anchor - view.origin;
    var footprint: Footprint;
    if all(thin) {
        let center = near + vec2f(mean(quad.x), mean(quad.y));
        footprint = dot_at(view.x_axis * center.x + view.y_axis * center.y + view.offset, sides.x * sides.y);
    } else {
        let widening = select(vec2f(1.0), 1.0 / reach, thin);
        var world_x = near.x + quad.x;
        var world_y = near.y + quad.y;
        if any(thin) {
            world_x = near.x + spread(quad.x, widening - 1.0);
            world_y = near.y + spread(quad.y, widening - 1.0);
        }
        #if ALL_UPRIGHT
        var x = snapped(view.x_axis.x * world_x + view.offset.x).xzzx;
        var y = snapped(view.y_axis.y * world_y + view.offset.y).xxzz;
        #else
        var x = snapped(view.x_axis.x * world_x + (view.y_axis.x * world_y + view.offset.x));
        var y = snapped(view.x_axis.y * world_x + (view.y_axis.y * world_y + view.offset.y));
        #end
        if view.pixel_snap != 0u && is_upright(x, y) {
            x = floor(x + 0.5);
            y = floor(y + 0.5);
        }
        footprint.span = vec2f(1.0);
        if image_is_shape(quad.image) {
            let margin = shape_margin(quad.image, sides * widening);
            x = snapped(spread(x, margin));
            y = snapped(spread(y, margin));
            footprint.span += margin;
        }
        footprint.form = select(FORM_TURNED, FORM_UPRIGHT, is_upright(x, y));
        footprint.x = x;
        footprint.y = y;
        footprint.weight = 1.0 / (widening.x * widening.y);
    }
    let shown = quad.shown & (sides.x * sides.y > 0.0);
    footprint.box = select(vec4i(), pixels_within(footprint.x, footprint.y), shown);
    return footprint;
}

#if PROJECTED
fn projected_footprint(quad: Quad) -> Footprint {
    // One that reaches behind the eye has no size on the screen, and may be anywhere on it.
    var sides = vec2f(view.size.xx);
    if least(quad.w) > 0.0 { sides = side_lengths(quad.x / quad.w, quad.y / quad.w); }
    var footprint: Footprint;
    if all(sides + halo_length(quad.image, sides) < vec2f(THIN)) && counts_area() {
        footprint = dot_at(vec2f(mean(quad.x / quad.w), mean(quad.y / quad.w)), sides.x * sides.y);
        footprint.z = vec4f(mean(quad.z / quad.w));
        footprint.w = vec4f(1.0);
    } else {
        let margin = select(vec2f(), shape_margin(quad.image, sides), image_is_shape(quad.image));
        footprint = Footprint(vec4i(), FORM_PROJECTED, spread(quad.x, margin), spread(quad.y, margin),
                              spread(quad.z, margin), spread(quad.w, margin), 1.0 + margin, 1.0);
    }
    footprint.box = view.clip;
    if least(footprint.w) > 0.0 {
        footprint.box = pixels_within(footprint.x / footprint.w, footprint.y / footprint.w);
    }
    let in_range = greatest(footprint.z) >= 0.0 && greatest(footprint.w - footprint.z) >= 0.0;
    if !(quad.shown && in_range && sides.x * sides.y > 0.0) { footprint.box = vec4i(); }
    return footprint;
}
#end

fn footprint_of(quad: Quad) -> Footprint {
    #if PROJECTED
    if quad.projected { return projected_footprint(quad); }
    #end
    return flat_footprint(quad);
}
