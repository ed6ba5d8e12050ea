#include "formats/kerning.h"

#include "formats/binary.h"

enum {
    KERN_FEATURE = 0x6B65726E, /* "kern" */
    PAIR_LOOKUP = 2,
    EXTENSION_LOOKUP = 9,
    X_ADVANCE = 4, /* a bit of a value format */
    /* Far above any real font. They bound the work on a damaged one. */
    MAX_LOOKUPS = 4096,
    MAX_SUBTABLES = 4096
};

static uint32_t u16(myr_bytes table, size_t offset) {
    return myr_read_u16(table, offset, true);
}

/* The table whose 16-bit offset is stored at `at`. */
static myr_bytes child(myr_bytes table, size_t at) {
    return u16(table, at) ? myr_bytes_from(table, u16(table, at)) : (myr_bytes){0};
}

static myr_status add_lookup(myr_env *env, myr_bytes lookup, myr_kerning *kerning) {
    for (size_t i = 0; i < MYR_MIN(u16(lookup, 4), MAX_SUBTABLES); i++) {
        myr_bytes subtable = child(lookup, 6 + 2 * i);
        uint32_t type = u16(lookup, 0);
        if (type == EXTENSION_LOOKUP) {
            type = u16(subtable, 2);
            subtable = myr_bytes_from(subtable, myr_read_u32(subtable, 4, true));
        }
        if (type == PAIR_LOOKUP && kerning->count < MAX_SUBTABLES) {
            MYR_TRY(MYR_RESERVE(env, *kerning, kerning->count + 1));
            kerning->items[kerning->count++] = subtable;
        }
    }
    return MYR_OK;
}

/* Text is not split by script, so every script's lookups are taken, each once. */
myr_status myr_kerning_find(myr_env *env, myr_bytes gpos, myr_kerning *kerning) {
    myr_bytes features = child(gpos, 6);
    myr_bytes lookups = child(gpos, 8);
    bool is_wanted[MAX_LOOKUPS] = {false};
    for (size_t i = 0; i < u16(features, 0); i++) {
        if (myr_read_u32(features, 2 + 6 * i, true) != KERN_FEATURE)
            continue;
        myr_bytes feature = child(features, 6 + 6 * i);
        for (size_t k = 0; k < MYR_MIN(u16(feature, 2), MAX_LOOKUPS); k++)
            if (u16(feature, 4 + 2 * k) < MAX_LOOKUPS)
                is_wanted[u16(feature, 4 + 2 * k)] = true;
    }
    for (size_t i = 0; i < MYR_MIN(u16(lookups, 0), MAX_LOOKUPS); i++)
        if (is_wanted[i])
            MYR_TRY(add_lookup(env, child(lookups, 2 + 2 * i), kerning));
    return MYR_OK;
}

/* Searches a counted list of sorted records. Each starts with a glyph, and has its last glyph at
 * `last_at`, which is 0 unless it is a range. Empty if none holds `glyph`. */
static myr_bytes find_record(myr_bytes list, size_t record_size, size_t last_at, uint32_t glyph) {
    size_t low = 0;
    size_t high = u16(list, 0);
    while (low < high) {
        size_t middle = (low + high) / 2;
        myr_bytes record = myr_bytes_from(list, 2 + middle * record_size);
        if (glyph < u16(record, 0))
            high = middle;
        else if (glyph > u16(record, last_at))
            low = middle + 1;
        else
            return record;
    }
    return (myr_bytes){0};
}

static bool find_coverage(myr_bytes coverage, uint32_t glyph, size_t *index) {
    bool has_ranges = u16(coverage, 0) == 2;
    myr_bytes list = myr_bytes_from(coverage, 2);
    myr_bytes record = find_record(list, has_ranges ? 6 : 2, has_ranges ? 2 : 0, glyph);
    if (!record.size)
        return false;
    *index =
        has_ranges ? u16(record, 4) + glyph - u16(record, 0) : (list.size - record.size) / 2 - 1;
    return true;
}

static size_t find_class(myr_bytes classes, uint32_t glyph) {
    if (u16(classes, 0) == 2)
        return u16(find_record(myr_bytes_from(classes, 2), 6, 2, glyph), 4);
    size_t index = glyph - u16(classes, 2);
    return index < u16(classes, 4) ? u16(classes, 6 + 2 * index) : 0;
}

/* A value has 16 bits for each bit of its format. */
static size_t value_size(uint32_t format) {
    size_t size = 0;
    for (; format; format >>= 1)
        size += 2 * (size_t)(format & 1);
    return size;
}

/* The pair's values; empty if the subtable has none for it. */
static myr_bytes find_values(myr_bytes subtable, uint32_t left, uint32_t right) {
    size_t index = 0;
    if (!find_coverage(child(subtable, 2), left, &index))
        return (myr_bytes){0};
    size_t size = value_size(u16(subtable, 4)) + value_size(u16(subtable, 6));
    if (u16(subtable, 0) == 1 && index < u16(subtable, 8))
        return myr_bytes_from(find_record(child(subtable, 10 + 2 * index), 2 + size, 0, right), 2);
    size_t row = find_class(child(subtable, 8), left);
    size_t column = find_class(child(subtable, 10), right);
    if (u16(subtable, 0) != 2 || row >= u16(subtable, 12) || column >= u16(subtable, 14))
        return (myr_bytes){0};
    return myr_bytes_from(subtable, 16 + (row * u16(subtable, 14) + column) * size);
}

/* A listed pair is an exception, and final even when it is zero. A zero between classes only says
 * that this subtable, perhaps another script's, has nothing for the two. */
int32_t myr_kerning_between(const myr_kerning *kerning, uint32_t left, uint32_t right) {
    for (size_t i = 0; i < kerning->count; i++) {
        myr_bytes subtable = kerning->items[i];
        myr_bytes values = find_values(subtable, left, right);
        uint32_t format = u16(subtable, 4);
        if (!values.size || !(format & X_ADVANCE))
            continue;
        int32_t advance = (int16_t)u16(values, value_size(format & (X_ADVANCE - 1)));
        if (advance || u16(subtable, 0) == 1)
            return advance;
    }
    return 0;
}
