#include "view/likeness.h"

#include "base/rotation.h"
#include "world/looks.h"

#include <stdlib.h>
#include <string.h>

void yomp_likeness_make_room(yomp_likeness *likeness, int count) {
    yomp_pose *poses[] = {&likeness->pose, &likeness->before.pose, &likeness->latest.pose};
    yomp_matrix *joints = malloc(sizeof(yomp_matrix) * (size_t)count * YOMP_COUNT(poses));
    if (!joints)
        return;
    free(likeness->joints);
    likeness->joints = joints;
    likeness->before.puppet = 0;
    for (int i = 0; i < YOMP_COUNT(poses); i++)
        *poses[i] = (yomp_pose){.joints = joints + (ptrdiff_t)i * count, .capacity = count};
}

void yomp_likeness_free(yomp_likeness *likeness) {
    free(likeness->joints);
    *likeness = (yomp_likeness){0};
}

void yomp_likeness_note(yomp_likeness *likeness, const yomp_world *world) {
    yomp_likeness_moment *latest = &likeness->latest;
    uint64_t tick = yomp_world_tick(world);
    bool is_new = tick != latest->tick;
    if (is_new) {
        yomp_likeness_moment spare = likeness->before;
        likeness->before = *latest;
        *latest = spare;
    }
    // Even within one tick, a reload may have changed the rig.
    yomp_looks looks;
    bool rigged = yomp_character_looks(world, likeness->id, &looks);
    if (rigged && latest->pose.capacity < looks.puppet->node_count)
        yomp_likeness_make_room(likeness, looks.puppet->node_count);
    bool posed = rigged && yomp_character_pose(world, likeness->id, &latest->pose, NULL);
    if (!posed)
        latest->pose.joint_count = 0;
    yomp_character_read(world, likeness->id, &likeness->noted);
    likeness->shown = likeness->noted;
    likeness->turn_owed += is_new ? likeness->shown.turned : 0;
    latest->tick = tick;
    latest->puppet = posed ? looks.puppet->hash : 0;
    latest->facing = likeness->shown.facing;
    latest->axes = yomp_axes_of(&likeness->shown);
    yomp_appearance *look = &likeness->appearance;
    yomp_character_appearance(world, likeness->id, look);
    latest->roll = (yomp_axes){look->right, look->up, vec3_cross(look->right, look->up)};
}

/// A limb turns too little in one tick for the shrinking of a plain blend to show.
static yomp_matrix blend_matrices(const yomp_matrix *from, const yomp_matrix *to, float fraction) {
    yomp_matrix blended;
#pragma GCC unroll 4
    for (int column = 0; column < 4; column++)
        for (int row = 0; row < 4; row++)
            blended.columns[column][row] =
                lerp_float(from->columns[column][row], to->columns[column][row], fraction);
    return blended;
}

static const yomp_worn *worn_earlier(const yomp_pose *earlier, const yomp_worn *worn) {
    for (int i = 0; i < earlier->weapon_count; i++)
        if (strcmp(earlier->weapons[i].weapon, worn->weapon) == 0)
            return &earlier->weapons[i];
    return worn;
}

static void blend_poses(yomp_pose *pose, const yomp_pose *from, const yomp_pose *to, float fraction) {
    pose->joint_count = to->joint_count;
    for (int i = 0; i < to->joint_count; i++)
        pose->joints[i] = blend_matrices(&from->joints[i], &to->joints[i], fraction);
    for (int i = 0; i < YOMP_LANDMARKS; i++)
        pose->landmarks[i] = vec3_lerp(from->landmarks[i], to->landmarks[i], fraction);
    pose->grip_weight = lerp_float(from->grip_weight, to->grip_weight, fraction);
    pose->weapon_count = to->weapon_count;
    for (int i = 0; i < to->weapon_count; i++) {
        const yomp_worn *worn = &to->weapons[i];
        pose->weapons[i] = (yomp_worn){
            worn->weapon, blend_matrices(&worn_earlier(from, worn)->transform, &worn->transform, fraction)};
    }
}

void yomp_likeness_follow(yomp_likeness *likeness, const yomp_world *world, double blend) {
    yomp_likeness_note(likeness, world);
    yomp_likeness_blend(likeness, blend);
}

void yomp_likeness_blend(yomp_likeness *likeness, double blend) {
    const yomp_likeness_moment *from = &likeness->before, *to = &likeness->latest;
    if (from->tick + 1 != to->tick || from->puppet != to->puppet)
        from = to;
    blend_poses(&likeness->pose, &from->pose, &to->pose, (float)blend);

    yomp_character_state *state = &likeness->shown;
    *state = likeness->noted;
    yomp_point feet = point_lerp(state->previous_position, state->position, blend);
    state->eye = point_add(feet, point_sub(state->eye, state->position));
    state->position = feet;
    yomp_axes axes = yomp_axes_between(from->axes, to->axes, (float)blend),
              roll = yomp_axes_between(from->roll, to->roll, (float)blend);
    state->right = axes.right, state->up = axes.up;
    likeness->appearance.right = roll.right, likeness->appearance.up = roll.up;
    float to_come = state->turned * (float)(1 - blend);
    state->turned = likeness->turn_owed - to_come;
    likeness->turn_owed = to_come;
    likeness->blend = blend;
    state->facing = (float)(from->facing + yomp_wrap_degrees(to->facing - from->facing) * blend);
}
