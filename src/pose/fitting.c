#include "pose/fitting.h"

#include "pose/limb.h"

/// Metres. A joint stays as far above the floor as the source's is, up to the first; it eases toward that
/// over the second, so that meeting the floor is no jolt.
#define CLEARANCE 0.07f
#define EASING 0.05f
/// The share of its length past which an arm calls on its shoulder, and the most that it is straightened to.
#define EASY_REACH 0.88f
#define FULL_REACH 0.99f
/// The most that a shoulder moves for it, in lengths of the collarbone.
#define MOST_SHRUG 0.5f
/// Raised hands pass under a head that is larger than this, in metres, by a share of the difference.
#define LARGE_HEAD 0.2f
#define DUCKING 0.8f
/// In legs: the lift at which a foot goes wholly with the hips when they are raised.
#define AIRBORNE 0.5f
/// Metres between two wrists that may be on one weapon, and between two that are not. Such a pair is drawn in
/// until neither arm is straighter than the share.
#define LONGEST_HOLD 0.36f
#define SURELY_APART 0.56f
#define HOLDING_REACH 0.92f
/// In legs: from the hip to the ankle in the deepest squat. The hips are kept up to no more than the share of
/// their source's height, so that they can still sit and lie.
#define FOLDED 0.2f
#define SQUAT_SHARE 0.6f
enum { KNEE_ROUNDS = 3 };

typedef struct fitter {
    const yomp_rig *from, *to;
    const yomp_quad *source;
    yomp_quad *pose;
} fitter;

static yomp_vec3 place_of(const yomp_rig *rig, const yomp_quad *pose, int role) {
    return yomp_place_joint(rig, pose, rig->roles[role]).translation;
}

/// The positive part, with no corner at zero.
static float excess(float value) {
    float near = max_float(EASING - fabsf(value), 0);
    return max_float(value, 0) + near * near / (4 * EASING);
}

/// How far the joint of a role must rise from `height`.
static float lift_for(const fitter *fit, int role, float height) {
    return excess(min_float(place_of(fit->from, fit->source, role).y, CLEARANCE) - height);
}

// ---- The trunk and the legs

/// Bends the leg as it will be bent to reach its foot.
static float knee_height(const fitter *fit, const yomp_footprint *foot, int side) {
    yomp_chain leg = yomp_chain_of(fit->to, fit->pose, YOMP_THIGH + side);
    yomp_vec3 ankle = foot->at;
    ankle.y += yomp_ankle_height(&fit->to->soles[side], foot->rotation);
    yomp_quad bent[YOMP_MAX_QUADS];
    memcpy(bent, fit->pose, (size_t)fit->to->quads * sizeof *bent);
    yomp_reach(bent, &leg, ankle, foot->rotation, vec3(0, 0, 0));
    return place_of(fit->to, bent, YOMP_SHIN + side).y;
}

static void raise_hips(const fitter *fit, float lift) {
    yomp_placement hips = yomp_get_local(fit->pose, fit->to->roles[YOMP_HIPS]);
    hips.translation.y += lift;
    yomp_set_local(fit->pose, fit->to->roles[YOMP_HIPS], hips);
}

/// Stubby legs on large feet cannot squat as deep: the ankle of a rolled foot would come up past the hip.
static float lowest_squat(const fitter *fit) {
    const yomp_sole *sole = &fit->to->soles[YOMP_LEFT];
    return min_float(vec3_length(sole->ball) + FOLDED * fit->to->leg_length,
                     SQUAT_SHARE * place_of(fit->from, fit->source, YOMP_HIPS).y);
}

static void lift_trunk(const fitter *fit, yomp_clip_key *key) {
    static const int trunk[] = {YOMP_HIPS,
                                YOMP_CHEST,
                                YOMP_HEAD,
                                YOMP_UPPER_ARM + YOMP_LEFT,
                                YOMP_UPPER_ARM + YOMP_RIGHT,
                                YOMP_THIGH + YOMP_LEFT,
                                YOMP_THIGH + YOMP_RIGHT};
    float lift = 0;
    for (int i = 0; i < YOMP_COUNT(trunk); i++)
        lift = max_float(lift, lift_for(fit, trunk[i], place_of(fit->to, fit->pose, trunk[i]).y));
    lift = max_float(lift, excess(lowest_squat(fit) - place_of(fit->to, fit->pose, YOMP_HIPS).y));
    raise_hips(fit, lift);
    for (yomp_footprint *foot = key->feet; foot < key->feet + YOMP_SIDES; foot++)
        foot->at.y += lift * smooth_between(0, AIRBORNE * fit->to->leg_length, foot->at.y);
    // A knee rises by less than the hips do, since its foot stays down.
    for (int round = 0; round < KNEE_ROUNDS && (round == 0 || lift > 0); round++) {
        lift = 0;
        for (int side = 0; side < YOMP_SIDES; side++)
            lift = max_float(lift, lift_for(fit, YOMP_SHIN + side, knee_height(fit, &key->feet[side], side)));
        raise_hips(fit, lift);
    }
}

// ---- The arms

/// Where the arms start from.
typedef struct yoke {
    yomp_vec3 middle;
    yomp_quat rotation;
    float half_width, arm_length;
    float set_back; ///< Behind the head, in the T-pose.
    float head_radius;
} yoke;

static yoke yoke_of(const yomp_rig *rig, const yomp_quad *pose) {
    yomp_chain arm = yomp_chain_of(rig, rig->rest, YOMP_UPPER_ARM);
    yomp_vec3 left = arm.placed[0].translation, right = place_of(rig, rig->rest, YOMP_UPPER_ARM + YOMP_RIGHT);
    yomp_placement chest = yomp_place_joint(rig, pose, rig->roles[YOMP_CHEST]);
    yomp_vec3 middle = vec3_sub(vec3_lerp(left, right, 0.5f), place_of(rig, rig->rest, YOMP_CHEST));
    return (yoke){vec3_add(chest.translation, quat_turn(chest.rotation, middle)),
                  chest.rotation,
                  (right.x - left.x) / 2,
                  yomp_chain_length(&arm),
                  left.z - place_of(rig, rig->rest, YOMP_HEAD).z,
                  rig->head_radius};
}

/// A wrist that is on the middle line, or in line with a shoulder, stays so; and one that is before the face
/// stays before it.
static yomp_vec3 carry_wrist(const yoke *from, const yoke *to, yomp_vec3 wrist) {
    float scale = to->arm_length / from->arm_length;
    yomp_vec3 own = quat_turn(quat_inverse(from->rotation), vec3_sub(wrist, from->middle)),
              at = vec3_scale(own, scale);
    at.x += (to->half_width - scale * from->half_width) *
            (2 * smooth_between(-1.5f * from->half_width, 1.5f * from->half_width, own.x) - 1);
    float ahead = smooth_between(0, from->half_width, -own.z),
          raised = smooth_between(-from->arm_length / 2, 0, own.y);
    float overhang = max_float(to->head_radius - max_float(from->head_radius, LARGE_HEAD), 0);
    at.z -= ahead * (to->set_back - scale * from->set_back);
    at.y -= ahead * raised * min_float(DUCKING * overhang, to->arm_length / 3);
    return vec3_add(to->middle, quat_turn(to->rotation, at));
}

static void shrug_toward(const fitter *fit, int side, yomp_vec3 wrist, float arm_length) {
    int joint = fit->to->roles[YOMP_SHOULDER + side];
    if (joint < 0)
        return;
    yomp_placement collar = yomp_place_joint(fit->to, fit->pose, joint);
    yomp_vec3 shoulder = place_of(fit->to, fit->pose, YOMP_UPPER_ARM + side);
    yomp_vec3 bone = vec3_sub(shoulder, collar.translation), way = vec3_sub(wrist, shoulder);
    // An arm that hangs straight would only droop.
    float forward = smooth_between(0.2f, 0.7f, -vec3_unit(way).z);
    float shift =
        min_float(excess(vec3_length(way) - EASY_REACH * arm_length), MOST_SHRUG * vec3_length(bone));
    yomp_quat turn = yomp_quat_between(bone, vec3_add_scaled(bone, vec3_unit(way), forward * shift));
    yomp_turn_joint(fit->pose, joint, collar.rotation, quat_mul(turn, collar.rotation));
}

static void reach_for(const fitter *fit, int side, yomp_vec3 wrist, yomp_quat rotation, yomp_vec3 hint) {
    yomp_chain arm = yomp_chain_of(fit->to, fit->pose, YOMP_UPPER_ARM + side);
    yomp_vec3 shoulder = arm.placed[0].translation, way = vec3_sub(wrist, shoulder);
    float distance = vec3_length(way) - excess(vec3_length(way) - FULL_REACH * yomp_chain_length(&arm));
    yomp_reach(fit->pose, &arm, vec3_add_scaled(shoulder, vec3_unit(way), distance), rotation, hint);
}

static void shift_both(yomp_vec3 *wrists, yomp_vec3 shift) {
    for (int side = 0; side < YOMP_SIDES; side++)
        wrists[side] = vec3_add(wrists[side], shift);
}

/// A weapon keeps its size, so wrists that may be on one keep the gap between them, and give way together.
static void place_wrists(const fitter *fit, const yoke *to, const yomp_chain *sources, yomp_vec3 *wrists) {
    yomp_vec3 gap =
        vec3_sub(sources[YOMP_LEFT].placed[2].translation, sources[YOMP_RIGHT].placed[2].translation);
    float holding = 1 - smooth_between(LONGEST_HOLD, SURELY_APART, vec3_length(gap)), lift = 0;
    yomp_vec3 error = vec3_sub(gap, vec3_sub(wrists[YOMP_LEFT], wrists[YOMP_RIGHT]));
    for (int side = 0; side < YOMP_SIDES; side++) {
        wrists[side] = vec3_add_scaled(wrists[side], error, holding * (side == YOMP_LEFT ? 0.5f : -0.5f));
        shrug_toward(fit, side, wrists[side], to->arm_length);
    }
    for (int side = 0; side < YOMP_SIDES; side++) {
        yomp_vec3 back = vec3_sub(place_of(fit->to, fit->pose, YOMP_UPPER_ARM + side), wrists[side]);
        shift_both(wrists, vec3_scale(vec3_unit(back),
                                      holding * excess(vec3_length(back) - HOLDING_REACH * to->arm_length)));
    }
    for (int side = 0; side < YOMP_SIDES; side++)
        lift = max_float(lift, lift_for(fit, YOMP_HAND + side, wrists[side].y));
    shift_both(wrists, vec3(0, holding * lift, 0));
    for (int side = 0; side < YOMP_SIDES; side++)
        wrists[side].y += (1 - holding) * lift_for(fit, YOMP_HAND + side, wrists[side].y);
}

static void fit_arm(const fitter *fit, const yoke *to, const yomp_chain *source, int side, yomp_vec3 wrist) {
    const float elbow_say = 0.03f;
    yomp_quat rotation = source->placed[2].rotation;
    reach_for(fit, side, wrist, rotation, quat_turn(source->placed[0].rotation, vec3(0, 0, elbow_say)));
    // An elbow in the floor swings out and up.
    float sunk = lift_for(fit, YOMP_FOREARM + side, place_of(fit->to, fit->pose, YOMP_FOREARM + side).y);
    yomp_vec3 outward = quat_turn(to->rotation, vec3(side == YOMP_LEFT ? -1 : 1, 0, 0));
    if (sunk > 0)
        reach_for(fit, side, wrist, rotation, vec3_add_scaled(vec3(0, sunk, 0), outward, 2 * sunk));
}

void yomp_fit_pose(const yomp_rig *rig, const yomp_quad *source, yomp_clip_key *key, yomp_quad *pose) {
    fitter fit = {rig->fallback, rig, source, pose};
    lift_trunk(&fit, key);
    yoke from = yoke_of(fit.from, source), to = yoke_of(rig, pose);
    yomp_chain arms[YOMP_SIDES];
    yomp_vec3 wrists[YOMP_SIDES];
    for (int side = 0; side < YOMP_SIDES; side++) {
        arms[side] = yomp_chain_of(fit.from, source, YOMP_UPPER_ARM + side);
        wrists[side] = carry_wrist(&from, &to, arms[side].placed[2].translation);
    }
    place_wrists(&fit, &to, arms, wrists);
    for (int side = 0; side < YOMP_SIDES; side++)
        fit_arm(&fit, &to, &arms[side], side, wrists[side]);
    yomp_placement right = yomp_place_joint(rig, pose, rig->roles[YOMP_HAND + YOMP_RIGHT]);
    key->hands = quat_turn(quat_inverse(right.rotation),
                           vec3_sub(place_of(rig, pose, YOMP_HAND + YOMP_LEFT), right.translation));
}
