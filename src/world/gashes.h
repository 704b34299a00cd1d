// Whom each character's last swing has struck, so that it strikes nobody twice. Few have any, so they are
// kept apart from the characters.
#ifndef YOMP_WORLD_GASHES_H
#define YOMP_WORLD_GASHES_H

#include "world/world.h"

/// False if the swing has struck that victim already, or as many as it may.
bool yomp_may_gash(const yomp_world *world, yomp_gash gash);
/// False when memory runs out.
bool yomp_add_gash(yomp_world *world, yomp_gash gash);
void yomp_forget_gashes(yomp_world *world, yomp_id wielder);

#endif
