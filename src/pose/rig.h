// A rig is a humanoid puppet brought to one form: 1.8 m tall, facing -Z, and in a T-pose when every rotation
// is the identity. Whatever axes, units and bind pose its file has, the rest of pose/ sees only that.
#ifndef YOMP_POSE_RIG_H
#define YOMP_POSE_RIG_H

#include "pose/blend.h"
#include "rules/field.h"

#define YOMP_FIGURE_HEIGHT 1.8f

enum { YOMP_LEFT, YOMP_RIGHT, YOMP_SIDES };
enum { YOMP_MAX_CLIP_FILES = 1024, YOMP_MAX_QUADS = YOMP_MAX_JOINTS / YOMP_QUAD + 1 };

/// Each comes after the one that it hangs from. Add a side to those that have two.
typedef enum yomp_role {
    YOMP_HIPS,
    YOMP_SPINE,
    YOMP_CHEST,
    YOMP_NECK,
    YOMP_HEAD,
    YOMP_SHOULDER,
    YOMP_UPPER_ARM = YOMP_SHOULDER + YOMP_SIDES,
    YOMP_FOREARM = YOMP_UPPER_ARM + YOMP_SIDES,
    YOMP_HAND = YOMP_FOREARM + YOMP_SIDES,
    YOMP_THIGH = YOMP_HAND + YOMP_SIDES,
    YOMP_SHIN = YOMP_THIGH + YOMP_SIDES,
    YOMP_FOOT = YOMP_SHIN + YOMP_SIDES,
    YOMP_TOE = YOMP_FOOT + YOMP_SIDES,
    YOMP_ROLES = YOMP_TOE + YOMP_SIDES
} yomp_role;

/// Ends with NULL.
extern const char *const yomp_role_names[];

/// Parts of the body that may play different clips. Add a side to the arm.
typedef enum yomp_body_region {
    YOMP_LEGS,
    YOMP_TORSO,
    YOMP_ARM,
    YOMP_REGIONS = YOMP_ARM + YOMP_SIDES
} yomp_body_region;
/// Sets of those, as bits.
enum { YOMP_ALL_REGIONS = (1 << YOMP_REGIONS) - 1, YOMP_UPPER_REGIONS = YOMP_ALL_REGIONS - (1 << YOMP_LEGS) };
typedef enum yomp_digit { YOMP_NO_DIGIT, YOMP_THUMB, YOMP_KNUCKLE, YOMP_FINGER_JOINT } yomp_digit;

// ---- The profile

typedef struct yomp_socket_def {
    yomp_origin origin;
    const yomp_value *bone;
    yomp_vec3 at, rotate;
} yomp_socket_def;

typedef struct yomp_rig_def {
    const char *extends;
    const yomp_value *model, *clip_files, *fallback, *bones, *hide, *clips, *twins;
    YOMP_LIST(yomp_socket_def) sockets;
    float height;
} yomp_rig_def;

extern const yomp_record yomp_rig_record;

// ---- The rig

typedef struct yomp_joint {
    int node;
    int end;  ///< Its descendants are the joints between it and this one.
    int role; ///< -1 for none.
    yomp_digit digit;
    yomp_matrix frame, unframe; ///< Its node's own axes and scale within it, and the inverse.
} yomp_joint;

typedef struct yomp_socket {
    const char *name;
    int joint;
    yomp_matrix local;
} yomp_socket;

/// From the ankle of a flat foot.
typedef struct yomp_sole {
    yomp_vec3 heel, ball;
    float toe_length;
} yomp_sole;

/// A file with takes, and which of its nodes stands for each of the model's; -1 where none does.
typedef struct yomp_clip_file {
    const yomp_puppet *puppet;
    const int *nodes;
    const char *name; ///< The file's own, which its take answers to if it has just one; or NULL.
} yomp_clip_file;

typedef struct yomp_alias {
    const char *name, *target;
} yomp_alias;

typedef YOMP_LIST(yomp_alias) yomp_aliases;

/// Only `clips` changes once it is made, and only as kits are compiled.
typedef struct yomp_rig {
    yomp_arena arena;
    uint64_t hash;
    const yomp_puppet *puppet;
    YOMP_LIST(yomp_clip_file) files; ///< The model first.
    struct yomp_rig *fallback;
    yomp_aliases aliases, twins;
    bool *shown; ///< By node.

    float height, facing;  ///< In the file's units, and the yaw that it looks along.
    yomp_matrix from_file; ///< Scales and turns the file's space into the rig's.

    /// The hips have no parent, and each limb hangs together, however the nodes do. One joint past the last
    /// holds the chest's rotation in the rig's space, so that an upper body keeps its facing over other legs.
    yomp_joint *joints;
    int *parents, *joint_of_node;
    int joint_count, quads;
    int roles[YOMP_ROLES]; ///< Joints; -1 for an optional one that it lacks.
    yomp_quad *rest, *unchanged;
    float *masks[YOMP_ALL_REGIONS + 1]; ///< For each set of regions.
    yomp_sole soles[YOMP_SIDES];
    yomp_vec3 hip_joints[YOMP_SIDES]; ///< From the hips.
    float leg_length;
    float head_radius; ///< From the head's joint to the front of the face.
    YOMP_LIST(yomp_socket) sockets;

    struct yomp_clip *clips; ///< Those made so far, as a list.
} yomp_rig;

/// `puppets` are the model and then each clip file. They and the fallback must outlive the rig, which starts
/// as zero. Free its arena whatever the result.
bool yomp_make_rig(yomp_rig *rig, yomp_reader *reader, const yomp_rig_def *def,
                   const yomp_puppet *const *puppets, yomp_rig *fallback);

/// NULL if there is none, after offering the others to `guess`, if given.
const yomp_socket *yomp_find_socket(const yomp_rig *rig, const char *name, yomp_guess *guess);
/// The joint with a role or a node of this name, or -1.
int yomp_find_joint(const yomp_rig *rig, const char *name, yomp_guess *guess);

static inline bool yomp_is_within(const yomp_rig *rig, int joint, int ancestor) {
    return joint >= ancestor && joint < rig->joints[ancestor].end;
}

/// The point that a foot stands on: the lower of its heel and its ball.
static inline yomp_vec3 yomp_pivot_of(const yomp_sole *sole, yomp_quat rotation) {
    return quat_turn(rotation, vec3(0, 0, 1)).y < 0 ? sole->heel : sole->ball;
}

static inline float yomp_ankle_height(const yomp_sole *sole, yomp_quat rotation) {
    return -quat_turn(rotation, yomp_pivot_of(sole, rotation)).y;
}

// ---- For rig.c alone

/// Finds the roles, and orders the joints.
bool yomp_join_skeleton(yomp_rig *rig, yomp_reader *reader, const yomp_rig_def *def);
/// Measures the bind pose, and from it the joints' frames, the rest pose and the soles.
bool yomp_measure_skeleton(yomp_rig *rig, yomp_reader *reader, const yomp_rig_def *def);

#endif
