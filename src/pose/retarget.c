// Plays one rig's clip on another. Both share a T-pose, so a role takes the same rotation in the rig's space;
// the hips and feet are placed by the ratio of the legs.
#include "pose/fitting.h"

/// Metres of a foot's lift that hardly shrink with the leg, or a short one would never leave the ground.
#define FIRST_LIFT 0.05f

typedef struct pairing {
    const yomp_rig *from, *to;
    float legs; ///< The ratio of their lengths.
} pairing;

static yomp_vec3 between_hip_joints(const yomp_rig *rig) {
    return vec3_lerp(rig->hip_joints[YOMP_LEFT], rig->hip_joints[YOMP_RIGHT], 0.5f);
}

static int depth_below(const yomp_rig *rig, int joint, int ancestor) {
    int depth = 0;
    for (; joint != ancestor; joint = rig->parents[joint])
        depth++;
    return depth;
}

/// A joint of the spine or neck with no rotation of its own shares the bend between the nearest that have
/// one.
static bool share_bend(const pairing *pair, const yomp_quat *by_role, int joint, yomp_quat *rotation) {
    const yomp_rig *rig = pair->to;
    if (joint <= rig->roles[YOMP_HIPS] || !yomp_is_within(rig, rig->roles[YOMP_HEAD], joint))
        return false;
    int below = YOMP_HIPS, above = YOMP_HEAD;
    for (int role = YOMP_SPINE; role < YOMP_HEAD; role++) {
        if (rig->roles[role] < 0 || pair->from->roles[role] < 0)
            continue;
        below = rig->roles[role] < joint ? role : below;
        above = rig->roles[role] > joint && above == YOMP_HEAD ? role : above;
    }
    float share = (float)depth_below(rig, joint, rig->roles[below]) /
                  (float)depth_below(rig, rig->roles[above], rig->roles[below]);
    *rotation = quat_lerp(by_role[below], by_role[above], share);
    return true;
}

/// Hands differ in their bones, so every finger curls as the source's first does.
static yomp_quat curl_of(const pairing *pair, const yomp_quad *source, int joint) {
    yomp_digit digit = pair->to->joints[joint].digit;
    int hand =
        pair->from
            ->roles[YOMP_HAND + yomp_is_within(pair->to, joint, pair->to->roles[YOMP_HAND + YOMP_RIGHT])];
    for (int i = hand; digit && i < pair->from->joints[hand].end; i++)
        if (pair->from->joints[i].digit == digit)
            return quat_share(yomp_get_local(source, i).rotation, digit == YOMP_KNUCKLE ? 1 : 0.7f);
    return quat_identity();
}

static void turn_joints(const pairing *pair, const yomp_quad *source, yomp_quad *pose) {
    const yomp_rig *from = pair->from, *to = pair->to;
    yomp_quat placed[YOMP_MAX_JOINTS], by_role[YOMP_ROLES];
    for (int i = 0; i < from->joint_count; i++) {
        yomp_quat local = yomp_get_local(source, i).rotation;
        placed[i] = from->parents[i] < 0 ? local : quat_mul(placed[from->parents[i]], local);
        if (from->joints[i].role >= 0)
            by_role[from->joints[i].role] = placed[i];
    }
    for (int i = 0; i < to->joint_count; i++) {
        int role = to->joints[i].role;
        yomp_quat above = to->parents[i] < 0 ? quat_identity() : placed[to->parents[i]];
        if (role >= 0 && from->roles[role] >= 0)
            placed[i] = by_role[role];
        else if (!share_bend(pair, by_role, i, &placed[i]))
            placed[i] = quat_mul(above, curl_of(pair, source, i));
        yomp_placement local = yomp_get_local(pose, i);
        local.rotation = quat_unit(quat_mul(quat_inverse(above), placed[i]));
        yomp_set_local(pose, i, local);
    }
    yomp_set_local(pose, to->joint_count, yomp_get_local(source, from->joint_count));
}

static void place_legs(const pairing *pair, const yomp_quad *source, yomp_quad *pose, yomp_clip_key *key) {
    const yomp_rig *from = pair->from, *to = pair->to;
    yomp_placement hips = yomp_get_local(source, from->roles[YOMP_HIPS]);
    yomp_vec3 middle = vec3_add(hips.translation, quat_turn(hips.rotation, between_hip_joints(from)));
    middle.y += from->soles[YOMP_LEFT].heel.y;
    middle = vec3_scale(middle, pair->legs);
    middle.y -= to->soles[YOMP_LEFT].heel.y;
    yomp_set_local(
        pose, to->roles[YOMP_HIPS],
        placement_of(hips.rotation, vec3_sub(middle, quat_turn(hips.rotation, between_hip_joints(to)))));
    for (int side = 0; side < YOMP_SIDES; side++) {
        float wider = to->hip_joints[side].x - between_hip_joints(to).x -
                      pair->legs * (from->hip_joints[side].x - between_hip_joints(from).x);
        yomp_vec3 *at = &key->feet[side].at;
        float kept = max_float(1 - pair->legs, 0) * FIRST_LIFT * at->y / (FIRST_LIFT + fabsf(at->y));
        *at = vec3_add(vec3_scale(*at, pair->legs), vec3_flat(quat_turn(hips.rotation, vec3(wider, 0, 0))));
        at->y += kept;
    }
}

/// Long feet on short legs would bring the ankle up to the hip, if they rolled as far in a stride.
static void flatten_feet(const pairing *pair, const yomp_quad *source, yomp_clip_key *key) {
    const float least_share = 0.4f;
    yomp_quat hips = yomp_get_local(source, pair->from->roles[YOMP_HIPS]).rotation;
    float upright = smooth_between(0.3f, 0.6f, quat_turn(hips, vec3(0, 1, 0)).y);
    for (int side = 0; side < YOMP_SIDES; side++) {
        float wanted = -pair->legs * pair->from->soles[side].ball.z, length = -pair->to->soles[side].ball.z;
        float share = length > wanted ? max_float(wanted / length, least_share) : 1;
        yomp_quat *rotation = &key->feet[side].rotation;
        *rotation = quat_lerp(*rotation, quat_yaw(yomp_quat_heading(*rotation)), upright * (1 - share));
    }
}

bool yomp_retarget(yomp_rig *rig, const yomp_clip *source, yomp_clip *clip) {
    pairing pair = {rig->fallback, rig, rig->leg_length / rig->fallback->leg_length};
    if (!yomp_allot_frames(rig, clip, source->frames.count))
        return false;
    clip->retargeted = true;
    clip->velocity = vec3_scale(source->velocity, pair.legs);
    for (int frame = 0; frame < source->frames.count; frame++) {
        const yomp_quad *original = yomp_frame_at(&source->frames, frame);
        clip->keys[frame] = source->keys[frame];
        if (clip->path)
            clip->path[frame].root = vec3_scale(source->path[frame].root, pair.legs);
        turn_joints(&pair, original, yomp_frame_at(&clip->frames, frame));
        if (clip->use == YOMP_AS_CYCLE)
            flatten_feet(&pair, original, &clip->keys[frame]);
        place_legs(&pair, original, yomp_frame_at(&clip->frames, frame), &clip->keys[frame]);
        yomp_fit_pose(rig, original, &clip->keys[frame], yomp_frame_at(&clip->frames, frame));
    }
    return true;
}
