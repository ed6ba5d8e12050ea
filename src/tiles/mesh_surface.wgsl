// The surface that a label stands for, found by meeting its plane with the pixel's ray.

// A flat piece of a tile, as a plane through `corner`.
struct Piece {
    corner: vec3f,
    facing: vec3f,
    uv: vec2f,        // at the corner
    slopes: mat2x3f,  // of u and v
    uv_low: vec2f,
    uv_high: vec2f,
    image: u32,
}

// Keeps the very edge of a piece from wrapping round to the other side of its image.
const UV_INSET = 1.0 / 8192.0;
// In cells.
const CORNER_REACH = 0.6;

fn cube_piece(tile: Tile, box: Box, face: Face) -> Piece {
    let corner = select(box.low, box.high, face.normal - face.right - face.down > vec3f());
    let size = box.high - box.low;
    return Piece(place_of(corner), face.normal, vec2f(), mat2x3f(face.right / tiles.cell_size, face.down / tiles.cell_size),
                 vec2f(), abs(vec2f(dot(size, face.right), dot(size, face.down))), face_image(tile, face));
}

#if SHADED_CORNERS
fn nearness(distance: f32) -> f32 {
    let share = saturate(1.0 - distance / CORNER_REACH);
    return share * share;
}

// How much of a wall the cube in a cell is, to a floor at this level.
fn wall_at(cell: vec2i, level: f32) -> f32 {
    let tile = tile_at(cell);
    return select(0.0, saturate(2.0 * (tile.span.y - level)), tile_is(tile, TILE_OPAQUE_CUBE) && tile.span.x <= level);
}

// From 0 in the open to 1 where the face meets another cube.
fn hollowness(cell: vec2i, box: Box, face: Face, place: vec3f) -> f32 {
    let point = (place - tiles.offset) / tiles.cell_size;
    let level = dot(point, outward());
    if is_side(face) {
        let floor = tile_at(cell + step_along(face.normal));
        return select(0.0, nearness(abs(level - floor.span.y)), tile_is(floor, TILE_OPAQUE_CUBE));
    }
    let inside = point - 0.5 * (box.low + box.high);
    let step = step_along(sign(inside));
    let gap = 0.5 - abs(vec2f(inside.x, select(inside.z, inside.y, tiles.upright != 0u)));
    let top = dot(box.high, outward());
    let beside = vec2f(wall_at(cell + vec2i(step.x, 0), top) * nearness(gap.x), wall_at(cell + vec2i(0, step.y), top) * nearness(gap.y));
    let across = wall_at(cell + step, top) * nearness(length(gap));
    return max(beside.x + beside.y - beside.x * beside.y, across) * max(dot(face.normal, outward()), 0.0);
}
#end

fn surface_at(label: vec4u, pixel: vec2f) -> Surface {
    tiles = all_tiles[label.w >> 8u];
    let cell = vec2i(label.xy);
    let tile = tile_at(cell);
    let box = box_of(cell, tile.span);
    let face = face_of(label_part(label));
    let ray = ray_at(pixel);
    var piece = cube_piece(tile, box, face);
    var normal = face.normal;
    var tint = vec3f(1.0);
    let is_mesh = $MESHES != 0 && tile_is(tile, TILE_MESH);
    #if MESHES
    if is_mesh {
        let mesh = batch_at(tile.flags >> 8u).mesh;
        let a = mesh_vertex(mesh, label_part(label));
        let b = mesh_vertex(mesh, a.others.x);
        let c = mesh_vertex(mesh, a.others.y);
        let size = (box.high - box.low) * tiles.cell_size;
        let corner = mesh_place(box, turned(tile, a.position));
        let to_b = turned(tile, b.position - a.position) * size;
        let to_c = turned(tile, c.position - a.position) * size;
        let area = cross(to_b, to_c);
        let facing = normalize(area);
        // The slopes of b's and c's weights.
        let duals = mat2x3f(cross(to_c, facing), cross(facing, to_b)) * (1.0 / length(area));
        let weights = saturate((meet_plane(ray, corner, facing) - corner) * duals);
        let shares = vec3f(max(1.0 - weights.x - weights.y, 0.0), weights);
        piece = Piece(corner, facing, a.uv, duals * transpose(mat2x2f(b.uv - a.uv, c.uv - a.uv)),
                      min(a.uv, min(b.uv, c.uv)), max(a.uv, max(b.uv, c.uv)), tile.images.x);
        let smoothed = turned(tile, mat3x3f(a.normal, b.normal, c.normal) * shares) / size;
        normal = select(facing, normalize(smoothed), any(smoothed != vec3f()));
        tint = mat3x3f(a.color, b.color, c.color) * shares / dot(shares, vec3f(1.0));
    }
    #end
    let place = meet_plane(ray, piece.corner, piece.facing);
    let uv = piece.uv + (place - piece.corner) * piece.slopes;
    // How the place moves along the plane as the ray does.
    let reach = mix(dot(place, eye.forward), 1.0, eye.parallel);
    let dx = meet_plane(Ray(eye.step_x * reach, ray.direction), vec3f(), piece.facing) * piece.slopes;
    let dy = meet_plane(Ray(eye.step_y * reach, ray.direction), vec3f(), piece.facing) * piece.slopes;
    let inner_uv = max(min(uv, piece.uv_high - UV_INSET), piece.uv_low + UV_INSET);
    let color = unpremultiplied(tile_color(tile.flags, tile.color, piece.image, Place(inner_uv, dx, dy)));

    var openness = 1.0;
    #if SHADED_CORNERS
    if !is_mesh { openness -= tiles.corner_shade * hollowness(cell, box, face, place); }
    #end
    let side = select(1.0, -1.0, dot(piece.facing, ray.direction) > 0.0);
    return Surface(place, piece.facing * side, normal * side, color.rgb * tint, openness);
}
