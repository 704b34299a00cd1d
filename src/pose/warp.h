// Stride and orientation warping: a cycle's feet, refitted to the ground that a stride really covers.
#ifndef YOMP_POSE_WARP_H
#define YOMP_POSE_WARP_H

#include "anim/graph.h"
#include "pose/clip.h"

typedef struct yomp_warp {
    const yomp_clip *clip;
    bool reversed;
    float turn;       ///< Degrees.
    yomp_vec3 stride; ///< What two steps are to cover.
    float leg_length;
    yomp_pace pace; ///< Of all the cycles that are blended, so that their feet come down together.
} yomp_warp;

/// Where the clip is at a phase of the stride.
float yomp_share_of_cycle(const yomp_warp *warp, float phase);
/// While it is down, the foot goes back by exactly the stride.
yomp_footprint yomp_warp_foot(const yomp_warp *warp, int side, float phase);

#endif
