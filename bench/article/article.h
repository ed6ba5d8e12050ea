/* The baseline for sprites: the design that Helio's article "GPU-Driven Sprites at 10 Million
 * Instances" describes. 80-byte records are simulated, culled with an atomic counter, sorted in 32
 * one-bit rounds of three dispatches, and drawn as instanced quads. */
#ifndef BENCH_ARTICLE_ARTICLE_H
#define BENCH_ARTICLE_ARTICLE_H

#include "demo.h"

#define ARTICLE_DESIGN "80-byte records, atomic cull, 32 one-bit sort rounds, instanced quads"

/* Sprites that a program moves. Their records are all uploaded in each frame. */
typedef struct article_cpu_sprites {
    const myr_vec2 *positions;
    const myr_color *colors;
} article_cpu_sprites;

/* Draws the frame that the stage has rehearsed and checks the stage's picture against it, then
 * times both. The sprites are the demo's, simulated on the GPU, unless `moved` is given. */
myr_status article_compete(bench_stage *stage, const article_cpu_sprites *moved);

#endif
