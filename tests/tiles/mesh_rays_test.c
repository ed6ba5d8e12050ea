/* Mesh tiles against rays cast on the CPU, and their cull against a plain loop. */
#include "draw/vector.h"
#include "support/gpu.h"
#include "support/rays.h"
#include "tiles/mesh_tiles.h"

#include <stdlib.h>

enum { WIDTH = 160, HEIGHT = 120, SIDE = 7, KINDS = 14, FIRST_MESH = 11 };

/* A tent with smooth normals and vertex colours. Its six triangles share five vertices. */
static const myr_vertex tent_vertices[] = {
    {{-0.4F, 0.01F, -0.4F}, {-1, 0.5F, -1}, {0, 0}, {255, 128, 128, 255}},
    {{0.6F, 0.01F, -0.4F}, {1, 0.5F, -1}, {2, 0}, {128, 255, 128, 255}},
    {{0.4F, 0.01F, 0.4F}, {1, 0.5F, 1}, {2, 1}, {128, 128, 255, 255}},
    {{-0.4F, 0.01F, 0.4F}, {-1, 0.5F, 1}, {0, 1}, {255, 255, 255, 255}},
    {{0.1F, 1.2F, 0}, {0, 3, 0}, {0.7F, -0.5F}, {255, 255, 128, 255}}};
static const uint32_t tent_indices[] = {0, 1, 2, 0, 2, 3, 0, 4, 1, 1, 4, 2, 2, 4, 3, 3, 4, 0};
static const myr_vertex sail_vertices[] = {{{-0.5F, 0, 0}, .uv = {0, 1}, {255, 255, 255, 255}},
                                           {{0.5F, 0, 0.2F}, .uv = {1, 1}, {255, 255, 255, 255}},
                                           {{0.2F, 1, 0}, .uv = {1, 0}, {255, 255, 255, 255}}};
static const myr_mesh_desc meshes[KINDS - FIRST_MESH] = {{tent_vertices, 5, tent_indices, 18},
                                                         {sail_vertices, 3, .two_sided = true},
                                                         {sail_vertices, 3}};

typedef struct scene {
    test_world world;
    myr_tile_desc tiles[KINDS]; /* the first is the empty cell */
    myr_mesh_tiles_desc desc;
    myr_mesh_tiles shown;
    myr_view view;
    myr_dvec3 middle;
} scene;

static myr_image noise_image(test_stage *stage, uint64_t seed, bool with_hole) {
    test_picture picture = test_noise_picture(stage, 3, 2, seed);
    for (uint32_t i = 0; i < 6; i++)
        picture.pixels[i].a = with_hole && i == 1 ? 0 : 255;
    return test_image(stage, picture, &(myr_image_desc){MYR_FILTER_NEAREST, .no_mipmaps = true});
}

static void invent_tiles(scene *made, uint64_t *seed, bool textured) {
    test_stage *stage = made->world.stage;
    for (uint32_t id = 1; id < KINDS; id++) {
        myr_tile_desc *tile = &made->tiles[id];
        *tile = (myr_tile_desc){.color = myr_hsv((float)id / KINDS, 0.3F, 1),
                                .transpose = id & 4,
                                .flip = id % 4,
                                .rotation = test_random_between(seed, -3, 3),
                                .elevation = id % 3 ? 0 : test_random_between(seed, -0.5F, 1),
                                .height = test_random_between(seed, 0.3F, 2.2F),
                                .quad = id == 9 || id == 10};
        if (textured && id != 1)
            tile->image = noise_image(stage, id, id == 8 || id == 10 || id == 12);
        if (textured && id % 2)
            tile->side_image = noise_image(stage, 100 + id, false);
        if (id >= FIRST_MESH)
            tile->mesh = myr_mesh_create(stage->context, &meshes[id - FIRST_MESH]);
    }
}

typedef struct recipe {
    bool upright, parallel, textured, wide;
    uint32_t side, first_kind, end_kind;
    double far_off;
} recipe;

static scene *scene_of(test_stage *stage, recipe wish, uint64_t seed) {
    scene *made = test_scratch(stage, 1, sizeof *made);
    uint32_t side = wish.side ? wish.side : SIDE, base = wish.wide ? 65530 : 0;
    uint32_t end = wish.end_kind ? wish.end_kind : KINDS;
    made->world.stage = stage;
    invent_tiles(made, &seed, wish.textured);
    made->desc = (myr_mesh_tiles_desc){myr_grid_create(stage->context, side, side),
                                       myr_palette_create(stage->context),
                                       {wish.far_off, -wish.far_off, 3 * wish.far_off},
                                       {1.25F, 0.9F, 1.1F},
                                       wish.upright};
    for (uint32_t id = MYR_MAX(wish.first_kind, 1); id < end; id++)
        assert_ok(myr_palette_set(made->desc.palette, base + id, &made->tiles[id]));
    for (uint32_t i = 0; i < side * side; i++) {
        myr_cell cell = {(int32_t)(i % side), (int32_t)(i / side)};
        uint32_t id = test_random(&seed) % end;
        assert_ok(myr_grid_set(made->desc.grid, cell, base + id));
        if (id && !wish.side)
            test_world_add(&made->world, &made->desc, cell, &made->tiles[id],
                           id >= FIRST_MESH ? &meshes[id - FIRST_MESH] : NULL);
    }
    made->shown = myr_mesh_tiles_create(test_layer(stage, NULL), &made->desc);
    myr_dvec3 half = {0.62 * side, wish.upright ? -0.45 * side : 0, wish.upright ? 0 : 0.55 * side};
    made->middle = myr_moved(made->desc.origin, half, 1);
    made->view = test_view(stage, WIDTH, HEIGHT);
    made->view.camera_3d = (myr_camera_3d){.look_at = made->middle,
                                           .up = {0.1F, 1, 0},
                                           .field_of_view = 0.7F,
                                           .parallel_height = wish.parallel ? 8 : 0,
                                           .near_distance = 0.5F,
                                           .far_distance = 16,
                                           .point_sampled = true};
    made->view.sun = (myr_sun){{3, -4, -2.5F}, myr_rgb(0xF0E0C0), myr_rgb(0x7080A0)};
    return made;
}

static void look_from(scene *at, myr_dvec3 offset) {
    at->view.camera_3d.position = myr_moved(at->middle, offset, 1);
}

static void clear_scene(const scene *old) {
    assert_ok(myr_mesh_tiles_destroy(old->shown));
    assert_ok(myr_grid_destroy(old->desc.grid));
    assert_ok(myr_palette_destroy(old->desc.palette));
}

static bool is_like(myr_color pixel, const double color[3], double tolerance) {
    return fabs(pixel.r - color[0]) <= tolerance && fabs(pixel.g - color[1]) <= tolerance &&
           fabs(pixel.b - color[2]) <= tolerance;
}

/* A shadow's edge is soft, for a pixel or two. */
static bool is_by_a_shadows_edge(const test_ray *rays, int x, int y) {
    for (int row = MYR_MAX(y - 2, 0); row < MYR_MIN(y + 3, HEIGHT); row++)
        for (int column = MYR_MAX(x - 2, 0); column < MYR_MIN(x + 3, WIDTH); column++)
            if (rays[row * WIDTH + column].shadowed != rays[y * WIDTH + x].shadowed)
                return true;
    return false;
}

/* Returns how many of the pixels compared are in shadow. */
static uint32_t compare_with_rays(scene *at, uint32_t wrong_in_1000) {
    test_picture picture = test_draw(at->world.stage, &at->view);
    test_ray *rays = test_scratch(at->world.stage, (size_t)WIDTH * HEIGHT, sizeof *rays);
    for (int y = 0; y < HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++)
            rays[y * WIDTH + x] = test_cast(&at->world, &at->view, x + 0.5, y + 0.5);
    uint32_t hits = 0, shadowed = 0, wrong = 0;
    for (int i = 0; i < WIDTH * HEIGHT; i++) {
        if (is_by_a_shadows_edge(rays, i % WIDTH, i / WIDTH))
            continue;
        hits += rays[i].hit;
        shadowed += rays[i].shadowed;
        wrong += !is_like(picture.pixels[i], rays[i].color, 2);
    }
    print_message("%u pixels of tiles, %u in shadow, %u wrong\n", hits, shadowed, wrong);
    test_show(picture, "tiles", __FILE__, (int)hits);
    assert_true(hits > 4000);
    assert_in_range(wrong, 0, hits * wrong_in_1000 / 1000);
    return shadowed;
}

static const recipe recipes[] = {
    {.textured = true},
    {.upright = true, .textured = true, .far_off = 1e9},
    {.parallel = true, .textured = true, .wide = true, .far_off = -3e8},
    {.upright = true, .parallel = true, .textured = true}};

static void shapes_and_images_match_rays_from_every_side(void **state) {
    /* The last stands among the tiles, which the near plane cuts. */
    const myr_dvec3 offsets[] = {{4, 6, 7}, {-6, -5, -6}, {-2.3, 3.4, 3.4}};
    for (size_t i = 0; i < MYR_COUNT_OF(recipes); i++) {
        scene *at = scene_of(*state, recipes[i], i);
        at->view.sun.no_shadows = true;
        for (size_t side = 0; side < MYR_COUNT_OF(offsets); side++) {
            look_from(at, offsets[side]);
            compare_with_rays(at, 3);
        }
        clear_scene(at);
    }
}

static void shadows_match_rays(void **state) {
    for (size_t i = 0; i < MYR_COUNT_OF(recipes); i++) {
        scene *at = scene_of(*state, recipes[i], 10 + i);
        look_from(at, recipes[i].upright ? (myr_dvec3){1, 1.5, 6} : (myr_dvec3){1.5, 5.5, 2.5});
        at->view.camera_3d.parallel_height *= 0.6F;
        assert_true(compare_with_rays(at, 10) > 500);
        clear_scene(at);
    }
}

static void a_pixel_is_the_mean_of_four_rays(void **state) {
    static const myr_dvec2 samples[] = {
        {0.375, 0.125}, {0.875, 0.375}, {0.125, 0.625}, {0.625, 0.875}};
    scene *at = scene_of(*state, (recipe){0}, 5);
    look_from(at, (myr_dvec3){-5, 6, 7});
    at->view.sun.no_shadows = true;
    at->view.camera_3d.point_sampled = false;
    test_picture picture = test_draw(*state, &at->view);
    uint32_t edges = 0, wrong = 0;
    for (uint32_t y = 0; y < HEIGHT; y++) {
        for (uint32_t x = 0; x < WIDTH; x++) {
            double mean[3] = {0};
            test_ray ray;
            for (size_t i = 0; i < 4; i++) {
                ray = test_cast(&at->world, &at->view, x + samples[i].x, y + samples[i].y);
                for (size_t c = 0; c < 3; c++)
                    mean[c] += ray.color[c] / 4;
            }
            edges += fabs(ray.color[1] - mean[1]) > 8;
            wrong += !is_like(*test_at(picture, x, y), mean, 3);
        }
    }
    print_message("%u pixels on edges, %u wrong\n", edges, wrong);
    assert_true(edges > 1000);
    assert_in_range(wrong, 0, edges / 20);
    clear_scene(at);
}

static void picks_match_rays(void **state) {
    uint64_t seed = 1;
    for (size_t i = 0; i < 3; i++) {
        scene *at = scene_of(*state, recipes[i], 20 + i);
        look_from(at, (myr_dvec3){4, 6, 7});
        uint32_t hits = 0;
        for (int n = 0; n < 30; n++) {
            myr_vec2 pixel = {test_random_between(&seed, 0, WIDTH),
                              test_random_between(&seed, 0, HEIGHT)};
            test_ray ray =
                test_cast(&at->world, &at->view, floorf(pixel.x) + 0.5, floorf(pixel.y) + 0.5);
            myr_mesh_tile_hit hit;
            assert_ok(myr_readback_take(myr_mesh_tile_pick(&at->view, pixel), &hit, sizeof hit));
            assert_int_equal(hit.tiles.generation, ray.hit ? at->shown.generation : 0);
            assert_memory_equal(&hit.cell, &ray.cell, sizeof hit.cell);
            assert_near(myr_length(myr_minus(hit.place, ray.place)), 0, 0.005);
            hits += ray.hit;
        }
        assert_in_range(hits, 5, 29);
        clear_scene(at);
    }
}

/* ---- The cull ---- */

static myr_dvec3 place_in(const scene *at, myr_cell cell, myr_dvec3 part, myr_dvec2 span) {
    bool upright = at->desc.upright;
    double out = span.x + (span.y - span.x) * (upright ? part.z : part.y);
    myr_dvec3 cells = {cell.x + part.x, upright ? part.y - cell.y - 1 : out,
                       upright ? out : cell.y + part.z};
    myr_vec3 size = at->desc.cell_size;
    return myr_moved(at->desc.origin,
                     (myr_dvec3){cells.x * size.x, cells.y * size.y, cells.z * size.z}, 1);
}

typedef enum verdict { OUTSIDE, MAYBE, INSIDE } verdict;

/* Outside if all the corners are beyond one plane, and inside if one is within them all. */
static verdict judge(const scene *at, myr_cell cell, myr_box part, myr_dvec2 span) {
    const myr_camera_3d *camera = &at->view.camera_3d;
    unsigned shared = 63;
    for (int i = 0; i < 8; i++) {
        myr_dvec3 corner = {(i & 1 ? part.high : part.low).x, (i & 2 ? part.high : part.low).y,
                            (i & 4 ? part.high : part.low).z};
        test_seen_place seen = test_see(&at->view, place_in(at, cell, corner, span));
        const bool beyond[] = {seen.x > seen.w,
                               -seen.x > seen.w,
                               seen.y > seen.w,
                               -seen.y > seen.w,
                               seen.distance > camera->far_distance,
                               camera->near_distance > seen.distance};
        unsigned planes = 0;
        for (unsigned plane = 0; plane < 6; plane++)
            planes |= (unsigned)beyond[plane] << plane;
        if (planes == 0)
            return INSIDE;
        shared &= planes;
    }
    return shared ? OUTSIDE : MAYBE;
}

static myr_dvec2 span_of(const myr_tile_desc *tile) {
    float top = tile->elevation + tile->height;
    return (myr_dvec2){tile->quad ? top : tile->elevation, top};
}

static verdict judge_face(const scene *at, myr_cell cell, int face) {
    const myr_tile_desc *tile = &at->tiles[myr_grid_get(at->desc.grid, cell)];
    bool upright = at->desc.upright, is_side = face / 2 != (upright ? 2 : 1);
    myr_dvec3 axis = {face / 2 == 0, face / 2 == 1, face / 2 == 2};
    myr_dvec3 normal = myr_scaled(axis, face % 2 ? 1 : -1);
    myr_box part = {myr_scaled(axis, face % 2),
                    myr_moved((myr_dvec3){1, 1, 1}, axis, face % 2 - 1)};
    myr_dvec2 span = span_of(tile);
    const myr_camera_3d *camera = &at->view.camera_3d;
    myr_dvec3 seen =
        camera->parallel_height != 0 ? camera->look_at : place_in(at, cell, part.low, span);
    if (tile->quad ? is_side || face % 2 == 0
                   : myr_dot(myr_minus(seen, camera->position), normal) >= 0)
        return OUTSIDE;
    myr_cell next = {cell.x + (int32_t)normal.x,
                     cell.y + (int32_t)(upright ? -normal.y : normal.z)};
    uint32_t other = myr_grid_get(at->desc.grid, next);
    if (is_side && other && !at->tiles[other].quad) {
        myr_dvec2 cover = span_of(&at->tiles[other]);
        if (cover.x <= span.x && cover.y >= span.y)
            return OUTSIDE;
        span = (myr_dvec2){cover.x <= span.x ? fmax(span.x, cover.y) : span.x,
                           cover.y >= span.y ? fmin(span.y, cover.x) : span.y};
    }
    return judge(at, cell, part, span);
}

static verdict judge_tent(const scene *at, myr_cell cell) {
    double radius = hypot(0.6, 0.4);
    myr_box part = {{0.5 - radius, 0.01, 0.5 - radius}, {0.5 + radius, 1.2, 0.5 + radius}};
    return judge(at, cell, part, span_of(&at->tiles[FIRST_MESH]));
}

static uint32_t check_list(const scene *at, uint32_t side, bool of_tents) {
    test_stage *stage = at->world.stage;
    assert_ok(myr_draw(&at->view));
    uint32_t count = (uint32_t)test_end_frame(stage).visible_quads;
    myr_scene seen;
    assert_ok(myr_scene_from_view(&seen, &at->view, sizeof at->view));
    const myr_body *body = stage->context->bodies.items[0];
    myr_region window = myr_mesh_tiles_window((const myr_mesh_tiles_object *)body,
                                              myr_eye_extent(&seen.eye, body->bounds).box);
    uint32_t *entries = test_scratch(stage, count + 1, sizeof *entries);
    if (count)
        test_download(&stage->context->gpu, &stage->context->scratch.sorted, 0, entries,
                      count * sizeof *entries);
    uint8_t *listed = test_scratch(stage, (size_t)side * side, 6);
    uint32_t stride = (uint32_t)exp2(ceil(log2(MYR_MAX(window.width, 1))));
    for (uint32_t i = 0; i < count; i++) {
        uint32_t x = window.x + entries[i] / 8 % stride, y = window.y + entries[i] / 8 / stride;
        assert_true(x < side && y < side);
        listed[(y * side + x) * 6 + (of_tents ? 0 : entries[i] % 8)]++;
    }
    for (uint32_t i = 0; i < side * side * 6; i++) {
        myr_cell cell = {(int32_t)(i / 6 % side), (int32_t)(i / 6 / side)};
        uint32_t id = myr_grid_get(at->desc.grid, cell);
        verdict found = OUTSIDE;
        if (of_tents ? id == FIRST_MESH && i % 6 == 0 : id != 0)
            found = of_tents ? judge_tent(at, cell) : judge_face(at, cell, (int)i % 6);
        bool in_window = (uint32_t)cell.x - window.x < window.width &&
                         (uint32_t)cell.y - window.y < window.height;
        assert_int_equal(listed[i], found == INSIDE || (found == MAYBE && in_window));
    }
    return count;
}

static void the_cull_lists_just_the_bare_faces_and_the_meshes_in_sight(void **state) {
    enum { CELLS = 40 };
    uint64_t seed = 7;
    for (uint32_t i = 0; i < 6; i++) {
        bool of_tents = i >= 4;
        scene *at = scene_of(*state,
                             (recipe){i & 1, i & 2, .far_off = 1e7 * i, .side = CELLS,
                                      of_tents ? FIRST_MESH : 0, FIRST_MESH + of_tents},
                             i);
        at->view.sun.no_shadows = true;
        uint32_t total = 0;
        for (int n = 0; n < 8; n++) {
            myr_dvec3 offsets[2];
            for (int k = 0; k < 2; k++)
                offsets[k] = (myr_dvec3){test_random_between(&seed, -9, 9),
                                         test_random_between(&seed, -9, 9),
                                         test_random_between(&seed, -9, 9)};
            look_from(at, offsets[0]);
            at->view.camera_3d.look_at = myr_moved(at->middle, offsets[1], 1);
            at->view.camera_3d.far_distance = test_random_between(&seed, 5, 40);
            total += check_list(at, CELLS, of_tents);
        }
        assert_true(total > (of_tents ? 40 : 400));
        clear_scene(at);
    }
}

static void a_list_without_room_gives_the_same_bytes_in_bands(void **state) {
    test_stage *stage = *state;
    scene *at = scene_of(stage, recipes[0], 30);
    for (int side = -1; side <= 1; side += 2) {
        look_from(at, (myr_dvec3){4, 6, 7 * side});
        test_picture whole = test_draw(stage, &at->view);
        assert_same_picture(test_draw(stage, &at->view), whole, 0);
        test_end_frame(stage);
        assert_ok(myr_draw(&at->view));
        myr_stats before = test_end_frame(stage);
        stage->context->list_limit = 2 * 3 * SIDE;
        assert_ok(myr_draw(&at->view));
        myr_stats after = test_end_frame(stage);
        stage->context->list_limit = 0;
        assert_same_picture(test_read_target(stage, at->view.target), whole, 0);
        assert_int_equal(after.visible_quads, before.visible_quads);
        assert_true(after.draws >= 3 * before.draws);
    }
    clear_scene(at);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test(shapes_and_images_match_rays_from_every_side),
        stage_test(shadows_match_rays),
        stage_test(a_pixel_is_the_mean_of_four_rays),
        stage_test(picks_match_rays),
        stage_test(the_cull_lists_just_the_bare_faces_and_the_meshes_in_sight),
        stage_test(a_list_without_room_gives_the_same_bytes_in_bands),
    };
    return cmocka_run_group_tests(tests, test_open_stage, test_close_stage);
}
