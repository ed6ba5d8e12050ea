/* For tests of the modules below the public API. */
#ifndef TESTS_SUPPORT_GPU_H
#define TESTS_SUPPORT_GPU_H

#include "gpu/dispatch.h"
#include "support/test.h"

/* A cmocka group's set-up and tear-down; its state is a myr_gpu. */
int test_open_gpu(void **state);
int test_close_gpu(void **state);

/* A storage buffer that holds `data`. */
myr_buffer test_buffer(myr_gpu *gpu, const void *data, size_t bytes);

/* Waits for the GPU, and copies part of a buffer. */
void test_download(myr_gpu *gpu, const myr_buffer *buffer, uint64_t offset, void *out,
                   size_t bytes);

#endif
