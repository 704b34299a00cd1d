// What `make bench` times that `yomp bench` does not, besides Bullet.
#include "bench/controller.h"
#include "ghosts.h"
#include "props.h"
#include "recording.h"

const yomp_extra_bench yomp_extra_benches[] = {
    {"ghosts", time_ghosts}, {"props", time_props}, {"recording", time_recording}, {0}};
