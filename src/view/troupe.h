// Every character in the world but the hero, as it is drawn, whoever spawned it.
#ifndef YOMP_VIEW_TROUPE_H
#define YOMP_VIEW_TROUPE_H

#include "base/memory.h"
#include "view/likeness.h"

/// All the hits of one tick, so that pellets add up.
typedef struct yomp_wound {
    double damage;
    const char *zone; ///< Of the last of them.
    int hits;
    uint64_t tick;
    double time; ///< The world's.
} yomp_wound;

typedef struct yomp_member {
    yomp_likeness likeness;
    yomp_vec3 colour;
    double health, full_health; ///< Both 0 if its profile has no such var.
    yomp_wound wound;           ///< Its last.
    uint32_t revision;          ///< The world's, when it was last posed.
} yomp_member;

/// Zero is none.
typedef struct yomp_troupe {
    YOMP_ARRAY(yomp_member) members; ///< In order of id.
} yomp_troupe;

void yomp_troupe_free(yomp_troupe *troupe);
/// Takes in who has come and gone, and takes note of the world's present tick if it has not yet.
void yomp_troupe_note(yomp_troupe *troupe, const yomp_world *world, yomp_id hero);
/// The same, and then shows each at a fraction of the way from the tick before.
void yomp_troupe_follow(yomp_troupe *troupe, const yomp_world *world, yomp_id hero, double blend);
/// Takes note of a `hit` event, if it is on one of them.
void yomp_troupe_note_hit(yomp_troupe *troupe, const yomp_world *world, const yomp_event *hit);
/// NULL if there is none.
yomp_member *yomp_troupe_find(const yomp_troupe *troupe, yomp_id id);

static inline bool yomp_member_is_dead(const yomp_member *member) {
    return member->full_health > 0 && member->health <= 0;
}

#endif
