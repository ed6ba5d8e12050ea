// Draws the draw list as instanced strips, back to front.

var<storage, read> sorted: array<u32>;
struct Attachment { size: vec2f }
var<uniform> attachment: Attachment;

// A Paint and a position: a vertex shader's result cannot nest.
struct Vertex {
    @builtin(position) position: vec4f,
    @location(0) @interpolate(flat) x: vec4f,
    @location(1) @interpolate(flat) y: vec4f,
    @location(2) @interpolate(flat) slopes: vec4f,
    @location(3) @interpolate(flat) tint: vec4f,
    @location(4) @interpolate(flat) lookup: vec4u,
    @location(5) @interpolate(flat) facts: vec4u,
    #if PROJECTED
    @location(6) @interpolate(flat) z: vec4f,
    @location(7) @interpolate(flat) w: vec4f,
    #end
}

// The vertices of a strip go top left, top right, bottom left, bottom right.
fn of_vertex(corners: vec4f, vertex: u32) -> f32 {
    let row = select(corners.xy, corners.wz, vertex >= 2u);
    return select(row.x, row.y, vertex % 2u == 1u);
}

fn position_of(footprint: Footprint, vertex: u32) -> vec4f {
    var point = vec4f(of_vertex(footprint.x, vertex), of_vertex(footprint.y, vertex), 0.0, 1.0);
    if footprint.form < FORM_TURNED {
        // The box is exact however far the corners are off the screen.
        let box = vec4f(footprint.box);
        point = vec4f(of_vertex(box.xzzx, vertex), of_vertex(box.yyww, vertex), 0.0, 1.0);
    }
    #if PROJECTED
    if footprint.form == FORM_PROJECTED {
        point = vec4f(point.xy, of_vertex(footprint.z, vertex), of_vertex(footprint.w, vertex));
    }
    #end
    return vec4f((2.0 * point.xy / attachment.size - point.w) * vec2f(1.0, -1.0), point.zw);
}

@vertex
fn vertex_main(@builtin(vertex_index) vertex: u32, @builtin(instance_index) rank: u32) -> Vertex {
    let slot = choose_source(sorted[rank]);
    let quad = source_quad_of(slot);
    let footprint = footprint_of(quad);
    let paint = paint_for(quad, footprint, slot);
    return Vertex(
        position_of(footprint, vertex), paint.x, paint.y, paint.slopes, paint.tint, paint.lookup, paint.facts,
        #if PROJECTED
        paint.z, paint.w,
        #end
    );
}

@fragment
fn fragment_main(@builtin(position) position: vec4f, paint: Paint) -> @location(0) vec4f {
    return contribution(paint, position.xy);
}
