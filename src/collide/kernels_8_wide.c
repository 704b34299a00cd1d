// The kernels for processors with AVX2. Nothing here runs on any other.
#include "collide/nearby.h"

#ifdef __x86_64__
#include <immintrin.h>
#include <string.h>

#ifdef __clang__
#pragma clang attribute push(__attribute__((target("avx2,popcnt"))), apply_to = function)
#else
#pragma GCC target("avx2,popcnt")
#endif

#define LANES 8
#include "collide/gather_lanes.h"
#include "collide/kernel_lanes.h"

yomp_kernels yomp_kernels_8_wide(void) {
    return (yomp_kernels){LANES, gather, rest, nearest};
}

#ifdef __clang__
#pragma clang attribute pop
#endif
#endif
