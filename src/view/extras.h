// The characters that the playground adds: targets to shoot at, and bots that wander. Each kind is known by
// its team, and nothing is kept outside the world, so a rewind or a recording needs no more than that.
#ifndef YOMP_VIEW_EXTRAS_H
#define YOMP_VIEW_EXTRAS_H

#include "view/start.h"

enum { YOMP_TARGET_TEAM = 254, YOMP_BOT_TEAM = 255, YOMP_MOST_TARGETS = 16 };

/// Replaces the targets with fresh ones, on the markers `target_1`, `target_2` and so on while they last.
void yomp_place_targets(yomp_world *world);
/// Replaces the bots with `count` fresh ones, on open ground round the start.
void yomp_place_bots(yomp_world *world, const yomp_start *start, int count);
/// Gives the bots their input. They keep clear of `hero`. Call it once between each two ticks.
void yomp_steer_bots(yomp_world *world, const yomp_start *start, int count, yomp_point hero);

#endif
