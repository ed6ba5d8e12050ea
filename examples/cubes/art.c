#include "art.h"

#include <math.h>

#define TURN 6.2831853F
enum { SIDE = 8, RIPPLES = 8, MOST_VERTICES = 256 };

static uint8_t between(uint8_t from, uint8_t to, float share) {
    return (uint8_t)lroundf((float)from + (float)(to - from) * fminf(fmaxf(share, 0), 1));
}

static myr_color blend(uint32_t from, uint32_t to, float share) {
    myr_color a = myr_rgb(from), b = myr_rgb(to);
    return (myr_color){between(a.r, b.r, share), between(a.g, b.g, share), between(a.b, b.b, share),
                       255};
}

static myr_image image_of(myr_context *context, const myr_color *texels) {
    return myr_image_create(context, (myr_pixels){texels, SIDE, SIDE},
                            &(myr_image_desc){.filter = MYR_FILTER_NEAREST});
}

static myr_image speckled(myr_context *context, uint32_t dark, uint32_t light) {
    myr_color texels[SIDE * SIDE];
    for (uint32_t i = 0; i < SIDE * SIDE; i++)
        texels[i] = blend(dark, light, art_random(i, dark, 1));
    return image_of(context, texels);
}

/* Earth, under a ragged edge of what covers it. */
static myr_image bank(myr_context *context, uint32_t cover) {
    myr_color texels[SIDE * SIDE];
    for (uint32_t i = 0; i < SIDE * SIDE; i++) {
        uint32_t row = i / SIDE;
        bool covered = (float)row < 3 + 3 * art_random(i % SIDE, 2, 2);
        texels[i] = covered ? myr_rgb(cover) : blend(0x8A6444, 0xA87C54, art_random(i, 3, 3));
    }
    return image_of(context, texels);
}

static myr_image ripples(myr_context *context) {
    myr_image frames[RIPPLES];
    for (int frame = 0; frame < RIPPLES; frame++) {
        myr_color texels[SIDE * SIDE];
        for (uint32_t i = 0; i < SIDE * SIDE; i++) {
            float wave = sinf(TURN * (art_random(i / 4, 4, 4) + (float)frame / RIPPLES));
            texels[i] = blend(0xECF2F6, 0xFFFFFF, wave);
        }
        frames[frame] = image_of(context, texels);
    }
    return myr_image_create_animation(
        context, &(myr_animation_desc){frames, RIPPLES, .frames_per_second = 5});
}

myr_palette art_ground(myr_context *context) {
    myr_image water = ripples(context);
    myr_image grain = speckled(context, 0xE4E4E4, 0xFFFFFF);
    myr_image grass = speckled(context, 0x84C050, 0x98D05C);
    myr_image earth = bank(context, 0x80B84C);
    myr_palette palette = myr_palette_create(context);
    for (uint32_t level = 1; level < LEVELS; level++) {
        float at = (float)level;
        myr_tile_desc tile = {grain, .height = fmaxf(at, SEA)};
        if (level <= SEA) {
            tile.image = water;
            tile.color = blend(0x2478C0, 0x70E0DC, powf(at / SEA, 2));
        } else if (level < GRASS) {
            tile.color = blend(0xFCEAB8, 0xF0D898, at - SEA - 1);
        } else if (level < ROCK) {
            tile.image = grass;
            tile.side_image = earth;
            tile.color = blend(0xFFFFE0, 0xA0C8D0, (at - GRASS) / (ROCK - GRASS));
        } else {
            tile.color = level < SNOW ? blend(0x988C84, 0xB4B0B8, (at - ROCK) / (SNOW - ROCK))
                                      : myr_rgb(0xFFFFFF);
        }
        myr_palette_set(palette, level, &tile);
    }
    return palette;
}

typedef struct model {
    myr_vertex vertices[MOST_VERTICES];
    uint32_t count;
} model;

static void add_triangle(model *made, myr_vec3 a, myr_vec3 b, myr_vec3 c, uint32_t color) {
    const myr_vec3 corners[] = {a, b, c};
    for (int i = 0; i < 3; i++)
        made->vertices[made->count++] = (myr_vertex){corners[i], .color = myr_rgb(color)};
}

/* The wall between two rings about the y axis; x is a ring's radius, and y its height. */
static void add_band(model *made, int sides, myr_vec2 low, myr_vec2 high, uint32_t color) {
    for (int side = 0; side < sides; side++) {
        myr_vec3 corners[4];
        for (int i = 0; i < 4; i++) {
            float angle = TURN * ((float)(side + i % 2) + 0.5F) / (float)sides;
            myr_vec2 ring = i < 2 ? low : high;
            corners[i] = (myr_vec3){ring.x * sinf(angle), ring.y, ring.x * cosf(angle)};
        }
        if (low.x > 0)
            add_triangle(made, corners[0], corners[1], corners[2], color);
        if (high.x > 0)
            add_triangle(made, corners[1], corners[3], corners[2], color);
    }
}

static myr_mesh mesh_of(myr_context *context, const model *made) {
    return myr_mesh_create(context, &(myr_mesh_desc){made->vertices, made->count});
}

static myr_mesh pine(myr_context *context) {
    model made = {0};
    add_band(&made, 3, (myr_vec2){0.16F, 0}, (myr_vec2){0, 0.7F}, 0x7A5238);
    add_band(&made, 6, (myr_vec2){0.85F, 0.16F}, (myr_vec2){0, 0.66F}, 0x2C7850);
    add_band(&made, 6, (myr_vec2){0.66F, 0.4F}, (myr_vec2){0, 0.84F}, 0x348858);
    add_band(&made, 6, (myr_vec2){0.44F, 0.64F}, (myr_vec2){0, 1}, 0x40985C);
    return mesh_of(context, &made);
}

static myr_mesh broadleaf(myr_context *context, uint32_t color) {
    model made = {0};
    add_band(&made, 3, (myr_vec2){0.18F, 0}, (myr_vec2){0, 0.9F}, 0x7A5238);
    add_band(&made, 6, (myr_vec2){0, 0.24F}, (myr_vec2){1, 0.48F}, color);
    add_band(&made, 6, (myr_vec2){1, 0.48F}, (myr_vec2){0.78F, 0.82F}, color);
    add_band(&made, 6, (myr_vec2){0.78F, 0.82F}, (myr_vec2){0, 1}, color);
    return mesh_of(context, &made);
}

static myr_mesh cottage(myr_context *context) {
    model made = {0};
    add_band(&made, 4, (myr_vec2){1.2F, -0.4F}, (myr_vec2){1.2F, 0.5F}, 0xFFF4E0);
    add_band(&made, 4, (myr_vec2){0, 0.46F}, (myr_vec2){1.55F, 0.46F}, 0x7A5238);
    add_band(&made, 4, (myr_vec2){1.55F, 0.46F}, (myr_vec2){0, 1}, 0xD05840);
    for (int axis = 0; axis < 4; axis++) {
        myr_vec3 corners[4];
        for (int i = 0; i < 4; i++) {
            float along = i % 2 ? 0.22F : -0.22F, angle = TURN * (float)axis / 4;
            corners[i] = (myr_vec3){0.86F * sinf(angle) + along * cosf(angle),
                                    i < 2 ? (axis ? 0.16F : 0) : 0.34F,
                                    0.86F * cosf(angle) - along * sinf(angle)};
        }
        add_triangle(&made, corners[0], corners[1], corners[2], axis ? 0x486888 : 0x7A5238);
        add_triangle(&made, corners[1], corners[3], corners[2], axis ? 0x486888 : 0x7A5238);
    }
    return mesh_of(context, &made);
}

/* Two crossed cards. */
static myr_mesh cards(myr_context *context) {
    myr_vertex vertices[8];
    for (int i = 0; i < 8; i++) {
        myr_vec2 uv = {(float)(i % 2), (float)(i / 2 % 2)};
        float across = 0.7F * (uv.x - 0.5F);
        vertices[i] = (myr_vertex){{across, 1 - uv.y, i < 4 ? across : -across}, .uv = uv};
    }
    const uint32_t indices[] = {0, 2, 1, 1, 2, 3, 4, 6, 5, 5, 6, 7};
    return myr_mesh_create(context, &(myr_mesh_desc){vertices, 8, indices, 12, .two_sided = true});
}

static myr_image flowers(myr_context *context, uint32_t petals) {
    static const char picture[] = "....o..."
                                  ".o.ooo.."
                                  "ooo.o.o."
                                  ".o..|ooo"
                                  ".|..|.o."
                                  ".|.||.|."
                                  ".||.||.."
                                  "..|.||..";
    myr_color texels[SIDE * SIDE] = {0};
    for (int i = 0; i < SIDE * SIDE; i++)
        if (picture[i] != '.')
            texels[i] = myr_rgb(picture[i] == 'o' ? petals : 0x68B048);
    return image_of(context, texels);
}

myr_palette art_plants(myr_context *context) {
    const myr_mesh meshes[PLANTS] = {pine(context),
                                     broadleaf(context, 0x68B048),
                                     broadleaf(context, 0xF0983C),
                                     broadleaf(context, 0xFFB4C8),
                                     cards(context),
                                     cottage(context)};
    const float heights[PLANTS] = {6, 4.6F, 4.6F, 4, 1.2F, 4};
    const myr_image petals[VARIANTS] = {flowers(context, 0xFFFFFF), flowers(context, 0xFFDC50),
                                        flowers(context, 0xFF7080)};
    myr_palette palette = myr_palette_create(context);
    for (plant kind = 0; kind < PLANTS; kind++) {
        for (uint32_t variant = 0; variant < VARIANTS; variant++) {
            myr_tile_desc tile = {.mesh = meshes[kind]};
            tile.image = kind == FLOWERS ? petals[variant] : tile.image;
            tile.height = heights[kind] * (1 + 0.18F * (float)variant);
            tile.rotation = (float)variant * (kind == COTTAGE ? TURN / 4 : 0.4F);
            for (uint32_t level = GRASS; level < SNOW; level++) {
                tile.elevation = (float)level;
                myr_palette_set(palette, plant_id(kind, variant, level), &tile);
            }
        }
    }
    return palette;
}
