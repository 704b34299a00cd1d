// What is left of retargeting once rotations are copied: bodies differ, so hands miss their places and
// limbs go through the floor.
#ifndef YOMP_POSE_FITTING_H
#define YOMP_POSE_FITTING_H

#include "pose/clip.h"

/// `pose` is the rig's likeness of `source`, which is a pose of its fallback, and `key` is for `pose`.
void yomp_fit_pose(const yomp_rig *rig, const yomp_quad *source, yomp_clip_key *key, yomp_quad *pose);

#endif
