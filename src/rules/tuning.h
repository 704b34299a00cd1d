// The numbers and choices that make up a character's feel. tuning_fields.c describes each.
#ifndef YOMP_RULES_TUNING_H
#define YOMP_RULES_TUNING_H

#include "rules/field.h"

typedef enum yomp_stance { YOMP_STAND, YOMP_CROUCH, YOMP_PRONE } yomp_stance;
typedef enum yomp_gait { YOMP_WALK, YOMP_JOG, YOMP_SPRINT } yomp_gait;
typedef enum yomp_zone { YOMP_ZONE_BODY, YOMP_ZONE_HEAD, YOMP_ZONE_LEGS } yomp_zone;

enum { YOMP_GROUND_IMMEDIATE, YOMP_GROUND_ACCELERATE, YOMP_GROUND_FRICTION, YOMP_GROUND_DRAG };
enum { YOMP_AIR_STEER, YOMP_AIR_STRAFE };
enum { YOMP_FACE_MOVEMENT, YOMP_FACE_VIEW };
enum { YOMP_JUMP_UP, YOMP_JUMP_NORMAL };

/// Metres a second. No speed is ever higher.
#define YOMP_MAX_SPEED 1000.0f
#define YOMP_MAX_DAMAGE 1e9
/// Of a phase, a cooldown, a timed modifier or a delay.
#define YOMP_MAX_SECONDS 86400.0
/// Seconds by which two moments may differ and still count as one.
#define YOMP_INSTANT 1e-6

typedef struct yomp_expression yomp_expression;

/// A Lua function in a profile.
typedef struct yomp_hook {
    yomp_origin origin;
    const yomp_source *source;
    int function;
    uint32_t key; ///< Changes when its file does.
} yomp_hook;

/// A var, and a number to set it to, add to it or take from it.
typedef struct yomp_amount {
    int var;
    const yomp_expression *value;
} yomp_amount;

typedef YOMP_LIST(yomp_amount) yomp_amounts;

typedef struct yomp_body_tuning {
    float radius, height, eye, noise, step, max_slope, up_rate, mass;
} yomp_body_tuning;

typedef struct yomp_stance_tuning {
    float height, eye, noise;
} yomp_stance_tuning;

typedef struct yomp_speed_tuning {
    float walk, jog, sprint, crouch, prone, climb, swim;
} yomp_speed_tuning;

typedef struct yomp_strafe_tuning {
    float backward, sideways;
} yomp_strafe_tuning;

typedef struct yomp_sprint_tuning {
    float acceleration;
    yomp_amounts cost;
} yomp_sprint_tuning;

typedef struct yomp_aim_tuning {
    float speed_scale, turn_rate, fov;
} yomp_aim_tuning;

typedef struct yomp_turn_tuning {
    int toward;
    float rate;
    bool in_air;
} yomp_turn_tuning;

typedef struct yomp_ground_tuning {
    int model;
    float acceleration, braking, gain, friction, stop_speed, drag, cutoff;
    float startup, startup_curve, bounce, release_speed;
    bool along_slope;
    const yomp_hook *velocity;
} yomp_ground_tuning;

typedef struct yomp_air_tuning {
    int model;
    float gain, drag, terminal_speed, fall_gravity;
} yomp_air_tuning;

typedef struct yomp_jump_tuning {
    float speed, height, coyote, buffer, cut, air_jumps, wall_push;
    int along;
    yomp_amounts cost;
} yomp_jump_tuning;

typedef struct yomp_climb_tuning {
    float acceleration, max_angle, regrab, mantle, vault, bank, mantle_speed;
    bool walls, always;
} yomp_climb_tuning;

typedef struct yomp_swim_tuning {
    float threshold, buoyancy, drag;
} yomp_swim_tuning;

typedef struct yomp_lean_tuning {
    float distance, seconds;
} yomp_lean_tuning;

typedef struct yomp_noise_tuning {
    float walk, jog, sprint;
} yomp_noise_tuning;

typedef struct yomp_collision_tuning {
    int layer;
    uint32_t body, ground, camera, blocked_by, pushed_by;
    float push_speed;
} yomp_collision_tuning;

typedef struct yomp_carry_tuning {
    float weight, draw, holster;
    int weapons;
} yomp_carry_tuning;

typedef struct yomp_hurt_tuning {
    float all, head, body, legs;
} yomp_hurt_tuning;

typedef struct yomp_focus_tuning {
    float reach, angle;
} yomp_focus_tuning;

typedef struct yomp_animation_tuning {
    int start;
    float stride, turn_rate, lean, layer_blend;
} yomp_animation_tuning;

typedef struct yomp_look_tuning {
    yomp_vec3 colour, air_colour, climb_colour, swim_colour, stripes;
    float align, air_spin, swim_spin, trail;
    bool rolls;
    bool coloured; ///< It was given a `colour`.
} yomp_look_tuning;

typedef struct yomp_tuning {
    yomp_body_tuning body;
    yomp_stance_tuning crouch, prone;
    yomp_speed_tuning speed;
    yomp_strafe_tuning strafe;
    yomp_sprint_tuning sprint;
    yomp_aim_tuning aim;
    yomp_turn_tuning turn;
    yomp_ground_tuning ground;
    yomp_air_tuning air;
    yomp_jump_tuning jump;
    yomp_climb_tuning climb;
    yomp_swim_tuning swim;
    float gravity_scale;
    yomp_lean_tuning lean;
    yomp_noise_tuning noise;
    yomp_collision_tuning collision;
    yomp_carry_tuning carry;
    yomp_hurt_tuning hurt;
    yomp_focus_tuning focus;
    yomp_animation_tuning animation;
    yomp_look_tuning look;
    yomp_vec3 muzzle;

    // Worked out from the fields above by yomp_derive_tuning.
    float slope_cosine, slope_tangent;
} yomp_tuning;

void yomp_derive_tuning(yomp_tuning *tuning);

/// Each ends with NULL.
extern const char *const yomp_stance_names[];
extern const char *const yomp_gait_names[];
extern const char *const yomp_mode_names[];
extern const char *const yomp_zone_names[];

#endif
