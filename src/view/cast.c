#include "view/cast.h"

#include "world/looks.h"

#include <stdlib.h>
#include <string.h>

/// Metres from the ground to the middle of a dropped weapon: about half of its thickness.
static const float ITEM_LIFT = 0.03f;
/// Metres that a weapon may be long. Flesh and hats reach no further than this from a joint either.
static const float LONGEST_WEAPON = 1.5f;

void yomp_cast_clear(yomp_cast *cast) {
    cast->pieces.count = cast->bones.count = cast->instances.count = 0;
}

void yomp_cast_free(yomp_cast *cast) {
    free(cast->pieces.items);
    free(cast->bones.items);
    free(cast->instances.items);
    for (int pass = 0; pass < YOMP_CAST_PASSES; pass++)
        free(cast->passes[pass].items);
    free(cast->resting.items);
    *cast = (yomp_cast){0};
}

static yomp_bone bone_of(const yomp_matrix *matrix) {
    const float(*m)[4] = matrix->columns;
    return (yomp_bone){{{m[0][0], m[1][0], m[2][0], m[3][0]},
                        {m[0][1], m[1][1], m[2][1], m[3][1]},
                        {m[0][2], m[1][2], m[2][2], m[3][2]}}};
}

static bool is_mirror(const yomp_bone *bone) {
    yomp_vec3 rows[3];
    for (int row = 0; row < 3; row++)
        rows[row] = vec3(bone->rows[row][0], bone->rows[row][1], bone->rows[row][2]);
    return vec3_dot(rows[0], vec3_cross(rows[1], rows[2])) < 0;
}

static bool add_skin(yomp_cast *cast, const yomp_skin *skin, const yomp_matrix *placed) {
    if (!YOMP_RESERVE(cast->bones, cast->bones.count + (size_t)skin->count))
        return false;
    for (int i = 0; i < skin->count; i++) {
        yomp_matrix skinning = matrix_mul(&placed[skin->nodes[i]], &skin->inverse_binds[i]);
        cast->bones.items[cast->bones.count++] = bone_of(&skinning);
    }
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
        if (!skinned && !YOMP_PUSH(cast->bones, bone_of(&placed[i])))
            return false;
        bone = skinned ? skin_bone : bone;
        yomp_drawn_part piece = {puppet, node->mesh, bone, skinned, is_mirror(&cast->bones.items[bone]),
                                 staging};
        if (!YOMP_PUSH(cast->pieces, piece))
            return false;
    }
    return true;
}

static void place_at_rest(const yomp_puppet *puppet, int first, int end, yomp_matrix *placed) {
    for (int i = first; i < end; i++) {
        const yomp_puppet_node *node = &puppet->nodes[i];
        yomp_matrix local = yomp_matrix_from(node->rest);
        placed[i] = node->parent < 0 ? local : matrix_mul(&placed[node->parent], &local);
    }
}

static bool add_weapon(yomp_cast *cast, const yomp_looks *looks, const yomp_matrix *transform,
                       yomp_staging staging) {
    const yomp_puppet *puppet = looks->puppet;
    if (!YOMP_RESERVE(cast->resting, (size_t)puppet->node_count))
        return false;
    int end = looks->node + 1;
    bool skinned = puppet->nodes[looks->node].skin >= 0;
    for (; end < puppet->node_count && puppet->nodes[end].parent >= looks->node; end++)
        skinned |= puppet->nodes[end].skin >= 0;

    yomp_matrix *placed = cast->resting.items;
    if (skinned) {
        // A skin may name any node, so all of them go along with the weapon's.
        place_at_rest(puppet, 0, puppet->node_count, placed);
        yomp_matrix undo = yomp_matrix_inverse(&placed[looks->node]), carry = matrix_mul(transform, &undo);
        for (int i = 0; i < puppet->node_count; i++)
            placed[i] = matrix_mul(&carry, &placed[i]);
    } else {
        placed[looks->node] = *transform;
        place_at_rest(puppet, looks->node + 1, end, placed);
    }
    return add_nodes(cast, puppet, looks->node, end, NULL, placed, staging);
}

static float reach_of(const yomp_pose *pose) {
    float furthest_squared = 0;
    for (int i = 0; i < pose->joint_count; i++) {
        yomp_vec3 joint = matrix_origin(&pose->joints[i]);
        furthest_squared = max_float(furthest_squared, vec3_dot(joint, joint));
    }
    return sqrtf(furthest_squared) + LONGEST_WEAPON;
}

bool yomp_cast_add_likeness(yomp_cast *cast, const yomp_world *world, const yomp_likeness *likeness,
                            yomp_costume costume) {
    const yomp_pose *pose = &likeness->pose;
    yomp_looks looks;
    if (!yomp_likeness_is_posed(likeness) || !yomp_character_looks(world, likeness->id, &looks))
        return true;
    yomp_staging staging = {likeness->shown.position, reach_of(pose), costume};
    bool added = add_nodes(cast, looks.puppet, 0, pose->joint_count, looks.shown, pose->joints, staging);
    if (costume.presence != YOMP_GHOSTLY)
        staging.costume.dye = vec3(0, 0, 0);
    for (int i = 0; added && i < pose->weapon_count; i++) {
        bool shown = costume.shows_weapon && strcmp(pose->weapons[i].weapon, likeness->shown.weapon) == 0;
        staging.costume.presence = shown ? YOMP_SEEN : costume.presence;
        if (yomp_weapon_looks(world, likeness->id, pose->weapons[i].weapon, &looks))
            added = add_weapon(cast, &looks, &pose->weapons[i].transform, staging);
    }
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

static int by_mesh(const yomp_drawn_part *a, const yomp_drawn_part *b) {
    if (a->puppet->hash != b->puppet->hash)
        return a->puppet->hash < b->puppet->hash ? -1 : 1;
    if (a->mesh != b->mesh)
        return a->mesh - b->mesh;
    return a->skinned != b->skinned ? a->skinned - b->skinned : a->mirrored - b->mirrored;
}

/// The bones break ties, so that a picture does not depend on how qsort does.
static int by_mesh_and_bones(const void *first, const void *second) {
    const yomp_drawn_part *a = first, *b = second;
    int order = by_mesh(a, b);
    return order ? order : a->first_bone - b->first_bone;
}

static bool belongs_in(yomp_cast_pass pass, yomp_presence_kind presence) {
    if (pass == YOMP_PHANTOMS || presence == YOMP_GHOSTLY)
        return pass == YOMP_PHANTOMS && presence == YOMP_GHOSTLY;
    return pass != YOMP_BODIES || presence == YOMP_SEEN;
}

static bool batch_pass(yomp_cast *cast, yomp_cast_pass pass, const yomp_projection *projection,
                       yomp_point eye) {
    yomp_batch *batch = NULL;
    for (size_t i = 0; i < cast->pieces.count; i++) {
        const yomp_drawn_part *piece = &cast->pieces.items[i];
        const yomp_costume *costume = &piece->staging.costume;
        yomp_instance instance = {point_sub(piece->staging.origin, eye), (float)piece->first_bone,
                                  costume->dye, costume->opacity};
        if (!belongs_in(pass, costume->presence) ||
            !yomp_may_show(projection, instance.origin, piece->staging.reach))
            continue;
        if (!batch || by_mesh(batch->model, piece) != 0) {
            if (!YOMP_PUSH(cast->passes[pass], ((yomp_batch){piece, (int)cast->instances.count, 0})))
                return false;
            batch = &cast->passes[pass].items[cast->passes[pass].count - 1];
        }
        if (!YOMP_PUSH(cast->instances, instance))
            return false;
        batch->count++;
    }
    return true;
}

bool yomp_cast_batch(yomp_cast *cast, const yomp_projection *const projections[YOMP_CAST_PASSES],
                     yomp_point eye) {
    if (cast->pieces.count > 0)
        qsort(cast->pieces.items, cast->pieces.count, sizeof *cast->pieces.items, by_mesh_and_bones);
    for (yomp_cast_pass pass = 0; pass < YOMP_CAST_PASSES; pass++) {
        cast->passes[pass].count = 0;
        if (projections[pass] && !batch_pass(cast, pass, projections[pass], eye))
            return false;
    }
    return true;
}
