// Shapes as signed distances, negative inside.

const SHAPE_RING = 1u;
const SHAPE_STAR = 2u;
const SHAPE_DIAMOND = 3u;
const SHAPE_BOX = 4u;
const HALO_AT_EDGE = 0.6;

// `radius` is the inner one, or a box's corners'. `light` is its mean alpha, halo included.
struct Shape { kind: u32, points: f32, radius: f32, light: f32, softness: f32, glow: f32 }

// The distance from a shape of radius 1, and the direction in which it grows.
struct Edge { distance: f32, normal: vec2f }

fn direction(v: vec2f) -> vec2f {
    return select(vec2f(0.0, 1.0), v * inverseSqrt(dot(v, v)), dot(v, v) > 1e-12);
}

// Each half of a point is the mirror of the last, so one side stands for all.
fn star_edge(p: vec2f, points: f32, inner_radius: f32) -> Edge {
    let wedge = 3.14159265 / points;
    let heading = direction(p);
    let angle = round(atan2(heading.x, -heading.y) / (2.0 * wedge)) * 2.0 * wedge;
    let outwards = vec2f(sin(angle), -cos(angle));
    var sideways = vec2f(-outwards.y, outwards.x);
    sideways = select(sideways, -sideways, dot(p, sideways) < 0.0);
    let side = inner_radius * (cos(wedge) * outwards + sin(wedge) * sideways) - outwards;
    let from_tip = p - outwards;
    let away = from_tip - side * saturate(dot(from_tip, side) / dot(side, side));
    let normal = dot(side, sideways) * outwards - dot(side, outwards) * sideways;
    return Edge(select(1.0, -1.0, dot(from_tip, normal) < 0.0) * length(away), direction(away + 1e-4 * normal));
}

fn diamond_edge(p: vec2f) -> Edge {
    let along = saturate((abs(p.x) - abs(p.y) + 1.0) / 2.0);
    let away = abs(p) - vec2f(along, 1.0 - along);
    return Edge(sign(away.x + away.y) * length(away), direction(away + 1e-4));
}

// In pixels, as are `p` and `half_size`.
fn shape_distance(shape: Shape, p: vec2f, half_size: vec2f) -> f32 {
    if shape.kind == SHAPE_BOX {
        let radius = shape.radius * min(half_size.x, half_size.y);
        let beyond = abs(p) - half_size + radius;
        return length(max(beyond, vec2f())) + min(max(beyond.x, beyond.y), 0.0) - radius;
    }
    let unit = p / half_size;
    var edge = Edge(length(unit) - 1.0, direction(unit));
    if shape.kind == SHAPE_RING { edge.distance = max(edge.distance, shape.radius - length(unit)); }
    #if STARS
    if shape.kind == SHAPE_STAR { edge = star_edge(unit, shape.points, shape.radius); }
    #end
    if shape.kind == SHAPE_DIAMOND { edge = diamond_edge(unit); }
    // Stretching changes distances by the slope across the edge.
    return edge.distance / length(edge.normal / half_size);
}

fn detailed_alpha(shape: Shape, p: vec2f, half_size: vec2f) -> f32 {
    let radius = min(half_size.x, half_size.y);
    let outside = shape_distance(shape, p, half_size);
    let fade = shape.softness * radius;
    // Antialiasing would spread a ring or a body that is thinner than a pixel without dimming it.
    let hole = select(0.0, saturate(0.5 - outside - (1.0 - shape.radius) * radius), shape.kind == SHAPE_RING);
    let thinness = saturate(2.0 * half_size);
    let ramp = saturate((0.5 - outside - hole) / (fade + 1.0));
    let body = mix(ramp, smoothstep(0.0, 1.0, ramp), saturate(fade)) * thinness.x * thinness.y;
    if shape.glow == 0.0 { return body; }
    let near = 1.0 - saturate(outside / (shape.glow * radius));
    return mix(HALO_AT_EDGE * near * near, 1.0, body);
}

// A few pixels cannot show its form, and distances would overstate it. So as it shrinks it becomes
// a box of the same light.
fn shape_alpha(shape: Shape, p: vec2f, half_size: vec2f) -> f32 {
    let reach = half_size + shape.glow * min(half_size.x, half_size.y);
    let shares = clamp(reach + 0.5 - abs(p), vec2f(), min(2.0 * reach, vec2f(1.0))) * half_size / reach;
    let detail = smoothstep(1.5, 4.5, 2.0 * max(reach.x, reach.y));
    return mix(shape.light * shares.x * shares.y, detailed_alpha(shape, p, half_size), detail);
}
