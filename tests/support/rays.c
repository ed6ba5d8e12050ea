#include "support/rays.h"

#include "draw/vector.h"

enum { MOST_TRIANGLES = 4096 };

struct test_triangle {
    myr_dvec3 corner, sides[2], facing, normals[3];
    myr_vertex vertices[3];
    const myr_tile_desc *tile;
    const test_picture *picture;
    myr_cell cell;
    bool two_sided;
};

static const test_picture *picture_of(const test_stage *stage, myr_image image) {
    for (size_t i = 0; i < stage->art.count; i++)
        if (MYR_IS_SAME(stage->art.items[i].image, image))
            return &stage->art.items[i].picture;
    return NULL;
}

/* `shape` has all but the corners, which are in a box from 0 to 1. */
static void add_triangle(test_world *world, test_triangle shape, myr_box box) {
    if (!world->triangles)
        world->triangles = test_scratch(world->stage, MOST_TRIANGLES, sizeof shape);
    assert_true(world->count < MOST_TRIANGLES);
    myr_dvec3 size = myr_minus(box.high, box.low);
    myr_dvec3 corners[3];
    for (int i = 0; i < 3; i++) {
        myr_vec3 at = shape.vertices[i].position, normal = shape.vertices[i].normal;
        corners[i] = (myr_dvec3){at.x * size.x, at.y * size.y, at.z * size.z};
        shape.normals[i] = (myr_dvec3){normal.x / size.x, normal.y / size.y, normal.z / size.z};
    }
    shape.corner = myr_moved(box.low, corners[0], 1);
    shape.sides[0] = myr_minus(corners[1], corners[0]);
    shape.sides[1] = myr_minus(corners[2], corners[0]);
    shape.facing = myr_unit_or(myr_cross(shape.sides[0], shape.sides[1]), (myr_dvec3){0});
    world->triangles[world->count++] = shape;
}

static void add_cube(test_world *world, test_triangle shape, myr_box box, bool upright) {
    /* Each face's top left, top right, bottom left and bottom right corner, as x, y and z. */
    static const char *const faces[] = {"010 110 011 111", "011 111 001 101", "001 101 000 100",
                                        "110 010 100 000", "111 110 101 100", "010 011 000 001"};
    const myr_tile_desc *tile = shape.tile;
    for (int face = 0; face < 6; face++) {
        bool is_outer = face == upright, is_side = !is_outer && face != 2 + upright;
        if (tile->quad && !is_outer)
            continue;
        myr_vec2 repeats = {1, 1};
        if (is_side)
            *(upright && face >= 4 ? &repeats.x : &repeats.y) = tile->height;
        bool has_side_image = is_side && !MYR_IS_NULL(tile->side_image);
        shape.picture = picture_of(world->stage, has_side_image ? tile->side_image : tile->image);
        shape.two_sided = tile->quad;
        for (int i = 0; i < 6; i++) {
            int corner = "021123"[i] - '0';
            const char *at = faces[face] + 4 * corner;
            shape.vertices[i % 3] =
                (myr_vertex){{at[0] == '1', at[1] == '1', at[2] == '1'},
                             .uv = {corner % 2 ? repeats.x : 0, corner / 2 ? repeats.y : 0},
                             .color = TEST_WHITE};
            if (i % 3 == 2)
                add_triangle(world, shape, box);
        }
    }
}

/* Seen from above, with x to the right, z runs down the page. */
static myr_vec3 clockwise(myr_vec3 v, float angle) {
    float radius = hypotf(v.x, v.z), bearing = atan2f(v.z, v.x) + angle;
    return (myr_vec3){radius * cosf(bearing), v.y, radius * sinf(bearing)};
}

void test_world_add(test_world *world, const myr_mesh_tiles_desc *grid, myr_cell cell,
                    const myr_tile_desc *tile, const myr_mesh_desc *mesh) {
    myr_dvec3 size = myr_widen(grid->cell_size);
    myr_dvec3 low = {cell.x * size.x, tile->elevation * size.y, cell.y * size.z};
    if (grid->upright)
        low = (myr_dvec3){low.x, -(cell.y + 1) * size.y, tile->elevation * size.z};
    *(grid->upright ? &size.z : &size.y) *= tile->height;
    low = myr_moved(low, grid->origin, 1);
    myr_box box = {low, myr_moved(low, size, 1)};
    test_triangle shape = {.tile = tile, .cell = cell};
    if (!mesh) {
        add_cube(world, shape, box, grid->upright);
        return;
    }
    shape.picture = picture_of(world->stage, tile->image);
    shape.two_sided = mesh->two_sided;
    for (uint32_t i = 0; i < (mesh->indices ? mesh->index_count : mesh->vertex_count); i++) {
        myr_vertex *vertex = &shape.vertices[i % 3];
        *vertex = mesh->vertices[mesh->indices ? mesh->indices[i] : i];
        vertex->position = clockwise(vertex->position, tile->rotation);
        vertex->position.x += 0.5F;
        vertex->position.z += 0.5F;
        vertex->normal = myr_narrow(
            myr_unit_or(myr_widen(clockwise(vertex->normal, tile->rotation)), (myr_dvec3){0}));
        if (i % 3 == 2)
            add_triangle(world, shape, box);
    }
}

typedef struct meeting {
    const test_triangle *triangle;
    double distance, weights[3];
    myr_color texel;
} meeting;

static myr_color texel_at(const test_triangle *triangle, const double weights[3]) {
    const test_picture *picture = triangle->picture;
    if (!picture)
        return TEST_WHITE;
    double u = 0, v = 0;
    for (int i = 0; i < 3; i++) {
        u += weights[i] * triangle->vertices[i].uv.x;
        v += weights[i] * triangle->vertices[i].uv.y;
    }
    u = triangle->tile->flip & MYR_FLIP_X ? -u : u;
    v = triangle->tile->flip & MYR_FLIP_Y ? -v : v;
    double x = triangle->tile->transpose ? v : u, y = triangle->tile->transpose ? u : v;
    return *test_at(*picture, (uint32_t)((x - floor(x)) * picture->width) % picture->width,
                    (uint32_t)((y - floor(y)) * picture->height) % picture->height);
}

/* The nearest front between two distances; with `to_sun`, the backs of meshes count too. */
static meeting meet(const test_world *world, myr_dvec3 start, myr_dvec3 direction, myr_dvec2 range,
                    bool to_sun) {
    meeting best = {.distance = range.y};
    for (const test_triangle *it = world->triangles; it < world->triangles + world->count; it++) {
        /* A cube with holes casts the shadow of the faces that the sun sees. */
        double slope = myr_dot(it->facing, direction);
        if (!it->two_sided && (to_sun ? slope <= 0 && MYR_IS_NULL(it->tile->mesh) : slope >= 0))
            continue;
        myr_dvec3 from = myr_minus(start, it->corner);
        double distance = -myr_dot(from, it->facing) / slope;
        if (!(distance >= range.x && distance < best.distance))
            continue;
        myr_dvec3 at = myr_moved(from, direction, distance);
        double area = myr_dot(myr_cross(it->sides[0], it->sides[1]), it->facing);
        double b = myr_dot(myr_cross(at, it->sides[1]), it->facing) / area;
        double c = myr_dot(myr_cross(it->sides[0], at), it->facing) / area;
        if (b < 0 || c < 0 || b + c > 1)
            continue;
        meeting found = {it, distance, {1 - b - c, b, c}};
        found.texel = texel_at(it, found.weights);
        if (found.texel.a >= 128)
            best = found;
    }
    return best;
}

typedef struct lens {
    myr_dvec3 right, up, forward;
    myr_dvec2 half;
    bool parallel;
} lens;

static lens lens_of(const myr_view *view) {
    const myr_camera_3d *camera = &view->camera_3d;
    myr_region size = myr_target_region(view->target);
    lens made = {.parallel = camera->parallel_height != 0};
    made.forward = myr_unit_or(myr_minus(camera->look_at, camera->position), made.forward);
    made.right = myr_unit_or(myr_cross(made.forward, myr_widen(camera->up)), made.right);
    made.up = myr_cross(made.right, made.forward);
    made.half.y = made.parallel ? camera->parallel_height / 2 : tan(camera->field_of_view / 2.0);
    made.half.x = made.half.y * size.width / size.height;
    return made;
}

test_seen_place test_see(const myr_view *view, myr_dvec3 place) {
    lens eye = lens_of(view);
    place = myr_minus(place, view->camera_3d.position);
    double distance = myr_dot(place, eye.forward);
    return (test_seen_place){myr_dot(place, eye.right) / eye.half.x,
                             myr_dot(place, eye.up) / eye.half.y, eye.parallel ? 1 : distance,
                             distance};
}

static double channel(myr_color color, int number) {
    return (number == 0 ? color.r : number == 1 ? color.g : color.b) / 255.0;
}

test_ray test_cast(const test_world *world, const myr_view *view, double x, double y) {
    const myr_camera_3d *camera = &view->camera_3d;
    myr_region size = myr_target_region(view->target);
    lens eye = lens_of(view);
    myr_dvec3 aside = myr_moved(myr_scaled(eye.right, (2 * x / size.width - 1) * eye.half.x),
                                eye.up, (1 - 2 * y / size.height) * eye.half.y);
    myr_dvec3 start = myr_moved(camera->position, aside, eye.parallel);
    myr_dvec3 direction = myr_moved(eye.forward, aside, !eye.parallel);
    meeting met = meet(world, start, direction,
                       (myr_dvec2){camera->near_distance, camera->far_distance}, false);
    if (!met.triangle)
        return (test_ray){.color = {view->background.r, view->background.g, view->background.b}};

    const test_triangle *triangle = met.triangle;
    test_ray ray = {true, false, triangle->cell, myr_moved(start, direction, met.distance)};
    myr_dvec3 normal = {0};
    for (int i = 0; i < 3; i++)
        normal = myr_moved(normal, triangle->normals[i], met.weights[i]);
    double side = myr_dot(triangle->facing, direction) < 0 ? 1 : -1;
    normal = myr_scaled(myr_unit_or(normal, triangle->facing), side);
    myr_dvec3 to_sun = myr_scaled(myr_unit_or(myr_widen(view->sun.direction), normal), -1);
    double direct = fmax(myr_dot(normal, to_sun), 0);
    ray.shadowed = direct > 0 && !view->sun.no_shadows &&
                   (side * myr_dot(triangle->facing, to_sun) < 0 ||
                    meet(world, ray.place, to_sun, (myr_dvec2){1e-4, INFINITY}, true).triangle);
    for (int c = 0; c < 3; c++) {
        double tint = 0;
        for (int i = 0; i < 3; i++)
            tint += met.weights[i] * channel(triangle->vertices[i].color, c);
        double light = pow(channel(view->sun.color, c), 2.2) * (ray.shadowed ? 0 : direct) +
                       pow(channel(view->sun.ambient, c), 2.2) * (3 + normal.y) / 4;
        ray.color[c] = fmin(255 * channel(met.texel, c) * channel(triangle->tile->color, c) * tint *
                                pow(light, 1 / 2.2),
                            255);
    }
    return ray;
}
