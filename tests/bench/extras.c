// What `make bench` times that `yomp bench` does not, besides Bullet.
#include "bench/controller.h"
#include "ghosts.h"
#include "multiplayer.h"
#include "props.h"
#include "recording.h"

const yomp_extra_bench yomp_extra_benches[] = {{"ghosts", time_ghosts},
                                               {"multiplayer", time_multiplayer},
                                               {"props", time_props},
                                               {"recording", time_recording},
                                               {0}};
