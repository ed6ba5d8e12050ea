/* Paints each picture a pixel at a time, on a canvas that runs from -1 to 1 each way. A shape is a
 * function that says how far inside it a point is. */
#include "art.h"

#include "cell.h"

#include <math.h>

enum { LARGEST_SIDE = 256, FRAMES = 24 };

#define TURN 6.2831853F

typedef struct pixel {
    float x, y, width;
    float phase;      /* of an animation, from 0 to 1 */
    float r, g, b, a; /* premultiplied, to 255 */
} pixel;

typedef void (*painter)(pixel *p);

static void wash(pixel *p, uint32_t rgb, float alpha) {
    p->r = mix(p->r, (float)(rgb >> 16), alpha);
    p->g = mix(p->g, (float)(rgb >> 8 & 255), alpha);
    p->b = mix(p->b, (float)(rgb & 255), alpha);
    p->a = mix(p->a, 255, alpha);
}

static float cover(const pixel *p, float inside) {
    return clamp01(0.5F + inside / p->width);
}

static void fill(pixel *p, uint32_t rgb, float inside) {
    wash(p, rgb, cover(p, inside));
}

static float oval(const pixel *p, float x, float y, float half_width, float half_height) {
    float u = (p->x - x) * half_height / half_width, v = p->y - y;
    return (half_height - sqrtf(u * u + v * v)) * fminf(1, half_width / half_height);
}

static float disc(const pixel *p, float x, float y, float radius) {
    return oval(p, x, y, radius, radius);
}

/* A triangle with its tip at (x, y), whose base sags as a cone's does. */
static float cone(const pixel *p, float x, float y, float half_width, float height) {
    float across = fabsf(p->x - x), down = p->y - y;
    float side = (down * half_width - across * height) / hypotf(half_width, height);
    return fminf(side, height - down - 0.22F * across * across / half_width);
}

static void shadow(pixel *p, float y, float half_width) {
    wash(p, 0x102038, 0.3F * clamp01(14 * oval(p, 0.14F, y, half_width, 0.4F * half_width)));
}

/* ---- Water and ground ---- */

static void paint_wave(pixel *p) {
    float life = sinf(p->phase * TURN / 2);
    float x = p->x - 0.3F * (p->phase - 0.5F);
    float crest = fabsf(p->y - 0.07F * cosf(11 * x) + 0.15F * life);
    wash(p, 0xFFFFFF, 0.7F * life * life * cover(p, 0.06F * (life - 2 * x * x) - crest));
}

static void paint_surf(pixel *p) {
    float swell = sinf(p->phase * TURN);
    wash(p, 0xFFFFFF, 0.14F * clamp01(8 * disc(p, 0, 0, 0.95F + 0.05F * swell)));
    fill(p, 0xF4FFFC, disc(p, 0, 0, 0.7F + 0.045F * swell));
}

static void paint_sand(pixel *p) {
    fill(p, 0xFFFFFF, disc(p, 0, 0, 0.97F));
    for (uint32_t i = 0; i < 14; i++)
        fill(p, 0xE8E0D4, disc(p, 1.2F * chance(i, 1) - 0.6F, 1.2F * chance(i, 2) - 0.6F, 0.02F));
}

static void paint_turf(pixel *p) {
    float angle = atan2f(p->y, p->x);
    fill(p, 0xFFFFFF, disc(p, 0, 0, 0.9F + 0.05F * sinf(3 * angle) + 0.025F * sinf(11 * angle)));
}

/* ---- What stands on the ground ---- */

static void paint_grass(pixel *p) {
    for (int blade = -1; blade <= 1; blade++) {
        float lean = (float)blade * (0.2F + 0.4F * (0.8F - p->y));
        fill(p, 0xC4D2C0, cone(p, lean, blade ? -0.1F : -0.5F, 0.15F, blade ? 0.9F : 1.3F));
    }
}

static void paint_flowers(pixel *p) {
    for (uint32_t i = 0; i < 3; i++) {
        float x = 0.55F * cosf(2.2F * (float)i), y = 0.55F * sinf(2.2F * (float)i);
        float petals = 0.04F * cosf(5 * atan2f(p->y - y, p->x - x));
        fill(p, 0xFFFFFF, disc(p, x, y, 0.2F + petals));
        fill(p, 0xFFC030, disc(p, x, y, 0.08F));
    }
}

static void paint_boulder(pixel *p) {
    shadow(p, 0.5F, 0.8F);
    float stone = fminf(oval(p, -0.05F, 0.3F, 0.65F, 0.6F), oval(p, 0, -0.2F, 1.3F, 0.85F));
    fill(p, 0x868699, stone);
    fill(p, 0xC9C4BC, fminf(stone, disc(p, -0.3F, -0.1F, 0.55F)));
}

static void paint_oak(pixel *p) {
    static const float boughs[][3] = {{0, -0.55F, 0.4F},       {0.38F, -0.25F, 0.36F},
                                      {-0.38F, -0.25F, 0.37F}, {0.3F, 0.12F, 0.35F},
                                      {-0.3F, 0.12F, 0.35F},   {-0.03F, -0.15F, 0.38F}};
    shadow(p, 0.7F, 0.68F);
    fill(p, 0x905040, cone(p, 0, -0.5F, 0.13F, 1.28F));
    for (size_t i = 0; i < sizeof boughs / sizeof *boughs; i++) {
        float x = boughs[i][0], y = boughs[i][1], radius = boughs[i][2];
        float leaves = disc(p, x, y, radius);
        fill(p, 0x8098A8, leaves);
        fill(p, 0xBCCCC8, fminf(leaves, disc(p, x - 0.07F, y - 0.11F, radius)));
        fill(p, 0xFFFFE0, fminf(leaves, disc(p, x - 0.12F, y - 0.17F, 0.6F * radius)));
    }
}

static void paint_pine(pixel *p) {
    shadow(p, 0.76F, 0.52F);
    fill(p, 0xC05040, cone(p, 0, -0.5F, 0.09F, 1.33F));
    for (int tier = 3; tier >= 0; tier--) {
        float t = (float)tier;
        float needles = cone(p, 0, -0.97F + 0.24F * t, 0.27F + 0.11F * t, 0.52F + 0.12F * t);
        fill(p, 0x7894B0, needles);
        fill(p, 0xF0FFE0, fminf(needles, fminf(0.02F - p->x, -0.53F + 0.36F * t - p->y)));
    }
}

/* From -1 to 1 and back, in straight lines. */
static float zigzag(float t) {
    return 4 * fabsf(t - floorf(t) - 0.5F) - 1;
}

static void paint_crag(pixel *p, float x, float y, float height, float snow_depth) {
    float down = p->y - y;
    float rock = cone(p, x + 0.02F * zigzag(2.3F * down), y, 0.66F * height, height);
    float alpha = cover(p, rock) * clamp01(4.5F * (0.93F * height - down)); /* into the ground */
    float lit = cover(p, x + down * (0.12F + 0.13F * zigzag(1.9F * down + x)) - p->x);
    float snow = cover(p, snow_depth + 0.07F * zigzag(4.5F * p->x) - down);
    wash(p, 0x66688A, alpha);
    wash(p, 0xC4B4A4, alpha * lit);
    wash(p, 0xA9BEE6, alpha * snow);
    wash(p, 0xFFFFFF, alpha * snow * lit);
}

static void paint_peak(pixel *p) {
    paint_crag(p, -0.08F, -0.55F, 1.5F, -1);
    paint_crag(p, 0.42F, 0.1F, 0.9F, -1);
}

static void paint_snowy_peak(pixel *p) {
    paint_crag(p, 0.05F, -0.65F, 1.6F, 0.75F);
    paint_crag(p, -0.42F, 0.05F, 0.92F, 0.36F);
}

/* ---- From painters to images ---- */

static myr_image frame(myr_context *context, painter paint, uint32_t side, float phase) {
    static myr_color canvas[LARGEST_SIDE * LARGEST_SIDE];
    float width = 2.0F / (float)side;
    for (uint32_t y = 0; y < side; y++) {
        for (uint32_t x = 0; x < side; x++) {
            pixel p = {((float)x + 0.5F) * width - 1, ((float)y + 0.5F) * width - 1, width, phase};
            paint(&p);
            canvas[y * side + x] =
                (myr_color){(uint8_t)p.r, (uint8_t)p.g, (uint8_t)p.b, (uint8_t)p.a};
        }
    }
    return myr_image_create(context, (myr_pixels){canvas, side, side},
                            &(myr_image_desc){.premultiplied = true});
}

static myr_image picture(myr_context *context, painter paint, uint32_t side) {
    return frame(context, paint, side, 0);
}

/* All tiles of one animation keep time, so those that should not need an animation each. */
static void animate(myr_context *context, painter paint, uint32_t side, myr_image *animations,
                    uint32_t count) {
    myr_image frames[2 * FRAMES];
    for (uint32_t i = 0; i < FRAMES; i++)
        frames[i] = frames[FRAMES + i] = frame(context, paint, side, (float)i / FRAMES);
    for (uint32_t i = 0; i < count; i++)
        animations[i] = myr_image_create_animation(
            context,
            &(myr_animation_desc){.frames = &frames[i * FRAMES / count], .frame_count = FRAMES});
}

art art_create(myr_context *context) {
    art made = {.sand = picture(context, paint_sand, 128),
                .turf = picture(context, paint_turf, 128),
                .grass = picture(context, paint_grass, 32),
                .flowers = picture(context, paint_flowers, 64),
                .boulder = picture(context, paint_boulder, 64),
                .oak = picture(context, paint_oak, 128),
                .pine = picture(context, paint_pine, 128),
                .peak = picture(context, paint_peak, LARGEST_SIDE),
                .snowy_peak = picture(context, paint_snowy_peak, LARGEST_SIDE)};
    animate(context, paint_wave, 64, made.waves, WAVE_PHASES);
    animate(context, paint_surf, 128, &made.surf, 1);
    return made;
}
