#include "parallel/paths.h"

#include "test_shaders.h"

#include <float.h>
#include <math.h>

/* Embedded in the library. */
extern const myr_wgsl myr_wgsl_parallel_float_key;

typedef struct gpu_pairs {
    myr_buffer keys[2], values[2];
} gpu_pairs;

static gpu_pairs upload_pairs(myr_gpu *gpu, const uint32_t *keys, const uint32_t *values,
                              size_t length) {
    gpu_pairs pairs;
    for (size_t side = 0; side < 2; side++) {
        pairs.keys[side] = test_buffer(gpu, keys, length * 4);
        pairs.values[side] = test_buffer(gpu, values, length * 4);
    }
    return pairs;
}

static void release_pairs(myr_gpu *gpu, gpu_pairs *pairs) {
    for (size_t side = 0; side < 2; side++) {
        myr_buffer_release(gpu, &pairs->keys[side]);
        myr_buffer_release(gpu, &pairs->values[side]);
    }
}

static uint32_t sort_on_gpu(trial *run, const gpu_pairs *pairs, extent size, uint32_t key_bits) {
    myr_sort_buffers buffers = {{&pairs->keys[0], &pairs->keys[1]},
                                {&pairs->values[0], &pairs->values[1]}};
    return myr_sort_pairs(&run->parallel, buffers, count_of(run, size), key_bits);
}

/* Two counting sorts, by the low and the high half of the key. */
static void sort_on_cpu(uint32_t *keys, uint32_t *values, size_t length) {
    uint32_t *old_keys = malloc(length * 4 + 1);
    uint32_t *old_values = malloc(length * 4 + 1);
    for (uint32_t shift = 0; shift < 32; shift += 16) {
        uint32_t *places = calloc(65537, 4);
        memcpy(old_keys, keys, length * 4);
        memcpy(old_values, values, length * 4);
        for (size_t i = 0; i < length; i++)
            places[(old_keys[i] >> shift & 0xFFFF) + 1]++;
        for (size_t half = 0; half < 65536; half++)
            places[half + 1] += places[half];
        for (size_t i = 0; i < length; i++) {
            uint32_t place = places[old_keys[i] >> shift & 0xFFFF]++;
            keys[place] = old_keys[i];
            values[place] = old_values[i];
        }
        free(places);
    }
    free(old_keys);
    free(old_values);
}

/* Keys are random in the bits of `varying`, and ones in the rest. */
static void check_keys(trial *run, extent size, uint32_t key_bits, uint32_t varying) {
    size_t length = (size_t)size.most + GUARD_WORDS;
    uint32_t *keys = random_words(run, length);
    uint32_t *values = random_words(run, length);
    for (size_t i = 0; i < length_of(size); i++)
        keys[i] = (keys[i] | ~varying) & (uint32_t)((1ULL << key_bits) - 1);
    gpu_pairs pairs = upload_pairs(run->parallel.gpu, keys, values, length);
    uint32_t side = sort_on_gpu(run, &pairs, size, key_bits);
    assert_in_range(side, 0, key_bits == 32 ? 0 : 1);

    sort_on_cpu(keys, values, length_of(size));
    assert_words(run, size, &pairs.keys[side], keys, length);
    assert_words(run, size, &pairs.values[side], values, length);
    release_pairs(run->parallel.gpu, &pairs);
    free(keys);
    free(values);
}

static void check_two_passes(trial *run, extent size) {
    check_keys(run, size, 16, 0xF3CF);
}

PATH_TEST(lengths_at_each_boundary) {
    at_each_boundary(run, check_two_passes);
}

PATH_TEST(every_number_of_key_bits) {
    for (uint32_t key_bits = 0; key_bits <= 32; key_bits++) {
        check_keys(run, (extent){.most = 300}, key_bits, UINT32_MAX);
        check_keys(run, (extent){.most = 2500}, key_bits, UINT32_MAX);
    }
}

PATH_TEST(ties_keep_their_order) {
    check_keys(run, (extent){.most = 100003}, 32, 0x81010301);
    check_keys(run, (extent){.most = 2048}, 32, 0);
    check_keys(run, (extent){.most = 5000}, 32, 0);
}

PATH_TEST(random_lengths_and_keys) {
    for (int i = 0; i < 20; i++) {
        extent size = random_extent(run);
        uint32_t key_bits = 1 + test_random(&run->seed) % 32;
        check_keys(run, size, key_bits, test_random(&run->seed));
    }
}

PATH_TEST(either_side_of_the_change_to_large_tiles) {
    check_keys(run, (extent){600000, true, 524288}, 8, UINT32_MAX);
    check_keys(run, (extent){600000, true, 524289}, 16, UINT32_MAX);
}

/* Other tests give little workgroup memory to the portable path alone. */
PATH_TEST(with_the_other_amount_of_workgroup_memory) {
    uint32_t *limit = &run->parallel.gpu->limits.maxComputeWorkgroupStorageSize;
    uint32_t usual = *limit;
    *limit = run->parallel.portable ? run->workgroup_bytes : 16384;
    check_keys(run, (extent){.most = 2000}, 32, UINT32_MAX);
    check_keys(run, (extent){.most = 4096}, 32, UINT32_MAX);
    check_keys(run, (extent){.most = 530001}, 8, UINT32_MAX);
    *limit = usual;
}

PATH_TEST(a_failed_sort_does_not_spoil_the_next) {
    myr_gpu *gpu = run->parallel.gpu;
    enum { LENGTH = 5000 };
    uint32_t *words = random_words(run, LENGTH);
    myr_buffer keys = test_buffer(gpu, words, LENGTH * sizeof *words);
    gpu->env->log = test_ignore_log;
    myr_sort_pairs(&run->parallel, (myr_sort_buffers){.keys = {&keys}}, (myr_count){.most = LENGTH},
                   32);
    assert_int_equal(myr_gpu_check(gpu), MYR_ERROR_SHADER);
    assert_error(&gpu->env->error, MYR_ERROR_SHADER, "nothing is bound to values");
    gpu->env->log = NULL;
    check_keys(run, (extent){.most = LENGTH}, 32, UINT32_MAX);
    myr_buffer_release(gpu, &keys);
    free(words);
}

PATH_TEST(more_tiles_than_workgroups) {
    check_keys(run, (extent){.most = 1280 * 4096 + 1}, 8, UINT32_MAX);
}

LONG_PATH_TEST(the_longest) {
    uint32_t most = longest_length(run, 4);
    check_keys(run, (extent){.most = most}, 32, UINT32_MAX);
    check_keys(run, (extent){10000000, true, 370000}, 32, UINT32_MAX);
}

typedef struct numbered_float {
    float value;
    uint32_t number;
} numbered_float;

static int compare_floats(const void *left, const void *right) {
    const numbered_float *a = left;
    const numbered_float *b = right;
    if (!isnan(a->value) != !isnan(b->value))
        return isnan(a->value) ? 1 : -1;
    if (islessgreater(a->value, b->value))
        return a->value < b->value ? -1 : 1;
    return a->number < b->number ? -1 : 1;
}

PATH_TEST(floats_sort_by_value_with_nans_last) {
    enum { LENGTH = 4000 };
    static const float special[] = {0, FLT_TRUE_MIN, FLT_MIN / 2, FLT_MIN,
                                    1, FLT_MAX,      INFINITY,    NAN};
    static numbered_float floats[LENGTH];
    static uint32_t numbers[LENGTH];
    uint32_t *bits = random_words(run, LENGTH);
    for (uint32_t i = 0; i < LENGTH; i++) {
        if (i % 3 == 0) {
            uint32_t sign = bits[i] & 0x80000000U;
            memcpy(&bits[i], &special[bits[i] % MYR_COUNT_OF(special)], 4);
            bits[i] |= sign;
        }
        memcpy(&floats[i].value, &bits[i], 4);
        numbers[i] = floats[i].number = i;
    }
    myr_gpu *gpu = run->parallel.gpu;
    gpu_pairs pairs = upload_pairs(gpu, bits, numbers, LENGTH);
    myr_program to_keys = {
        .shader.parts = {&myr_wgsl_parallel_float_key, &myr_wgsl_parallel_float_keys},
        .bindings = {{"words", &pairs.keys[0]}}};
    myr_gpu_dispatch(gpu, &to_keys, myr_divide_up(LENGTH, 64));
    extent size = {.most = LENGTH};
    sort_on_gpu(run, &pairs, size, 32);

    qsort(floats, LENGTH, sizeof *floats, compare_floats);
    for (uint32_t i = 0; i < LENGTH; i++)
        numbers[i] = floats[i].number;
    assert_words(run, size, &pairs.values[0], numbers, LENGTH);
    release_pairs(gpu, &pairs);
    free(bits);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lengths_at_each_boundary),
        cmocka_unit_test(every_number_of_key_bits),
        cmocka_unit_test(ties_keep_their_order),
        cmocka_unit_test(random_lengths_and_keys),
        cmocka_unit_test(either_side_of_the_change_to_large_tiles),
        cmocka_unit_test(with_the_other_amount_of_workgroup_memory),
        cmocka_unit_test(a_failed_sort_does_not_spoil_the_next),
        cmocka_unit_test(more_tiles_than_workgroups),
        cmocka_unit_test(floats_sort_by_value_with_nans_last),
        cmocka_unit_test(the_longest),
    };
    return cmocka_run_group_tests(tests, test_open_gpu, test_close_gpu);
}
