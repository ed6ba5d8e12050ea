#include "support/reference.h"

#include <math.h>
#include <stdlib.h>

#define SUBPIXELS 256
#define LEAST_PICKED_ALPHA 0.1

/* A sprite on the screen. Its image's top left corner is at `origin`, in viewport pixels. */
typedef struct quad {
    myr_dvec2 origin, across, down;
    const test_art *art;
    test_rgba tint;
    myr_blend blend;
    uint32_t number;
} quad;

typedef struct ranked {
    float key;
    uint32_t number;
} ranked;

static test_rgba scaled(test_rgba color, double factor) {
    return (test_rgba){color.r * factor, color.g * factor, color.b * factor, color.a * factor};
}

static test_rgba sum(test_rgba a, test_rgba b) {
    return (test_rgba){a.r + b.r, a.g + b.g, a.b + b.b, a.a + b.a};
}

static test_rgba premultiplied(myr_color color) {
    return scaled((test_rgba){color.r / 255.0, color.g / 255.0, color.b / 255.0, 1},
                  color.a / 255.0);
}

static uint8_t to_byte(double value) {
    return (uint8_t)lround(255 * fmin(fmax(value, 0), 1));
}

static myr_color to_bytes(test_rgba color) {
    return (myr_color){to_byte(color.r), to_byte(color.g), to_byte(color.b), to_byte(color.a)};
}

/* ---- Images ---- */

static const test_art *find_art(const test_stage *stage, myr_image image) {
    static myr_color white = {255, 255, 255, 255};
    static const test_art null_image = {.picture = {1, 1, &white}};
    for (size_t i = 0; i < stage->art.count; i++)
        if (MYR_IS_SAME(stage->art.items[i].image, image))
            return &stage->art.items[i];
    assert_true(MYR_IS_NULL(image));
    return &null_image;
}

static test_rgba texel(const test_art *art, double x, double y) {
    myr_color color = *test_at(art->picture, (uint32_t)fmin(fmax(x, 0), art->picture.width - 1),
                               (uint32_t)fmin(fmax(y, 0), art->picture.height - 1));
    if (!art->desc.premultiplied)
        color = to_bytes(premultiplied(color));
    return scaled((test_rgba){color.r, color.g, color.b, color.a}, 1 / 255.0);
}

static test_rgba sample(const test_art *art, double u, double v) {
    double x = u * art->picture.width, y = v * art->picture.height;
    if (art->desc.filter == MYR_FILTER_NEAREST)
        return texel(art, floor(x), floor(y));
    double left = floor(x - 0.5), top = floor(y - 0.5);
    test_rgba color = {0};
    for (int row = 0; row < 2; row++) {
        for (int column = 0; column < 2; column++) {
            double weight = (1 - fabs(x - 0.5 - left - column)) * (1 - fabs(y - 0.5 - top - row));
            color = sum(color, scaled(texel(art, left + column, top + row), weight));
        }
    }
    return color;
}

static test_rgba mean_color(const test_art *art) {
    test_rgba total = {0};
    for (uint32_t y = 0; y < art->picture.height; y++)
        for (uint32_t x = 0; x < art->picture.width; x++)
            total = sum(total, texel(art, x, y));
    return scaled(total, 1.0 / art->picture.width / art->picture.height);
}

/* ---- Geometry ---- */

static myr_dvec2 moved(myr_dvec2 point, myr_dvec2 direction, double amount) {
    return (myr_dvec2){point.x + direction.x * amount, point.y + direction.y * amount};
}

static myr_dvec2 turned(myr_dvec2 point, double angle) {
    return (myr_dvec2){point.x * cos(angle) - point.y * sin(angle),
                       point.x * sin(angle) + point.y * cos(angle)};
}

static double cross(myr_dvec2 a, myr_dvec2 b) {
    return a.x * b.y - a.y * b.x;
}

static myr_dvec2 to_viewport(const myr_view *view, const myr_layer_desc *layer, myr_dvec2 place) {
    if (layer->screen_space)
        return moved((myr_dvec2){0}, place, view->pixel_ratio);
    myr_camera camera = view->camera;
    myr_dvec2 offset = {place.x - camera.center.x * (1.0 - layer->parallax.x),
                        place.y - camera.center.y * (1.0 - layer->parallax.y)};
    myr_dvec2 middle = {view->viewport.width / 2.0, view->viewport.height / 2.0};
    return moved(middle, turned(offset, -camera.rotation), (double)camera.zoom * view->pixel_ratio);
}

/* The place in the world of a texel's corner. */
static myr_dvec2 to_world(const myr_sprite_desc *sprite, const test_art *art, double x, double y) {
    const myr_image_desc *image = &art->desc;
    double width = image->untrimmed_width ? image->untrimmed_width : art->picture.width;
    double height = image->untrimmed_height ? image->untrimmed_height : art->picture.height;
    myr_dvec2 size = {sprite->size.x, sprite->size.y};
    if (size.x == 0)
        size.x = size.y == 0 ? width : size.y * width / height;
    if (size.y == 0)
        size.y = size.x * height / width;
    myr_dvec2 local = {
        ((image->trim_left + x) / width - 0.5 - image->pivot.x - sprite->pivot.x) * size.x,
        ((image->trim_top + y) / height - 0.5 - image->pivot.y - sprite->pivot.y) * size.y};
    local.x *= sprite->flip == MYR_FLIP_X || sprite->flip == MYR_FLIP_XY ? -1 : 1;
    local.y *= sprite->flip == MYR_FLIP_Y || sprite->flip == MYR_FLIP_XY ? -1 : 1;
    return moved((myr_dvec2){sprite->position.x, sprite->position.y},
                 turned(local, sprite->rotation), sprite->scale == 0 ? 1 : sprite->scale);
}

static quad place_quad(const test_canvas *canvas, const myr_layer_desc *layer,
                       const myr_sprite_desc *sprite) {
    const myr_view *view = &canvas->view;
    const test_art *art = find_art(canvas->stage, sprite->image);
    myr_dvec2 origin = to_viewport(view, layer, to_world(sprite, art, 0, 0));
    myr_dvec2 right = to_viewport(view, layer, to_world(sprite, art, art->picture.width, 0));
    myr_dvec2 bottom = to_viewport(view, layer, to_world(sprite, art, 0, art->picture.height));
    bool untinted = test_color_distance(sprite->color, TEST_CLEAR) == 0;
    bool adds = sprite->additive && layer->blend == MYR_BLEND_NORMAL;
    return (quad){.origin = origin,
                  .across = moved(right, origin, -1),
                  .down = moved(bottom, origin, -1),
                  .art = art,
                  .tint = premultiplied(untinted ? TEST_WHITE : sprite->color),
                  .blend = adds ? MYR_BLEND_ADD : layer->blend};
}

static bool is_mirrored(const quad *shape) {
    return cross(shape->across, shape->down) < 0;
}

/* Corners in whole subpixels, clockwise on the screen. Doubles hold their products exactly. */
static void find_corners(const quad *shape, myr_dvec2 corners[4]) {
    bool mirrored = is_mirrored(shape);
    corners[0] = shape->origin;
    corners[mirrored ? 3 : 1] = moved(shape->origin, shape->across, 1);
    corners[mirrored ? 1 : 3] = moved(shape->origin, shape->down, 1);
    corners[2] = moved(moved(shape->origin, shape->across, 1), shape->down, 1);
    for (int i = 0; i < 4; i++)
        corners[i] = (myr_dvec2){rint(corners[i].x * SUBPIXELS), rint(corners[i].y * SUBPIXELS)};
}

static bool covers(const myr_dvec2 corners[4], myr_dvec2 point) {
    for (int i = 0; i < 4; i++) {
        myr_dvec2 edge = moved(corners[(i + 1) % 4], corners[i], -1);
        double side = cross(edge, moved(point, corners[i], -1));
        bool top_or_left = edge.y < 0 || (edge.y == 0 && edge.x > 0);
        if (side < 0 || (side == 0 && !top_or_left))
            return false;
    }
    return true;
}

/* ---- Drawing ---- */

static void blend(test_canvas *canvas, const myr_layer_desc *layer, const quad *shape,
                  myr_dvec2 center, test_rgba image) {
    const myr_view *view = &canvas->view;
    if (center.x < 0 || center.y < 0 || center.x > view->viewport.width ||
        center.y > view->viewport.height)
        return;
    myr_rect clip = layer->clip;
    myr_dvec2 point = {center.x / view->pixel_ratio, center.y / view->pixel_ratio};
    if (clip.width > 0 && (point.x < clip.x || point.x >= clip.x + clip.width || point.y < clip.y ||
                           point.y >= clip.y + clip.height))
        return;

    size_t at =
        (view->viewport.y + (size_t)center.y) * canvas->width + view->viewport.x + (size_t)center.x;
    test_rgba tint = shape->tint, under = canvas->colors[at];
    test_rgba over = {image.r * tint.r, image.g * tint.g, image.b * tint.b, image.a * tint.a};
    double clear = 1 - over.a;
    if (shape->blend == MYR_BLEND_NORMAL)
        canvas->colors[at] = sum(over, scaled(under, clear));
    else if (shape->blend == MYR_BLEND_ADD)
        canvas->colors[at] = sum(under, (test_rgba){over.r, over.g, over.b, 0});
    else
        canvas->colors[at] = (test_rgba){under.r * (over.r + clear), under.g * (over.g + clear),
                                         under.b * (over.b + clear), under.a};
    canvas->depths[at]++;
    if (over.a >= LEAST_PICKED_ALPHA)
        canvas->fronts[at] = shape->number + 1;
}

static void fill(test_canvas *canvas, const myr_layer_desc *layer, const quad *shape) {
    myr_dvec2 corners[4];
    find_corners(shape, corners);
    myr_dvec2 low = corners[0], high = corners[0];
    for (int i = 1; i < 4; i++) {
        low = (myr_dvec2){fmin(low.x, corners[i].x), fmin(low.y, corners[i].y)};
        high = (myr_dvec2){fmax(high.x, corners[i].x), fmax(high.y, corners[i].y)};
    }
    int right = (int)fmin(high.x / SUBPIXELS, canvas->width);
    int bottom = (int)fmin(high.y / SUBPIXELS, canvas->height);
    /* The image is stretched between the rounded corners. */
    bool mirrored = is_mirrored(shape);
    myr_dvec2 across = moved(corners[mirrored ? 3 : 1], corners[0], -1);
    myr_dvec2 down = moved(corners[mirrored ? 1 : 3], corners[0], -1);
    myr_dvec2 middle = moved(corners[0], moved(corners[2], corners[0], -1), 0.5);
    double area = cross(across, down);
    for (int y = (int)fmax(low.y / SUBPIXELS, 0); y <= bottom; y++) {
        for (int x = (int)fmax(low.x / SUBPIXELS, 0); x <= right; x++) {
            myr_dvec2 center = {x + 0.5, y + 0.5};
            myr_dvec2 point = moved((myr_dvec2){0}, center, SUBPIXELS);
            if (!covers(corners, point))
                continue;
            myr_dvec2 offset = moved(point, middle, -1);
            /* Half a subpixel gives an edge between texels to the one to the right or below. */
            if (shape->art->desc.filter == MYR_FILTER_NEAREST)
                offset = moved(offset, (myr_dvec2){1, 1}, 0.5);
            double u = 0.5 + cross(offset, down) / area, v = 0.5 + cross(across, offset) / area;
            blend(canvas, layer, shape, center, sample(shape->art, u, v));
        }
    }
}

static void widen(quad *shape, myr_dvec2 *side, double length) {
    myr_dvec2 gain = moved((myr_dvec2){0}, *side, 1 / length - 1);
    shape->origin = moved(shape->origin, gain, -0.5);
    *side = moved(*side, gain, 1);
    shape->tint = scaled(shape->tint, length);
}

static void draw_quad(test_canvas *canvas, const myr_layer_desc *layer, quad shape) {
    double width = hypot(shape.across.x, shape.across.y);
    double height = hypot(shape.down.x, shape.down.y);
    bool narrow = width < 1 && !layer->point_sampled, low = height < 1 && !layer->point_sampled;
    if (narrow && low) {
        myr_dvec2 middle = moved(moved(shape.origin, shape.across, 0.5), shape.down, 0.5);
        blend(canvas, layer, &shape, (myr_dvec2){floor(middle.x) + 0.5, floor(middle.y) + 0.5},
              scaled(mean_color(shape.art), width * height));
        return;
    }
    if (narrow)
        widen(&shape, &shape.across, width);
    if (low)
        widen(&shape, &shape.down, height);
    fill(canvas, layer, &shape);
}

static int compare_ranks(const void *first, const void *second) {
    const ranked *a = first, *b = second;
    if (a->key != b->key)
        return a->key < b->key ? -1 : 1;
    return a->number < b->number ? -1 : 1;
}

void test_canvas_draw(test_canvas *canvas, myr_layer_desc layer, const myr_sprite_desc *sprites,
                      size_t count) {
    ranked *order = test_scratch(canvas->stage, count, sizeof *order);
    for (uint32_t i = 0; i < count; i++) {
        float y = layer.sort == MYR_SORT_Y ? sprites[i].position.y : 0;
        order[i] = (ranked){layer.sort == MYR_SORT_NONE ? 0 : y + sprites[i].depth, i};
    }
    qsort(order, count, sizeof *order, compare_ranks);
    for (size_t i = 0; i < count && !layer.hidden; i++) {
        const myr_sprite_desc *sprite = &sprites[order[i].number];
        quad shape = place_quad(canvas, &layer, sprite);
        shape.number = order[i].number;
        if (!sprite->hidden)
            draw_quad(canvas, &layer, shape);
    }
}

test_canvas test_canvas_begin(test_stage *stage, const myr_view *view) {
    myr_region whole = myr_target_region(view->target);
    size_t count = (size_t)whole.width * whole.height;
    test_canvas canvas = {.stage = stage,
                          .view = *view,
                          .width = whole.width,
                          .height = whole.height,
                          .colors = test_scratch(stage, count, sizeof(test_rgba)),
                          .depths = test_scratch(stage, count, sizeof(uint32_t)),
                          .fronts = test_scratch(stage, count, sizeof(uint32_t))};
    myr_region viewport = view->viewport.width ? view->viewport : whole;
    canvas.view.viewport = viewport;
    canvas.view.camera.zoom = view->camera.zoom == 0 ? 1 : view->camera.zoom;
    canvas.view.pixel_ratio = view->pixel_ratio == 0 ? 1 : view->pixel_ratio;
    for (size_t y = viewport.y; y < viewport.y + viewport.height; y++)
        for (size_t x = viewport.x; x < viewport.x + viewport.width; x++)
            canvas.colors[y * whole.width + x] = premultiplied(view->background);
    return canvas;
}

/* ---- Comparing ---- */

uint32_t test_canvas_depth(const test_canvas *canvas) {
    uint32_t deepest = 0;
    for (size_t i = 0; i < (size_t)canvas->width * canvas->height; i++)
        deepest = MYR_MAX(deepest, canvas->depths[i]);
    return deepest;
}

void test_check_match(test_picture picture, const test_canvas *canvas, const char *file, int line) {
    /* Premultiplied, side by side: the picture, the canvas, and their difference × 32. */
    uint32_t width = canvas->width;
    test_picture sheet = test_plain_picture(canvas->stage, 3 * width, canvas->height, TEST_CLEAR);
    double covered = 0, total = 0, far = 0;
    for (uint32_t y = 0; y < canvas->height; y++) {
        for (uint32_t x = 0; x < width; x++) {
            size_t at = (size_t)y * width + x;
            test_rgba color = canvas->colors[at];
            color.a = fmax(fmax(color.r, color.g), fmax(color.b, color.a));
            myr_color actual = to_bytes(premultiplied(*test_at(picture, x, y)));
            myr_color expected = to_bytes(color);
            int error = test_color_distance(actual, expected);
            *test_at(sheet, x, y) = actual;
            *test_at(sheet, width + x, y) = expected;
            *test_at(sheet, 2 * width + x, y) = myr_rgb(0x010101U * MYR_MIN(error * 32, 255));
            if (canvas->depths[at] > 0 || error > 1) {
                covered++;
                total += (abs(actual.r - expected.r) + abs(actual.g - expected.g) +
                          abs(actual.b - expected.b)) /
                         3.0;
                far += error > 3;
            }
        }
    }
    test_show(sheet, "compared", file, line);
    bool agrees = covered > 0 && total <= 0.5 * covered && far <= 0.005 * covered;
    if (!agrees || getenv("MYRIAD_TEST_FIGURES"))
        print_message("over %.0f covered pixels the mean error is %.3f, and %.3f%% are within 3\n",
                      covered, total / fmax(covered, 1), 100 - 100 * far / fmax(covered, 1));
    if (!agrees)
        _fail(file, line);
}
