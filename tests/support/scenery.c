#include "support/scenery.h"

#include <math.h>

/* No image that has mipmaps is larger, so a sprite of this many pixels magnifies it. */
#define MIPMAPPED_SIZE 4

uint32_t test_random_below(uint64_t *seed, uint32_t limit) {
    return test_random(seed) % limit;
}

myr_color test_random_color(uint64_t *seed) {
    myr_color color = myr_rgb(test_random(seed));
    if (test_random_below(seed, 4))
        color.a = (uint8_t)(1 + test_random_below(seed, 255));
    return color;
}

static myr_vec2 random_vec2(uint64_t *seed, float low, float high) {
    float x = test_random_between(seed, low, high);
    return (myr_vec2){x, test_random_between(seed, low, high)};
}

static myr_image random_image(test_scenery *scenery, uint32_t width, uint32_t height,
                              myr_image_desc desc) {
    test_picture picture = test_plain_picture(scenery->stage, width, height, TEST_CLEAR);
    for (size_t i = 0; i < (size_t)width * height; i++) {
        myr_color color = test_random_color(&scenery->seed);
        color.a = test_random_below(&scenery->seed, 6) ? color.a : 0;
        if (desc.premultiplied)
            color = (myr_color){color.r * color.a / 255, color.g * color.a / 255,
                                color.b * color.a / 255, color.a};
        picture.pixels[i] = color;
    }
    desc.no_mipmaps = MYR_MAX(width, height) > MIPMAPPED_SIZE;
    return test_image(scenery->stage, picture, &desc);
}

test_scenery test_scenery_begin(test_stage *stage, const myr_view *view, uint64_t seed) {
    static const struct {
        uint32_t width, height;
        myr_image_desc desc;
    } kinds[TEST_SCENE_IMAGES - 1] = {
        {4, 3, {.filter = MYR_FILTER_LINEAR}},
        {3, 4, {.filter = MYR_FILTER_NEAREST}},
        {17, 9, {.pivot = {-0.5F, 0.25F}}},
        {5, 7, {.filter = MYR_FILTER_NEAREST, .pivot = {0, 0.5F}}},
        {8, 8, {.premultiplied = true}},
        {6, 5, {.untrimmed_width = 9, .untrimmed_height = 8, .trim_left = 1, .trim_top = 3}},
        {1, 1, {.filter = MYR_FILTER_LINEAR}},
    };
    test_scenery scenery = {
        .stage = stage, .seed = seed, .view = *view, .canvas = test_canvas_begin(stage, view)};
    for (size_t i = 0; i < MYR_COUNT_OF(kinds); i++)
        scenery.images[i + 1] =
            random_image(&scenery, kinds[i].width, kinds[i].height, kinds[i].desc);
    return scenery;
}

myr_view test_random_view(test_stage *stage, uint64_t seed) {
    uint32_t width = 150 + test_random_below(&seed, 60);
    uint32_t height = 110 + test_random_below(&seed, 40);
    myr_view view = test_view(stage, width, height);
    myr_vec2 center = random_vec2(&seed, -500, 500);
    view.camera.center = (myr_dvec2){center.x, center.y};
    view.camera.zoom = exp2f(test_random_between(&seed, -2, 2));
    if (test_random_below(&seed, 3))
        view.camera.rotation = test_random_between(&seed, -4, 4);
    if (test_random_below(&seed, 2)) {
        myr_vec2 corner = random_vec2(&seed, 0, 20);
        view.viewport =
            (myr_region){(uint32_t)corner.x, (uint32_t)corner.y, width - 23, height - 21};
    }
    view.pixel_ratio = test_random_below(&seed, 3) ? 0 : 2;
    view.background = test_random_color(&seed);
    return view;
}

/* All but where it is. */
static myr_sprite_desc random_sprite(test_scenery *scenery, float pixel, float largest) {
    uint64_t *seed = &scenery->seed;
    uint32_t image = test_random_below(seed, TEST_SCENE_IMAGES);
    myr_sprite_desc sprite = {.image = scenery->images[image]};
    float smallest = image == 1 || image == 2 ? MIPMAPPED_SIZE * 1.5F : 2;
    sprite.scale = test_random_below(seed, 2) ? test_random_between(seed, 0.5F, 2) : 1;
    float unit = pixel / sprite.scale;
    sprite.size = random_vec2(seed, smallest * unit, largest * unit);
    if (test_random_below(seed, 8) == 0)
        sprite.size.x = 0;
    if (test_random_below(seed, 4))
        sprite.rotation = test_random_between(seed, -7, 7);
    if (test_random_below(seed, 2))
        sprite.pivot = random_vec2(seed, -0.7F, 0.7F);
    sprite.flip = (myr_flip)test_random_below(seed, 4);
    sprite.color = test_random_color(seed);
    /* Half of the depths tie with others. */
    sprite.depth = test_random_between(seed, -4, 4);
    if (test_random_below(seed, 2))
        sprite.depth = roundf(sprite.depth);
    sprite.additive = test_random_below(seed, 5) == 0;
    sprite.hidden = test_random_below(seed, 20) == 0;
    return sprite;
}

myr_sprite_desc *test_scatter(test_scenery *scenery, myr_layer_desc layer, uint32_t count,
                              float largest) {
    const myr_view *view = &scenery->canvas.view;
    float pixel = 1 / (view->pixel_ratio * (layer.screen_space ? 1 : view->camera.zoom));
    myr_vec2 half = {(float)view->viewport.width / 2, (float)view->viewport.height / 2};
    myr_vec2 middle = {(float)view->camera.center.x * (1 - layer.parallax.x),
                       (float)view->camera.center.y * (1 - layer.parallax.y)};
    if (layer.screen_space)
        middle = (myr_vec2){half.x * pixel, half.y * pixel};
    float reach = (hypotf(half.x, half.y) + largest / 2) * pixel;

    myr_sprite_desc *sprites = test_scratch(scenery->stage, count, sizeof *sprites);
    for (uint32_t i = 0; i < count; i++) {
        sprites[i] = random_sprite(scenery, pixel, largest);
        myr_vec2 offset = random_vec2(&scenery->seed, -reach, reach);
        sprites[i].position = (myr_vec2){middle.x + offset.x, middle.y + offset.y};
    }
    return sprites;
}

myr_sprites test_scenery_add(test_scenery *scenery, myr_layer_desc layer,
                             const myr_sprite_desc *sprites, uint32_t count, myr_sprite *ids) {
    myr_sprites pool = test_pool_in(test_layer(scenery->stage, &layer), NULL);
    for (uint32_t i = 0; i < count; i++) {
        myr_sprite sprite = test_add(pool, sprites[i]);
        if (ids)
            ids[i] = sprite;
    }
    test_canvas_draw(&scenery->canvas, layer, sprites, count);
    return pool;
}
