// Poses and models, for whoever draws.
#include "world/figures.h"
#include "world/looks.h"

const char *const yomp_landmark_names[] = {"heel_l", "heel_r", "ball_l", "ball_r", "grip", "tip", NULL};

static const yomp_rig *rig_of(const yomp_world *world, yomp_id id) {
    int64_t place = yomp_place_of(world, id, NULL);
    const yomp_repertoire *repertoire = place < 0 ? NULL : yomp_kit_at(world, (uint32_t)place)->repertoire;
    return repertoire ? repertoire->rig : NULL;
}

bool yomp_character_pose(const yomp_world *world, yomp_id id, yomp_pose *pose, yomp_error *error) {
    yomp_seat seat;
    yomp_figure figure;
    pose->joint_count = 0;
    if (!yomp_take_seat(world, id, &seat, &figure, error))
        return false;
    int count = seat.sitter.kit->repertoire->rig->joint_count;
    if (pose->capacity < count)
        return yomp_fail(error, "the pose has room for %d joints, and the rig has %d", pose->capacity, count);
    yomp_pose_figure(&figure, &seat.sitter, pose);
    return true;
}

typedef struct batch {
    const yomp_world *world;
    const yomp_id *ids;
    yomp_pose *poses;
    size_t count;
} batch;

static void pose_share(void *context, int worker) {
    const batch *all = context;
    size_t threads = (size_t)all->world->thread_count, end = all->count * ((size_t)worker + 1) / threads;
    for (size_t i = all->count * (size_t)worker / threads; i < end; i++)
        yomp_character_pose(all->world, all->ids[i], &all->poses[i], NULL);
}

void yomp_world_poses(yomp_world *world, const yomp_id *ids, yomp_pose *poses, size_t count) {
    batch all = {world, ids, poses, count};
    yomp_share_out(world, pose_share, &all);
}

const char *yomp_character_joint_name(const yomp_world *world, yomp_id id, int joint) {
    const yomp_rig *rig = rig_of(world, id);
    return rig && joint >= 0 && joint < rig->joint_count ? rig->puppet->nodes[joint].name : NULL;
}

bool yomp_character_joint(const yomp_world *world, yomp_id id, const char *name, yomp_point *at,
                          yomp_error *error) {
    yomp_matrix joints[YOMP_MAX_JOINTS];
    yomp_pose pose = {joints, .capacity = YOMP_MAX_JOINTS};
    if (!yomp_character_pose(world, id, &pose, error))
        return false;
    const yomp_rig *rig = rig_of(world, id);
    yomp_guess guess = {.wrong = name};
    int landmark = yomp_find_name(yomp_landmark_names, name, &guess),
        joint = yomp_find_joint(rig, name, &guess);
    if (landmark < 0 && joint < 0)
        return yomp_fail(error, "the rig has no joint '%s'%s", name, yomp_guess_hint(&guess));
    *at =
        point_add(yomp_character_at(world, (uint32_t)yomp_place_of(world, id, NULL))->body.position,
                  landmark < 0 ? matrix_origin(&joints[rig->joints[joint].node]) : pose.landmarks[landmark]);
    return true;
}

bool yomp_character_looks(const yomp_world *world, yomp_id id, yomp_looks *looks) {
    const yomp_rig *rig = rig_of(world, id);
    if (rig)
        *looks = (yomp_looks){rig->puppet, rig->shown, -1};
    return rig != NULL;
}

bool yomp_weapon_looks(const yomp_world *world, yomp_id id, const char *weapon, yomp_looks *looks) {
    const yomp_rig *rig = rig_of(world, id);
    for (size_t i = world->rulebook->kits.count; i-- > 0;) {
        const yomp_kit *kit = world->rulebook->kits.items[i];
        const yomp_repertoire *repertoire = kit->repertoire;
        if (repertoire && repertoire->weapon.puppet && (!id || repertoire->rig == rig) &&
            strcmp(kit->weapon, weapon) == 0) {
            *looks = (yomp_looks){repertoire->weapon.puppet, NULL, repertoire->weapon.node};
            return true;
        }
    }
    return false;
}
