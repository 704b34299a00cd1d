// The workload: a crowd that runs and jumps about a level for ten seconds.
#ifndef YOMP_BENCH_CROWD_H
#define YOMP_BENCH_CROWD_H

#include "controller.h"
#include "course.h"

typedef struct outcome {
    double microseconds; ///< Of thread CPU time, for each character-tick.
    double distance;     ///< The mean of each character's path, seen from above.
    double grounded;     ///< As a share of all character-ticks.
} outcome;

/// Every run on a course has the same starts and headings, whichever the controller.
outcome run_crowd(const controller *mover, const course *track, int characters, bool collide);

#endif
