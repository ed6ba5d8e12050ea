/* What each id looks like. A few pictures, tinted, moved and turned, make thousands of tiles. */
#include "palettes.h"

#include "art.h"
#include "cell.h"

enum { STOPS = 5 };

static const uint32_t ground_colors[TERRAINS][STOPS] = {
    [SEA] = {0x58D0D0, 0x2486B8, 0x185494, 0x12386C, DEEP_SEA},
    [BEACH] = {0xF8E2A8, 0xF6E0A8, 0xF4DFAA, 0xF2DEAC, 0xF0DCB0},
    [MEADOW] = {0xDCC878, 0xC0CC6C, 0xA0CA62, 0x84C062, 0x6CB46C},
    [FOREST] = {0xB8B060, 0x98B458, 0x7CB056, 0x62A258, 0x50965E},
    [MOUNTAIN] = {0x8CAC68, 0xA0A478, 0xA49C84, 0x9C9894, 0xACB0BC},
    [SNOW] = {0xF4F8FF, 0xF4F8FF, 0xF4F8FF, 0xF4F8FF, 0xF4F8FF}};
static const uint32_t oak_colors[STOPS] = {0xF08838, 0xD8B840, 0x7CC048, 0x54AC4C, 0x40A058};
static const uint32_t pine_colors[STOPS] = {0x78A048, 0x589C4C, 0x409458, 0x308860, 0x288068};
static const uint32_t flower_colors[] = {0xFFFFFF, 0xFFE060, 0xFF98B0};

static myr_color blend(myr_color a, myr_color b, float share) {
    return (myr_color){(uint8_t)mix(a.r, b.r, share), (uint8_t)mix(a.g, b.g, share),
                       (uint8_t)mix(a.b, b.b, share), 255};
}

static myr_color gradient(const uint32_t *stops, float share) {
    float place = clamp01(share) * (STOPS - 1);
    int stop = place < STOPS - 1 ? (int)place : STOPS - 2;
    return blend(myr_rgb(stops[stop]), myr_rgb(stops[stop + 1]), place - (float)stop);
}

/* Shade is blue, and sunlight warm. */
static myr_color lit(myr_color color, cell c) {
    float sun = (float)c.light / (LIGHTS - 1) - 0.6F;
    return sun < 0 ? blend(color, myr_rgb(0x203868), -0.65F * sun)
                   : blend(color, myr_rgb(0xFFF8D8), 0.5F * sun);
}

/* A tile `size` cells across, which stands on about the middle of its cell. Left in rows, trees
 * would look like an orchard. */
static myr_tile_desc standing(myr_image image, myr_color color, float size, uint32_t id) {
    float side = CELL_SIZE * size * mix(0.8F, 1, chance(id, 3));
    return (myr_tile_desc){
        .image = image,
        .color = color,
        .size = {side, side},
        .offset = {(CELL_SIZE - side) / 2 + CELL_SIZE * 0.7F * (chance(id, 1) - 0.5F),
                   CELL_SIZE * 0.6F * (chance(id, 2) - 0.5F)}};
}

/* A tile `size` cells across, centred on its cell. */
static myr_tile_desc lying(myr_image image, myr_color color, float size, uint32_t variant) {
    float side = CELL_SIZE * size, overhang = (side - CELL_SIZE) / 2;
    return (myr_tile_desc){.image = image,
                           .color = color,
                           .size = {side, side},
                           .offset = {-overhang, overhang},
                           .flip = (myr_flip)(variant % 4),
                           .transpose = variant >= 4};
}

static myr_tile_desc scenery(const art *pictures, cell c, myr_color ground, uint32_t id) {
    myr_color plain = lit(myr_rgb(0xFFFFFF), c);
    float tone = (float)c.tone / (TONES - 1) + 0.3F * (chance(id, 4) - 0.5F);
    myr_tile_desc oak = standing(pictures->oak, lit(gradient(oak_colors, tone), c), 2.1F, id);
    myr_tile_desc pine = standing(pictures->pine, lit(gradient(pine_colors, tone), c), 2.3F, id);
    if (c.terrain == MEADOW && c.variant < 2)
        return standing(pictures->grass, ground, 0.6F, id);
    if (c.terrain == MEADOW && c.variant == 2 && c.light % 2)
        return standing(pictures->flowers, myr_rgb(flower_colors[c.tone % 3]), 0.85F, id);
    if (c.terrain == FOREST && c.variant < 5)
        return c.variant + 3 < c.tone ? pine : oak;
    if (c.terrain == MOUNTAIN && c.variant == 0 && c.tone > 0)
        return standing(pictures->peak, plain, 2.4F + 0.2F * (float)c.tone, id);
    if (c.terrain == MOUNTAIN && c.variant == 1 && c.tone < 3)
        return c.tone < 2 ? pine : standing(pictures->boulder, plain, 0.9F, id);
    if (c.terrain == SNOW && c.variant == 0)
        return standing(pictures->snowy_peak, plain, 4.2F, id);
    return (myr_tile_desc){.hidden = true};
}

static void define_sea(const myr_palette *palettes, const art *pictures, cell c, uint32_t id) {
    float depth = (float)(c.tone * LIGHTS + c.light) / (TONES * LIGHTS - 1);
    myr_palette_set(palettes[BASE], id,
                    &(myr_tile_desc){.color = gradient(ground_colors[SEA], depth)});
    if (c.variant < WAVE_PHASES && depth < 1) {
        myr_color fading = {255, 255, 255, (uint8_t)(255 * clamp01(2 - 2 * depth))};
        myr_tile_desc wave = standing(pictures->waves[c.variant], fading, 1.4F, id);
        myr_palette_set(palettes[SURF], id, &wave);
    }
}

/* Each patch is smaller than the one below it, so any coast has a beach and a line of surf. */
static void define_land(const myr_palette *palettes, const art *pictures, cell c, uint32_t id) {
    myr_color ground = lit(gradient(ground_colors[c.terrain], (float)c.tone / (TONES - 1)), c);
    myr_tile_desc tiles[PALETTES] = {
        [BASE] = {.color = ground},
        [SURF] = lying(pictures->surf, myr_rgb(0xFFFFFF), 3.6F, 0),
        [SAND] = lying(pictures->sand, myr_rgb(ground_colors[BEACH][2]), 2.2F, c.variant),
        [TURF] = lying(pictures->turf, ground, 1.8F, c.variant),
        [SCENERY] = scenery(pictures, c, ground, id)};
    tiles[TURF].hidden = c.terrain == BEACH;
    for (int i = 0; i < PALETTES; i++)
        myr_palette_set(palettes[i], id, &tiles[i]);
}

void palettes_create(myr_context *context, myr_palette palettes[PALETTES]) {
    art pictures = art_create(context);
    for (int i = 0; i < PALETTES; i++)
        palettes[i] = myr_palette_create(context);
    for (uint32_t id = 1; id <= LAST_ID; id++) {
        cell c = cell_of_id(id);
        if (c.terrain == SEA)
            define_sea(palettes, &pictures, c, id);
        else
            define_land(palettes, &pictures, c, id);
    }
}
