/* Paints the jelly from ellipses, on a canvas that runs from -1 to 1 each way. */
#include "jelly.h"

#include <math.h>

enum { SIDE = 128, FRAMES = 16 };

#define GROUND 0.72F
#define PI 3.14159265F

/* One pixel's grey, premultiplied. */
typedef struct ink {
    float grey, alpha;
} ink;

static float clamp01(float value) {
    return fminf(fmaxf(value, 0), 1);
}

/* 1 inside an ellipse about the origin, falling to 0 across an edge `blur` wide. */
static float ellipse(float x, float y, float half_width, float half_height, float blur) {
    float inside = (1 - hypotf(x / half_width, y / half_height)) * fminf(half_width, half_height);
    return clamp01(0.5F + inside / blur);
}

static void paint(ink *pixel, float grey, float alpha) {
    pixel->grey += (grey - pixel->grey) * alpha;
    pixel->alpha += (1 - pixel->alpha) * alpha;
}

/* The body is about a unit circle in x and y. */
static void paint_body(ink *pixel, float x, float y) {
    const float sharp = 0.025F;
    float pear = x * (1 - 0.14F * y);
    float shadow = clamp01(hypotf(x + 0.25F, y + 0.4F) / 1.5F);
    paint(pixel, 0.5F, ellipse(pear, y, 1, 1, sharp));
    paint(pixel, 0.96F - 0.2F * powf(shadow, 3), ellipse(pear, y, 0.955F, 0.945F, sharp));
    paint(pixel, 1, ellipse(x + 0.36F, y + 0.55F + 0.5F * (x + 0.36F), 0.22F, 0.13F, 0.06F));

    float eye = fabsf(x) - 0.36F;
    paint(pixel, 0.08F, ellipse(eye, y - 0.02F, 0.13F, 0.18F, sharp));
    paint(pixel, 1, ellipse(fabsf(x + 0.04F) - 0.36F, y + 0.05F, 0.05F, 0.055F, sharp));
    float smile = ellipse(x, y - 0.24F, 0.16F, 0.19F, sharp) * clamp01((y - 0.26F) / sharp);
    paint(pixel, 0.12F, smile);
}

/* `phase` runs from 0 to 1, from one landing to the next. */
static myr_color jelly_pixel(float x, float y, float phase) {
    float height = sinf(PI * phase);
    float squash = 0.1F * cosf(2 * PI * phase);
    float half_width = 0.82F * (1 + squash);
    float half_height = 0.68F * (1 - squash);
    float middle = GROUND + 0.08F - half_height - 0.26F * height * height;

    ink pixel = {0};
    paint(&pixel, 0, 0.14F * ellipse(x, y - GROUND, 0.75F - 0.15F * height, 0.18F, 0.15F));
    paint_body(&pixel, x / half_width, (y - middle) / half_height);
    uint8_t grey = (uint8_t)lroundf(255 * pixel.grey);
    return (myr_color){grey, grey, grey, (uint8_t)lroundf(255 * pixel.alpha)};
}

myr_image jelly_create(myr_context *context) {
    myr_image frames[FRAMES];
    myr_color canvas[SIDE][SIDE];
    for (int frame = 0; frame < FRAMES; frame++) {
        for (int y = 0; y < SIDE; y++)
            for (int x = 0; x < SIDE; x++)
                canvas[y][x] = jelly_pixel((float)(2 * x + 1) / SIDE - 1,
                                           (float)(2 * y + 1) / SIDE - 1, (float)frame / FRAMES);
        frames[frame] =
            myr_image_create(context, (myr_pixels){canvas, SIDE, SIDE},
                             &(myr_image_desc){.premultiplied = true, .pivot = {0, GROUND / 2}});
    }
    return myr_image_create_animation(
        context,
        &(myr_animation_desc){.frames = frames, .frame_count = FRAMES, .frames_per_second = 24});
}
