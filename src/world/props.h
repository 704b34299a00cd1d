// Props: rigid spheres and boxes.
#ifndef YOMP_WORLD_PROPS_H
#define YOMP_WORLD_PROPS_H

#include "world/things.h"

/// Metres within which a prop heeds what it is not moving toward.
#define YOMP_PROP_MARGIN 0.02f

/// Allocates all that this level's props need in a tick.
bool yomp_make_room_for_props(yomp_world *world);
void yomp_free_props(yomp_world *world);
/// Moves each prop's state through a tick. The other things have moved already, and the characters have not.
void yomp_step_props(yomp_world *world);

/// With `more` on every side.
yomp_bounds yomp_bounds_of_prop(const yomp_thing *prop, const yomp_transform *at, float more);
/// What zones take a prop for: the largest capsule that fits along its longest side.
yomp_capsule_line yomp_core_of(const yomp_thing *prop, const yomp_transform *at, float *radius);
/// Gives a piece, if it is a prop, the blow that would give a character this velocity.
void yomp_knock_prop(yomp_world *world, int piece, yomp_point at, yomp_vec3 knockback);
/// Knocks away each prop that a blast reaches with nothing between.
void yomp_blast_props(yomp_world *world, yomp_point centre, float radius, float knockback);

#endif
