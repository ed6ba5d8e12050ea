// An eye of draw/eye.h. Places count from it, along the world's axes.

struct Eye {
    to_clip: mat4x4f,
    forward: vec3f,
    parallel: f32, // 1 or 0
    corner: vec3f, // of the picture's top left, from the line of sight
    step_x: vec3f, // from pixel to pixel
    step_y: vec3f,
    planes: array<vec4f, $CULL_PLANES>,
}
var<uniform> eye: Eye;

struct Ray { start: vec3f, direction: vec3f }

fn ray_at(pixel: vec2f) -> Ray {
    let sideways = eye.corner + eye.step_x * pixel.x + eye.step_y * pixel.y;
    return Ray(sideways * eye.parallel, eye.forward + sideways * (1.0 - eye.parallel));
}

fn meet_plane(ray: Ray, point: vec3f, normal: vec3f) -> vec3f {
    let slope = dot(ray.direction, normal);
    return ray.start + ray.direction * (dot(point - ray.start, normal) / select(slope, 1e-20, slope == 0.0));
}

// The direction in which the eye looks at a place.
fn sight_of(place: vec3f) -> vec3f { return select(place, eye.forward, eye.parallel != 0.0); }

fn may_see(low: vec3f, high: vec3f) -> bool {
    var margin = 0.0;
    #unroll i CULL_PLANES
    margin = min(margin, dot(eye.planes[$i], vec4f(select(low, high, eye.planes[$i].xyz > vec3f()), 1.0)));
    #end
    return margin >= 0.0;
}
