// A character's own state and rules, for the panels that show them. Both last until the world next changes.
#ifndef YOMP_VIEW_INSIDES_H
#define YOMP_VIEW_INSIDES_H

#include "world/state.h"

typedef struct yomp_insides {
    const yomp_character *character; ///< NULL if there is no such one.
    const yomp_kit *kit;
} yomp_insides;

yomp_insides yomp_insides_of(const yomp_world *world, yomp_id id);

#endif
