#include "support/records.h"

#include <string.h>

typedef struct field {
    const char *name;
    size_t size, in_record, in_arrays;
} field;

#define FIELD(member, array)                                                                       \
    {                                                                                              \
#array, sizeof(((test_record *)0)->member), offsetof(test_record, member),                 \
            offsetof(myr_sprite_arrays, array)                                                     \
    }

static const field fields[TEST_ATTRIBUTES] = {
    [MYR_ATTRIBUTE_POSITION] = FIELD(sprite.position, positions),
    [MYR_ATTRIBUTE_SIZE] = FIELD(sprite.size, sizes),
    [MYR_ATTRIBUTE_SCALE] = FIELD(sprite.scale, scales),
    [MYR_ATTRIBUTE_ROTATION] = FIELD(sprite.rotation, rotations),
    [MYR_ATTRIBUTE_PIVOT] = FIELD(sprite.pivot, pivots),
    [MYR_ATTRIBUTE_COLOR] = FIELD(sprite.color, colors),
    [MYR_ATTRIBUTE_DEPTH] = FIELD(sprite.depth, depths),
    [MYR_ATTRIBUTE_VELOCITY] = FIELD(sprite.velocity, velocities),
    [MYR_ATTRIBUTE_SPIN] = FIELD(sprite.spin, spins),
    [MYR_ATTRIBUTE_FLIP] = FIELD(sprite.flip, flips),
    [MYR_ATTRIBUTE_ADDITIVE] = FIELD(sprite.additive, additive),
    [MYR_ATTRIBUTE_HIDDEN] = FIELD(sprite.hidden, hidden),
    [MYR_ATTRIBUTE_DATA] = FIELD(data, data),
    [TEST_IMAGE_ATTRIBUTE] = FIELD(sprite.image, images),
};

static const char *value_of(const test_record *record, uint32_t attribute) {
    return (const char *)record + fields[attribute].in_record;
}

static float random_eighths(uint64_t *seed, int low, int high) {
    return (float)low + (float)test_random_below(seed, 8 * (uint32_t)(high - low)) / 8;
}

static void randomise(test_scenery *scenery, test_record *record) {
    uint64_t *seed = &scenery->seed;
    myr_sprite_desc *sprite = &record->sprite;
    sprite->image = scenery->images[test_random_below(seed, TEST_SCENE_IMAGES)];
    sprite->position.x = random_eighths(seed, 0, 128);
    sprite->position.y = random_eighths(seed, 0, 96);
    sprite->size.x = test_random_between(seed, 6, 20);
    sprite->size.y = test_random_between(seed, 6, 20);
    sprite->scale = test_random_between(seed, 0.75F, 1.5F);
    sprite->rotation = random_eighths(seed, -2, 2);
    sprite->pivot.x = test_random_between(seed, -1, 1);
    sprite->pivot.y = test_random_between(seed, -1, 1);
    sprite->color = test_random_color(seed);
    sprite->depth = (float)test_random_below(seed, 3) - 1.1F;
    sprite->velocity.x = random_eighths(seed, -30, 30);
    sprite->velocity.y = random_eighths(seed, -30, 30);
    sprite->spin = random_eighths(seed, -1, 1);
    sprite->flip = (myr_flip)test_random_below(seed, 4);
    sprite->additive = test_random_below(seed, 4) == 0;
    sprite->hidden = test_random_below(seed, 4) == 0;
    record->data.tag = test_random(seed);
    record->data.level = -(int32_t)test_random_below(seed, 1000);
    for (size_t i = 0; i < 3; i++)
        record->data.place[i] = test_random_between(seed, -1, 1);
    sprite->data = &record->data;
}

test_record *test_random_records(test_scenery *scenery, uint32_t count) {
    test_record *records = test_scratch(scenery->stage, count, sizeof *records);
    for (uint32_t i = 0; i < count; i++)
        randomise(scenery, &records[i]);
    return records;
}

void test_copy_attributes(test_record *to, const test_record *from, uint32_t attributes) {
    for (uint32_t a = 0; a < TEST_ATTRIBUTES; a++)
        if (attributes >> a & 1)
            memcpy((char *)to + fields[a].in_record, value_of(from, a), fields[a].size);
}

static void point_at(myr_sprite_arrays *arrays, uint32_t attribute, const void *values) {
    memcpy((char *)arrays + fields[attribute].in_arrays, &values, sizeof values);
}

myr_sprite_arrays test_strided_arrays(const test_record *records, uint32_t attributes) {
    myr_sprite_arrays arrays = {.stride = sizeof *records};
    for (uint32_t a = 0; a < TEST_ATTRIBUTES; a++)
        if (attributes >> a & 1)
            point_at(&arrays, a, value_of(records, a));
    return arrays;
}

myr_sprite_arrays test_packed_arrays(test_stage *stage, const test_record *records, uint32_t count,
                                     uint32_t attributes) {
    myr_sprite_arrays arrays = {0};
    for (uint32_t a = 0; a < TEST_ATTRIBUTES; a++) {
        if (!(attributes >> a & 1))
            continue;
        char *values = test_scratch(stage, count, fields[a].size);
        for (size_t i = 0; i < count; i++)
            memcpy(values + i * fields[a].size, value_of(&records[i], a), fields[a].size);
        point_at(&arrays, a, values);
    }
    return arrays;
}

myr_status test_set_attribute(myr_sprites pool, myr_sprite sprite, uint32_t attribute,
                              const test_record *from) {
    const myr_sprite_desc *value = &from->sprite;
    switch (attribute) {
    case MYR_ATTRIBUTE_POSITION:
        return myr_sprite_set_position(pool, sprite, value->position);
    case MYR_ATTRIBUTE_SIZE:
        return myr_sprite_set_size(pool, sprite, value->size);
    case MYR_ATTRIBUTE_SCALE:
        return myr_sprite_set_scale(pool, sprite, value->scale);
    case MYR_ATTRIBUTE_ROTATION:
        return myr_sprite_set_rotation(pool, sprite, value->rotation);
    case MYR_ATTRIBUTE_PIVOT:
        return myr_sprite_set_pivot(pool, sprite, value->pivot);
    case MYR_ATTRIBUTE_COLOR:
        return myr_sprite_set_color(pool, sprite, value->color);
    case MYR_ATTRIBUTE_DEPTH:
        return myr_sprite_set_depth(pool, sprite, value->depth);
    case MYR_ATTRIBUTE_VELOCITY:
        return myr_sprite_set_velocity(pool, sprite, value->velocity);
    case MYR_ATTRIBUTE_SPIN:
        return myr_sprite_set_spin(pool, sprite, value->spin);
    case MYR_ATTRIBUTE_FLIP:
        return myr_sprite_set_flip(pool, sprite, value->flip);
    case MYR_ATTRIBUTE_ADDITIVE:
        return myr_sprite_set_additive(pool, sprite, value->additive);
    case MYR_ATTRIBUTE_HIDDEN:
        return myr_sprite_set_hidden(pool, sprite, value->hidden);
    case MYR_ATTRIBUTE_DATA:
        return myr_sprite_set_data(pool, sprite, &from->data);
    default:
        return myr_sprite_set_image(pool, sprite, value->image);
    }
}

void test_check_records(test_stage *stage, myr_sprites pool, myr_sprite_span span,
                        const test_record *records, const char *file, int line) {
    myr_readback reads[TEST_IMAGE_ATTRIBUTE];
    for (uint32_t a = 0; a < MYR_COUNT_OF(reads); a++)
        reads[a] = myr_sprites_read(pool, span, (myr_attribute)a);
    char *values = test_scratch(stage, span.count, sizeof(test_data));
    for (uint32_t a = 0; a < MYR_COUNT_OF(reads); a++) {
        size_t size = fields[a].size;
        assert_ok(myr_readback_take(reads[a], values, span.count * size));
        for (size_t i = 0; i < span.count; i++) {
            if (memcmp(values + i * size, value_of(&records[i], a), size) == 0)
                continue;
            print_error("%s[%zu] of %u is wrong\n", fields[a].name, i, span.count);
            _assert_memory_equal(values + i * size, value_of(&records[i], a), size, file, line);
        }
    }
}

void test_canvas_draw_records(test_canvas *canvas, const test_record *records, size_t count) {
    myr_sprite_desc *sprites = test_scratch(canvas->stage, count, sizeof *sprites);
    for (size_t i = 0; i < count; i++)
        sprites[i] = records[i].sprite;
    test_canvas_draw(canvas, (myr_layer_desc){0}, sprites, count);
}
