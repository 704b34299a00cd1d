#include "world/state_fields.h"

#define MEMBER(record, member) (((record *)0)->member)
#define TYPE_OF(value)                                                                                       \
    _Generic((value), float : YOMP_STATE_FLOAT, double : YOMP_STATE_DOUBLE, default : YOMP_STATE_WHOLE)
#define FIELD(record, member, first, type, parts)                                                            \
    {                                                                                                        \
#member, offsetof(record, member), sizeof(first), sizeof(MEMBER(record, member)) / (sizeof(first)),  \
            type, parts                                                                                      \
    }

#define NUMBER(record, member)                                                                               \
    FIELD(record, member, MEMBER(record, member), TYPE_OF(MEMBER(record, member)), NULL)
#define NUMBERS(record, member)                                                                              \
    FIELD(record, member, *MEMBER(record, member), TYPE_OF(*MEMBER(record, member)), NULL)
#define RECORD(record, member, parts) FIELD(record, member, MEMBER(record, member), YOMP_STATE_RECORD, parts)
#define RECORDS(record, member, parts)                                                                       \
    FIELD(record, member, *MEMBER(record, member), YOMP_STATE_RECORD, parts)

const yomp_state_field yomp_totals_fields[] = {
    NUMBER(yomp_totals, tick),          NUMBER(yomp_totals, seed),
    NUMBER(yomp_totals, last_id),       NUMBER(yomp_totals, failed_hook_count),
    NUMBERS(yomp_totals, failed_hooks), {0},
};

static const yomp_state_field point_fields[] = {
    NUMBER(yomp_point, x),
    NUMBER(yomp_point, y),
    NUMBER(yomp_point, z),
    {0},
};

static const yomp_state_field vec3_fields[] = {
    NUMBER(yomp_vec3, x),
    NUMBER(yomp_vec3, y),
    NUMBER(yomp_vec3, z),
    {0},
};

static const yomp_state_field axes_fields[] = {
    RECORD(yomp_axes, right, vec3_fields),
    RECORD(yomp_axes, up, vec3_fields),
    RECORD(yomp_axes, back, vec3_fields),
    {0},
};

static const yomp_state_field body_fields[] = {
    RECORD(yomp_body, position, point_fields),
    RECORD(yomp_body, axes, axes_fields),
    RECORD(yomp_body, velocity, vec3_fields),
    RECORD(yomp_body, conveyed, vec3_fields),
    RECORD(yomp_body, driven, vec3_fields),
    RECORD(yomp_body, ground_normal, vec3_fields),
    RECORD(yomp_body, ground_point, vec3_fields),
    RECORD(yomp_body, wall_normal, vec3_fields),
    NUMBER(yomp_body, radius),
    NUMBER(yomp_body, height),
    NUMBER(yomp_body, facing),
    NUMBER(yomp_body, turn_left),
    NUMBER(yomp_body, lean),
    NUMBER(yomp_body, eye),
    NUMBER(yomp_body, eye_aside),
    NUMBER(yomp_body, wished_speed),
    NUMBER(yomp_body, impact_speed),
    NUMBER(yomp_body, startup),
    NUMBER(yomp_body, judged_slope),
    NUMBER(yomp_body, judged_layers),
    NUMBER(yomp_body, air_ticks),
    NUMBER(yomp_body, wall_ticks),
    NUMBER(yomp_body, jump_ticks),
    NUMBER(yomp_body, surface),
    NUMBER(yomp_body, mode),
    NUMBER(yomp_body, stance),
    NUMBER(yomp_body, gait),
    NUMBER(yomp_body, air_jumps),
    NUMBER(yomp_body, wedged),
    NUMBER(yomp_body, unsettled),
    NUMBER(yomp_body, walked_off),
    NUMBER(yomp_body, rising_from_jump),
    NUMBER(yomp_body, aiming),
    NUMBER(yomp_body, unused),
    {0},
};

static const yomp_state_field animation_fields[] = {
    NUMBERS(yomp_animation, weights),
    NUMBER(yomp_animation, blend),
    NUMBER(yomp_animation, phase),
    NUMBER(yomp_animation, feet),
    NUMBER(yomp_animation, grade),
    NUMBER(yomp_animation, rested),
    NUMBER(yomp_animation, foot),
    NUMBER(yomp_animation, ticks),
    NUMBERS(yomp_animation, states),
    NUMBER(yomp_animation, count),
    NUMBER(yomp_animation, requested),
    NUMBER(yomp_animation, last_transition),
    {0},
};

static const yomp_state_field input_fields[] = {
    NUMBER(yomp_input, move_x),
    NUMBER(yomp_input, move_y),
    NUMBER(yomp_input, yaw),
    NUMBER(yomp_input, pitch),
    NUMBER(yomp_input, rise),
    RECORD(yomp_input, camera, vec3_fields),
    {0},
};

static const yomp_state_field intent_fields[] = {
    RECORD(yomp_intent, input, input_fields),
    RECORD(yomp_intent, direction, vec3_fields),
    NUMBER(yomp_intent, held),
    NUMBER(yomp_intent, latched),
    NUMBER(yomp_intent, down),
    NUMBER(yomp_intent, pressed),
    NUMBER(yomp_intent, released),
    NUMBER(yomp_intent, weapon),
    NUMBER(yomp_intent, weapon_before),
    NUMBERS(yomp_intent, own_buttons),
    {0},
};

static const yomp_state_field loadout_fields[] = {
    NUMBER(yomp_loadout, count),      NUMBER(yomp_loadout, in_hand),
    NUMBER(yomp_loadout, hand_cells), NUMBER(yomp_loadout, cell_count),
    NUMBER(yomp_loadout, weight),     NUMBER(yomp_loadout, aim_fov),
    NUMBERS(yomp_loadout, weapons),   {0},
};

static const yomp_state_field running_fields[] = {
    NUMBER(yomp_running, started),
    NUMBER(yomp_running, length),
    NUMBER(yomp_running, earlier),
    RECORD(yomp_running, direction, vec3_fields),
    NUMBER(yomp_running, phase),
    NUMBER(yomp_running, repeats),
    {0},
};

static const yomp_state_field waiting_fields[] = {
    NUMBER(yomp_waiting, button),
    NUMBER(yomp_waiting, ticks),
    {0},
};

static const yomp_state_field activity_fields[] = {
    NUMBER(yomp_activity, busy),
    NUMBER(yomp_activity, waiting_count),
    NUMBER(yomp_activity, inbox_count),
    NUMBER(yomp_activity, struck_count),
    NUMBER(yomp_activity, anchored),
    NUMBER(yomp_activity, hit_zone),
    NUMBER(yomp_activity, refusal),
    NUMBER(yomp_activity, swap_due),
    RECORD(yomp_activity, last_direction, vec3_fields),
    NUMBER(yomp_activity, refused),
    NUMBER(yomp_activity, refused_tick),
    NUMBER(yomp_activity, started),
    NUMBER(yomp_activity, started_tick),
    NUMBER(yomp_activity, random),
    RECORD(yomp_activity, anchor, point_fields),
    RECORD(yomp_activity, home, point_fields),
    NUMBER(yomp_activity, damage),
    NUMBER(yomp_activity, hit_angle),
    NUMBER(yomp_activity, attacker),
    NUMBER(yomp_activity, refused_for),
    RECORDS(yomp_activity, slots, running_fields),
    RECORDS(yomp_activity, waiting, waiting_fields),
    NUMBERS(yomp_activity, inbox),
    NUMBERS(yomp_activity, struck),
    {0},
};

const yomp_state_field yomp_character_fields[] = {
    NUMBER(yomp_character, id),
    NUMBER(yomp_character, profile),
    NUMBER(yomp_character, moments),
    NUMBER(yomp_character, team),
    NUMBER(yomp_character, collides),
    NUMBERS(yomp_character, unused),
    RECORD(yomp_character, body, body_fields),
    RECORD(yomp_character, animation, animation_fields),
    RECORD(yomp_character, intent, intent_fields),
    RECORD(yomp_character, loadout, loadout_fields),
    RECORD(yomp_character, activity, activity_fields),
    {0},
};

const yomp_state_field yomp_projectile_fields[] = {
    RECORD(yomp_projectile, position, point_fields),
    RECORD(yomp_projectile, velocity, vec3_fields),
    NUMBER(yomp_projectile, gravity_scale),
    NUMBER(yomp_projectile, bounce),
    NUMBER(yomp_projectile, blast),
    NUMBER(yomp_projectile, damage),
    NUMBER(yomp_projectile, falloff_from),
    NUMBER(yomp_projectile, falloff_to),
    NUMBER(yomp_projectile, falloff),
    NUMBER(yomp_projectile, knockback),
    NUMBER(yomp_projectile, travelled),
    NUMBER(yomp_projectile, ticks_left),
    NUMBER(yomp_projectile, owner),
    NUMBER(yomp_projectile, weapon),
    NUMBER(yomp_projectile, team),
    NUMBER(yomp_projectile, fused),
    NUMBERS(yomp_projectile, unused),
    {0},
};

const yomp_state_field yomp_item_fields[] = {
    RECORD(yomp_item, position, point_fields),
    NUMBER(yomp_item, id),
    NUMBER(yomp_item, character),
    NUMBER(yomp_item, weapon),
    NUMBER(yomp_item, cell_count),
    NUMBERS(yomp_item, keys),
    NUMBERS(yomp_item, cells),
    {0},
};

static const yomp_state_field spring_fields[] = {
    NUMBER(yomp_spring, value),
    NUMBER(yomp_spring, rate),
    {0},
};

static const yomp_state_field flat_spring_fields[] = {
    RECORD(yomp_flat_spring, x, spring_fields),
    RECORD(yomp_flat_spring, z, spring_fields),
    {0},
};

static const yomp_state_field quat_fields[] = {
    NUMBER(yomp_quat, x), NUMBER(yomp_quat, y), NUMBER(yomp_quat, z), NUMBER(yomp_quat, w), {0},
};

static const yomp_state_field footprint_fields[] = {
    RECORD(yomp_footprint, rotation, quat_fields),
    RECORD(yomp_footprint, at, vec3_fields),
    {0},
};

static const yomp_state_field foot_fields[] = {
    RECORD(yomp_foot, print, footprint_fields),
    RECORD(yomp_foot, slip, flat_spring_fields),
    NUMBER(yomp_foot, skid_x),
    NUMBER(yomp_foot, skid_z),
    RECORD(yomp_foot, twist, spring_fields),
    RECORD(yomp_foot, floor, spring_fields),
    NUMBER(yomp_foot, ground),
    RECORD(yomp_foot, slope, flat_spring_fields),
    NUMBER(yomp_foot, step),
    {0},
};

static const yomp_state_field play_fields[] = {
    NUMBER(yomp_play, weapon),
    NUMBER(yomp_play, state),
    NUMBER(yomp_play, time),
    NUMBER(yomp_play, age),
    NUMBER(yomp_play, fade),
    NUMBER(yomp_play, phase),
    NUMBER(yomp_play, rate),
    RECORD(yomp_play, velocity, flat_spring_fields),
    RECORD(yomp_play, effort, spring_fields),
    NUMBER(yomp_play, way_x),
    NUMBER(yomp_play, way_z),
    NUMBER(yomp_play, lead),
    NUMBER(yomp_play, amount),
    NUMBER(yomp_play, stance),
    NUMBER(yomp_play, striding),
    NUMBER(yomp_play, heading),
    NUMBER(yomp_play, follows),
    {0},
};

static const yomp_state_field gesture_fields[] = {
    NUMBER(yomp_gesture, weapon),   NUMBER(yomp_gesture, key),
    NUMBER(yomp_gesture, share),    NUMBER(yomp_gesture, rate),
    NUMBER(yomp_gesture, age),      NUMBER(yomp_gesture, fade),
    NUMBER(yomp_gesture, gone),     NUMBER(yomp_gesture, slot),
    NUMBER(yomp_gesture, stance),   NUMBER(yomp_gesture, aimed),
    NUMBER(yomp_gesture, choice),   NUMBER(yomp_gesture, fitted),
    NUMBER(yomp_gesture, released), {0},
};

const yomp_state_field yomp_figure_fields[] = {
    NUMBER(yomp_figure, id),
    NUMBER(yomp_figure, play_count),
    NUMBER(yomp_figure, gesture_count),
    NUMBER(yomp_figure, aiming),
    NUMBER(yomp_figure, fidgets),
    NUMBER(yomp_figure, shown),
    NUMBER(yomp_figure, stowed),
    NUMBER(yomp_figure, grasp),
    NUMBER(yomp_figure, clock),
    NUMBER(yomp_figure, bored),
    RECORD(yomp_figure, velocity, vec3_fields),
    RECORD(yomp_figure, yaw, spring_fields),
    RECORD(yomp_figure, gaze, spring_fields),
    RECORD(yomp_figure, pitch, spring_fields),
    RECORD(yomp_figure, aim, spring_fields),
    RECORD(yomp_figure, peek, spring_fields),
    RECORD(yomp_figure, momentum, flat_spring_fields),
    RECORD(yomp_figure, lean, flat_spring_fields),
    RECORD(yomp_figure, sink, spring_fields),
    NUMBER(yomp_figure, sag),
    NUMBER(yomp_figure, climb),
    RECORDS(yomp_figure, feet, foot_fields),
    RECORDS(yomp_figure, plays, play_fields),
    RECORDS(yomp_figure, gestures, gesture_fields),
    {0},
};
