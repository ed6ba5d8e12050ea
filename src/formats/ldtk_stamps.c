/* Lays pictures out as stamps. A stamp shows whole pixels of its picture, so where a cut falls
 * inside a pixel, what is left of that pixel becomes a stamp of its own. */
#include "formats/ldtk.h"

#include <math.h>
#include <string.h>

/* A cut this near to the edge of a pixel is on it. */
#define SLIVER 1e-3

/* Repeats let a small file ask for any number. */
enum { MOST_REPEATS = 1 << 16, MOST_STAMPS = 1 << 24, MOST_STAMPS_OF_A_PICTURE = 1 << 20 };

static double snap(double pixels) {
    return fabs(pixels - round(pixels)) < SLIVER ? round(pixels) : pixels;
}

myr_status myr_ldtk_add_span(myr_ldtk_reader *reader, int axis, myr_ldtk_span span, bool flipped,
                             double low, double high) {
    if (!(span.size > 0 && span.length > 0))
        return MYR_OK;
    /* From here on, in the picture's pixels from the end of the span that is shown first. */
    double scale = span.length / span.size;
    double first = snap(fmax((low - span.at) / scale, 0));
    double last = snap(fmin((high - span.at) / scale, span.size));
    while (first < last) {
        double end = first > floor(first)  ? fmin(ceil(first), last)
                     : floor(last) > first ? floor(last)
                                           : last;
        MYR_TRY(
            MYR_RESERVE(reader->model->env, reader->spans[axis], reader->spans[axis].count + 1));
        reader->spans[axis].items[reader->spans[axis].count++] = (myr_ldtk_span){
            .from = span.from + (flipped ? span.size - ceil(end) : floor(first)),
            .size = ceil(end) - floor(first),
            .at = span.at + first * scale,
            .length = (end - first) * scale,
        };
        first = end;
    }
    return MYR_OK;
}

myr_status myr_ldtk_repeat_span(myr_ldtk_reader *reader, const myr_json_part *part, json_t *object,
                                int axis, myr_ldtk_span span, double low, double high) {
    if (!(span.length > 0 && low < high))
        return MYR_OK;
    double start = span.at - ceil((span.at - low) / span.length) * span.length;
    double count = ceil((high - start) / span.length);
    if (!(count <= MOST_REPEATS))
        return myr_json_fail(part, object, "", "a picture repeats %.0f times, past the limit of %d",
                             count, MOST_REPEATS);
    for (int i = 0; i < (int)count; i++) {
        span.at = start + i * span.length;
        MYR_TRY(myr_ldtk_add_span(reader, axis, span, false, low, high));
    }
    return MYR_OK;
}

/* LDtk offers the partial tiles at a picture's far sides. Returns how many spans are left. */
static size_t trim_to_picture(myr_ldtk_span *spans, size_t count, double size, bool flipped) {
    size_t kept = 0;
    for (size_t i = 0; i < count; i++) {
        myr_ldtk_span span = spans[i];
        double excess = size > 0 ? fmax(span.from + span.size - ceil(size), 0) : 0;
        double lost = excess * span.length / span.size;
        if (excess < span.size)
            spans[kept++] = (myr_ldtk_span){span.from, span.size - excess,
                                            span.at + (flipped ? lost : 0), span.length - lost};
    }
    return kept;
}

myr_status myr_ldtk_stamp(myr_ldtk_reader *reader, const myr_json_part *part, json_t *object,
                          const myr_ldtk_tileset *tileset, double opacity, myr_flip flip) {
    size_t columns = trim_to_picture(reader->spans[0].items, reader->spans[0].count,
                                     tileset->size[0], flip & MYR_FLIP_X);
    size_t rows = trim_to_picture(reader->spans[1].items, reader->spans[1].count, tileset->size[1],
                                  flip & MYR_FLIP_Y);
    reader->spans[0].count = reader->spans[1].count = 0;
    uint64_t count = (uint64_t)columns * rows;
    if (count > MOST_STAMPS_OF_A_PICTURE)
        return myr_json_fail(part, object, "",
                             "a picture repeats %zu by %zu times, past the limit of %d in all",
                             columns, rows, MOST_STAMPS_OF_A_PICTURE);
    reader->stamp_total += (size_t)count;
    if (reader->stamp_total > MOST_STAMPS)
        return myr_json_fail(part, object, "", "the project has more than the limit of %d tiles",
                             MOST_STAMPS);
    MYR_TRY(MYR_RESERVE(reader->model->env, reader->stamps, reader->stamps.count + (size_t)count));
    for (size_t i = 0; i < count; i++) {
        myr_ldtk_span x = reader->spans[0].items[i % columns];
        myr_ldtk_span y = reader->spans[1].items[i / columns];
        reader->stamps.items[reader->stamps.count++] = (myr_model_stamp){
            .tileset = tileset->model,
            .source = {(uint32_t)x.from, (uint32_t)y.from, (uint32_t)x.size, (uint32_t)y.size},
            .box = {(float)x.at, (float)y.at, (float)x.length, (float)y.length},
            .color = {255, 255, 255, (uint8_t)lround(opacity * 255)},
            .flip = flip,
        };
    }
    return MYR_OK;
}

myr_status myr_ldtk_take_stamps(myr_ldtk_reader *reader, const myr_model_stamp **stamps,
                                uint32_t *count) {
    if (reader->stamps.count == 0)
        return MYR_OK;
    myr_model_stamp *copy = myr_model_allocate(reader->model, reader->stamps.count, sizeof *copy);
    if (!copy)
        return MYR_ERROR_MEMORY;
    *stamps = memcpy(copy, reader->stamps.items, reader->stamps.count * sizeof *copy);
    *count = (uint32_t)reader->stamps.count;
    reader->stamps.count = 0;
    return MYR_OK;
}
