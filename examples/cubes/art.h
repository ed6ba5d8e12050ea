/* What the ids of the world's grids look like. */
#ifndef CUBES_ART_H
#define CUBES_ART_H

#include <myriad/myriad.h>

/* The ground's ids are its levels. Those up to SEA are ever shallower water. */
enum { SEA = 8, GRASS = 11, ROCK = 34, SNOW = 47, LEVELS = 72 };
#define LEVEL_HEIGHT 0.5F

typedef enum plant { PINE, OAK, MAPLE, CHERRY, FLOWERS, COTTAGE, PLANTS } plant;
enum { VARIANTS = 3 };

/* A plant stands on one level, so each level has ids of its own. */
static inline uint16_t plant_id(plant kind, uint32_t variant, uint32_t level) {
    return (uint16_t)((kind * VARIANTS + variant) * LEVELS + level);
}

/* Mixes three numbers into one from 0 up to 1. */
static inline float art_random(uint32_t a, uint32_t b, uint32_t c) {
    uint32_t bits = a * 0x9E3779B1U ^ b * 0x85EBCA77U ^ c * 0xC2B2AE3DU;
    bits = (bits ^ bits >> 15) * 0x2C1B3C6DU;
    bits = (bits ^ bits >> 13) * 0x297A2D39U;
    return (float)(bits >> 8) / 16777216.0F;
}

myr_palette art_ground(myr_context *context);
myr_palette art_plants(myr_context *context);

#endif
