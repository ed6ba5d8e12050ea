/* A source of perspective, depth-tested quads, made only of what draw/source.h offers, against rays
 * cast on the CPU. The eye is at the origin and looks along -z, with y up. */
#include "draw/view.h"
#include "support/reference.h"
#include "test_shaders.h"

#include <math.h>
#include <stdlib.h>

enum { WIDTH = 256, HEIGHT = 160, RAMP = 16 };
#define FOCAL 140.0
#define NEAR 0.5
#define FAR 40.0

typedef struct pane {
    float corner[3], across[3], down[3];
    myr_color color;
    float depth;
} pane;

typedef struct pane_source {
    myr_source source;
    myr_range range;
    const myr_image_object *image;
    uint32_t count;
} pane_source;

static myr_status describe_panes(myr_source *source, myr_quads *quads) {
    const pane_source *panes = (const pane_source *)source;
    *quads =
        (myr_quads){.geometry = &myr_wgsl_draw_panes,
                    .places = panes->count,
                    .count = panes->count,
                    .needs = panes->image->needs,
                    .projected = true,
                    .words = {panes->range.bank, panes->range.offset, panes->image->record.tag}};
    return MYR_OK;
}

static void destroy_panes(myr_context *context, void *object) {
    pane_source *panes = object;
    myr_source_detach(&panes->source);
    myr_range_free(&context->gpu, &panes->range);
    free(panes);
}

static void add_panes(myr_layer layer, myr_image image, const pane *list, uint32_t count) {
    static const myr_source_type source_type = {describe_panes};
    static const myr_object_type object_type = {"panes", destroy_panes};
    myr_context *context = layer.context;
    pane_source *panes = malloc(sizeof *panes);
    assert_non_null(panes);
    *panes = (pane_source){{&source_type}, {.width = 1}, myr_image_get(context, image), count};
    myr_id id = myr_object_add(context, &object_type, panes);
    panes->source.id = id;
    assert_ok(myr_source_attach(&panes->source, layer));
    assert_ok(myr_range_grow(&context->gpu, &panes->range, count * sizeof *list / 4, "panes"));
    assert_ok(myr_gpu_upload(&context->gpu, &myr_heap_of(&context->gpu, &panes->range)->buffer,
                             myr_range_byte(&panes->range, 0), list, count * sizeof *list));
}

/* Red rises to the right and green downwards, so a colour tells where a pixel is in its pane. */
static myr_image ramp_image(test_stage *stage) {
    test_picture picture = test_plain_picture(stage, RAMP, RAMP, TEST_WHITE);
    for (uint32_t i = 0; i < RAMP * RAMP; i++)
        picture.pixels[i] =
            (myr_color){(uint8_t)(i % RAMP * 17), (uint8_t)(i / RAMP * 17), 255, 255};
    return test_image(stage, picture, &(myr_image_desc){.no_mipmaps = true});
}

static double ramp_at(double place) {
    return fmin(fmax(place * RAMP - 0.5, 0), RAMP - 1) / (RAMP - 1);
}

static double stored_depth(double distance) {
    return FAR * (distance - NEAR) / (distance * (FAR - NEAR));
}

/* Stripes of a wall that leans away to the right, with nothing between them. */
static uint16_t wall_at(uint32_t x, uint32_t y) {
    return y / 20 % 2 ? UINT16_MAX : (uint16_t)(stored_depth(3 + x / 32.0) * UINT16_MAX);
}

static myr_texture wall_texture(test_stage *stage) {
    myr_gpu *gpu = &stage->context->gpu;
    myr_texture wall = {0};
    assert_ok(myr_texture_create(
        gpu, &wall,
        &(myr_texture_desc){"depth", WGPUTextureFormat_Depth16Unorm,
                            WGPUTextureUsage_TextureBinding | WGPUTextureUsage_CopyDst, WIDTH,
                            HEIGHT}));
    uint16_t *depths = test_scratch(stage, (size_t)WIDTH * HEIGHT, sizeof *depths);
    for (uint32_t i = 0; i < WIDTH * HEIGHT; i++)
        depths[i] = wall_at(i % WIDTH, i / WIDTH);
    wgpuQueueWriteTexture(gpu->queue, &(WGPUTexelCopyTextureInfo){.texture = wall.handle}, depths,
                          sizeof *depths * WIDTH * HEIGHT,
                          &(WGPUTexelCopyBufferLayout){0, sizeof *depths * WIDTH, HEIGHT},
                          &(WGPUExtent3D){WIDTH, HEIGHT, 1});
    return wall;
}

static test_picture draw_in_space(test_stage *stage, const myr_view *view, bool behind_wall) {
    myr_texture wall = wall_texture(stage);
    myr_scene scene;
    assert_ok(myr_scene_from_view(&scene, view, sizeof *view));
    scene.space = (myr_space){{[0] = 2 * FOCAL / WIDTH,
                               [5] = 2 * FOCAL / HEIGHT,
                               [10] = FAR / (NEAR - FAR),
                               [11] = -1,
                               [14] = NEAR * FAR / (NEAR - FAR)},
                              behind_wall ? &wall : NULL};
    assert_ok(myr_scene_draw(&scene));
    test_picture picture = test_read_target(stage, view->target);
    myr_texture_release(&stage->context->gpu, &wall);
    return picture;
}

static double triple_product(const float *a, const float *b, const float *c) {
    double sum = 0;
    for (int i = 0; i < 3; i++)
        sum += a[i] *
               ((double)b[(i + 1) % 3] * c[(i + 2) % 3] - (double)b[(i + 2) % 3] * c[(i + 1) % 3]);
    return sum;
}

/* Solves corner + u × across + v × down = distance × ray by Cramer's rule. Returns the number of
 * pixels at which the wall hid the pane. */
static uint32_t cast_rays(test_canvas *canvas, const pane *quad) {
    uint32_t hidden = 0;
    for (uint32_t y = 0; y < HEIGHT; y++) {
        for (uint32_t x = 0; x < WIDTH; x++) {
            float ray[] = {(float)((x + 0.5 - WIDTH / 2.0) / FOCAL),
                           (float)((HEIGHT / 2.0 - y - 0.5) / FOCAL), -1};
            double volume = triple_product(quad->across, quad->down, ray);
            double u = -triple_product(quad->corner, quad->down, ray) / volume;
            double v = -triple_product(quad->across, quad->corner, ray) / volume;
            double distance = triple_product(quad->across, quad->down, quad->corner) / volume;
            if (!(u >= 0 && u <= 1 && v >= 0 && v <= 1 && distance >= NEAR && distance <= FAR))
                continue;
            if (stored_depth(distance) > (double)wall_at(x, y) / UINT16_MAX) {
                hidden++;
                continue;
            }
            double alpha = quad->color.a / 255.0;
            test_rgba *pixel = &canvas->colors[y * WIDTH + x];
            pixel->r += (quad->color.r / 255.0 * ramp_at(u) - pixel->r) * alpha;
            pixel->g += (quad->color.g / 255.0 * ramp_at(v) - pixel->g) * alpha;
            pixel->b += (quad->color.b / 255.0 - pixel->b) * alpha;
            canvas->depths[y * WIDTH + x]++;
        }
    }
    return hidden;
}

static pane random_pane(uint64_t *seed, float depth) {
    pane made = {.color = myr_hsv(test_random_between(seed, 0, 1), 0.4F, 1), .depth = depth};
    made.color.a = (uint8_t)test_random_between(seed, 30, 200);
    for (int i = 0; i < 3; i++) {
        made.corner[i] =
            i < 2 ? test_random_between(seed, -5, 5) : test_random_between(seed, -14, 0);
        made.across[i] = test_random_between(seed, -2, 2);
        made.down[i] = test_random_between(seed, -2, 2);
    }
    return made;
}

static void panes_match_rays_and_sort_with_sprites(void **state) {
    enum { COUNT = 90 };
    test_stage *stage = *state;
    myr_view view = test_view(stage, WIDTH, HEIGHT);
    myr_layer layer = test_layer(stage, NULL);
    myr_sprites pool = test_pool_in(layer, NULL);
    test_canvas canvas = test_canvas_begin(stage, &view);
    uint64_t seed = 3;
    /* The first is a floor from behind the eye to beyond the far plane. */
    pane panes[COUNT] = {{{-6.1F, -1.3F, 5}, {12, 0, 0}, {0, 0, -70}, TEST_WHITE, 0}};
    uint32_t hidden = 0;
    for (uint32_t i = 0; i < COUNT; i++) {
        if (i > 0)
            panes[i] = random_pane(&seed, (float)i);
        hidden += cast_rays(&canvas, &panes[i]);
        if (i % 10 == 5) {
            myr_sprite_desc bar = test_box((myr_rect){(float)i * 2.5F + 10, 8, 9, 144}, TEST_RED);
            bar.depth = (float)i + 0.5F;
            test_add(pool, bar);
            test_canvas_draw(&canvas, (myr_layer_desc){0}, &bar, 1);
        }
    }
    assert_true(hidden > 5000);
    assert_true(test_canvas_depth(&canvas) >= 5);
    /* Stored backwards, so that only the sort can put them right. */
    pane stored[COUNT];
    for (uint32_t i = 0; i < COUNT; i++)
        stored[i] = panes[COUNT - 1 - i];
    add_panes(layer, ramp_image(stage), stored, COUNT);
    assert_matches(draw_in_space(stage, &view, true), &canvas);
}

static void distant_panes_count_by_their_area(void **state) {
    test_stage *stage = *state;
    myr_view view = test_view(stage, WIDTH, HEIGHT);
    /* At this distance a unit is 4 pixels: half a pixel a side, within the pixel (140, 70). */
    pane speck = {{3.03F, 2.47F, -35}, {0.125F, 0, 0}, {0, -0.125F, 0}, TEST_WHITE};
    add_panes(test_layer(stage, NULL), (myr_image){0}, &speck, 1);
    test_picture picture = draw_in_space(stage, &view, false);
    for (uint32_t i = 0; i < WIDTH * HEIGHT; i++)
        assert_int_equal(picture.pixels[i].g, i == 70 * WIDTH + 140 ? 64 : 0);
}

/* A wall 6 away fills the right half of the view, and panes lie before and behind it. */
static void the_3d_camera_places_panes_and_mesh_tiles_hide_them(void **state) {
    test_stage *stage = *state;
    myr_view view = test_view(stage, WIDTH, HEIGHT);
    view.viewport = (myr_region){56, 20, 200, 100};
    view.camera_3d = (myr_camera_3d){{10, 0, 6}, {10, 0, 0}, .field_of_view = (float)(TEST_PI / 2)};
    view.sun = (myr_sun){.color = TEST_BLACK, .ambient = TEST_BLACK};
    myr_layer layer = test_layer(stage, NULL);
    myr_mesh_tiles_desc wall = {myr_grid_create(stage->context, 1, 1),
                                myr_palette_create(stage->context),
                                {10, 50, -1},
                                {50, 100, 1},
                                true};
    assert_ok(myr_grid_set(wall.grid, (myr_cell){0}, 1));
    assert_ok(myr_palette_set(wall.palette, 1, NULL));
    myr_mesh_tiles_create(layer, &wall);
    const pane panes[] = {{{6, 2, 1}, {8, 0, 0}, {0, -1, 0}, TEST_RED},
                          {{2, -2, -4}, {16, 0, 0}, {0, -2, 0}, TEST_RED}};
    add_panes(layer, (myr_image){0}, panes, 2);
    test_picture picture = test_draw(stage, &view);
    assert_red_bounds(picture, 116, 50, 80, 40);
    assert_int_equal(test_count_color(picture, TEST_RED), 80 * 10 + 40 * 10);
    assert_pixel(picture, 155, 85, TEST_RED);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        stage_test_both(panes_match_rays_and_sort_with_sprites),
        stage_test_both(distant_panes_count_by_their_area),
        stage_test_both(the_3d_camera_places_panes_and_mesh_tiles_hide_them),
    };
    return cmocka_run_group_tests(tests, test_open_stage, test_close_stage);
}
