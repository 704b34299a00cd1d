// The workload of snapshots.
#ifndef YOMP_BENCH_COPIES_H
#define YOMP_BENCH_COPIES_H

#include "yomp.h"

/// Seconds of thread CPU time, each in its quickest round.
typedef struct yomp_copy_outcome {
    size_t bytes;
    double copy, save, load, snapshot, restore, hash; ///< The first is a memcpy of as many bytes.
} yomp_copy_outcome;

bool yomp_time_copies(yomp_world *world, int rounds, yomp_copy_outcome *outcome, yomp_error *error);

#endif
