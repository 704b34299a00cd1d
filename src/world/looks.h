// What to draw for a character, for its weapons and for the map. All of it lasts until the next reload.
#ifndef YOMP_WORLD_LOOKS_H
#define YOMP_WORLD_LOOKS_H

#include "pose/puppet.h"
#include "world/level.h"

typedef struct yomp_looks {
    const yomp_puppet *puppet;
    const bool *shown; ///< For a character: by node.
    int node;          ///< For a weapon: this and its descendants.
} yomp_looks;

/// Both are false where there is nothing to draw.
bool yomp_character_looks(const yomp_world *world, yomp_id id, yomp_looks *looks);
/// With an `id` of 0, as whichever character last held that weapon had it.
bool yomp_weapon_looks(const yomp_world *world, yomp_id id, const char *weapon, yomp_looks *looks);

/// For its ladders, its gravity, and what the map declares of each thing.
const yomp_level *yomp_level_looks(const yomp_world *world);

#endif
