#include "view/cast.h"

#include "world/looks.h"

#include <stdlib.h>

/// Metres from the ground to the middle of a dropped weapon: about half of its thickness.
static const float ITEM_LIFT = 0.03f;
/// Metres that a weapon may be long. Flesh and hats reach no further than this from a joint either.
static const float LONGEST_WEAPON = 1.5f;

void yomp_cast_clear(yomp_cast *cast) {
    cast->pieces.count = cast->bones.count = 0;
}

void yomp_cast_free(yomp_cast *cast) {
    free(cast->pieces.items);
    free(cast->bones.items);
    free(cast->resting.items);
    *cast = (yomp_cast){0};
}

static bool add_bone(yomp_cast *cast, yomp_matrix matrix) {
    yomp_bone bone;
    for (int row = 0; row < 3; row++)
        for (int column = 0; column < 4; column++)
            bone.rows[row][column] = matrix.columns[column][row];
    return YOMP_PUSH(cast->bones, bone);
}

static bool is_mirror(const yomp_bone *bone) {
    yomp_vec3 rows[3];
    for (int row = 0; row < 3; row++)
        rows[row] = vec3(bone->rows[row][0], bone->rows[row][1], bone->rows[row][2]);
    return vec3_dot(rows[0], vec3_cross(rows[1], rows[2])) < 0;
}

static bool add_skin(yomp_cast *cast, const yomp_skin *skin, const yomp_matrix *placed) {
    for (int i = 0; i < skin->count; i++)
        if (!add_bone(cast, matrix_mul(&placed[skin->nodes[i]], &skin->inverse_binds[i])))
            return false;
    return true;
}

/// The meshes of the nodes from `first` up to `end`: those that are `shown`, or with NULL all of them.
static bool add_nodes(yomp_cast *cast, const yomp_puppet *puppet, int first, int end, const bool *shown,
                      const yomp_matrix *placed, yomp_staging staging) {
    int last_skin = -1, skin_bone = 0; // A body is often many meshes on one skin.
    for (int i = first; i < end; i++) {
        const yomp_puppet_node *node = &puppet->nodes[i];
        if (node->mesh < 0 || (shown && !shown[i]))
            continue;
        int bone = (int)cast->bones.count;
        bool skinned = node->skin >= 0;
        if (skinned && node->skin != last_skin) {
            last_skin = node->skin;
            skin_bone = bone;
            if (!add_skin(cast, &puppet->skins[node->skin], placed))
                return false;
        }
        if (!skinned && !add_bone(cast, placed[i]))
            return false;
        bone = skinned ? skin_bone : bone;
        yomp_drawn_part piece = {puppet, node->mesh, bone, skinned, is_mirror(&cast->bones.items[bone]),
                                 staging};
        if (!YOMP_PUSH(cast->pieces, piece))
            return false;
    }
    return true;
}

static bool add_weapon(yomp_cast *cast, const yomp_looks *looks, const yomp_matrix *transform,
                       yomp_staging staging) {
    const yomp_puppet *puppet = looks->puppet;
    if (!YOMP_RESERVE(cast->resting, (size_t)puppet->node_count))
        return false;
    // A skin may name any node, so all of them go along with the weapon's.
    yomp_matrix *placed = cast->resting.items;
    for (int i = 0; i < puppet->node_count; i++) {
        const yomp_puppet_node *node = &puppet->nodes[i];
        yomp_matrix local = yomp_matrix_from(node->rest);
        placed[i] = node->parent < 0 ? local : matrix_mul(&placed[node->parent], &local);
    }
    yomp_matrix undo = yomp_matrix_inverse(&placed[looks->node]), carry = matrix_mul(transform, &undo);
    for (int i = 0; i < puppet->node_count; i++)
        placed[i] = matrix_mul(&carry, &placed[i]);

    int end = looks->node + 1;
    while (end < puppet->node_count && puppet->nodes[end].parent >= looks->node)
        end++;
    return add_nodes(cast, puppet, looks->node, end, NULL, placed, staging);
}

static float reach_of(const yomp_pose *pose) {
    float furthest = 0;
    for (int i = 0; i < pose->joint_count; i++)
        furthest = max_float(furthest, vec3_length(matrix_origin(&pose->joints[i])));
    return furthest + LONGEST_WEAPON;
}

bool yomp_cast_add_likeness(yomp_cast *cast, const yomp_world *world, const yomp_likeness *likeness,
                            yomp_vec3 dye, bool unseen) {
    const yomp_pose *pose = &likeness->pose;
    yomp_looks looks;
    if (!yomp_likeness_is_posed(likeness) || !yomp_character_looks(world, likeness->id, &looks))
        return true;
    yomp_staging staging = {likeness->shown.position, reach_of(pose), dye, unseen};
    bool added = add_nodes(cast, looks.puppet, 0, pose->joint_count, looks.shown, pose->joints, staging);
    staging.dye = vec3(0, 0, 0);
    for (int i = 0; added && i < pose->weapon_count; i++)
        if (yomp_weapon_looks(world, likeness->id, pose->weapons[i].weapon, &looks))
            added = add_weapon(cast, &looks, &pose->weapons[i].transform, staging);
    return added;
}

bool yomp_cast_add_items(yomp_cast *cast, const yomp_world *world, yomp_vec3 up) {
    yomp_axes floor = yomp_turn_axes(axes_of_world(), up);
    yomp_matrix lying = matrix_of(floor.up, floor.back, floor.right, vec3_scale(up, ITEM_LIFT));
    yomp_item_state item;
    yomp_looks looks;
    for (size_t i = 0; yomp_world_item(world, i, &item); i++)
        if (yomp_weapon_looks(world, 0, item.weapon, &looks) &&
            !add_weapon(cast, &looks, &lying,
                        (yomp_staging){.origin = item.position, .reach = LONGEST_WEAPON}))
            return false;
    return true;
}
