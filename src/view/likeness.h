// A character as it is drawn: between its last two ticks.
#ifndef YOMP_VIEW_LIKENESS_H
#define YOMP_VIEW_LIKENESS_H

#include "camera/camera.h"

typedef struct yomp_likeness_moment {
    uint64_t tick;
    uint64_t puppet; ///< Its hash.
    float facing;
    yomp_axes axes, roll;
    yomp_pose pose;
} yomp_likeness_moment;

/// Start it as `{.id = ...}`.
typedef struct yomp_likeness {
    yomp_id id;
    yomp_character_state noted; ///< As of the latest tick.
    yomp_character_state shown; ///< Its `turned` counts from when it was last followed.
    yomp_appearance appearance;
    double blend;
    float turn_owed; ///< Degrees that it has been turned by in the ticks noted, and that are not yet shown.
    yomp_pose pose;  ///< With no joints, it is drawn as its capsule.
    yomp_likeness_moment before, latest;
    yomp_matrix *joints; ///< Of all three poses.
} yomp_likeness;

void yomp_likeness_free(yomp_likeness *likeness);
/// For that many joints. Short of memory, the poses have too little room, and the capsule is drawn.
void yomp_likeness_make_room(yomp_likeness *likeness, int count);
/// Takes note of the world's present tick. Blending needs a note of the one before it too.
void yomp_likeness_note(yomp_likeness *likeness, const yomp_world *world);
/// Sets `shown` and `pose` at a fraction of the way from the tick before to the latest.
void yomp_likeness_blend(yomp_likeness *likeness, double blend);
/// Both in turn.
void yomp_likeness_follow(yomp_likeness *likeness, const yomp_world *world, double blend);

static inline bool yomp_likeness_is_posed(const yomp_likeness *likeness) {
    return likeness->pose.joint_count > 0;
}

#endif
