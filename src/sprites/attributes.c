#include "sprites/attributes.h"

#include "draw/timeline.h"

#include <string.h>
#ifdef __SSE2__
#include <emmintrin.h>
#endif

#define ATTRIBUTE(name, coding, width, type, member, array)                                        \
    {                                                                                              \
        name, MYR_CODING_##coding, width, sizeof(type), offsetof(myr_sprite_desc, member),         \
            offsetof(myr_sprite_arrays, array)                                                     \
    }

const myr_attribute_info myr_attributes[MYR_ATTRIBUTE_STREAMS] = {
    [MYR_ATTRIBUTE_POSITION] = ATTRIBUTE("position", FINITE, 2, myr_vec2, position, positions),
    [MYR_ATTRIBUTE_SIZE] = ATTRIBUTE("size", NOT_NEGATIVE, 2, myr_vec2, size, sizes),
    [MYR_ATTRIBUTE_SCALE] = ATTRIBUTE("scale", NOT_NEGATIVE, 1, float, scale, scales),
    [MYR_ATTRIBUTE_ROTATION] = ATTRIBUTE("rotation", FINITE, 1, float, rotation, rotations),
    [MYR_ATTRIBUTE_PIVOT] = ATTRIBUTE("pivot", FINITE, 2, myr_vec2, pivot, pivots),
    [MYR_ATTRIBUTE_COLOR] = ATTRIBUTE("color", BYTES, 1, myr_color, color, colors),
    [MYR_ATTRIBUTE_DEPTH] = ATTRIBUTE("depth", FINITE, 1, float, depth, depths),
    [MYR_ATTRIBUTE_VELOCITY] = ATTRIBUTE("velocity", FINITE, 2, myr_vec2, velocity, velocities),
    [MYR_ATTRIBUTE_SPIN] = ATTRIBUTE("spin", FINITE, 1, float, spin, spins),
    [MYR_ATTRIBUTE_FLIP] = ATTRIBUTE("flip", FLIP, 1, myr_flip, flip, flips),
    [MYR_ATTRIBUTE_ADDITIVE] = ATTRIBUTE("additive", BOOL, 1, bool, additive, additive),
    [MYR_ATTRIBUTE_HIDDEN] = ATTRIBUTE("hidden", BOOL, 1, bool, hidden, hidden),
    [MYR_ATTRIBUTE_DATA] = {"data", MYR_CODING_BYTES, 1, 0, offsetof(myr_sprite_desc, data),
                            offsetof(myr_sprite_arrays, data)},
    [MYR_STREAM_IMAGE] = ATTRIBUTE("image", IMAGE, 1, myr_image, image, images),
    [MYR_STREAM_START] =
        ATTRIBUTE("animation_time", TIME, 1, float, animation_time, animation_times),
};

myr_values myr_value_of(const myr_pool *pool, uint32_t stream, const void *value) {
    size_t size = stream == MYR_ATTRIBUTE_DATA ? pool->user.data_words * sizeof(uint32_t)
                                               : myr_attributes[stream].size;
    return (myr_values){stream, value, size, size};
}

myr_values myr_values_in(const myr_pool *pool, uint32_t stream, const myr_sprite_arrays *arrays) {
    const void *first = NULL;
    memcpy(&first, (const char *)arrays + myr_attributes[stream].array_member, sizeof first);
    myr_values values = myr_value_of(pool, stream, first);
    values.stride = arrays->stride ? arrays->stride : values.size;
    return values;
}

/* By their bits and without branches, so that the compiler checks many at once. */
static bool floats_are_good(const unsigned char *floats, size_t count, bool may_be_negative) {
    uint32_t too_large = 0;
    uint32_t negative = 0;
    for (size_t i = 0; i < count; i++) {
        uint32_t bits = 0;
        memcpy(&bits, floats + i * sizeof bits, sizeof bits);
        too_large |= (bits & 0x7F800000U) + 0x00800000U; /* an exponent of all ones carries */
        negative |= bits & (bits - 1);                   /* -0 loses its sign */
    }
    return (too_large | (may_be_negative ? 0 : negative)) >> 31 == 0;
}

/* Copies as much as it can past the cache, which saves reading the destination first. `to` is
 * aligned to 16 bytes. */
static void copy_uncached(unsigned char *to, const unsigned char *from, size_t bytes) {
    size_t done = 0;
#ifdef __SSE2__
    for (; done + 16 <= bytes; done += 16)
        _mm_stream_si128((__m128i *)(to + done), _mm_loadu_si128((const __m128i *)(from + done)));
#endif
    memcpy(to + done, from + done, bytes - done);
}

bool myr_floats_copy_if_good(myr_values values, uint32_t count, unsigned char *to) {
    enum { PIECE_BYTES = 1024 };
    bool may_be_negative = myr_attributes[values.stream].coding != MYR_CODING_NOT_NEGATIVE;
    size_t bytes = values.size * count;
    bool good = true;
    for (size_t done = 0; good && done < bytes; done += PIECE_BYTES) {
        size_t piece = MYR_MIN(bytes - done, PIECE_BYTES);
        copy_uncached(to + done, values.first + done, piece);
        good = floats_are_good(values.first + done, piece / sizeof(float), may_be_negative);
    }
#ifdef __SSE2__
    _mm_sfence();
#endif
    return good;
}

static myr_status fail_value(myr_pool *pool, myr_values values, uint32_t i, uint32_t count,
                             const char *cause) {
    const char *name = myr_attributes[values.stream].name;
    if (count == 1)
        return myr_fail(&pool->context->env, MYR_ERROR_ARGUMENT, "the sprite's %s is %s", name,
                        cause);
    return myr_fail(&pool->context->env, MYR_ERROR_ARGUMENT, "the %s of sprite %u is %s", name, i,
                    cause);
}

static myr_status check_floats(myr_pool *pool, myr_values values, uint32_t count) {
    bool may_be_negative = myr_attributes[values.stream].coding != MYR_CODING_NOT_NEGATIVE;
    size_t floats = values.size / sizeof(float);
    if (values.stride == values.size &&
        floats_are_good(values.first, floats * count, may_be_negative))
        return MYR_OK;
    for (uint32_t i = 0; i < count; i++) {
        const unsigned char *value = values.first + i * values.stride;
        if (!floats_are_good(value, floats, may_be_negative))
            return fail_value(pool, values, i, count,
                              floats_are_good(value, floats, true) ? "negative"
                                                                   : "not finite: NaN or infinity");
    }
    return MYR_OK;
}

static myr_flip flip_at(myr_values values, uint32_t i) {
    myr_flip flip = MYR_FLIP_NONE;
    memcpy(&flip, values.first + i * values.stride, sizeof flip);
    return flip;
}

static const myr_image_object *image_at(myr_pool *pool, myr_values values, uint32_t i) {
    myr_image image;
    memcpy(&image, values.first + i * values.stride, sizeof image);
    return myr_image_get(pool->context, image);
}

myr_status myr_values_check(myr_pool *pool, myr_values values, uint32_t count) {
    myr_env *env = &pool->context->env;
    if (values.size == 0)
        return myr_fail(env, MYR_ERROR_ARGUMENT, "the pool's WGSL has no struct Data");
    if (values.stride < values.size)
        return myr_fail(env, MYR_ERROR_ARGUMENT,
                        "a stride of %zu bytes cannot hold a sprite's %s, of %zu", values.stride,
                        myr_attributes[values.stream].name, values.size);
    switch (myr_attributes[values.stream].coding) {
    case MYR_CODING_BYTES:
    case MYR_CODING_BOOL:
        return MYR_OK;
    case MYR_CODING_FLIP:
        for (uint32_t i = 0; i < count; i++)
            if ((uint32_t)flip_at(values, i) > MYR_FLIP_XY)
                return fail_value(pool, values, i, count, "no myr_flip");
        return MYR_OK;
    case MYR_CODING_IMAGE:
        for (uint32_t i = 0; i < count; i++)
            if (!image_at(pool, values, i))
                return env->error.status;
        return MYR_OK;
    default:
        return check_floats(pool, values, count);
    }
}

myr_status myr_arrays_check(myr_pool *pool, const myr_sprite_arrays *arrays, uint32_t count,
                            uint32_t *streams) {
    *streams = 0;
    for (uint32_t stream = 0; stream < MYR_ATTRIBUTE_STREAMS; stream++) {
        myr_values values = myr_values_in(pool, stream, arrays);
        if (!values.first)
            continue;
        MYR_TRY(myr_values_check(pool, values, count));
        *streams |= MYR_STREAM_BIT(stream);
    }
    return MYR_OK;
}

static uint32_t encode_word(myr_pool *pool, myr_values values, uint32_t i) {
    const myr_image_object *image = NULL;
    float seconds = 0;
    switch (myr_attributes[values.stream].coding) {
    case MYR_CODING_FLIP:
        return flip_at(values, i);
    case MYR_CODING_BOOL:
        return values.first[i * values.stride] != 0;
    case MYR_CODING_IMAGE:
        image = image_at(pool, values, i);
        pool->image_needs |= image->needs;
        return image->record.tag;
    default:
        memcpy(&seconds, values.first + i * values.stride, sizeof seconds);
        return myr_ticks(pool->context->timeline.time) - myr_ticks(seconds);
    }
}

static inline void gather(unsigned char *to, const unsigned char *from, size_t stride, size_t size,
                          size_t count) {
    for (size_t i = 0; i < count; i++)
        memcpy(to + i * size, from + i * stride, size);
}

void myr_values_encode(myr_pool *pool, myr_values values, uint32_t first, uint32_t count,
                       void *words) {
    const unsigned char *from = values.first + first * values.stride;
    if (myr_attributes[values.stream].coding > MYR_CODING_BYTES) {
        for (uint32_t i = 0; i < count; i++)
            ((uint32_t *)words)[i] = encode_word(pool, values, first + i);
    } else if (values.stride == values.size) {
        memcpy(words, from, values.size * count);
    } else if (values.size == 4) { /* a constant size makes each copy one move */
        gather(words, from, values.stride, 4, count);
    } else if (values.size == 8) {
        gather(words, from, values.stride, 8, count);
    } else {
        gather(words, from, values.stride, values.size, count);
    }
}
