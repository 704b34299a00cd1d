// A rig's joints: which has which role, and what hangs from what.
#include "pose/rig.h"

const char *const yomp_role_names[] = {
    "hips",        "spine",     "chest",     "neck",   "head",   "shoulder_l", "shoulder_r", "upper_arm_l",
    "upper_arm_r", "forearm_l", "forearm_r", "hand_l", "hand_r", "thigh_l",    "thigh_r",    "shin_l",
    "shin_r",      "foot_l",    "foot_r",    "toe_l",  "toe_r",  NULL};

static bool is_pair(int role, yomp_role pair) {
    return role == (int)pair + YOMP_LEFT || role == (int)pair + YOMP_RIGHT;
}

static bool is_optional(int role) {
    return role == YOMP_SPINE || role == YOMP_NECK || is_pair(role, YOMP_SHOULDER) || is_pair(role, YOMP_TOE);
}

static int role_above(int role) {
    if (is_pair(role, YOMP_SHOULDER))
        return YOMP_CHEST;
    if (is_pair(role, YOMP_THIGH))
        return YOMP_HIPS;
    return role - (role <= YOMP_HEAD ? 1 : YOMP_SIDES);
}

static const yomp_value *written_at(const yomp_rig_def *def, int role) {
    const yomp_value *given = yomp_entry(def->bones, yomp_role_names[role]);
    return given ? given : (def->bones ? def->bones : def->model);
}

static bool find_roles(const yomp_puppet *puppet, yomp_reader *reader, const yomp_rig_def *def, int *nodes) {
    for (int i = 0; def->bones && i < def->bones->entry_count; i++) {
        const yomp_value *entry = yomp_entry_at(def->bones, i);
        yomp_guess guess = {.wrong = entry->key};
        if (yomp_find_name(yomp_role_names, entry->key, &guess) < 0)
            return yomp_fault(reader, entry, "unknown role '%s' in bones%s", entry->key,
                              yomp_guess_hint(&guess));
    }
    for (int role = 0; role < YOMP_ROLES; role++) {
        const yomp_value *given = yomp_entry(def->bones, yomp_role_names[role]);
        given = given && yomp_is_false(given) ? NULL : given;
        yomp_guess guess = {.wrong = given ? given->string : yomp_role_names[role]};
        nodes[role] = yomp_find_node(puppet, guess.wrong, &guess);
        if (nodes[role] < 0 && (given || !is_optional(role)))
            return yomp_fault(reader, written_at(def, role), "bones.%s: the model has no bone '%s'%s",
                              yomp_role_names[role], guess.wrong, yomp_guess_hint(&guess));
        for (int other = 0; nodes[role] >= 0 && other < role; other++)
            if (nodes[other] == nodes[role])
                return yomp_fault(reader, written_at(def, role), "the bone '%s' is both %s and %s",
                                  guess.wrong, yomp_role_names[other], yomp_role_names[role]);
    }
    return true;
}

static bool hangs_from(const int *parents, int node, int ancestor) {
    while (node >= 0 && node != ancestor)
        node = parents[node];
    return node >= 0;
}

/// Rigs made for IK often hang the feet from the root.
static bool join_limbs(const yomp_puppet *puppet, yomp_reader *reader, const yomp_rig_def *def,
                       const int *nodes, int *parents) {
    for (int node = 0; node < puppet->node_count; node++)
        parents[node] = node == nodes[YOMP_HIPS] ? -1 : puppet->nodes[node].parent;
    for (int role = YOMP_HIPS + 1; role < YOMP_ROLES; role++) {
        int above = role_above(role);
        while (above > YOMP_HIPS && nodes[above] < 0)
            above = role_above(above);
        if (nodes[role] < 0 || hangs_from(parents, nodes[role], nodes[above]))
            continue;
        if (hangs_from(parents, nodes[above], nodes[role]))
            return yomp_fault(reader, written_at(def, role),
                              "%s ('%s') must hang from %s ('%s'), not the other way", yomp_role_names[role],
                              puppet->nodes[nodes[role]].name, yomp_role_names[above],
                              puppet->nodes[nodes[above]].name);
        parents[nodes[role]] = nodes[above];
    }
    return true;
}

static void add_children(yomp_rig *rig, const int *node_parents, int parent) {
    for (int node = 0; node < rig->puppet->node_count; node++) {
        if (node_parents[node] != (parent < 0 ? -1 : rig->joints[parent].node))
            continue;
        int joint = rig->joint_count++;
        rig->joints[joint] = (yomp_joint){.node = node, .role = -1};
        rig->parents[joint] = parent;
        rig->joint_of_node[node] = joint;
        add_children(rig, node_parents, joint);
        rig->joints[joint].end = rig->joint_count;
    }
}

static yomp_body_region region_of(const yomp_rig *rig, int joint) {
    for (int side = 0; side < YOMP_SIDES; side++) {
        int shoulder = rig->roles[YOMP_SHOULDER + side];
        if (yomp_is_within(rig, joint, shoulder < 0 ? rig->roles[YOMP_UPPER_ARM + side] : shoulder))
            return YOMP_ARM + side;
    }
    int chest = rig->roles[YOMP_CHEST];
    bool in_spine = joint > rig->roles[YOMP_HIPS] && yomp_is_within(rig, chest, joint) &&
                    !yomp_is_within(rig, rig->roles[YOMP_THIGH], joint);
    return in_spine || yomp_is_within(rig, joint, chest) ? YOMP_TORSO : YOMP_LEGS;
}

bool yomp_join_skeleton(yomp_rig *rig, yomp_reader *reader, const yomp_rig_def *def) {
    const yomp_puppet *puppet = rig->puppet;
    size_t count = (size_t)puppet->node_count;
    if (count > YOMP_MAX_JOINTS)
        return yomp_fault(reader, def->model, "the model has %zu nodes, more than a rig's limit of %d", count,
                          YOMP_MAX_JOINTS);
    int role_nodes[YOMP_ROLES] = {0}, node_parents[YOMP_MAX_JOINTS] = {0};
    rig->quads = yomp_quads_for(puppet->node_count + 1);
    rig->joints = yomp_reader_take(reader, count, sizeof *rig->joints);
    rig->parents = yomp_reader_take(reader, count, sizeof(int));
    rig->joint_of_node = yomp_reader_take(reader, count, sizeof(int));
    for (int regions = 0; regions <= YOMP_ALL_REGIONS; regions++)
        rig->masks[regions] = yomp_reader_take(reader, (size_t)rig->quads * YOMP_QUAD, sizeof(float));
    if (reader->failed || !find_roles(puppet, reader, def, role_nodes) ||
        !join_limbs(puppet, reader, def, role_nodes, node_parents))
        return false;
    add_children(rig, node_parents, -1);
    for (int role = 0; role < YOMP_ROLES; role++) {
        rig->roles[role] = role_nodes[role] < 0 ? -1 : rig->joint_of_node[role_nodes[role]];
        if (rig->roles[role] >= 0)
            rig->joints[rig->roles[role]].role = role;
    }
    for (int joint = 0; joint <= rig->joint_count; joint++) {
        yomp_body_region region = joint < rig->joint_count ? region_of(rig, joint) : YOMP_TORSO;
        for (int regions = 0; regions <= YOMP_ALL_REGIONS; regions++)
            rig->masks[regions][joint] = (float)(regions >> region & 1);
    }
    return true;
}
