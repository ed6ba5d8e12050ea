/* A pool of sprites. Each attribute is a stream: one value that all share until a sprite differs,
 * and from then on a range of a heap with an element for each slot. */
#ifndef MYR_SPRITES_POOL_H
#define MYR_SPRITES_POOL_H

#include "draw/source.h"
#include "sprites/slots.h"

#include <myriad/sprites.h>

/* The streams, as in sprites/streams.wgsl. The first are numbered by myr_attribute. */
enum {
    MYR_STREAM_IMAGE = MYR_ATTRIBUTE_DATA + 1, /* a tag */
    MYR_STREAM_START,                          /* the tick at which its animation began */
    MYR_ATTRIBUTE_STREAMS,
    MYR_STREAM_PREVIOUS = MYR_ATTRIBUTE_STREAMS, /* the position before the latest step */
    MYR_STREAM_LIFE,                             /* see sprites/order.c */
    MYR_SLOT_STREAMS,
    MYR_STREAM_REBORN = MYR_SLOT_STREAMS,
    MYR_STREAM_UNIFORMS,
    MYR_STREAMS
};
#define MYR_STREAM_BIT(stream) (1U << (stream))

#define MYR_MOST_DATA_WORDS 64U
#define MYR_DEAD UINT32_MAX

typedef struct myr_stream {
    myr_range range; /* empty while the value is shared */
    uint32_t shared[2];
} myr_stream;

typedef struct myr_run {
    uint32_t first, count, generation;
} myr_run;

typedef struct myr_order {
    uint32_t natural; /* slots that were first filled in their own order */
    MYR_ARRAY(myr_run) reborn;
    uint32_t length, tidy_at; /* of that list, in sprites */
} myr_order;

typedef struct myr_user_code {
    char *name, *text; /* null if there is none */
    myr_code records;  /* accessors for Data and Uniforms */
    myr_code renamed;  /* both, for a step */
    myr_code shading;
    uint32_t data_words, uniform_words;
    uint32_t set_streams; /* those whose setters it names */
    bool updates, shades;
} myr_user_code;

typedef struct myr_pool {
    myr_source source;
    myr_context *context;
    myr_slots slots;
    myr_order order;
    uint32_t capacity;
    myr_stream *streams[MYR_STREAMS]; /* a step swaps the two for positions */
    myr_stream storage[MYR_STREAMS];
    myr_edge edge;
    myr_rect bounds;
    myr_vec2 gravity;
    float typical_size;
    uint32_t image_needs; /* of all the images that it was given */
    bool sets_images;     /* WGSL may have given it any other */
    myr_user_code user;
    myr_code geometry;
} myr_pool;

/* ---- pool.c ---- */

extern const myr_object_type myr_pool_type;

/* Null, with the stale id reported. */
myr_pool *myr_pool_get(myr_sprites pool);

/* Reports a member that is not alive. */
myr_status myr_pool_check_span(myr_pool *pool, myr_sprite_span span);

/* ---- streams.c ---- */

static inline bool myr_stream_varies(const myr_pool *pool, uint32_t stream) {
    return pool->streams[stream]->range.count > 0;
}

void myr_streams_start(myr_pool *pool);
void myr_streams_stop(myr_pool *pool);

/* Of the range, for each slot. */
uint32_t myr_stream_elements(const myr_pool *pool, uint32_t stream);

/* Makes room for `slots`, and a range for each stream of the mask. A failure changes no value. */
myr_status myr_streams_reserve(myr_pool *pool, uint64_t slots, uint32_t varying);

/* Gives a run of slots one value, if the stream varies. */
myr_status myr_stream_fill(myr_pool *pool, uint32_t stream, uint32_t first, uint32_t count,
                           const uint32_t *value);

/* Makes a run's previous positions its present ones, so that it is drawn there at once. */
myr_status myr_streams_settle(myr_pool *pool, uint32_t first, uint32_t count);

/* ---- order.c ---- */

myr_status myr_order_reserve(myr_pool *pool, uint32_t first, uint32_t count);
myr_status myr_order_append(myr_pool *pool, myr_run run);

/* ---- add.c ---- */

/* `varying` are streams to give ranges, whatever their values. */
myr_sprite_span myr_pool_add(myr_pool *pool, uint32_t count, const myr_sprite_desc *common,
                             const myr_sprite_arrays *arrays, uint32_t varying);

/* ---- programs.c ---- */

myr_status myr_pool_describe(myr_source *source, myr_quads *quads);

/* `kernel` on the pool as it is now, with all that users' code may call if `user` is given. */
myr_program myr_pool_program(myr_pool *pool, const myr_wgsl *user, myr_program kernel);
void myr_pool_dispatch(myr_pool *pool, const myr_program *program, uint32_t threads);

/* ---- step.c ---- */

myr_status myr_pool_prepare_steps(myr_source *source);
void myr_pool_step(myr_source *source);

/* ---- user_code.c ---- */

myr_status myr_user_code_start(myr_pool *pool, const myr_sprites_desc *desc);
void myr_user_code_stop(myr_pool *pool);

/* Checks the text for a fill, and joins it to the pool's. `code->text` is to be freed. */
myr_status myr_user_code_for_fill(myr_pool *pool, const char *text, myr_code *code,
                                  uint32_t *set_streams);

#endif
