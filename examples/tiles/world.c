/* Noise is too slow to work out for 16 million cells, so the land is surveyed at every fourth cell
 * each way, and the cells between are blended from that. */
#include "world.h"

#include "cell.h"

#include <math.h>

enum { STEP = 4, POSTS = WORLD_SIDE / STEP + 1, NOISE_SIDE = 128 };

/* Heights. The sea's surface is at 0. */
#define BEACH_TOP 0.012F
#define TREE_LINE 0.33F
#define SNOW_LINE 0.68F
#define SEA_FLOOR (-0.5F)

typedef struct post {
    float height, light, moisture, woods;
} post;

static float lattice[NOISE_SIDE + 1][NOISE_SIDE + 1];

static void seed_noise(uint32_t seed) {
    for (uint32_t y = 0; y <= NOISE_SIDE; y++)
        for (uint32_t x = 0; x <= NOISE_SIDE; x++)
            lattice[y][x] = 2 * chance(scramble(x % NOISE_SIDE, y % NOISE_SIDE), seed) - 1;
}

/* Smooth hills from -1 to 1, about a unit apart. */
static inline float noise(float x, float y) {
    x += 32 * NOISE_SIDE; /* so that a cast rounds down */
    y += 32 * NOISE_SIDE;
    float u = x - (float)(int)x, v = y - (float)(int)y;
    u *= u * (3 - 2 * u);
    v *= v * (3 - 2 * v);
    const float *above = &lattice[(unsigned)y % NOISE_SIDE][(unsigned)x % NOISE_SIDE];
    const float *below = &lattice[(unsigned)y % NOISE_SIDE + 1][(unsigned)x % NOISE_SIDE];
    return mix(mix(above[0], above[1], u), mix(below[0], below[1], u), v);
}

/* Hills upon hills: each octave is half the size of the last, and turned. `sharp` folds them into
 * ridges. */
static inline float hills(myr_vec2 place, float size, int octaves, float roughness, bool sharp) {
    float x = place.x / size + size / 37, y = place.y / size;
    float sum = 0, weight = 1 - roughness;
    for (int i = 0; i < octaves; i++) {
        sum += weight * (sharp ? 1 - 2 * fabsf(noise(x, y)) : noise(x, y));
        weight *= roughness;
        float turned = 1.6F * x - 1.2F * y;
        y = 1.2F * x + 1.6F * y;
        x = turned;
    }
    return sum;
}

/* `place` is in cells from the middle of the world. */
static post survey(myr_vec2 place) {
    float x = place.x / (WORLD_SIDE / 2.0F), y = place.y / (WORLD_SIDE / 2.0F);
    float rim = x * x * x * x + y * y * y * y; /* 1 on a rounded square */
    float coast =
        mix(0.06F + 1.1F * hills(place, 520, 7, 0.6F, false), SEA_FLOOR, clamp01(rim * rim));
    if (coast < 0)
        return (post){.height = coast};

    float river = fabsf(hills(place, 610, 6, 0.5F, false));
    float inland = clamp01(14 * coast - 0.1F) * clamp01(22 * river - 0.2F);
    float range = clamp01(0.45F + 2.2F * hills(place, 430, 2, 0.4F, false) + coast);
    float ridges = 0.55F + 0.6F * hills(place, 150, 5, 0.55F, true);
    float lowland = 0.3F * coast * clamp01(7 * river) + 0.06F * inland;
    float height = lowland + 0.85F * inland * inland * range * range * ridges * ridges;
    float moisture = 0.58F + 0.95F * hills(place, 700, 4, 0.55F, false);
    return (post){.height = height - 0.04F * clamp01(1 - 45 * river),
                  .moisture = moisture,
                  .woods = hills(place, 70, 4, 0.7F, false) + 0.45F * (moisture - 0.5F)};
}

/* The sun is at the top left. */
static void survey_row(post *row, const post *above, int y) {
    for (int x = 0; x < POSTS; x++) {
        row[x] = survey((myr_vec2){(float)(x * STEP) - WORLD_SIDE / 2.0F,
                                   (float)(y * STEP) - WORLD_SIDE / 2.0F});
        float rise = x && y ? 2 * row[x].height - row[x - 1].height - above[x].height : 0;
        row[x].light = 0.55F + 0.5F * rise / (0.035F + fabsf(rise));
    }
}

static post blend(post a, post b, float share) {
    return (post){mix(a.height, b.height, share), mix(a.light, b.light, share),
                  mix(a.moisture, b.moisture, share), mix(a.woods, b.woods, share)};
}

/* One of `count` steps. Luck rounds it up or down, which hides the steps from afar. */
static uint32_t step_of(float share, uint32_t count, float luck) {
    return (uint32_t)(clamp01(share) * (float)(count - 1) + luck);
}

static cell cell_at(post here, uint32_t x, uint32_t y) {
    uint32_t variant = scramble(x, y) / 0x10000 % VARIANTS;
    if (fabsf(here.height) < 3 * BEACH_TOP) /* coves, too small for the survey */
        here.height += 0.6F * BEACH_TOP * noise((float)(x + y) / 6, ((float)x - (float)y) / 6);
    if (here.height < 0) {
        uint32_t depth = step_of(here.height / SEA_FLOOR, TONES * LIGHTS, 0);
        return (cell){SEA, depth / LIGHTS, depth % LIGHTS, variant};
    }
    float luck = chance(x, y);
    float ragged = here.height + 0.05F * luck;
    terrain kind = here.height < BEACH_TOP                                    ? BEACH
                   : ragged > SNOW_LINE                                       ? SNOW
                   : ragged > TREE_LINE                                       ? MOUNTAIN
                   : here.woods > 0.08F * luck && here.height > 2 * BEACH_TOP ? FOREST
                                                                              : MEADOW;
    float tone = kind == MOUNTAIN ? (ragged - TREE_LINE) / (SNOW_LINE - TREE_LINE) : here.moisture;
    return (cell){kind, step_of(tone, TONES, luck), step_of(here.light, LIGHTS, luck), variant};
}

static void fill_row(uint16_t *ids, const post *above, const post *below, uint32_t y) {
    float down = (float)(y % STEP) / STEP;
    for (uint32_t i = 0; i + 1 < POSTS; i++) {
        post left = blend(above[i], below[i], down);
        post right = blend(above[i + 1], below[i + 1], down);
        for (uint32_t x = i * STEP; x < (i + 1) * STEP; x++)
            ids[x] = id_of_cell(cell_at(blend(left, right, (float)(x % STEP) / STEP), x, y));
    }
}

myr_grid world_generate(myr_context *context, uint32_t seed) {
    static post rows[2][POSTS];
    static uint16_t strip[STEP][WORLD_SIDE];
    myr_grid grid = myr_grid_create(context, WORLD_SIDE, WORLD_SIDE);
    if (MYR_IS_NULL(grid))
        return grid;
    seed_noise(seed);
    survey_row(rows[0], rows[1], 0);
    for (uint32_t i = 0; i + 1 < POSTS; i++) {
        post *above = rows[i % 2], *below = rows[1 - i % 2];
        survey_row(below, above, (int)i + 1);
        for (uint32_t y = 0; y < STEP; y++)
            fill_row(strip[y], above, below, i * STEP + y);
        myr_grid_write(grid, (myr_region){0, i * STEP, WORLD_SIDE, STEP}, strip, sizeof **strip);
    }
    return grid;
}

/* Greatest where the terrains have equal shares of the screen. */
static float variety_around(myr_grid grid, myr_cell middle) {
    float counts[TERRAINS] = {0};
    for (int32_t y = -15; y <= 15; y += 6)
        for (int32_t x = -28; x <= 28; x += 8)
            counts[cell_of_id(myr_grid_get(grid, (myr_cell){middle.x + x, middle.y + y}))
                       .terrain]++;
    float variety = counts[SEA] + 1;
    for (int i = 0; i < TERRAINS; i++)
        variety *= counts[i] + 1;
    return variety;
}

myr_cell world_find_view(myr_grid grid) {
    myr_region all = myr_grid_region(grid);
    myr_cell best = {0};
    float most = 0;
    for (uint32_t i = 0; i < 10000; i++) {
        myr_cell place = {(int32_t)(chance(i, 1) * (float)all.width),
                          (int32_t)(chance(i, 2) * (float)all.height)};
        float variety = variety_around(grid, place);
        if (variety > most) {
            most = variety;
            best = place;
        }
    }
    return best;
}
