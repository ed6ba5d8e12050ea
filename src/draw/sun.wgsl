// The light on a surface: see draw/sun.h.

struct Cascade {
    position: vec3f,
    texel: f32, // in units
    farthest: f32,
    span: f32,
    end: f32,
    overlap: f32,
}

struct Sun {
    forward: vec3f,
    side: f32,
    right: vec3f,
    fade_start: f32,
    up: vec3f,
    fade_rate: f32,
    color: vec3f, // in linear light
    ambient: vec3f,
    cascades: array<Cascade, $CASCADES>,
}
var<uniform> sun: Sun;

#if SHADOWS
var shadow_maps: texture_depth_2d;

// In texels. Lifting a point off its surface keeps a wall from shadowing the floor at its lit foot.
const LIFT = 1.0;
const BIAS = 0.25;
const DEPTH_STEP = 1.0 / 65535.0;

// A texel is compared with the surface's own plane where that is nearer, so no slope shadows itself.
fn light_in_map(number: u32, surface: Surface) -> f32 {
    let cascade = sun.cascades[number];
    let axes = mat3x3f(sun.right, -sun.up, sun.forward);
    let facing = surface.facing * axes;
    let at = (surface.place - cascade.position) * axes / cascade.texel + facing * LIFT;
    let slope = facing.xy / max(-facing.z, 0.02);
    let middle = floor(at.xy) + 0.5;
    let past = at.xy - middle;
    let weights = mat3x2f(0.5 * (0.5 - past) * (0.5 - past), 0.75 - past * past, 0.5 * (0.5 + past) * (0.5 + past));
    let first = vec2i(middle + sun.side * vec2f(f32(number) + 0.5, 0.5)) - 1;
    var light = 0.0;
    #unroll y 3
    #unroll x 3
    {
        let distance = (at.z - BIAS + min(dot(slope, vec2f($x.0, $y.0) - 1.0 - past), 0.0)) * cascade.texel;
        let depth = max((cascade.farthest - distance) / cascade.span + DEPTH_STEP, 0.0);
        light += select(0.0, weights[$x].x * weights[$y].y, depth >= textureLoad(shadow_maps, first + vec2i($x, $y), 0));
    }
    #end
    #end
    return light;
}

fn sunlight(surface: Surface) -> f32 {
    let distance = dot(surface.place, eye.forward);
    var number = 0u;
    #unroll i CASCADES
    number += u32(distance >= sun.cascades[$i].end);
    #end
    var light = 0.0;
    var left = 1.0;
    for (; number < $CASCADES && left > 0.0; number++) {
        let share = left * saturate((sun.cascades[number].end - distance) / sun.cascades[number].overlap);
        light += share * light_in_map(number, surface);
        left -= share;
    }
    return light + left;
}
#end

// Premultiplied.
fn lit(surface: Surface) -> vec4f {
    var direct = max(-dot(surface.normal, sun.forward), 0.0);
    #if SHADOWS
    // A smooth normal may face the sun where its triangle does not.
    direct *= saturate(-16.0 * dot(surface.facing, sun.forward));
    if direct > 0.0 { direct *= sunlight(surface); }
    #end
    let light = (sun.color * direct + sun.ambient * (0.75 + 0.25 * surface.normal.y)) * surface.openness;
    let distance = mix(length(surface.place), dot(surface.place, eye.forward), eye.parallel);
    let alpha = 1.0 - smoothstep(0.0, 1.0, (distance - sun.fade_start) * sun.fade_rate);
    return vec4f(surface.color * pow(max(light, vec3f(1e-12)), vec3f(1.0 / 2.2)), 1.0) * alpha;
}
