// The workloads of poses. Times are seconds of thread CPU time for each character, in the quickest round.
#ifndef YOMP_BENCH_POSES_H
#define YOMP_BENCH_POSES_H

#include "yomp.h"

typedef struct yomp_pose_outcome {
    double seconds;
    int joints;
    double error; ///< Metres: the furthest that a joint is from where the clips' own keys put it.
} yomp_pose_outcome;

/// Each character samples four clips of 67 joints at its own phases, blends them and goes to model space.
bool yomp_time_blends(int characters, int rounds, yomp_pose_outcome *outcome, yomp_error *error);
/// The whole pose of everyone in a world. It measures no error.
bool yomp_time_poses(yomp_world *world, int rounds, yomp_pose_outcome *outcome, yomp_error *error);

#endif
