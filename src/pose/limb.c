#include "pose/limb.h"

/// Metres: what is shorter has no direction worth following.
#define SLIGHT 1e-5f

yomp_limb yomp_bend_limb(yomp_limb limb, yomp_vec3 target, yomp_vec3 pole) {
    yomp_vec3 first = vec3_sub(limb.middle, limb.root), way = vec3_sub(target, limb.root);
    float upper = vec3_length(first), lower = vec3_length(vec3_sub(limb.end, limb.middle));
    float distance = clamp_float(vec3_length(way), fabsf(upper - lower) + SLIGHT, upper + lower);
    way = vec3_unit(vec3_length(way) > SLIGHT ? way : first);
    const yomp_vec3 bends[] = {pole, first, {0, 0, -1}, {0, 1, 0}};
    yomp_vec3 bend = {0};
    for (int i = 0; i < YOMP_COUNT(bends) && !(vec3_length(bend) > SLIGHT); i++)
        bend = vec3_across(bends[i], way);
    float along = (distance + (upper - lower) * (upper + lower) / distance) / 2;
    float aside = sqrtf(max_float(upper * upper - along * along, 0));
    return (yomp_limb){limb.root,
                       vec3_add_scaled(vec3_add_scaled(limb.root, way, along), vec3_unit(bend), aside),
                       vec3_add_scaled(limb.root, way, distance)};
}

/// From `joint` up to the child of `ancestor`. Returns how many.
static int line_of_descent(const yomp_rig *rig, int ancestor, int joint, int *line) {
    int count = 0;
    for (; joint != ancestor; joint = rig->parents[joint])
        line[count++] = joint;
    return count;
}

/// A joint in the rig's space, from an ancestor that is placed already.
static yomp_placement place_below(const yomp_rig *rig, const yomp_quad *pose, int ancestor,
                                  yomp_placement placed, int joint) {
    int line[YOMP_MAX_JOINTS];
    for (int i = line_of_descent(rig, ancestor, joint, line); i-- > 0;) {
        yomp_placement local = yomp_get_local(pose, line[i]);
        placed =
            (yomp_placement){quat_mul(placed.rotation, local.rotation),
                             vec3_add_scaled(placed.translation,
                                             quat_turn(placed.rotation, local.translation), placed.scale.x),
                             vec3_scale(local.scale, placed.scale.x)};
    }
    return placed;
}

yomp_quat yomp_joint_rotation(const yomp_rig *rig, const yomp_quad *pose, int joint) {
    int line[YOMP_MAX_JOINTS];
    yomp_quat rotation = quat_identity();
    for (int i = line_of_descent(rig, -1, joint, line); i-- > 0;)
        rotation = quat_mul(rotation, yomp_get_local(pose, line[i]).rotation);
    return rotation;
}

yomp_placement yomp_place_joint(const yomp_rig *rig, const yomp_quad *pose, int joint) {
    return place_below(rig, pose, -1, placement_of(quat_identity(), vec3(0, 0, 0)), joint);
}

void yomp_turn_joint(yomp_quad *pose, int joint, yomp_quat placed, yomp_quat rotation) {
    yomp_quat local = yomp_get_local(pose, joint).rotation;
    yomp_set_rotation(pose, joint, quat_unit(quat_mul(local, quat_mul(quat_inverse(placed), rotation))));
}

yomp_chain yomp_chain_of(const yomp_rig *rig, const yomp_quad *pose, int role) {
    yomp_chain chain = {
        .joints = {rig->roles[role], rig->roles[role + YOMP_SIDES], rig->roles[role + 2 * YOMP_SIDES]}};
    chain.placed[0] = yomp_place_joint(rig, pose, chain.joints[0]);
    for (int i = 1; i < 3; i++)
        chain.placed[i] = place_below(rig, pose, chain.joints[i - 1], chain.placed[i - 1], chain.joints[i]);
    return chain;
}

float yomp_chain_length(const yomp_chain *chain) {
    return vec3_length(vec3_sub(chain->placed[1].translation, chain->placed[0].translation)) +
           vec3_length(vec3_sub(chain->placed[2].translation, chain->placed[1].translation));
}

void yomp_reach(yomp_quad *pose, const yomp_chain *chain, yomp_vec3 target, yomp_quat rotation,
                yomp_vec3 hint) {
    const yomp_placement *placed = chain->placed;
    yomp_limb limb = {placed[0].translation, placed[1].translation, placed[2].translation};
    yomp_vec3 whole = vec3_sub(limb.end, limb.root), upper = vec3_sub(limb.middle, limb.root);
    yomp_quat turn = yomp_quat_between(whole, vec3_sub(target, limb.root));
    yomp_limb bent =
        yomp_bend_limb(limb, target, vec3_add(quat_turn(turn, vec3_across(upper, vec3_unit(whole))), hint));

    turn = quat_mul(yomp_quat_between(quat_turn(turn, upper), vec3_sub(bent.middle, bent.root)), turn);
    yomp_turn_joint(pose, chain->joints[0], placed[0].rotation, quat_mul(turn, placed[0].rotation));
    yomp_quat both = quat_mul(
        yomp_quat_between(quat_turn(turn, vec3_sub(limb.end, limb.middle)), vec3_sub(bent.end, bent.middle)),
        turn);
    yomp_turn_joint(pose, chain->joints[1], quat_mul(turn, placed[1].rotation),
                    quat_mul(both, placed[1].rotation));
    yomp_turn_joint(pose, chain->joints[2], quat_mul(both, placed[2].rotation), rotation);
}
