/* Choosing an adapter, and describing it. */
#ifndef MYR_GPU_ADAPTER_H
#define MYR_GPU_ADAPTER_H

#include "base/env.h"

#include <webgpu.h>

/* `wanted` is part of a name, an index, or null or empty for the fastest. */
myr_status myr_adapter_choose(myr_env *env, WGPUInstance instance, const char *wanted,
                              WGPUAdapter *chosen);

/* Fills in the names and `software`, and returns a rank: the greater, the faster. */
int myr_adapter_describe(WGPUAdapter adapter, myr_adapter_info *info);

/* True for data-centre cards, which run graphics stages on a few of their processors. */
bool myr_adapter_has_few_raster_units(const myr_adapter_info *info);

#endif
