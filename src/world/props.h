// Props: rigid spheres and boxes.
#ifndef YOMP_WORLD_PROPS_H
#define YOMP_WORLD_PROPS_H

#include "world/things.h"

/// Allocates all that this level's props need in a tick.
bool yomp_make_room_for_props(yomp_world *world);
/// Moves each prop's state through a tick. The other things have moved already, and the characters have not.
void yomp_step_props(yomp_world *world);

#endif
