// From a figure to a local pose: blend, gestures, aim, lean, legs, hands.
#include "pose/figure.h"
#include "pose/limb.h"

/// Degrees by which the chest makes up for a weapon that points a little off, and the most that it looks
/// aside.
#define MOST_CORRECTION 25.0f
#define FURTHEST_GAZE 120.0f
/// Of a glance that is no aim, the share that the head takes from the chest.
#define HEAD_SHARE 0.35f
/// Metres from the hips to the eyes, for a peek round a corner; and those that the hips shift by in a lean.
#define PEEK_RADIUS 0.6f
#define LEAN_SHIFT 0.3f
/// A limb is never quite straight, since the knee would snap; and it eases toward that over these metres.
#define STRAIGHTEST 0.992f
#define STRAIGHTEST_IN_AIR 0.975f
#define EASING 0.03f
/// Metres a second over the ground at which a foot is as free as one in the air.
#define FULL_SKID 3.0f
/// In legs: the nearest that a striding ankle passes under its hip.
#define TIGHTEST_FOLD 0.45f
/// In legs: the lift from which a step is a kick.
#define KICKED 0.35f
/// In legs: the most that a skidding one eases over.
#define WIDEST_EASING 0.15f
/// Metres of bend that these count for: a knee's wish to point along its foot, and an elbow's to point back.
#define KNEE_OVER_TOES 0.1f
#define ELBOW_BACK 0.02f
/// The share of an arm's length that it reaches for a grip with.
#define ARM_REACH 0.97f
/// Metres that the weapon is drawn in by, at most, for a short arm to reach its grip.
#define FURTHEST_PULL 0.3f

/// Shares of an arm's length: up to the first its elbow is plainly bent, and from the second it is near
/// locking.
#define ARM_BENT 0.85f
#define ARM_EASED 0.93f

typedef struct poser {
    const yomp_figure *figure;
    const yomp_rig *rig;
    yomp_mixture mixture;
    yomp_quat unturn; ///< From the body's axes to the figure's.
    yomp_quad *pose;
} poser;

/// Many strafes turn the hips right round to the side, and from one to the other there is no short way.
static void blend_hips(poser *at, const yomp_sample *samples, int count) {
    int hips = at->rig->roles[YOMP_HIPS];
    yomp_quat sum = {0};
    for (const yomp_sample *sample = samples; sample < samples + count; sample++) {
        yomp_between between = yomp_frames_around(sample->frames->count, sample->share);
        yomp_quat before = yomp_get_local(yomp_frame_at(sample->frames, between.before), hips).rotation,
                  after = yomp_get_local(yomp_frame_at(sample->frames, between.after), hips).rotation;
        sum = quat_add_through_front(sum, quat_lerp(before, after, between.fraction),
                                     sample->weight * (sample->mask ? sample->mask[hips] : 1));
    }
    yomp_set_rotation(at->pose, hips, quat_unit(sum));
}

static void blend_strands(poser *at) {
    yomp_sample samples[YOMP_MAX_SAMPLES];
    for (int i = 0; i < at->mixture.strand_count; i++) {
        const yomp_strand *strand = &at->mixture.strands[i];
        samples[i] =
            (yomp_sample){&strand->clip->frames, strand->share, strand->weight,
                          strand->regions == YOMP_ALL_REGIONS ? NULL : at->rig->masks[strand->regions]};
    }
    yomp_blend(samples, at->mixture.strand_count, at->rig->rest, at->rig->quads, at->pose);
    blend_hips(at, samples, at->mixture.strand_count);
}

static void lay_gesture(poser *at, const yomp_strand *gesture, float legs) {
    float *const *masks = at->rig->masks;
    unsigned upper = gesture->regions & YOMP_UPPER_REGIONS;
    yomp_sample over = {&gesture->clip->frames, gesture->share, gesture->weight, masks[upper]};
    if (gesture->routine->additive) {
        yomp_add_sample(at->pose, over);
        return;
    }
    yomp_quad under[YOMP_MAX_QUADS];
    float kept[YOMP_MAX_QUADS * YOMP_QUAD], taken[YOMP_MAX_QUADS * YOMP_QUAD];
    memcpy(under, at->pose, (size_t)at->rig->quads * sizeof *under);
    for (int i = 0; i < at->rig->quads * YOMP_QUAD; i++) {
        taken[i] = masks[upper][i] * gesture->weight + masks[1 << YOMP_LEGS][i] * legs;
        kept[i] = 1 - taken[i];
    }
    yomp_sample samples[] = {{&(yomp_frames){under, 1, at->rig->quads}, 0, 1, kept},
                             {over.frames, over.share, 1, taken}};
    yomp_blend(samples, YOMP_COUNT(samples), at->rig->rest, at->rig->quads, at->pose);
}

static yomp_quat chest_of(const poser *at, const yomp_quad *pose) {
    return yomp_get_local(pose, at->rig->joint_count).rotation;
}

static yomp_quat looking(float yaw, float pitch) {
    return quat_mul(quat_yaw(yaw), quat_about(vec3(1, 0, 0), pitch));
}

/// The small turn that is left to bring the barrel onto the aim, were `offset` added to the pose.
static yomp_quat correction(const poser *at, const yomp_quad *offset, yomp_quat turn, yomp_vec3 aim) {
    const yomp_socket *hand = at->mixture.repertoire->weapon.hand;
    yomp_vec3 barrel = vec3_scale(matrix_column(&hand->local, 2), -1);
    for (int joint = hand->joint; joint != at->rig->roles[YOMP_CHEST]; joint = at->rig->parents[joint]) {
        if (joint < 0)
            return quat_identity();
        barrel = quat_turn(
            quat_mul(yomp_get_local(at->pose, joint).rotation, yomp_get_local(offset, joint).rotation),
            barrel);
    }
    barrel = quat_turn(quat_mul(turn, quat_mul(chest_of(at, at->pose), chest_of(at, offset))), barrel);
    // It eases into its limit, or the chest would jerk as a weapon that is being lowered passed that.
    float most = MOST_CORRECTION / (float)YOMP_DEGREES_PER_RADIAN;
    yomp_vec3 off = vec3_sub(aim, barrel);
    float over = vec3_dot(off, off) / (most * most);
    return yomp_quat_between(barrel, vec3_add_scaled(barrel, off, 1 / sqrtf(sqrtf(1 + over * over))));
}

/// Fills `offset` from the stances' grids, and returns what the chest must turn by besides.
static yomp_quat take_aim(const poser *at, float yaw, float aim, yomp_quad *offset) {
    const yomp_aim_grid *grids = at->mixture.repertoire->grids;
    yomp_sample samples[YOMP_STANCES * 4 + 1];
    float pitch = at->figure->pitch.value, yaw_left = 0, pitch_left = 0, gridded = 0;
    int count = 0;
    for (int stance = 0; stance < YOMP_STANCES; stance++) {
        float weight = at->mixture.stances[stance], own_yaw = yaw, own_pitch = pitch;
        count += weight > 0
                     ? yomp_sample_aim(&grids[stance], &own_yaw, &own_pitch, weight * aim, samples + count)
                     : 0;
        gridded += grids[stance].count ? weight : 0;
        yaw_left += weight * own_yaw;
        pitch_left += weight * own_pitch;
    }
    samples[count++] = (yomp_sample){&(yomp_frames){at->rig->unchanged, 1, at->rig->quads},
                                     .weight = max_float(1 - gridded * aim, 0)};
    yomp_blend(samples, count, at->rig->unchanged, at->rig->quads, offset);
    // What the grid reaches is undone, and the whole is done instead.
    yomp_quat turn = quat_mul(looking(yaw * aim, pitch * aim),
                              quat_inverse(looking((yaw - yaw_left) * aim, (pitch - pitch_left) * aim)));
    if (gridded == 0)
        return turn;
    yomp_quat rest = correction(at, offset, turn, vec3_looking(yaw * aim, pitch * aim));
    return quat_mul(quat_share(rest, gridded * aim * aim * aim), turn);
}

/// The joints between the hips and the chest share the turn that brings the chest to `rotation`.
static void bend_spine(poser *at, yomp_quat rotation) {
    const yomp_rig *rig = at->rig;
    int chest = rig->roles[YOMP_CHEST], spine[YOMP_MAX_JOINTS], count = 0;
    for (int joint = chest; rig->masks[1 << YOMP_TORSO][joint] > 0; joint = rig->parents[joint])
        spine[count++] = joint;
    yomp_quat share = quat_mul(rotation, quat_inverse(yomp_joint_rotation(rig, at->pose, chest)));
    for (; count; count--) {
        yomp_quat part = quat_share(share, 1 / (float)count),
                  placed = yomp_joint_rotation(rig, at->pose, spine[count - 1]);
        yomp_turn_joint(at->pose, spine[count - 1], placed, quat_mul(part, placed));
        share = quat_mul(share, quat_inverse(part));
    }
}

/// Lays the gestures and the aim over the locomotion, then sets the hips and the chest.
static void pose_trunk(poser *at) {
    const yomp_figure *figure = at->figure;
    const yomp_mixture *mixture = &at->mixture;
    const yomp_rig *rig = at->rig;
    float aim = clamp_float(figure->aim.value, 0, 1), scale = mixture->repertoire->scale,
          prone = mixture->stances[YOMP_PRONE];
    float gaze = clamp_float(figure->gaze.value - figure->yaw.value, -FURTHEST_GAZE, FURTHEST_GAZE),
          glance = gaze * (1 - aim);
    yomp_quad offset[YOMP_MAX_QUADS];
    yomp_quat turn = aim > 0 ? take_aim(at, gaze, aim, offset) : quat_identity();
    for (int i = 0; i < mixture->gesture_count; i++)
        lay_gesture(at, &mixture->gestures[i], mixture->legs[i]);
    if (aim > 0)
        yomp_add_sample(at->pose, (yomp_sample){&(yomp_frames){offset, 1, rig->quads}, 0, 1,
                                                rig->masks[YOMP_UPPER_REGIONS]});

    yomp_vec3 top = quat_turn(at->unturn, yomp_normal_of(&figure->lean));
    yomp_quat lean = yomp_quat_between(vec3(0, 1, 0), top);
    yomp_placement hips = yomp_get_local(at->pose, rig->roles[YOMP_HIPS]);
    hips.rotation = quat_mul(lean, quat_mul(quat_yaw(mixture->turn), hips.rotation));
    hips.translation = vec3_lerp(vec3_add_scaled(hips.translation, vec3_flat(top), LEAN_SHIFT),
                                 quat_turn(lean, hips.translation), prone);
    hips.translation.y += figure->sink.value / scale;
    yomp_set_local(at->pose, rig->roles[YOMP_HIPS], hips);

    // An aimed weapon keeps its line through a lean, and rolls about it in a peek.
    float peek = figure->peek.value / (scale * PEEK_RADIUS) * (float)YOMP_DEGREES_PER_RADIAN;
    turn = quat_mul(quat_mul(quat_share(lean, 1 - aim), looking(glance * (1 - HEAD_SHARE), -mixture->stoop)),
                    turn);
    if (peek != 0)
        turn = quat_mul(quat_about(vec3_looking(gaze, figure->pitch.value * aim), peek), turn);
    bend_spine(at, quat_mul(turn, chest_of(at, at->pose)));
    if (glance != 0 || mixture->stoop != 0) {
        yomp_quat head = yomp_joint_rotation(rig, at->pose, rig->roles[YOMP_HEAD]);
        yomp_turn_joint(at->pose, rig->roles[YOMP_HEAD], head,
                        quat_mul(looking(glance * HEAD_SHARE, mixture->stoop / 2), head));
    }
}

/// The greater, with no corner where they cross.
static float eased_max_over(float a, float b, float easing) {
    float near = max_float(easing - fabsf(a - b), 0);
    return max_float(a, b) + near * near / (4 * easing);
}

static float eased_max(float a, float b) {
    return eased_max_over(a, b, EASING);
}

typedef struct foothold {
    yomp_vec3 ankle, normal;
    yomp_quat rotation;
    float lift;
    float ball_height; ///< Above the ground.
    float skid;        ///< From 0 to 1.
} foothold;

static foothold foothold_of(const poser *at, int side) {
    const yomp_foot *foot = &at->figure->feet[side];
    const yomp_sole *sole = &at->rig->soles[side];
    float scale = at->mixture.repertoire->scale;
    yomp_quat rotation = quat_mul(at->unturn, foot->print.rotation);
    yomp_vec3 normal = quat_turn(at->unturn, yomp_normal_of(&foot->slope)),
              ball = quat_turn(rotation, sole->ball);
    yomp_quat tilt = yomp_quat_between(vec3(0, 1, 0), normal);
    // The foot is tilted about the ground under its ball, which a lock keeps still.
    yomp_vec3 base = vec3_add_scaled(ball, quat_turn(at->unturn, foot->print.at), 1 / scale);
    float ground = foot->ground - at->mixture.traversing * scale * at->rig->leg_length;
    base.y = max_float(foot->floor.value + foot->print.at.y, ground) / scale;
    float ankle = yomp_ankle_height(sole, rotation);
    return (foothold){vec3_add(base, quat_turn(tilt, vec3(-ball.x, ankle, -ball.z))),
                      normal,
                      quat_mul(tilt, rotation),
                      foot->print.at.y / scale,
                      base.y - ground / scale + ankle + ball.y,
                      smooth_between(0, FULL_SKID, vec3_length(vec3(foot->skid_x, 0, foot->skid_z)))};
}

static void keep_toe_up(poser *at, const foothold *foot, int side) {
    int toe = at->rig->roles[YOMP_TOE + side];
    if (toe < 0)
        return;
    yomp_quat placed = quat_mul(foot->rotation, yomp_get_local(at->pose, toe).rotation);
    yomp_vec3 ahead = quat_turn(placed, vec3(0, 0, -1));
    float least = -foot->ball_height / max_float(at->rig->soles[side].toe_length, EASING),
          slope = vec3_dot(ahead, foot->normal);
    if (slope >= least || vec3_dot(quat_turn(foot->rotation, vec3(0, 1, 0)), foot->normal) < 0)
        return;
    yomp_vec3 level = vec3_unit(vec3_cross(foot->normal, quat_turn(foot->rotation, vec3(1, 0, 0))));
    yomp_vec3 raised = vec3_add_scaled(vec3_scale(level, sqrtf(1 - least * least)), foot->normal, least);
    yomp_turn_joint(at->pose, toe, placed, quat_mul(yomp_quat_between(ahead, raised), placed));
}

static void pose_leg(poser *at, int side) {
    yomp_chain leg = yomp_chain_of(at->rig, at->pose, YOMP_THIGH + side);
    foothold foot = foothold_of(at, side);
    yomp_vec3 hip = leg.placed[0].translation, way = vec3_sub(foot.ankle, hip);
    float length = yomp_chain_length(&leg);
    // A kick that passed close by a lowered hip would whip the knee round.
    float room = TIGHTEST_FOLD * length * (1 - smooth_between(0, length, vec3_length(vec3_flat(way))));
    way.y -= at->mixture.striding * (1 - at->mixture.stances[YOMP_PRONE]) *
             min_float(eased_max(way.y + room, 0),
                       foot.lift * smooth_between(EASING, KICKED * length, foot.lift) / 2);
    // A foot in the air, or one that skids, eases up to the end of its reach; one that is planted has to be
    // where it is.
    float longest = length * lerp_float(STRAIGHTEST, STRAIGHTEST_IN_AIR,
                                        max_float(smooth_between(EASING, 4 * EASING, foot.lift), foot.skid)),
          distance = vec3_length(way);
    // The further that it has been dragged from its place, the sooner.
    float dragged = vec3_length(spring_value(&at->figure->feet[side].slip)) / at->mixture.repertoire->scale;
    float easing = EASING + foot.skid * min_float(dragged, WIDEST_EASING * length);
    distance = lerp_float(min_float(distance, longest), -eased_max_over(-distance, -longest, easing),
                          max_float(smooth_between(0, EASING, foot.lift), foot.skid));
    yomp_vec3 over_toes = vec3_cross(quat_turn(foot.rotation, vec3(1, 0, 0)), vec3_unit(way));
    yomp_reach(at->pose, &leg, vec3_add_scaled(hip, vec3_unit(way), distance), foot.rotation,
               vec3_scale(over_toes, KNEE_OVER_TOES));
    keep_toe_up(at, &foot, side);
}

/// Only an arm that is nearly straight needs telling which way to bend.
static void reach_with(poser *at, const yomp_chain *arm, yomp_vec3 shift) {
    float span = vec3_length(vec3_sub(arm->placed[2].translation, arm->placed[0].translation));
    float say = ELBOW_BACK * min_float(vec3_length(shift) / EASING, 1) *
                smooth_between(ARM_BENT, 1, span / yomp_chain_length(arm));
    yomp_reach(at->pose, arm, vec3_add(arm->placed[2].translation, shift), arm->placed[2].rotation,
               quat_turn(arm->placed[0].rotation, vec3(0, 0, say)));
}

/// The part of a shift that does not lock the elbow, as a hand lets go of a grip that is swinging away.
static yomp_vec3 short_of_locking(const yomp_chain *arm, yomp_vec3 shift, float weight) {
    yomp_vec3 own = vec3_sub(arm->placed[2].translation, arm->placed[0].translation),
              way = vec3_add(own, shift);
    float longest = ARM_EASED * yomp_chain_length(arm);
    float over = eased_max(vec3_length(way) - longest, 0) - eased_max(vec3_length(own) - longest, 0);
    return vec3_add_scaled(shift, vec3_unit(way), -over * smooth_between(0, 0.5f, 1 - weight));
}

/// What was made for standing would put an arm through the floor, lying down.
static void keep_arm_up(poser *at, int side) {
    yomp_vec3 up = quat_turn(at->unturn, yomp_normal_of(&at->figure->lean));
    yomp_chain arm = yomp_chain_of(at->rig, at->pose, YOMP_UPPER_ARM + side);
    float elbow = eased_max(-vec3_dot(arm.placed[1].translation, up), 0),
          hand = eased_max(EASING - vec3_dot(arm.placed[2].translation, up), 0);
    if (elbow + hand > 0)
        yomp_reach(at->pose, &arm, vec3_add_scaled(arm.placed[2].translation, up, hand),
                   arm.placed[2].rotation, vec3_scale(up, 3 * elbow));
}

/// `side` holds the weapon. Its hand gives way where the other cannot reach.
static void hold_grip(poser *at, int side) {
    const yomp_socket *socket = yomp_find_socket(at->rig, yomp_role_names[YOMP_HAND + side], NULL);
    float weight = at->mixture.grips[side];
    yomp_placement hand = yomp_place_joint(at->rig, at->pose, socket->joint);
    yomp_chain arm = yomp_chain_of(at->rig, at->pose, YOMP_UPPER_ARM + !side);
    yomp_vec3 grip = vec3_add_scaled(
        hand.translation,
        quat_turn(hand.rotation, matrix_point(&socket->local, at->mixture.grip_points[side])), hand.scale.x);
    yomp_vec3 back = vec3_sub(arm.placed[0].translation, grip);
    float short_by =
        min_float(eased_max(vec3_length(back) - ARM_REACH * yomp_chain_length(&arm), 0), FURTHEST_PULL);
    if (short_by > 0) {
        yomp_chain holder = yomp_chain_of(at->rig, at->pose, YOMP_UPPER_ARM + side);
        reach_with(at, &holder, vec3_scale(vec3_unit(back), short_by * weight));
        grip = vec3_add(
            grip, vec3_sub(yomp_place_joint(at->rig, at->pose, socket->joint).translation, hand.translation));
    }
    reach_with(at, &arm,
               short_of_locking(&arm, vec3_scale(vec3_sub(grip, arm.placed[2].translation), weight), weight));
}

static void hold_wall(poser *at, int side) {
    yomp_chain arm = yomp_chain_of(at->rig, at->pose, YOMP_UPPER_ARM + side);
    float weight = at->mixture.clinging;
    yomp_vec3 shift = vec3_add_scaled(at->mixture.wrists[side], arm.placed[2].translation, -weight);
    reach_with(at, &arm, vec3_scale(shift, weight * weight * at->mixture.own_legs));
}

static void displace(poser *at) {
    yomp_quat tilt = quat_about(vec3(1, 0, 0), at->figure->tilt.value);
    yomp_placement hips = yomp_get_local(at->pose, at->rig->roles[YOMP_HIPS]);
    hips.rotation = quat_mul(tilt, hips.rotation);
    hips.translation = vec3_add_scaled(quat_turn(tilt, hips.translation),
                                       quat_turn(at->unturn, yomp_displacement(at->figure)),
                                       1 / at->mixture.repertoire->scale);
    yomp_set_local(at->pose, at->rig->roles[YOMP_HIPS], hips);
}

void yomp_pose_locally(const yomp_figure *figure, const yomp_sitter *sitter, yomp_quad *pose,
                       float *grip_weight) {
    poser at;
    at.figure = figure;
    at.rig = sitter->kit->repertoire->rig;
    at.unturn = quat_yaw(-figure->yaw.value);
    at.pose = pose;
    yomp_mix_figure(figure, sitter, &at.mixture);
    blend_strands(&at);
    pose_trunk(&at);
    pose_leg(&at, YOMP_LEFT);
    pose_leg(&at, YOMP_RIGHT);
    for (int side = 0; side < YOMP_SIDES && at.mixture.stances[YOMP_PRONE] > 0; side++)
        keep_arm_up(&at, side);
    for (int side = 0; side < YOMP_SIDES; side++)
        if (at.mixture.grips[side] > 0)
            hold_grip(&at, side);
    for (int side = 0; side < YOMP_SIDES && at.mixture.clinging > 0; side++)
        hold_wall(&at, side);
    if (yomp_is_displaced(figure))
        displace(&at);
    // While one layer gives way to another, or a clip moves the hand, it is not on this grip.
    const yomp_kit *shown = sitter->kit_for(sitter, figure->shown);
    int side = shown->repertoire->weapon.side;
    *grip_weight =
        at.mixture.grips[side] *
        (1 - smooth_between(0.001f, 0.1f,
                            vec3_length(vec3_sub(at.mixture.grip_points[side], shown->model.grip))));
}
