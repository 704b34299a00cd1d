// The part of the state that one player is sent exactly, and predicts.
#ifndef YOMP_NET_PORTION_H
#define YOMP_NET_PORTION_H

#include "net/wire.h"

enum { YOMP_MAX_SENT_ZONES = 14 };

/// Followed by the character, if there is one, and then by the projectiles.
typedef struct yomp_portion {
    uint32_t character_size, projectile_count;
    yomp_key zones[YOMP_MAX_SENT_ZONES]; ///< That the character is in, and then zeros.
} yomp_portion;

/// NULL if it has none.
const yomp_character *yomp_hero_in(const yomp_text *portion);
/// Whether a projectile is within `reach` of its character.
bool yomp_is_under_fire(const yomp_text *portion, float reach);
/// Replaces the content of `portion`. Where there are too many projectiles, its own and the nearest are kept.
void yomp_save_portion(const yomp_world *world, yomp_id id, yomp_text *portion);
bool yomp_is_sound_portion(yomp_world *world, const yomp_text *portion);
/// Puts a sound one into a world, whose occupancies must be those of the same tick. False when memory runs
/// out.
bool yomp_load_portion(yomp_world *world, const yomp_text *portion, bool pose);

/// What a thing is sent as a delta against: the parts of it that follow from the map.
yomp_thing_state yomp_plain_thing(const yomp_world *world, size_t index);

#endif
