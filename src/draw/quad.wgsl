// What a source says about a quad. Start with flat_quad or projected_quad.
// Corners are in the image's order: top left, top right, bottom right, bottom left.

const CORNERS_U = vec4f(-0.5, 0.5, 0.5, -0.5);
const CORNERS_V = vec4f(-0.5, -0.5, 0.5, 0.5);

struct Quad {
    anchor: vec2f, // in the world
    x: vec4f,      // the corners, from the anchor; they form a parallelogram
    y: vec4f,
    #if PROJECTED
    projected: bool, // x, y, z and w are then homogeneous pixels, and any four points
    z: vec4f,
    w: vec4f,
    #end
    shown: bool,
    additive: bool,
    image: u32,   // the index of a record that is no animation
    color: vec4f, // with straight alpha
    depth: f32,   // for the sort
}

fn flat_quad(anchor: vec2f, x: vec4f, y: vec4f) -> Quad {
    var quad: Quad;
    quad.anchor = anchor;
    quad.x = x;
    quad.y = y;
    quad.shown = true;
    quad.color = vec4f(1.0);
    return quad;
}

#if PROJECTED
// A quad in the 3D world, seen in perspective and tested against the depth buffer.
fn projected_quad(x: vec4f, y: vec4f, z: vec4f) -> Quad {
    let rows = transpose(view.view_projection);
    let points = mat4x4f(x, y, z, vec4f(1.0));
    let w = points * rows[3];
    let half_size = vec2f(view.size) / 2.0;
    var quad = flat_quad(vec2f(), (w + points * rows[0]) * half_size.x, (w - points * rows[1]) * half_size.y);
    quad.projected = true;
    quad.z = points * rows[2];
    quad.w = w;
    return quad;
}
#end
