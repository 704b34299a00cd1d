// Inverse kinematics, on a local pose.
#ifndef YOMP_POSE_LIMB_H
#define YOMP_POSE_LIMB_H

#include "pose/rig.h"

/// A shoulder or hip, the joint in the middle, and the wrist or ankle.
typedef struct yomp_limb {
    yomp_vec3 root, middle, end;
} yomp_limb;

/// The same bones, as near `target` as they reach, bent toward the direction `pole`.
yomp_limb yomp_bend_limb(yomp_limb limb, yomp_vec3 target, yomp_vec3 pole);

/// A joint in the rig's space, without the rest of the pose being worked out. Scale is taken to be uniform.
yomp_placement yomp_place_joint(const yomp_rig *rig, const yomp_quad *pose, int joint);
yomp_quat yomp_joint_rotation(const yomp_rig *rig, const yomp_quad *pose, int joint);
/// Turns a joint, now `placed`, to `rotation` in the rig's space.
void yomp_turn_joint(yomp_quad *pose, int joint, yomp_quat placed, yomp_quat rotation);

/// The three joints of an arm or a leg, placed.
typedef struct yomp_chain {
    int joints[3];
    yomp_placement placed[3];
} yomp_chain;

/// `role` is that of an upper arm or a thigh.
yomp_chain yomp_chain_of(const yomp_rig *rig, const yomp_quad *pose, int role);
float yomp_chain_length(const yomp_chain *chain);
/// Takes the end to `target` and turns it to `rotation`. The limb bends as it did, or where it was straight,
/// toward `hint`, whose length is its say in metres.
void yomp_reach(yomp_quad *pose, const yomp_chain *chain, yomp_vec3 target, yomp_quat rotation,
                yomp_vec3 hint);

#endif
