// The kernels for any processor.
#define LANES 4
#include "collide/gather_lanes.h"
#include "collide/kernel_lanes.h"

yomp_kernels yomp_kernels_4_wide(void) {
    return (yomp_kernels){LANES, gather, rest, nearest};
}
