/* What a cell's id says. */
#ifndef TILES_CELL_H
#define TILES_CELL_H

#include <stdint.h>

#define CELL_SIZE 32.0F

typedef enum terrain { SEA, BEACH, MEADOW, FOREST, MOUNTAIN, SNOW, TERRAINS } terrain;

enum { TONES = 8, LIGHTS = 12, VARIANTS = 8, LAST_ID = TERRAINS * TONES * LIGHTS * VARIANTS };

typedef struct cell {
    terrain terrain;
    uint32_t tone;    /* which of the terrain's colours: from dry to lush, or shallow to deep */
    uint32_t light;   /* how far its slope faces the sun; at sea, a finer step of the tone */
    uint32_t variant; /* what stands on it, if anything, and just where */
} cell;

/* Ids start at 1, since 0 is an empty cell. */
static inline uint16_t id_of_cell(cell c) {
    return (uint16_t)(1 + ((c.terrain * TONES + c.tone) * LIGHTS + c.light) * VARIANTS + c.variant);
}

static inline cell cell_of_id(uint32_t id) {
    uint32_t n = (id - 1) % LAST_ID;
    return (cell){(terrain)(n / VARIANTS / LIGHTS / TONES), n / VARIANTS / LIGHTS % TONES,
                  n / VARIANTS % LIGHTS, n % VARIANTS};
}

/* Bits that look random, and are always the same for the same two numbers. */
static inline uint32_t scramble(uint32_t x, uint32_t y) {
    uint32_t bits = x * 0x9E3779B1U ^ y * 0x7FEB352DU;
    bits = (bits ^ bits >> 15) * 0x846CA68BU;
    return bits ^ bits >> 16;
}

/* The same as a number from 0 up to 1. */
static inline float chance(uint32_t x, uint32_t y) {
    return (float)(scramble(x, y) & 0xFFFF) / 0x10000;
}

static inline float clamp01(float value) {
    return value < 0 ? 0 : value > 1 ? 1 : value;
}

static inline float mix(float from, float to, float share) {
    return from + (to - from) * share;
}

#endif
