// Checks the parts of a snapshot, which may come from anywhere, before a world takes them. Whatever passes is
// safe to step and to pose, though it need not be a state that any play leads to.
#ifndef YOMP_WORLD_STATE_CHECKS_H
#define YOMP_WORLD_STATE_CHECKS_H

#include "world/snapshot.h"

/// What the numbers in a saved character stand for.
typedef struct yomp_saved_layout {
    const yomp_kit *kit; ///< Today's.
    yomp_name_list spaces[YOMP_STORED_SPACES];
} yomp_saved_layout;

/// A snapshot whose parts are known to lie within it. They need not be aligned.
typedef struct yomp_saved_state {
    yomp_snapshot_header header;
    const char *totals, *characters, *projectiles, *items, *figures, *things, *occupancies, *gashes;
    yomp_saved_layout *layouts;
    yomp_character *character; ///< Room for the one being looked at.
    bool same_rules;
} yomp_saved_state;

/// NULL if it has none for them.
const yomp_saved_layout *yomp_find_layout(const yomp_saved_state *saved, yomp_key character, yomp_key weapon);
/// Aligned, which may take a copy that lasts until the next.
const yomp_character *yomp_saved_character(const yomp_saved_state *saved, uint32_t place);

/// The error names the first field that is out of range.
bool yomp_check_state(yomp_world *world, const yomp_saved_state *saved, yomp_error *error);

/// The same for single records, under the world's own rules and level. The character has `size` bytes.
bool yomp_is_sound_character(yomp_world *world, const yomp_character *character, size_t size);
bool yomp_is_sound_projectile(yomp_world *world, const yomp_projectile *projectile);
bool yomp_is_sound_thing(yomp_world *world, const yomp_thing_state *thing);

#endif
