/// What a renderer needs of characters and their weapons.
/// Part of yomp.h, which is the one to include.
#ifndef YOMP_PUBLIC_POSE_H
#define YOMP_PUBLIC_POSE_H

// ---- Poses

enum { YOMP_MAX_JOINTS = 512, YOMP_MAX_CARRIED = 16 };

/// Points that are no joint. A foot rolls from its heel to its ball.
typedef enum yomp_landmark {
    YOMP_HEEL_LEFT,
    YOMP_HEEL_RIGHT,
    YOMP_BALL_LEFT,
    YOMP_BALL_RIGHT,
    YOMP_GRIP, ///< Where the weapon in hand wants the other wrist.
    YOMP_TIP,  ///< Of its barrel or blade.
    YOMP_LANDMARKS
} yomp_landmark;

typedef struct yomp_worn {
    const char *weapon;
    yomp_matrix transform; ///< Takes the place of the node that holds its model.
} yomp_worn;

/// Everything in it is along the world's axes, from the character's position.
typedef struct yomp_pose {
    yomp_matrix
        *joints; ///< The caller's, with room for `capacity`. Each node of the rig's model, parents first.
    int capacity, joint_count;
    yomp_vec3 landmarks[YOMP_LANDMARKS];
    float grip_weight; ///< How firmly the other hand is held to the grip, from 0 to 1.
    int weapon_count;
    yomp_worn weapons[YOMP_MAX_CARRIED]; ///< Those that can be seen: in hand, or in a holster.
} yomp_pose;

/// Reads the state alone, so between ticks any number of threads may call it at once. False for a character
/// with no rig or spawned without `pose`, and if `capacity` is too small.
bool yomp_character_pose(const yomp_world *world, yomp_id id, yomp_pose *pose, yomp_error *error);
/// The same for many, on the world's threads. One that fails gets a `joint_count` of 0.
void yomp_world_poses(yomp_world *world, const yomp_id *ids, yomp_pose *poses, size_t count);
/// The name of a joint's node, or NULL after the last.
const char *yomp_character_joint_name(const yomp_world *world, yomp_id id, int joint);
/// Where a bone role, a landmark or a node is, by name.
bool yomp_character_joint(const yomp_world *world, yomp_id id, const char *name, yomp_point *at,
                          yomp_error *error);

/// What a profile's `look` comes to now, for a character with no rig.
typedef struct yomp_appearance {
    yomp_vec3 colour, stripes; ///< The first goes by its mode, and means nothing unless it is `coloured`.
    yomp_vec3 right, up;       ///< A ball's own axes. Its stripes go round the first.
    float trail;               ///< Seconds.
    bool coloured, rolls;
} yomp_appearance;

/// One that was spawned without `pose` never turns.
bool yomp_character_appearance(const yomp_world *world, yomp_id id, yomp_appearance *appearance);

// ---- Weapons, for drawing

typedef struct yomp_projectile_state {
    yomp_point position;
    yomp_vec3 velocity;
    yomp_id owner;
    const char *weapon;
} yomp_projectile_state;

/// A dropped weapon.
typedef struct yomp_item_state {
    yomp_point position;
    yomp_id id;
    const char *weapon;
} yomp_item_state;

typedef struct yomp_var_state {
    const char *name;
    double value;
    bool boolean; ///< Declared as true or false, which are 1 and 0.
} yomp_var_state;

/// These three count from 0, and return false after the last. A tick may change what an index stands for.
bool yomp_world_projectile(const yomp_world *world, size_t index, yomp_projectile_state *state);
bool yomp_world_item(const yomp_world *world, size_t index, yomp_item_state *state);
/// A var of the weapon in hand.
bool yomp_character_weapon_var(const yomp_world *world, yomp_id id, size_t index, yomp_var_state *state);
/// Where its shots leave, before any modifier: right, up and back of the view, from the eye.
bool yomp_character_muzzle(const yomp_world *world, yomp_id id, yomp_vec3 *offset);

#endif
