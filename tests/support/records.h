/* A CPU copy of what sprites should hold, and every attribute by number. */
#ifndef TESTS_SUPPORT_RECORDS_H
#define TESTS_SUPPORT_RECORDS_H

#include "support/scenery.h"

#define TEST_DATA_WGSL "struct Data { tag: u32, place: vec3f, level: i32 }\n"

typedef struct test_data {
    uint32_t tag;
    float place[3];
    int32_t level;
} test_data;

/* No member is left to its default. */
typedef struct test_record {
    myr_sprite_desc sprite;
    test_data data;
} test_record;

/* Sets of attributes are bits: 1 << myr_attribute, and this for the image. */
#define TEST_IMAGE_ATTRIBUTE (MYR_ATTRIBUTE_DATA + 1)
#define TEST_ATTRIBUTES (TEST_IMAGE_ATTRIBUTE + 1)
#define TEST_ALL_ATTRIBUTES ((1U << TEST_ATTRIBUTES) - 1)

/* Within 128 × 96 units. Motion is in numbers that floats add exactly. */
test_record *test_random_records(test_scenery *scenery, uint32_t count);

void test_copy_attributes(test_record *to, const test_record *from, uint32_t attributes);

/* Arrays that point into the records, or at packed copies. */
myr_sprite_arrays test_strided_arrays(const test_record *records, uint32_t attributes);
myr_sprite_arrays test_packed_arrays(test_stage *stage, const test_record *records, uint32_t count,
                                     uint32_t attributes);

/* Through the attribute's own setter. */
myr_status test_set_attribute(myr_sprites pool, myr_sprite sprite, uint32_t attribute,
                              const test_record *from);

/* Reads back every attribute that can be. */
#define assert_records(stage, pool, span, records)                                                 \
    test_check_records(stage, pool, span, records, __FILE__, __LINE__)
void test_check_records(test_stage *stage, myr_sprites pool, myr_sprite_span span,
                        const test_record *records, const char *file, int line);

/* Draws records on a canvas, as one default layer. */
void test_canvas_draw_records(test_canvas *canvas, const test_record *records, size_t count);

#endif
