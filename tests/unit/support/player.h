// One player with a mouse, as the playground feeds it: the costliest input to record.
#ifndef YOMP_TESTS_PLAYER_H
#define YOMP_TESTS_PLAYER_H

#include "play.h"

/// A stock soldier with a rifle, at the start of `gym`.
yomp_id player_spawn(yomp_world *world);
/// Runs, fights and turns the view and the camera on every tick, for that many ticks.
void player_play(yomp_world *world, yomp_id id, int ticks);

#endif
