// Worlds that must load, and seeded random input for their characters.
#ifndef YOMP_TESTS_PLAY_H
#define YOMP_TESTS_PLAY_H

#include "reference.h"

/// These end the program, with the engine's message, if the engine refuses.
yomp_world *create_world(yomp_world_def def);
yomp_id spawn(yomp_world *world, yomp_spawn_def def);
yomp_character_state read_character(const yomp_world *world, yomp_id id);

/// Call before each tick. Now and then it steers, jumps, dodges, or changes gait or stance.
void move_at_random(yomp_world *world, yomp_id id, dice *dice);
/// The same, and it climbs, dives and surfaces too.
void roam_at_random(yomp_world *world, yomp_id id, dice *dice);
/// Likewise: it aims, fires, reloads, strikes, blocks, throws, or takes one of `weapons`, which ends with
/// NULL.
void fight_at_random(yomp_world *world, yomp_id id, const char *const *weapons, dice *dice);
/// In any direction, at up to `speed`.
void push_at_random(yomp_world *world, yomp_id id, double speed, dice *dice);

#endif
