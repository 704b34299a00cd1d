#include "time/ghosts.h"

/// Metres.
static const double LEAST_GAP = 0.001;
/// Reading the clock is a system call, and costs as much as a small world's tick.
enum { TICKS_BETWEEN_LOOKS = 8 };

static void compare_kits(yomp_ghosts *ghosts, size_t footfall) {
    const yomp_ghost *new_ghost = &ghosts->sides[YOMP_NEW];
    const yomp_kit *kit = yomp_ghost_kit(new_ghost, footfall);
    if (footfall && kit == yomp_ghost_kit(new_ghost, footfall - 1))
        return;
    const yomp_kit *old_kit = yomp_find_kit(ghosts->sides[YOMP_OLD].understudy.world->rulebook,
                                            kit->character_key, kit->weapon_key);
    if (old_kit && old_kit->hash != kit->hash)
        yomp_find_amendments(&ghosts->changes, old_kit, kit);
}

static void compare(yomp_ghosts *ghosts) {
    for (; ghosts->compared < ghosts->sides[YOMP_OLD].footfalls.count &&
           ghosts->compared < ghosts->sides[YOMP_NEW].footfalls.count;
         ghosts->compared++) {
        ghosts->last_gap = yomp_ghosts_gap(ghosts, (double)ghosts->compared);
        ghosts->widest_gap = max_double(ghosts->widest_gap, ghosts->last_gap);
        if (!ghosts->parted_at && ghosts->last_gap >= LEAST_GAP)
            ghosts->parted_at = ghosts->compared;
        compare_kits(ghosts, ghosts->compared);
    }
}

bool yomp_ghosts_renew(yomp_ghosts *ghosts, const yomp_world *original, const yomp_editions *new_rules,
                       yomp_error *error) {
    yomp_ghost *sides = ghosts->sides;
    ghosts->raised = yomp_ghost_raise(&sides[YOMP_NEW], original, new_rules, &ghosts->excerpt, error);
    if (!ghosts->raised)
        return false;
    ghosts->compared = ghosts->parted_at = 0;
    ghosts->widest_gap = 0;
    ghosts->changes = (yomp_amendments){0};
    ghosts->map_changed =
        sides[YOMP_OLD].understudy.world->level->hash != sides[YOMP_NEW].understudy.world->level->hash;
    compare(ghosts);
    return true;
}

bool yomp_ghosts_raise(yomp_ghosts *ghosts, const yomp_world *original, const yomp_excerpt *excerpt,
                       const yomp_editions *old_rules, const yomp_editions *new_rules, yomp_error *error) {
    ghosts->raised = false;
    ghosts->hz = original->clock.hz;
    return (yomp_excerpt_copy(&ghosts->excerpt, excerpt) || yomp_out_of_memory(error)) &&
           yomp_ghost_raise(&ghosts->sides[YOMP_OLD], original, old_rules, &ghosts->excerpt, error) &&
           yomp_ghosts_renew(ghosts, original, new_rules, error);
}

static yomp_ghost *furthest_behind(yomp_ghosts *ghosts) {
    yomp_ghost *old_ghost = &ghosts->sides[YOMP_OLD], *new_ghost = &ghosts->sides[YOMP_NEW];
    if (old_ghost->finished || new_ghost->finished)
        return old_ghost->finished ? new_ghost : old_ghost;
    return old_ghost->footfalls.count <= new_ghost->footfalls.count ? old_ghost : new_ghost;
}

void yomp_ghosts_work(yomp_ghosts *ghosts, double seconds) {
    if (!ghosts->raised || yomp_ghosts_finished(ghosts))
        return;
    double deadline = yomp_thread_seconds() + seconds;
    do {
        for (int i = 0; i < TICKS_BETWEEN_LOOKS; i++)
            yomp_ghost_step(furthest_behind(ghosts));
    } while (!yomp_ghosts_finished(ghosts) && yomp_thread_seconds() < deadline);
    compare(ghosts);
}

void yomp_ghosts_free(yomp_ghosts *ghosts) {
    for (int side = 0; side < YOMP_GHOSTS; side++)
        yomp_ghost_free(&ghosts->sides[side]);
    yomp_excerpt_free(&ghosts->excerpt);
    *ghosts = (yomp_ghosts){0};
}
