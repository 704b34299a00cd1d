#include "world/props.h"

bool yomp_make_room_for_props(yomp_world *world) {
    return world != NULL;
}

void yomp_step_props(yomp_world *world) {
    (void)world;
}
