// Where a clip that swims or climbs has the body, so that it can be fitted to the water, a wall or a ledge.
#include "pose/clip.h"
#include "pose/limb.h"

/// A wrist that moves by less than this share of what the hips do is holding on.
#define HOLDING 0.2f
/// Metres from a wrist to what its hand is on.
#define PALM 0.05f

static yomp_vec3 place_in(const yomp_rig *rig, const yomp_clip *clip, int frame, int role) {
    return yomp_place_joint(rig, yomp_frame_at(&clip->frames, frame), rig->roles[role]).translation;
}

static float moved_into(const yomp_rig *rig, const yomp_clip *clip, int frame, int role) {
    return vec3_length(vec3_sub(vec3_add(clip->path[frame].root, place_in(rig, clip, frame, role)),
                                vec3_add(clip->path[frame - 1].root, place_in(rig, clip, frame - 1, role))));
}

/// The hold that the hips go furthest on.
static void find_hold(const yomp_rig *rig, yomp_clip *clip) {
    float furthest = 0, last = (float)(clip->frames.count - 1);
    for (int side = 0; side < YOMP_SIDES; side++) {
        float covered = 0;
        for (int frame = 1, since = 0; frame < clip->frames.count; frame++) {
            float hips = moved_into(rig, clip, frame, YOMP_HIPS);
            bool holds = moved_into(rig, clip, frame, YOMP_HAND + side) < HOLDING * hips;
            covered = holds ? covered + hips : 0;
            since = holds ? since : frame;
            if (covered > furthest)
                clip->hold = (yomp_hold){(float)since / last, (float)frame / last, side}, furthest = covered;
        }
    }
}

void yomp_measure_path(const yomp_rig *rig, yomp_clip *clip) {
    // Other arms would not keep a borrowed clip's hand still, so that keeps the hold of its source.
    if (!clip->retargeted)
        find_hold(rig, clip);
    clip->head_height = clip->front = clip->palms = clip->toes = 0;
    clip->lowest = INFINITY;
    for (int frame = 0; frame < clip->frames.count; frame++) {
        yomp_vec3 head = place_in(rig, clip, frame, YOMP_HEAD);
        clip->head_height += head.y / (float)clip->frames.count;
        clip->front = max_float(clip->front, rig->head_radius - head.z);
        for (int side = 0; side < YOMP_SIDES; side++) {
            const yomp_footprint *foot = &clip->keys[frame].feet[side];
            yomp_vec3 toe = vec3_add(rig->soles[side].ball, vec3(0, 0, -rig->soles[side].toe_length));
            clip->path[frame].wrists[side] = place_in(rig, clip, frame, YOMP_HAND + side);
            clip->palms = max_float(clip->palms, PALM - clip->path[frame].wrists[side].z);
            clip->lowest = min_float(clip->lowest, foot->at.y);
            clip->toes = max_float(clip->toes, -foot->at.z - quat_turn(foot->rotation, toe).z);
        }
    }
    clip->front = max_float(clip->front, clip->palms);
}

yomp_path_key yomp_path_key_at(const yomp_clip *clip, float share) {
    yomp_between at = yomp_frames_around(clip->frames.count, share);
    const yomp_path_key *before = &clip->path[at.before], *after = &clip->path[at.after];
    return (yomp_path_key){vec3_lerp(before->root, after->root, at.fraction),
                           {vec3_lerp(before->wrists[YOMP_LEFT], after->wrists[YOMP_LEFT], at.fraction),
                            vec3_lerp(before->wrists[YOMP_RIGHT], after->wrists[YOMP_RIGHT], at.fraction)}};
}
