// The pose workload: each character samples four clips at its own phase, blends them and goes to model space.
#ifndef YOMP_BENCH_POSES_H
#define YOMP_BENCH_POSES_H

enum { POSE_JOINTS = 67 };

typedef struct pose_outcome {
    double microseconds; ///< Of thread CPU time, for each character.
    double error;        ///< Metres: the furthest that a joint is from where the clips' own keys put it.
} pose_outcome;

/// Gives the quickest of the rounds.
pose_outcome run_poses(int characters, int rounds);

#endif
