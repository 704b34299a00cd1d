/// Characters: their input, state and actions.
/// Part of yomp.h, which is the one to include.
#ifndef YOMP_PUBLIC_CHARACTER_H
#define YOMP_PUBLIC_CHARACTER_H

typedef struct yomp_spawn_def {
    const char *character;
    const char *weapon;
    yomp_point at;
    double yaw;
    int team;     ///< From 0 to 255. Those who share a team other than 0 do not hurt each other.
    bool collide; ///< False lets other characters pass through this one.
    bool pose;    ///< False says that nobody will draw it.
} yomp_spawn_def;

/// What a player or a bot wants. It holds until changed.
typedef struct yomp_input {
    float move_x, move_y; ///< Right and forward of the view. Longer than 1 counts as 1.
    float yaw, pitch;
    float rise;       ///< From -1 to 1.
    yomp_vec3 camera; ///< From the eye to where the crosshair's ray starts; zero in first person.
} yomp_input;

typedef struct yomp_character_state {
    yomp_point position;
    yomp_point previous_position; ///< A tick earlier.
    yomp_point eye;               ///< Follows stance and lean.
    yomp_vec3 velocity, up, ground_normal;
    yomp_vec3 right; ///< With `up`, the frame that yaws are measured in.
    float turned;    ///< Degrees by which what it rides turned it on the last tick, for a camera to follow.
    float submergence;
    float facing; ///< The body's yaw.
    float radius, height;
    float speed; ///< Across the up axis, without what a conveyor adds.
    float lean;  ///< From -1 (left) to 1.
    float state_time, phase;
    float aim_fov; ///< The vertical field of view that its weapon asks for while aiming.
    uint32_t camera_mask;
    int team;
    bool grounded, moving, aiming;
    const char *character, *weapon, *stance, *gait, *mode, *surface;
    const char *state;  ///< Of the animation graph.
    const char *riding; ///< The thing that it stands or climbs on, or NULL.
} yomp_character_state;

yomp_spawn_def yomp_default_spawn_def(void);
yomp_id yomp_spawn(yomp_world *world, const yomp_spawn_def *def, yomp_error *error);
/// Removes a character or a dropped weapon, in time that grows with how many came after it.
bool yomp_despawn(yomp_world *world, yomp_id id);
/// False if there is no such character, as for every call below.
bool yomp_character_read(const yomp_world *world, yomp_id id, yomp_character_state *state);

bool yomp_character_get_input(const yomp_world *world, yomp_id id, yomp_input *input);
bool yomp_character_set_input(yomp_world *world, yomp_id id, const yomp_input *input, yomp_error *error);
/// Going down counts as a press even if the button is up again before the next tick.
bool yomp_character_hold(yomp_world *world, yomp_id id, const char *button, bool down, yomp_error *error);
/// Down for the next tick only.
bool yomp_character_press(yomp_world *world, yomp_id id, const char *button, yomp_error *error);
/// Asks for a weapon, and picks it up if it is not carried.
bool yomp_character_equip(yomp_world *world, yomp_id id, const char *weapon, yomp_error *error);
/// Leaves a carried weapon, or with NULL the one in hand, at its feet. Returns the item's id.
yomp_id yomp_character_drop(yomp_world *world, yomp_id id, const char *weapon, yomp_error *error);
/// Takes a dropped weapon, from any distance, with its vars as they were.
bool yomp_character_pick_up(yomp_world *world, yomp_id id, yomp_id item, yomp_error *error);
/// Raises one of the profile's events, as if a rule had emitted it.
bool yomp_character_send(yomp_world *world, yomp_id id, const char *event, yomp_error *error);
/// Starts a timed modifier.
bool yomp_character_apply(yomp_world *world, yomp_id id, const char *modifier, yomp_error *error);
/// A hit on the body, from `attacker` or from nobody.
bool yomp_character_hurt(yomp_world *world, yomp_id id, double damage, yomp_id attacker, yomp_error *error);
/// Moves the character and stops it.
bool yomp_character_teleport(yomp_world *world, yomp_id id, yomp_point at, yomp_error *error);
/// Adds to its velocity.
bool yomp_character_push(yomp_world *world, yomp_id id, yomp_vec3 velocity, yomp_error *error);
/// Asks the animation graph to go to a state on the next tick.
bool yomp_character_enter(yomp_world *world, yomp_id id, const char *state, yomp_error *error);
bool yomp_character_get_var(const yomp_world *world, yomp_id id, const char *name, double *value,
                            yomp_error *error);
/// The value is kept within the var's range.
bool yomp_character_set_var(yomp_world *world, yomp_id id, const char *name, double value, yomp_error *error);
/// The action running in a slot and its phase; both NULL if the slot is free.
bool yomp_character_action(const yomp_world *world, yomp_id id, const char *slot, const char **action,
                           const char **phase, yomp_error *error);
/// Explains an action, state, transition, gate, trigger or modifier, cut to fit `capacity`.
bool yomp_character_why(yomp_world *world, yomp_id id, const char *rule, char *text, size_t capacity,
                        yomp_error *error);

#endif
