#include "support/gpu.h"

#include <string.h>

int test_open_gpu(void **state) {
    static myr_env env;
    static myr_gpu gpu;
    *state = &gpu;
    return myr_gpu_open(&gpu, &env, NULL) != MYR_OK;
}

int test_close_gpu(void **state) {
    myr_gpu_close(*state);
    return 0;
}

myr_buffer test_buffer(myr_gpu *gpu, const void *data, size_t bytes) {
    myr_buffer buffer = {0};
    assert_ok(myr_buffer_ensure(gpu, &buffer, "a test's data", bytes));
    assert_ok(myr_gpu_upload(gpu, &buffer, 0, data, bytes));
    return buffer;
}

void test_download(myr_gpu *gpu, const myr_buffer *buffer, uint64_t offset, void *out,
                   size_t bytes) {
    assert_ok(myr_gpu_check(gpu));
    myr_mapping *download = myr_download_create(gpu, bytes);
    assert_non_null(download);
    myr_gpu_copy(gpu, buffer, offset, &download->buffer, 0, bytes);
    const void *arrived = myr_download_wait(gpu, download);
    assert_non_null(arrived);
    if (arrived && bytes)
        memcpy(out, arrived, bytes);
    myr_download_abandon(gpu, download);
}
