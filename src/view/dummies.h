// Characters to shoot at, one on each of the map's markers `target_1`, `target_2` and so on.
#ifndef YOMP_VIEW_DUMMIES_H
#define YOMP_VIEW_DUMMIES_H

#include "view/likeness.h"

enum { YOMP_MOST_DUMMIES = 16 };

typedef struct yomp_dummy {
    yomp_likeness likeness;
    double health, full_health; ///< Both 0 if its profile has no such var.

    // Its last wound: all the hits of one tick, so that pellets add up.
    double damage;
    const char *zone; ///< Of the last of them.
    int hits;
    uint64_t hit_tick;
    double hit_at; ///< In the world's time.
} yomp_dummy;

/// Zero is none.
typedef struct yomp_dummies {
    yomp_dummy items[YOMP_MOST_DUMMIES];
    int count;
} yomp_dummies;

/// Replaces them all with fresh ones, up to the first number that has no marker.
void yomp_dummies_place(yomp_dummies *dummies, yomp_world *world);
void yomp_dummies_clear(yomp_dummies *dummies, yomp_world *world);
/// Call once a frame, with the frame's blend.
void yomp_dummies_follow(yomp_dummies *dummies, const yomp_world *world, double blend);
/// Takes note of a `hit` event, if it is on one of them.
void yomp_dummies_note_hit(yomp_dummies *dummies, const yomp_world *world, const yomp_event *hit);

static inline bool yomp_dummy_is_dead(const yomp_dummy *dummy) {
    return dummy->full_health > 0 && dummy->health <= 0;
}

#endif
