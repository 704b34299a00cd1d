// A clip is a take made ready for one rig and one use: even frames that stay on the spot, the path of each
// foot, and what was measured from it.
#ifndef YOMP_POSE_CLIP_H
#define YOMP_POSE_CLIP_H

#include "pose/rig.h"

typedef enum yomp_clip_use {
    YOMP_AS_IT_IS,
    YOMP_AS_CYCLE,     ///< Its speed and the phase of its feet are measured.
    YOMP_AS_TURN,      ///< Its yaw is measured, and taken out.
    YOMP_AS_TRAVEL,    ///< Off the ground. Its path is kept.
    YOMP_AS_DIFFERENCE ///< From its own first frame.
} yomp_clip_use;

typedef enum yomp_evidence { YOMP_NO_EVIDENCE, YOMP_FROM_ROOT, YOMP_FROM_TWIN, YOMP_FROM_FOOT } yomp_evidence;

/// Feet are blended as these, in the rig's space, and not through the legs: that keeps a planted one on the
/// ground and at an even speed in any blend.
typedef struct yomp_footprint {
    yomp_quat rotation;
    yomp_vec3 at; ///< The ankle's x and z; y is the lift of the sole's lowest point.
} yomp_footprint;

typedef struct yomp_clip_key {
    yomp_footprint feet[YOMP_SIDES];
    yomp_vec3 hip_joints[YOMP_SIDES];
    yomp_vec3 hands; ///< The left wrist, as the right hand sees it.
} yomp_clip_key;

typedef struct yomp_path_key {
    yomp_vec3 root;               ///< The motion that was taken out, since the first frame.
    yomp_vec3 wrists[YOMP_SIDES]; ///< From the root.
} yomp_path_key;

/// The shares of a clip between which a hand stays where it is.
typedef struct yomp_hold {
    float from, to;
    int side;
} yomp_hold;

typedef struct yomp_clip {
    struct yomp_clip *next;
    const char *name; ///< Of the take.
    const yomp_take *take;
    yomp_clip_use use;
    bool retargeted;
    yomp_frames frames;
    yomp_clip_key *keys; ///< One for each frame.
    float seconds;

    yomp_vec3 velocity;
    yomp_evidence evidence;
    float turn;       ///< Degrees over its length, positive to the left.
    float lead;       ///< Metres by which the left foot is ahead of the right, early on.
    float take_off;   ///< The share at which a jump's wind-up is over.
    float touch_down; ///< The share at which a landing's fall is.

    // Of a cycle.
    int strides;      ///< Of two steps each.
    float mid_stance; ///< The share of a stride at which the left foot passes under the body.
    float duty;       ///< The share of a stride for which a foot is down.
    float straddle; ///< Metres by which the left foot is to the left of the right, looking along the travel.

    // Of one that travels.
    yomp_path_key *path; ///< One for each frame.
    yomp_hold hold;
    float head_height, lowest; ///< Of the head's joint on average, and of either sole.
    float palms, toes;         ///< The furthest ahead that they come.
    float front;               ///< The same, of the palms or the face.
} yomp_clip;

typedef struct yomp_found_take {
    const yomp_clip_file *file;
    const yomp_take *take; ///< NULL for none.
} yomp_found_take;

/// Looks in the rig's own files, with no alias.
yomp_found_take yomp_own_take(const yomp_rig *rig, const char *name, yomp_guess *guess);
/// The clip that a name stands for: by its alias, in the rig's files, or retargeted from its fallback.
/// NULL if there is none, after offering every name to `guess`; or, with `guess` untouched, for want of
/// memory.
const yomp_clip *yomp_clip_named(yomp_rig *rig, const char *name, yomp_clip_use use, yomp_guess *guess);
/// Tells a name that is unknown from a clip that there was no memory for.
bool yomp_has_clip(const yomp_rig *rig, const char *name);

yomp_footprint yomp_foot_at(const yomp_clip *clip, int side, float share);
/// Without the hip joints.
yomp_clip_key yomp_key_at(const yomp_clip *clip, float share);
yomp_path_key yomp_path_key_at(const yomp_clip *clip, float share);
/// Every joint in the rig's space, as the clip alone has it.
void yomp_place_clip(const yomp_rig *rig, const yomp_clip *clip, float share, yomp_matrix *model);

// ---- For clip.c alone

/// Makes room for its frames, each at rest.
bool yomp_allot_frames(yomp_rig *rig, yomp_clip *clip, int count);
/// Measures a clip whose keys hold the feet as its take has them, then sets those on the ground.
void yomp_measure_clip(const yomp_rig *rig, yomp_clip *clip);
/// Measures a clip that travels, once its path has the root's motion.
void yomp_measure_path(const yomp_rig *rig, yomp_clip *clip);
/// Fills `clip` from one of the fallback's.
bool yomp_retarget(yomp_rig *rig, const yomp_clip *source, yomp_clip *clip);

#endif
