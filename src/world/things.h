// What things do in a tick, and what they tell characters and props.
#ifndef YOMP_WORLD_THINGS_H
#define YOMP_WORLD_THINGS_H

#include "world/world.h"

static inline const yomp_pieces *yomp_pieces_of(const yomp_world *world) {
    return &world->level->terrain.mesh.pieces;
}

// ---- things.c

/// A thing's index, or -1.
int yomp_find_thing(const yomp_level *level, yomp_key key);
/// Allocates all that this level's things need.
bool yomp_make_room_for_things(yomp_world *world);
/// Gives each thing its state from `saved`, by name, or else as the map has it.
void yomp_take_things(yomp_world *world, const void *saved, size_t count);
/// Puts a thing back as the map has it.
void yomp_reset_thing(yomp_world *world, uint32_t index);
/// Works out where things are from their states, with no time passing, and shows the pieces that.
void yomp_place_things(yomp_world *world);
/// The first part of a tick: motions, then props; then whatever would crush a character is held back.
void yomp_move_things(yomp_world *world);

// ---- course.c

/// Where a motion has a thing, in its parent's frame.
yomp_transform yomp_along_course(const yomp_thing *thing, double seconds);
/// A clock after one more tick. Sets `leapt` if that took the thing back to its start.
double yomp_advance_clock(const yomp_course *course, double clock, bool backward, double hz, bool *leapt);

/// Whether a trip that runs once is at its end.
bool yomp_has_arrived(const yomp_course *course, double clock, bool backward, double hz);

// ---- surroundings.c

yomp_vec3 yomp_gravity_at(const yomp_level *level, yomp_point at);
/// The share of the line from `from` that is in water. `water` is set for the volume that holds the most of
/// it, with its flow along the world's axes. A line of no length is all in or all out.
float yomp_water_along(const yomp_level *level, yomp_point from, yomp_vec3 line, yomp_water *water);
/// Whether a capsule round that line does.
bool yomp_touches_zone(const yomp_level *level, int index, yomp_point start, yomp_vec3 along, float radius);
/// Each zone that it touches, in turn, and then -1. Start `cursor` at 0.
int yomp_next_zone(const yomp_level *level, yomp_point from, yomp_vec3 line, float radius, uint32_t *cursor);
/// Gravity and water, as they bear on a character where it is. It changes nothing but the mover.
void yomp_sense_surroundings(yomp_worker *worker);
/// The same in its step, where they and the zones act on it.
void yomp_feel_surroundings(yomp_worker *worker);
/// For yomp_mover's `look_around`.
void yomp_look_around(yomp_mover *mover);

// ---- zones.c and commands.c

/// The last part of a tick: who has fallen out of the level, and who has entered or left a zone.
void yomp_watch_zones(yomp_world *world);
/// A command that is known to suit the thing. Follow it with yomp_place_things.
void yomp_obey(yomp_world *world, uint32_t index, const yomp_command *command);
/// Why a verb does not suit a thing, or NULL.
const char *yomp_objection(const yomp_thing *thing, yomp_verb verb);

/// By yomp_verb; ends with NULL.
extern const char *const yomp_verb_names[];

#endif
