// Two ghosts of one excerpt, under the old rules and the new, and how they differ.
#ifndef YOMP_TIME_GHOSTS_H
#define YOMP_TIME_GHOSTS_H

#include "time/amendments.h"
#include "time/ghost.h"

/// Seconds of processor time for ghosts to be given on the frame of a reload, and on each later one.
#define YOMP_FIRST_GHOST_WORK 0.02
#define YOMP_LATER_GHOST_WORK 0.005

typedef enum yomp_side { YOMP_OLD, YOMP_NEW, YOMP_GHOSTS } yomp_side;

/// Zero is none.
typedef struct yomp_ghosts {
    yomp_excerpt excerpt;
    yomp_ghost sides[YOMP_GHOSTS];
    bool raised;
    double hz;

    // Over the ticks that both have run.
    size_t compared;  ///< Footfalls.
    size_t parted_at; ///< The first at which they are a millimetre apart, or 0.
    double widest_gap, last_gap;
    yomp_amendments changes; ///< To the kits that the hero has had in hand.
    bool map_changed;
} yomp_ghosts;

/// Starts both on a copy of the excerpt.
bool yomp_ghosts_raise(yomp_ghosts *ghosts, const yomp_world *original, const yomp_excerpt *excerpt,
                       const yomp_editions *old_rules, const yomp_editions *new_rules, yomp_error *error);
/// Starts the new one again under other rules, and leaves the old one as it is.
bool yomp_ghosts_renew(yomp_ghosts *ghosts, const yomp_world *original, const yomp_editions *new_rules,
                       yomp_error *error);
/// Simulates on, the one that is behind first, until both are finished or it has used that much processor
/// time.
void yomp_ghosts_work(yomp_ghosts *ghosts, double seconds);
void yomp_ghosts_free(yomp_ghosts *ghosts);

static inline bool yomp_ghosts_finished(const yomp_ghosts *ghosts) {
    return ghosts->sides[YOMP_OLD].finished && ghosts->sides[YOMP_NEW].finished;
}

/// Metres between the two, at a number of ticks from the first.
static inline double yomp_ghosts_gap(const yomp_ghosts *ghosts, double ticks) {
    return point_distance(yomp_ghost_position(&ghosts->sides[YOMP_OLD], ticks),
                          yomp_ghost_position(&ghosts->sides[YOMP_NEW], ticks));
}

#endif
