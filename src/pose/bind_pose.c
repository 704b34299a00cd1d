// What a rig takes from its model's bind pose: size, facing, each joint's frame, the soles and the fingers.
#include "pose/rig.h"

/// The heel and the ball lie this far toward the back and the front of a shoe, from the ankle.
#define HEEL_SHARE 0.8f
#define BALL_SHARE 0.75f
/// Metres: a limb's bone that is shorter cannot be bent.
#define SHORTEST_BONE 0.01f

typedef struct extent {
    float floor, top, head_radius;
    float back[YOMP_SIDES], front[YOMP_SIDES]; ///< Of each shoe, from its ankle.
} extent;

static yomp_vec3 nearest_axis(yomp_vec3 a) {
    float x = fabsf(a.x), y = fabsf(a.y), z = fabsf(a.z);
    if (x >= y && x >= z)
        return vec3(a.x < 0 ? -1 : 1, 0, 0);
    return y >= z ? vec3(0, a.y < 0 ? -1 : 1, 0) : vec3(0, 0, a.z < 0 ? -1 : 1);
}

/// Inverse binds are in their mesh's space, which may lie on its side or be in centimetres. The skin's top
/// joint shows how, even if the nodes were saved in another pose: the true turn is by right angles.
static yomp_matrix space_of(const yomp_skin *skin, const yomp_matrix *at_rest) {
    int top = 0;
    for (int i = 1; i < skin->count; i++)
        top = skin->nodes[i] < skin->nodes[top] ? i : top;
    yomp_matrix seen = matrix_mul(&at_rest[skin->nodes[top]], &skin->inverse_binds[top]);
    yomp_vec3 axes[3];
    for (int i = 0; i < 3; i++)
        axes[i] = vec3_scale(nearest_axis(matrix_column(&seen, i)), vec3_length(matrix_column(&seen, i)));
    yomp_matrix space = matrix_of(axes[0], axes[1], axes[2], vec3(0, 0, 0));
    yomp_matrix bound = yomp_matrix_inverse(&skin->inverse_binds[top]);
    matrix_set_origin(&space, vec3_sub(matrix_origin(&at_rest[skin->nodes[top]]),
                                       matrix_direction(&space, matrix_origin(&bound))));
    return isnormal(matrix_determinant(&space)) ? space : seen;
}

/// By node, in the file's space.
static void find_binds(const yomp_puppet *puppet, yomp_matrix *binds) {
    yomp_placement locals[YOMP_MAX_JOINTS];
    yomp_matrix at_rest[YOMP_MAX_JOINTS];
    bool bound[YOMP_MAX_JOINTS] = {0};
    yomp_play_take(puppet, NULL, 0, locals);
    yomp_place_nodes(puppet, locals, at_rest);
    for (const yomp_skin *skin = puppet->skins; skin < puppet->skins + puppet->skin_count; skin++) {
        yomp_matrix space = skin->count ? space_of(skin, at_rest) : matrix_identity();
        for (int i = 0; i < skin->count; i++) {
            yomp_matrix bind = yomp_matrix_inverse(&skin->inverse_binds[i]);
            if (!bound[skin->nodes[i]])
                binds[skin->nodes[i]] = matrix_mul(&space, &bind);
            bound[skin->nodes[i]] = true;
        }
    }
    for (int node = 0; node < puppet->node_count; node++) {
        int parent = puppet->nodes[node].parent;
        yomp_matrix local = yomp_matrix_from(locals[node]);
        if (!bound[node])
            binds[node] = parent < 0 ? local : matrix_mul(&binds[parent], &local);
    }
}

static yomp_vec3 bound_at(const yomp_rig *rig, const yomp_matrix *binds, int role) {
    return matrix_origin(&binds[rig->joints[rig->roles[role]].node]);
}

static void transform_all(const yomp_rig *rig, const yomp_matrix *by, yomp_matrix *binds) {
    for (int node = 0; node < rig->joint_count; node++)
        binds[node] = matrix_mul(by, &binds[node]);
}

static int strongest_node(const yomp_puppet *puppet, int node, const yomp_mesh_vertex *vertex) {
    int strongest = 0;
    for (int i = 1; i < YOMP_COUNT(vertex->weights); i++)
        strongest = vertex->weights[i] > vertex->weights[strongest] ? i : strongest;
    int skin = puppet->nodes[node].skin;
    return skin < 0 ? node : puppet->skins[skin].nodes[vertex->joints[strongest]];
}

static void reach_to(const yomp_rig *rig, const yomp_matrix *binds, int node, const yomp_mesh_part *part,
                     extent *body) {
    for (const yomp_mesh_vertex *vertex = part->vertices; vertex < part->vertices + part->vertex_count;
         vertex++) {
        yomp_vec3 at = yomp_place_vertex(rig->puppet, node, vertex, binds);
        int joint = rig->joint_of_node[strongest_node(rig->puppet, node, vertex)];
        body->floor = min_float(body->floor, at.y);
        body->top = max_float(body->top, at.y);
        if (yomp_is_within(rig, joint, rig->roles[YOMP_HEAD]))
            body->head_radius = max_float(body->head_radius, bound_at(rig, binds, YOMP_HEAD).z - at.z);
        for (int side = 0; side < YOMP_SIDES; side++) {
            if (!yomp_is_within(rig, joint, rig->roles[YOMP_FOOT + side]))
                continue;
            float behind = at.z - bound_at(rig, binds, YOMP_FOOT + side).z;
            body->back[side] = max_float(body->back[side], behind);
            body->front[side] = max_float(body->front[side], -behind);
        }
    }
}

static extent measure_body(const yomp_rig *rig, const yomp_matrix *binds) {
    const yomp_puppet *puppet = rig->puppet;
    float ankle = bound_at(rig, binds, YOMP_FOOT).y, head = bound_at(rig, binds, YOMP_HEAD).y;
    extent body = {.floor = ankle, .top = head};
    for (int node = 0; node < puppet->node_count; node++) {
        int mesh = rig->shown[node] ? puppet->nodes[node].mesh : -1;
        for (int i = 0; mesh >= 0 && i < puppet->meshes[mesh].part_count; i++)
            reach_to(rig, binds, node, &puppet->meshes[mesh].parts[i], &body);
    }
    // With no mesh to measure, it has a person's proportions.
    float span = head - ankle;
    if (body.top == head)
        body = (extent){.floor = min_float(ankle, 0), .top = head + 0.13f * span};
    for (int side = 0; side < YOMP_SIDES; side++)
        if (body.front[side] == 0)
            body.back[side] = 0.04f * span, body.front[side] = 0.13f * span;
    return body;
}

/// The turn that takes a joint from its bind pose to the T-pose.
static yomp_quat straightening(const yomp_rig *rig, const yomp_matrix *binds, int joint,
                               yomp_quat inherited) {
    int role = rig->joints[joint].role, side = (role + YOMP_SIDES - YOMP_SHOULDER) % YOMP_SIDES,
        pair = role - side;
    bool arm = pair == YOMP_UPPER_ARM || pair == YOMP_FOREARM;
    if (pair == YOMP_FOOT)
        return quat_identity();
    if (!arm && pair != YOMP_THIGH && pair != YOMP_SHIN)
        return inherited;
    yomp_vec3 bone = vec3_sub(bound_at(rig, binds, role + YOMP_SIDES), bound_at(rig, binds, role));
    yomp_vec3 straight = arm ? vec3(side == YOMP_LEFT ? -1 : 1, 0, 0) : vec3(0, -1, 0);
    return quat_mul(yomp_quat_between(quat_turn(inherited, bone), straight), inherited);
}

static void take_frames(yomp_rig *rig, const yomp_matrix *binds, yomp_vec3 *t_pose) {
    yomp_quat turns[YOMP_MAX_JOINTS];
    for (int i = 0; i < rig->quads * YOMP_QUAD; i++)
        yomp_set_local(rig->unchanged, i, placement_of(quat_identity(), vec3(0, 0, 0)));
    memcpy(rig->rest, rig->unchanged, (size_t)rig->quads * sizeof(yomp_quad));
    for (int i = 0; i < rig->joint_count; i++) {
        yomp_joint *joint = &rig->joints[i];
        int parent = rig->parents[i];
        yomp_matrix bind = binds[joint->node];
        yomp_vec3 offset = matrix_origin(&bind);
        if (parent >= 0)
            offset =
                quat_turn(turns[parent], vec3_sub(offset, matrix_origin(&binds[rig->joints[parent].node])));
        t_pose[i] = parent < 0 ? offset : vec3_add(t_pose[parent], offset);
        yomp_set_local(rig->rest, i, placement_of(quat_identity(), offset));
        turns[i] = straightening(rig, binds, i, parent < 0 ? quat_identity() : turns[parent]);
        yomp_matrix turn = matrix_turning(turns[i], vec3(0, 0, 0));
        matrix_set_origin(&bind, vec3(0, 0, 0));
        joint->frame = matrix_mul(&turn, &bind);
        joint->unframe = yomp_matrix_inverse(&joint->frame);
    }
}

static bool names_a_thumb(const char *name) {
    for (const char *start = name; *start; start++) {
        int same = 0;
        while ("thumb"[same] && yomp_lower(start[same]) == "thumb"[same])
            same++;
        if (!"thumb"[same])
            return true;
    }
    return false;
}

/// The bones of the palm are told from knuckles by lying in the near half of the hand.
static void find_digits(yomp_rig *rig, const yomp_vec3 *t_pose, int hand) {
    const yomp_puppet_node *nodes = rig->puppet->nodes;
    const float palm_share = 0.4f;
    float length = 0;
    bool has_thumb = false;
    for (int i = hand + 1; i < rig->joints[hand].end; i++) {
        length = max_float(length, fabsf(t_pose[i].x - t_pose[hand].x));
        has_thumb |= names_a_thumb(nodes[rig->joints[i].node].name);
    }
    for (int i = hand + 1; has_thumb && i < rig->joints[hand].end; i++) {
        const yomp_puppet_node *node = &nodes[rig->joints[i].node];
        if (names_a_thumb(node->name))
            rig->joints[i].digit = rig->parents[i] == hand ? YOMP_THUMB : YOMP_NO_DIGIT;
        else if (node->is_joint && fabsf(t_pose[i].x - t_pose[hand].x) > palm_share * length)
            rig->joints[i].digit = rig->joints[rig->parents[i]].digit ? YOMP_FINGER_JOINT : YOMP_KNUCKLE;
    }
}

static void take_sole(yomp_rig *rig, const yomp_matrix *binds, const extent *body, float scale, int side) {
    yomp_vec3 ankle = bound_at(rig, binds, YOMP_FOOT + side);
    float depth = body->floor * scale - ankle.y, front = body->front[side] * scale, ball = BALL_SHARE * front;
    if (rig->roles[YOMP_TOE + side] >= 0)
        ball = clamp_float(ankle.z - bound_at(rig, binds, YOMP_TOE + side).z, 0.4f * front, front);
    rig->soles[side] = (yomp_sole){vec3(0, depth, HEEL_SHARE * body->back[side] * scale),
                                   vec3(0, depth, -ball), front - ball};
}

static bool check_limbs(const yomp_rig *rig, yomp_reader *reader, const yomp_rig_def *def,
                        const yomp_vec3 *t_pose) {
    static const int first_bones[] = {YOMP_UPPER_ARM, YOMP_FOREARM, YOMP_THIGH, YOMP_SHIN};
    for (int i = 0; i < YOMP_SIDES * YOMP_COUNT(first_bones); i++) {
        int role = first_bones[i / YOMP_SIDES] + i % YOMP_SIDES;
        float length = vec3_length(vec3_sub(t_pose[rig->roles[role + YOMP_SIDES]], t_pose[rig->roles[role]]));
        if (!(length >= SHORTEST_BONE))
            return yomp_fault(reader, def->bones ? def->bones : def->model, "%s and %s are in the same place",
                              yomp_role_names[role], yomp_role_names[role + YOMP_SIDES]);
    }
    return true;
}

bool yomp_measure_skeleton(yomp_rig *rig, yomp_reader *reader, const yomp_rig_def *def) {
    yomp_matrix binds[YOMP_MAX_JOINTS];
    yomp_vec3 t_pose[YOMP_MAX_JOINTS];
    rig->rest = yomp_reader_take(reader, (size_t)rig->quads, sizeof(yomp_quad));
    rig->unchanged = yomp_reader_take(reader, (size_t)rig->quads, sizeof(yomp_quad));
    if (reader->failed)
        return false;
    find_binds(rig->puppet, binds);
    yomp_vec3 spine = vec3_sub(bound_at(rig, binds, YOMP_HEAD), bound_at(rig, binds, YOMP_FOOT));
    if (!(nearest_axis(spine).y > 0 && spine.y > 0))
        return yomp_fault(reader, def->model,
                          "the model's head is not above its feet (export it with +Y up)");
    yomp_vec3 right = nearest_axis(vec3_flat(vec3_sub(bound_at(rig, binds, YOMP_THIGH + YOMP_RIGHT),
                                                      bound_at(rig, binds, YOMP_THIGH + YOMP_LEFT))));
    rig->facing = (float)yomp_wrap_degrees(vec3_yaw(vec3(right.z, 0, -right.x))) + 0.0f;
    yomp_matrix turn =
        matrix_of(vec3(right.x, 0, -right.z), vec3(0, 1, 0), vec3(right.z, 0, right.x), vec3(0, 0, 0));
    transform_all(rig, &turn, binds);

    extent body = measure_body(rig, binds);
    rig->height = def->height > 0 ? def->height : body.top - body.floor;
    float scale = YOMP_FIGURE_HEIGHT / rig->height;
    yomp_matrix scaling = yomp_matrix_from((yomp_placement){quat_identity(), .scale = {scale, scale, scale}});
    transform_all(rig, &scaling, binds);
    rig->from_file = matrix_mul(&scaling, &turn);

    rig->head_radius = body.head_radius * scale;
    take_frames(rig, binds, t_pose);
    for (int side = 0; side < YOMP_SIDES; side++) {
        take_sole(rig, binds, &body, scale, side);
        find_digits(rig, t_pose, rig->roles[YOMP_HAND + side]);
        rig->hip_joints[side] =
            vec3_sub(t_pose[rig->roles[YOMP_THIGH + side]], t_pose[rig->roles[YOMP_HIPS]]);
    }
    rig->leg_length = t_pose[rig->roles[YOMP_THIGH]].y - t_pose[rig->roles[YOMP_FOOT]].y;
    return check_limbs(rig, reader, def, t_pose);
}
