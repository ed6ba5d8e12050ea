// Shades a pixel from the tiles that can reach it, front to back.

// A pixel is put in the middle of one of this many steps from site to site. It is then never so near
// an edge that rounding could give it to both tiles, or to neither.
const STEPS = 131072.0;

// The tiles so far. Those that join make one surface, which others may be in front of or behind.
struct Blend { color: vec3f, joined_color: vec3f, joined: f32, through: f32 }

fn tile_color(look: Look, from_site: vec2f) -> vec4f {
    let place = Place(0.5 + in_image(look, from_site - look.center), in_image(look, pixel_across()), in_image(look, pixel_down()));
    var uv = place.uv;
    var share = f32(all(abs(uv + (place.dx + place.dy) * NUDGE - 0.5) < vec2f(0.5)));
    if (look.flags & LOOK_SOFT) != 0u {
        let width = sqrt(place.dx * place.dx + place.dy * place.dy);
        let low = saturate(uv - width / 2.0);
        let high = saturate(uv + width / 2.0);
        share = (high.x - low.x) * (high.y - low.y) / (width.x * width.y);
        uv = (low + high) / 2.0;
    }
    if share == 0.0 || (look.flags & LOOK_SHOWN) == 0u { return vec4f(); }
    let tint = unpack4x8unorm(look.tint) * layer_color();
    let color = sample_image(Lookup(look.flags & 0xFFFFu, look.lookup), Place(uv, place.dx, place.dy));
    return color * vec4f(tint.rgb, 1.0) * (tint.a * share);
}

fn blend_behind(front: Blend, color: vec4f, joins: bool) -> Blend {
    if joins {
        let room = min((1.0 - front.joined) / max(color.a, 1e-6), 1.0);
        return Blend(front.color, front.joined_color + color.rgb * room * front.through, front.joined + color.a * room, front.through);
    }
    return Blend(front.color + color.rgb * front.through * (1.0 - front.joined), front.joined_color, front.joined, front.through * (1.0 - color.a));
}

fn alpha_of(blend: Blend) -> f32 { return 1.0 - blend.through * (1.0 - blend.joined); }

fn shade(pixel: myr_pixel) -> vec4f {
    let place = place_of_pixel(pixel.position);
    let nudge = (pixel_across() + pixel_down()) * NUDGE;
    let in_sites = (place + nudge) / pitch();
    let whole = floor(in_sites);
    let part = (floor((in_sites - whole) * STEPS) + 0.5) / STEPS;
    let margin = (abs(pixel_across()) + abs(pixel_down())) / 2.0;
    let nearest = (place - margin - reach_high()) / pitch();
    let furthest = (place + margin - reach_low()) / pitch();
    let first_row = i32(floor(nearest.y)) + 1;
    let last_row = i32(ceil(furthest.y)) - 1;
    var blend = Blend(vec3f(), vec3f(), 0.0, 1.0);
    var grounds = vec2u(255u, 0u); // the least and greatest, of the cells under the pixel
    for (var i = last_row; i >= first_row && alpha_of(blend) < 0.9995; i--) {
        let row = select(i, first_row + last_row - i, goes_backwards().y);
        let shift = 0.5 * f32(shift_of_row(row));
        let first = i32(floor(nearest.x - shift)) + 1;
        let last = i32(ceil(furthest.x - shift)) - 1;
        for (var j = last; j >= first; j--) {
            let site = vec2i(select(j, first + last - j, goes_backwards().x), row);
            let id = id_of_site(site);
            let from_site = (whole - vec2f(site) - vec2f(shift, 0.0) + part) * pitch() - nudge;
            var ground = 0u;
            if id != 0u {
                let look = load_look(id);
                ground = look.flags >> LOOK_GROUND_SHIFT;
                blend = blend_behind(blend, tile_color(look, from_site), (look.flags & LOOK_JOINS) != 0u);
            }
            if all(abs(from_site - cell_size() / 2.0) < cell_size() / 2.0 + margin) {
                grounds = vec2u(min(grounds.x, ground), max(grounds.y, ground));
            }
        }
    }
    if grounds.x == grounds.y && grounds.x > 0u && alpha_of(blend) < 0.9995 {
        let alpha = f32(grounds.x) / 255.0 * layer_color().a;
        blend.joined_color *= alpha / max(blend.joined, 1e-6);
        blend.joined = alpha;
    }
    return unpremultiplied(vec4f(blend.color + blend.joined_color, alpha_of(blend)));
}
