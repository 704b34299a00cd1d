// Aim offsets: still poses, placed on a grid by where each points the weapon.
#include "pose/repertoire.h"

/// Degrees of pitch within which poses are one row.
#define ROW_DEPTH 10.0f

static yomp_quat weapon_rotation(const yomp_repertoire *repertoire, const yomp_clip *clip) {
    yomp_matrix model[YOMP_MAX_JOINTS];
    const yomp_socket *hand = repertoire->weapon.hand;
    yomp_place_clip(repertoire->rig, clip, 0, model);
    yomp_matrix weapon = matrix_mul(&model[hand->joint], &hand->local);
    return matrix_rotation(&weapon);
}

/// The pose that is least far from all the others looks straight ahead.
static int find_middle(const yomp_quat *rotations, int count) {
    int middle = 0;
    float best = -1;
    for (int i = 0; i < count; i++) {
        float nearness = 0;
        for (int other = 0; other < count; other++)
            nearness += fabsf(quat_dot(rotations[i], rotations[other]));
        if (nearness > best)
            middle = i, best = nearness;
    }
    return middle;
}

static bool comes_before(const yomp_aim_pose *a, const yomp_aim_pose *b, bool in_rows) {
    if (!in_rows)
        return a->pitch < b->pitch;
    return a->row != b->row ? a->row < b->row : a->yaw < b->yaw;
}

static void sort_poses(yomp_aim_grid *grid, bool in_rows) {
    for (int sorted = 1; sorted < grid->count; sorted++) {
        yomp_aim_pose pose = grid->items[sorted];
        int place = sorted;
        for (; place && comes_before(&pose, &grid->items[place - 1], in_rows); place--)
            grid->items[place] = grid->items[place - 1];
        grid->items[place] = pose;
    }
}

/// Every pose of a row takes the pitch of its lowest, so that rows never overlap.
static void form_rows(yomp_aim_grid *grid) {
    sort_poses(grid, false);
    for (yomp_aim_pose *pose = grid->items + 1; pose < grid->items + grid->count; pose++) {
        bool same = pose->pitch - pose[-1].pitch < ROW_DEPTH;
        pose->row = pose[-1].row + !same;
        pose->pitch = same ? pose[-1].pitch : pose->pitch;
    }
    sort_poses(grid, true);
}

void yomp_make_aim_grid(yomp_dresser *dresser, int stance) {
    yomp_repertoire *repertoire = dresser->repertoire;
    yomp_aim_grid *grid = &repertoire->grids[stance];
    const yomp_layer_entry *entry = yomp_find_entry(dresser->kit, "offset", stance, true);
    yomp_routine poses = yomp_routine_of(
        dresser, entry ? entry : yomp_find_entry(dresser->kit, "offset", stance, false), YOMP_AS_IT_IS);
    if (!poses.count) {
        if (stance == YOMP_CROUCH)
            *grid = repertoire->grids[YOMP_STAND];
        return;
    }
    int quads = dresser->rig->quads;
    yomp_quad *differences =
        yomp_reader_take(dresser->reader, (size_t)poses.count * (size_t)quads, sizeof(yomp_quad));
    grid->items = yomp_reader_take(dresser->reader, (size_t)poses.count, sizeof(yomp_aim_pose));
    if (dresser->reader->failed)
        return;
    yomp_quat rotations[YOMP_MAX_ENTRY_CLIPS];
    for (int i = 0; i < poses.count; i++)
        rotations[i] = weapon_rotation(repertoire, poses.clips[i]);
    int middle = find_middle(rotations, poses.count);
    for (; grid->count < poses.count; grid->count++, differences += quads) {
        yomp_quat turn = quat_mul(rotations[grid->count], quat_inverse(rotations[middle]));
        float yaw = yomp_quat_heading(turn);
        yomp_vec3 ahead = quat_turn(quat_mul(quat_yaw(-yaw), turn), vec3(0, 0, -1));
        memcpy(differences, poses.clips[grid->count]->frames.poses, (size_t)quads * sizeof(yomp_quad));
        yomp_subtract_pose(differences, poses.clips[middle]->frames.poses, quads);
        grid->items[grid->count] =
            (yomp_aim_pose){yaw,
                            (float)(yomp_atan2(ahead.y, -ahead.z) * YOMP_DEGREES_PER_RADIAN),
                            0,
                            {differences, 1, quads}};
    }
    form_rows(grid);
}

/// Writes two samples, and returns the yaw that they reach.
static float sample_row(const yomp_aim_grid *grid, int row, float yaw, float weight, yomp_sample *samples) {
    const yomp_aim_pose *low = grid->items, *end = grid->items + grid->count;
    while (low->row != row)
        low++;
    while (low + 2 < end && low[2].row == row && low[1].yaw < yaw)
        low++;
    const yomp_aim_pose *high = low + (low + 1 < end && low[1].row == row);
    float share = high->yaw > low->yaw ? clamp_float((yaw - low->yaw) / (high->yaw - low->yaw), 0, 1) : 0;
    samples[0] = (yomp_sample){&low->difference, .weight = weight * (1 - share)};
    samples[1] = (yomp_sample){&high->difference, .weight = weight * share};
    return lerp_float(low->yaw, high->yaw, share);
}

int yomp_sample_aim(const yomp_aim_grid *grid, float *yaw, float *pitch, float weight, yomp_sample *samples) {
    if (!grid->count)
        return 0;
    const yomp_aim_pose *below = grid->items, *above = grid->items;
    while (above->pitch < *pitch && above < grid->items + grid->count - 1)
        below = above++;
    float share =
        above->row != below->row ? min_float((*pitch - below->pitch) / (above->pitch - below->pitch), 1) : 0;
    *yaw -= lerp_float(sample_row(grid, below->row, *yaw, weight * (1 - share), samples),
                       sample_row(grid, above->row, *yaw, weight * share, samples + 2), share);
    *pitch -= lerp_float(below->pitch, above->pitch, share);
    return 4;
}
