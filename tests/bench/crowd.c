#include "crowd.h"

#include "../unit/support/essential.h"
#include "base/system.h"

enum { TICKS = 600, TICKS_BETWEEN_TURNS = 60, GROUNDED_TICKS_A_JUMP = 120 };
/// Metres below the level at which a character starts again.
#define LOST_BELOW 5.0

typedef struct runner {
    /// Apart, so that one peer's extra jump or fall does not change the headings.
    dice starts, headings, jumps;
    double yaw;
    reading last;
} runner;

typedef struct race {
    const controller *mover;
    const course *track;
    void *crowd;
    runner *runners;
    outcome total;
} race;

static void start(race *run, int index) {
    runner *each = &run->runners[index];
    each->last = (reading){roll_start(run->track, &each->starts), false};
    run->mover->place(run->crowd, index, each->last.feet);
    run->mover->steer(run->crowd, index, each->yaw);
}

static void give_orders(race *run, int index, int tick) {
    runner *each = &run->runners[index];
    if (tick % TICKS_BETWEEN_TURNS == 0) {
        each->yaw = roll(&each->headings, -180, 180);
        run->mover->steer(run->crowd, index, each->yaw);
    }
    if (one_in(&each->jumps, GROUNDED_TICKS_A_JUMP) && each->last.grounded)
        run->mover->jump(run->crowd, index);
}

static void take_reading(race *run, int index) {
    runner *each = &run->runners[index];
    reading now = run->mover->read(run->crowd, index);
    run->total.distance += hypot(now.feet.x - each->last.feet.x, now.feet.z - each->last.feet.z);
    run->total.grounded += now.grounded;
    each->last = now;
    if (now.feet.y < run->track->place.extent.low.y - LOST_BELOW)
        start(run, index);
}

static dice fresh_dice(dice *seeds) {
    return (dice){(uint64_t)roll(seeds, 0, 0x1p53)};
}

outcome run_crowd(const controller *mover, const course *track, int characters, bool collide) {
    crowd_def def = {track->path.text, (const yomp_point *)track->place.triangles, track->place.count,
                     characters, collide};
    race run = {mover, track, mover->create(&def), allocate(characters, sizeof(runner)), {0, 0, 0}};
    dice seeds = {1};
    for (int i = 0; i < characters; i++) {
        run.runners[i].starts = fresh_dice(&seeds);
        run.runners[i].headings = fresh_dice(&seeds);
        run.runners[i].jumps = fresh_dice(&seeds);
        start(&run, i);
    }
    for (int tick = 0; tick < TICKS; tick++) {
        for (int i = 0; i < characters; i++)
            give_orders(&run, i, tick);
        double began = yomp_thread_seconds();
        mover->step(run.crowd);
        run.total.microseconds += 1e6 * (yomp_thread_seconds() - began);
        for (int i = 0; i < characters; i++)
            take_reading(&run, i);
    }
    mover->destroy(run.crowd);
    free(run.runners);
    double character_ticks = (double)characters * TICKS;
    return (outcome){run.total.microseconds / character_ticks, run.total.distance / characters,
                     run.total.grounded / character_ticks};
}
