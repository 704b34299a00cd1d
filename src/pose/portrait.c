// A local pose as the world sees it: the model's nodes, the landmarks, and the weapons.
#include "pose/figure.h"

static yomp_matrix socket_in(const yomp_matrix *model, const yomp_socket *socket) {
    return matrix_mul(&model[socket->joint], &socket->local);
}

/// False if it cannot be seen. `in_hand` is 0 in its holster.
static bool wear(const yomp_held_weapon *weapon, const yomp_matrix *model, float in_hand,
                 yomp_matrix *transform) {
    if (!weapon->puppet || (!weapon->holster && in_hand < 0.5f))
        return false;
    *transform = socket_in(model, weapon->holster && in_hand == 0 ? weapon->holster : weapon->hand);
    if (weapon->holster && in_hand > 0 && in_hand < 1) {
        yomp_matrix stowed = socket_in(model, weapon->holster);
        yomp_placement from = yomp_placement_from(&stowed), to = yomp_placement_from(transform);
        *transform = yomp_matrix_from((yomp_placement){quat_lerp(from.rotation, to.rotation, in_hand),
                                                       vec3_lerp(from.translation, to.translation, in_hand),
                                                       to.scale});
    }
    return true;
}

/// A holster shows one weapon: the first that is carried for it.
static void wear_weapons(const yomp_figure *figure, const yomp_sitter *sitter, const yomp_matrix *model,
                         yomp_pose *pose) {
    const yomp_socket *filled[YOMP_MAX_CARRIED];
    int filled_count = 0;
    float grasp = smooth_between(0, 1, figure->grasp);
    pose->weapon_count = 0;
    for (int i = 0; i < sitter->weapon_count; i++) {
        const yomp_kit *kit = sitter->kit_for(sitter, sitter->weapons[i]);
        const yomp_held_weapon *weapon = &kit->repertoire->weapon;
        float in_hand =
            kit->weapon_key == figure->shown ? grasp : (kit->weapon_key == figure->stowed ? 1 - grasp : 0);
        in_hand *= 1 - smooth_between(0, 1, figure->slung);
        bool taken = false;
        for (int other = 0; other < filled_count && in_hand == 0; other++)
            taken |= filled[other] == weapon->holster;
        if (taken || !wear(weapon, model, in_hand, &pose->weapons[pose->weapon_count].transform))
            continue;
        pose->weapons[pose->weapon_count++].weapon = kit->weapon;
        if (in_hand == 0)
            filled[filled_count++] = weapon->holster;
    }
}

void yomp_pose_figure(const yomp_figure *figure, const yomp_sitter *sitter, yomp_pose *pose) {
    const yomp_kit *shown = sitter->kit_for(sitter, figure->shown);
    const yomp_rig *rig = shown->repertoire->rig;
    const yomp_axes *axes = &sitter->body->axes;
    yomp_quad local[YOMP_MAX_QUADS];
    yomp_matrix model[YOMP_MAX_JOINTS];
    yomp_pose_locally(figure, sitter, local, &pose->grip_weight);

    // Every root is placed in the world, so that the rest follow for nothing.
    float scale = shown->repertoire->scale;
    yomp_matrix upright = matrix_of(axes->right, axes->up, axes->back, vec3(0, 0, 0));
    yomp_quat facing = quat_mul(axes_are_world(axes) ? quat_identity() : matrix_rotation(&upright),
                                quat_yaw(figure->yaw.value));
    for (int root = 0; root < rig->joint_count; root = rig->joints[root].end) {
        yomp_placement placed = yomp_get_local(local, root);
        yomp_set_local(local, root,
                       (yomp_placement){quat_mul(facing, placed.rotation),
                                        vec3_scale(quat_turn(facing, placed.translation), scale),
                                        vec3_scale(placed.scale, scale)});
    }
    yomp_local_to_model(local, rig->parents, rig->joint_count, model);
    pose->joint_count = rig->joint_count;
    for (int i = 0; i < rig->joint_count; i++)
        pose->joints[rig->joints[i].node] = matrix_mul(&model[i], &rig->joints[i].frame);

    for (int side = 0; side < YOMP_SIDES; side++) {
        const yomp_matrix *foot = &model[rig->roles[YOMP_FOOT + side]];
        pose->landmarks[YOMP_HEEL_LEFT + side] = matrix_point(foot, rig->soles[side].heel);
        pose->landmarks[YOMP_BALL_LEFT + side] = matrix_point(foot, rig->soles[side].ball);
    }
    yomp_matrix hand = socket_in(model, shown->repertoire->weapon.hand);
    pose->landmarks[YOMP_GRIP] = matrix_point(&hand, shown->model.grip);
    pose->landmarks[YOMP_TIP] = matrix_point(&hand, shown->model.tip);
    wear_weapons(figure, sitter, model, pose);
}
