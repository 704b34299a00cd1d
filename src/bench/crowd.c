#include "bench/crowd.h"

#include "base/hash.h"
#include "base/maths.h"
#include "base/system.h"

#include <string.h>
#include <time.h>

/// In ticks.
enum { BETWEEN_TURNS = 60, GROUNDED_FOR_A_JUMP = 120, BETWEEN_SHOTS = 12, BETWEEN_RELOADS = 300 };
/// Metres below the level at which a character starts again.
#define LOST_BELOW 5.0

typedef struct runner {
    /// Apart, so that one controller's extra jump or fall does not change the headings.
    uint64_t starts, headings, jumps;
    double yaw;
    yomp_reading last;
} runner;

typedef struct race {
    const yomp_race_def *def;
    void *crowd;
    runner *runners;
    yomp_race_outcome total;
} race;

static void start(race *run, int index) {
    runner *each = &run->runners[index];
    each->last = (yomp_reading){yomp_random_start(run->def->course, &each->starts), false};
    run->def->controller->place(run->crowd, index, each->last.feet);
    if (run->def->conduct != YOMP_IDLES)
        run->def->controller->steer(run->crowd, index, each->yaw);
}

/// Each is at its own place in the round, so that every tick has its share.
static void fight(race *run, int index, int tick) {
    const yomp_controller *controller = run->def->controller;
    int beat = (tick + 7 * index) % BETWEEN_RELOADS;
    controller->press(run->crowd, index, "aim");
    // A shot would cut the reload short.
    if (beat % BETWEEN_SHOTS == 0 && beat >= 2 * BETWEEN_RELOADS / 5)
        controller->press(run->crowd, index, "fire");
    if (beat == 0)
        controller->press(run->crowd, index, "reload");
}

static void give_orders(race *run, int index, int tick) {
    runner *each = &run->runners[index];
    if (tick % BETWEEN_TURNS == 0) {
        each->yaw = 360 * yomp_random(&each->headings) - 180;
        run->def->controller->steer(run->crowd, index, each->yaw);
    }
    if (yomp_random(&each->jumps) * GROUNDED_FOR_A_JUMP < 1 && each->last.grounded)
        run->def->controller->press(run->crowd, index, "jump");
    if (run->def->conduct == YOMP_FIGHTS)
        fight(run, index, tick);
}

static void take_reading(race *run, int index) {
    runner *each = &run->runners[index];
    yomp_reading now = run->def->controller->read(run->crowd, index);
    run->total.distance += vec3_length(vec3_flat(point_sub(now.feet, each->last.feet)));
    run->total.grounded += now.grounded;
    each->last = now;
    if (now.feet.y < run->def->course->lowest - LOST_BELOW)
        start(run, index);
}

static void take_events(race *run) {
    for (yomp_event event; yomp_world_next_event(run->def->crowd.world, &event);) {
        run->total.shots += strcmp(event.name, "shot") == 0;
        run->total.hits += strcmp(event.name, "hit") == 0;
        run->total.reloads += strcmp(event.name, "reloaded") == 0;
    }
}

static double time_step(const race *run) {
    if (!run->def->by_wall_clock) {
        double began = yomp_thread_seconds();
        run->def->controller->step(run->crowd);
        return yomp_thread_seconds() - began;
    }
    struct timespec began, ended;
    timespec_get(&began, TIME_UTC);
    run->def->controller->step(run->crowd);
    timespec_get(&ended, TIME_UTC);
    return (double)(ended.tv_sec - began.tv_sec) + 1e-9 * (double)(ended.tv_nsec - began.tv_nsec);
}

static double run_tick(race *run, int tick) {
    for (int i = 0; i < run->def->crowd.count && run->def->conduct != YOMP_IDLES; i++)
        give_orders(run, i, tick);
    double seconds = time_step(run);
    for (int i = 0; i < run->def->crowd.count; i++)
        take_reading(run, i);
    take_events(run);
    return seconds;
}

static void run_ticks(race *run) {
    const yomp_race_def *def = run->def;
    for (int i = 0; i < def->crowd.count; i++) {
        uint64_t seed = 3 * (uint64_t)i;
        run->runners[i] = (runner){yomp_mix(seed + 1), yomp_mix(seed + 2), yomp_mix(seed + 3), .yaw = 0};
        start(run, i);
    }
    for (int tick = 0; tick < def->lead_in; tick++)
        run_tick(run, tick);
    run->total = (yomp_race_outcome){0};
    if (def->watch)
        def->watch(true);
    for (int tick = 0; tick < def->ticks; tick++)
        def->seconds[tick] = run_tick(run, def->lead_in + tick);
    if (def->watch)
        def->watch(false);
    run->total.distance /= def->crowd.count;
    run->total.grounded /= (double)def->crowd.count * def->ticks;
}

bool yomp_run_race(const yomp_race_def *def, yomp_race_outcome *outcome, yomp_error *error) {
    race run = {def, .runners = yomp_allocate_zeroed((size_t)def->crowd.count, sizeof(runner))};
    if (!run.runners)
        return yomp_out_of_memory(error);
    run.crowd = def->controller->create(&def->crowd, error);
    bool ran = run.crowd != NULL;
    if (ran) {
        run_ticks(&run);
        def->controller->destroy(run.crowd);
    }
    yomp_free(run.runners);
    *outcome = run.total;
    return ran;
}
