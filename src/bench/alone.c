// The yomp command is timed beside no peer.
#include "bench/controller.h"

const yomp_controller *const yomp_bench_peer = NULL;
const yomp_extra_bench yomp_extra_benches[] = {{0}};
