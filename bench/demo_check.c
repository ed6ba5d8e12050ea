/* The demo's picture, drawn on the CPU. To stay quick at any count it leaves rows out. */
#include "demo.h"

#include <stdlib.h>

/* About how many sprites the rows that are drawn may hold. */
#define SPRITE_BUDGET 200000.0
/* Rasterisers round corners to this many parts of a pixel. */
#define SUBPIXELS 256

typedef struct placed_sprite {
    myr_vec2 position;
    float hue;
    uint32_t number;
} placed_sprite;

typedef struct cpu_canvas {
    const demo_scene *scene;
    double zoom;
    double side; /* of a quad, in pixels */
    uint32_t row_stride;
    float alphas[DEMO_SPRITE_SIZE][DEMO_SPRITE_SIZE];
    MYR_ARRAY(placed_sprite) sprites;
} cpu_canvas;

/* Along one axis: the pixels whose centres a quad covers, and its edges in subpixels. */
typedef struct span {
    int first, end;
    int low_edge, high_edge;
} span;

static span cover(const cpu_canvas *canvas, float position, uint32_t pixels) {
    double middle = position * canvas->zoom + pixels / 2.0;
    if (middle < -DEMO_SPRITE_SIZE || middle > pixels + DEMO_SPRITE_SIZE)
        return (span){0};
    if (canvas->scene->by_area)
        middle = floor(middle) + 0.5;
    /* The margin keeps what is rounded positive. */
    const int margin = 2 * DEMO_SPRITE_SIZE;
    int low = (int)((middle + margin - canvas->side / 2) * SUBPIXELS + 0.5);
    int high = (int)((middle + margin + canvas->side / 2) * SUBPIXELS + 0.5);
    int first = (low + SUBPIXELS / 2 - 1) / SUBPIXELS - margin;
    int end = (high + SUBPIXELS / 2 - 1) / SUBPIXELS - margin;
    return (span){MYR_MAX(first, 0), MYR_MIN(end, (int)pixels), low - margin * SUBPIXELS,
                  high - margin * SUBPIXELS};
}

static span cover_rows(const cpu_canvas *canvas, float y) {
    span rows = cover(canvas, y, canvas->scene->stage->height);
    uint32_t stride = canvas->row_stride;
    rows.first = (int)(((uint32_t)rows.first + stride - 1) / stride * stride);
    return rows;
}

/* Counted by area, a sprite smaller than a pixel is a pixel of its image's mean, made fainter. */
static void set_footprint(cpu_canvas *canvas) {
    double side = DEMO_SPRITE_SIZE * canvas->zoom;
    float sum = 0;
    for (int y = 0; y < DEMO_SPRITE_SIZE; y++)
        for (int x = 0; x < DEMO_SPRITE_SIZE; x++)
            sum += canvas->alphas[y][x] = (float)demo_texel(x, y).a / 255;
    canvas->side = canvas->scene->by_area ? 1 : side;
    for (int y = 0; y < DEMO_SPRITE_SIZE && canvas->scene->by_area; y++)
        for (int x = 0; x < DEMO_SPRITE_SIZE; x++)
            canvas->alphas[y][x] = sum * (float)(canvas->zoom * canvas->zoom);
}

static uint32_t choose_row_stride(const cpu_canvas *canvas) {
    const bench_stage *stage = canvas->scene->stage;
    myr_vec2 half_world = canvas->scene->half_world;
    double in_view = stage->run->count * fmin(1, stage->width / (2 * half_world.x * canvas->zoom)) *
                     fmin(1, stage->height / (2 * half_world.y * canvas->zoom));
    /* An odd stride meets every row of a rasteriser's tiles. */
    return (uint32_t)(in_view * canvas->side * fmin(1, canvas->side) / SPRITE_BUDGET) | 1U;
}

static myr_status collect(cpu_canvas *canvas) {
    bench_stage *stage = canvas->scene->stage;
    myr_vec2 half_world = canvas->scene->half_world;
    uint64_t state = DEMO_SEED;
    for (uint32_t n = 0; n < stage->run->count; n++) {
        demo_sprite sprite = demo_next(&state, half_world);
        float y =
            demo_move(sprite.position.y, &sprite.velocity.y, half_world.y, BENCH_REHEARSAL_STEPS);
        span rows = cover_rows(canvas, y);
        if (rows.first >= rows.end)
            continue;
        float x =
            demo_move(sprite.position.x, &sprite.velocity.x, half_world.x, BENCH_REHEARSAL_STEPS);
        span columns = cover(canvas, x, stage->width);
        if (columns.first >= columns.end)
            continue;
        MYR_TRY(MYR_RESERVE(&stage->run->env, canvas->sprites, canvas->sprites.count + 1));
        canvas->sprites.items[canvas->sprites.count++] = (placed_sprite){{x, y}, sprite.hue, n};
    }
    return MYR_OK;
}

static int compare_depths(const void *a, const void *b) {
    const placed_sprite *first = a, *second = b;
    if (first->position.y != second->position.y)
        return first->position.y < second->position.y ? -1 : 1;
    return first->number < second->number ? -1 : 1;
}

/* Nearest filtering samples a little past the pixel's centre, so never on a texel's edge. */
static int texel_at(span along, int pixel) {
    double sample = (pixel + 0.5 + 0.0017) * SUBPIXELS;
    return (int)((sample - along.low_edge) / (along.high_edge - along.low_edge) * DEMO_SPRITE_SIZE);
}

/* `sums` holds how far each pixel is from the background. */
static void paint(const cpu_canvas *canvas, const placed_sprite *sprite, float (*sums)[3]) {
    uint32_t width = canvas->scene->stage->width;
    myr_color color = demo_color(sprite->hue), background = BENCH_BACKGROUND;
    int goal[3] = {color.r - background.r, color.g - background.g, color.b - background.b};
    span rows = cover_rows(canvas, sprite->position.y);
    span columns = cover(canvas, sprite->position.x, width);
    for (int y = rows.first; y < rows.end; y += (int)canvas->row_stride) {
        for (int x = columns.first; x < columns.end; x++) {
            float alpha = canvas->alphas[texel_at(rows, y)][texel_at(columns, x)];
            float *sum = sums[(size_t)y * width + (size_t)x];
            for (int channel = 0; channel < 3; channel++)
                sum[channel] += ((float)goal[channel] - sum[channel]) * alpha;
        }
    }
}

static myr_status draw(cpu_canvas *canvas) {
    bench_stage *stage = canvas->scene->stage;
    MYR_TRY(collect(canvas));
    size_t pixels = (size_t)stage->width * stage->height;
    float(*sums)[3] = myr_alloc(&stage->run->env, pixels, sizeof *sums);
    if (!sums)
        return MYR_ERROR_MEMORY;
    placed_sprite *sprites = canvas->sprites.items;
    if (sprites) {
        qsort(sprites, canvas->sprites.count, sizeof *sprites, compare_depths);
        for (size_t i = 0; i < canvas->sprites.count; i++)
            paint(canvas, &sprites[i], sums);
    }
    myr_color background = BENCH_BACKGROUND;
    for (size_t i = 0; i < pixels; i++)
        stage->expected[i] = (myr_color){(uint8_t)(background.r + lroundf(sums[i][0])),
                                         (uint8_t)(background.g + lroundf(sums[i][1])),
                                         (uint8_t)(background.b + lroundf(sums[i][2])), 255};
    myr_free(&stage->run->env, sums);
    return MYR_OK;
}

myr_status demo_check(const demo_scene *scene) {
    cpu_canvas canvas = {.scene = scene, .zoom = scene->stage->view.camera.zoom};
    set_footprint(&canvas);
    canvas.row_stride = choose_row_stride(&canvas);
    myr_status status = draw(&canvas);
    myr_free(&scene->stage->run->env, canvas.sprites.items);
    MYR_TRY(status);
    return bench_stage_compare(scene->stage, "a CPU picture", BENCH_TOLERANCE, canvas.row_stride);
}
