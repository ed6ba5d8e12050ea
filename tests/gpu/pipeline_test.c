#include "gpu/pipeline.h"
#include "support/gpu.h"

static const myr_wgsl store = {"store",
                               "var<storage, read_write> result: array<u32>;\n"
                               "@compute @workgroup_size(1) fn main() { result[0] = $VALUE; }\n",
                               1};

static myr_shader storing(uint32_t value) {
    return (myr_shader){{&store}, {{"VALUE", value}}};
}

static void assert_stores(myr_gpu *gpu, uint32_t value) {
    myr_buffer result = {0};
    assert_ok(myr_buffer_ensure(gpu, &result, "a test", sizeof value));
    myr_gpu_dispatch(gpu, &(myr_program){storing(value), {{"result", &result}}}, 1);
    assert_ok(myr_gpu_check(gpu));
    uint32_t stored = 0;
    test_download(gpu, &result, 0, &stored, sizeof stored);
    assert_int_equal(stored, value);
    myr_buffer_release(gpu, &result);
}

static void idle_pipelines_give_way_to_new_ones(void **state) {
    myr_gpu *gpu = *state;
    myr_shader daily = storing(0);
    myr_pipeline *kept = myr_pipeline_get(gpu, &daily, NULL);
    assert_non_null(kept);
    kept->next_evicted = 7; /* one made afresh would have 0 */
    assert_stores(gpu, 1);
    for (uint32_t value = 2; value < MYR_CACHED_PIPELINES + 50; value++) {
        myr_shader once = storing(value);
        assert_ok(myr_gpu_compile(gpu, &once));
        assert_int_equal(myr_pipeline_get(gpu, &daily, NULL)->next_evicted, 7);
        assert_ok(myr_gpu_submit(gpu));
    }
    assert_int_equal(gpu->pipelines.count, MYR_CACHED_PIPELINES);
    assert_stores(gpu, 1);
}

int main(void) {
    const struct CMUnitTest tests[] = {cmocka_unit_test(idle_pipelines_give_way_to_new_ones)};
    return cmocka_run_group_tests(tests, test_open_gpu, test_close_gpu);
}
