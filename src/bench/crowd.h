// The workload: a crowd that runs and jumps about a level. Every run on a course has the same starts and
// headings, whichever the controller.
#ifndef YOMP_BENCH_CROWD_H
#define YOMP_BENCH_CROWD_H

#include "bench/controller.h"
#include "bench/course.h"

typedef enum yomp_conduct {
    YOMP_RUNS,
    YOMP_IDLES,
    YOMP_FIGHTS ///< It runs, aims, fires five times a second and reloads every five seconds. Not for a peer.
} yomp_conduct;

typedef struct yomp_race_def {
    const yomp_controller *controller;
    const yomp_course_map *course;
    yomp_crowd_def crowd;
    yomp_conduct conduct;
    int lead_in; ///< Ticks that are not counted.
    int ticks;
    bool by_wall_clock;     ///< In place of this thread's CPU time.
    double *seconds;        ///< Is given the time of each tick.
    void (*watch)(bool on); ///< Is called around the ticks that count, if given.
} yomp_race_def;

/// What shows that the work was done.
typedef struct yomp_race_outcome {
    double distance; ///< The mean of each character's path, seen from above.
    double grounded; ///< As a share of all character-ticks.
    double shots, hits, reloads;
} yomp_race_outcome;

bool yomp_run_race(const yomp_race_def *def, yomp_race_outcome *outcome, yomp_error *error);

#endif
