// A step is a function of the character and of a few things around it. So once a step has changed nothing but
// the animation's counters, and read nothing that changes by itself, every later one would do the same. The
// character then dozes: only those counters move, until something wakes it or comes near. Dozing is not part
// of the state, and changes no bit of it.
#ifndef YOMP_WORLD_DOZE_H
#define YOMP_WORLD_DOZE_H

#include "world/world.h"

/// Whether this step is worth watching. One who stands still but cannot doze pays for that only now and then.
static inline bool yomp_is_drowsy(const yomp_world *world, uint32_t place) {
    const uint64_t ticks_between_tries = 16;
    const yomp_character *character = yomp_character_at(world, place);
    return (world->totals.tick + place) % ticks_between_tries == 0 && !world->duty.predicts &&
           !world->shadows.items[place].figure && character->body.mode == YOMP_ON_GROUND &&
           vec3_is_zero(character->body.velocity) && !character->activity.busy;
}

void yomp_step_and_doze_off(yomp_worker *worker, uint32_t place,
                            void (*step)(yomp_worker *worker, uint32_t place));
/// Takes a dozing character's step, or wakes it and returns false.
bool yomp_doze_on(yomp_worker *worker, uint32_t place);

#endif
