// Jumping, and the arc that follows.
#include "move/travel.h"

/// Metres within which a wall can be jumped from.
#define WALL_JUMP_REACH 0.05f

typedef enum takeoff { NOWHERE, FROM_GROUND, FROM_WALL, FROM_HOLD, FROM_AIR } takeoff;

/// A jump is given by its speed or by its height, and a modifier of the other scales it to match.
static float dry_jump_speed(const yomp_mover *mover) {
    const yomp_jump_tuning *jump = &mover->facts.tuning->jump, *plain = &mover->facts.kit->tuning.jump;
    if (mover->facts.kit->jumps_by_height)
        return sqrtf(2 * yomp_rising_gravity(mover) * jump->height) *
               (plain->speed > 0 ? jump->speed / plain->speed : 1);
    return jump->speed * (plain->height > 0 ? sqrtf(jump->height / plain->height) : 1);
}

static float jump_speed(const yomp_mover *mover) {
    return mover->body->mode == YOMP_SWIMMING ? 0 : dry_jump_speed(mover) * (1 - yomp_wading(mover));
}

static bool find_wall(yomp_mover *mover, yomp_vec3 *normal) {
    const yomp_body *body = mover->body;
    yomp_touch touch;
    // Wider, but no taller, so that floors and ceilings stay out of it.
    float radius = body->radius + WALL_JUMP_REACH;
    if (!yomp_probe(mover, vec3(0, 0, 0), radius, max_float(body->height, 2 * radius), &touch))
        return false;
    *normal = vec3_unit(vec3_flat(touch.normal));
    return fabsf(touch.normal.y) < yomp_least_upward(mover, touch.triangle) && !vec3_is_zero(*normal);
}

static takeoff find_takeoff(yomp_mover *mover, yomp_vec3 *wall) {
    const yomp_jump_tuning *jump = &mover->facts.tuning->jump;
    const yomp_body *body = mover->body;
    if (body->mode == YOMP_CLIMBING)
        return body->mantling ? NOWHERE : FROM_HOLD;
    if (body->mode == YOMP_ON_GROUND ||
        (body->walked_off && (float)body->air_ticks * mover->dt <= jump->coyote + (float)YOMP_INSTANT))
        return FROM_GROUND;
    if (jump->wall_push > 0 && find_wall(mover, wall))
        return FROM_WALL;
    return (float)body->air_jumps + 1 <= jump->air_jumps ? FROM_AIR : NOWHERE;
}

const char *yomp_jump_obstacle(yomp_mover *mover) {
    yomp_vec3 wall;
    if (!yomp_gate_is_open(&mover->facts, YOMP_GATE_JUMP))
        return "condition";
    if (jump_speed(mover) <= 0)
        return "zero";
    if (find_takeoff(mover, &wall) == NOWHERE)
        return "airborne";
    return yomp_shortfall(&mover->facts.tuning->jump.cost, &mover->facts) ? "cost" : NULL;
}

static void take_off(yomp_mover *mover) {
    const yomp_jump_tuning *jump = &mover->facts.tuning->jump;
    yomp_body *body = mover->body;
    yomp_vec3 wall = vec3(0, 0, 0);
    takeoff from = find_takeoff(mover, &wall);
    float speed = jump_speed(mover);
    if (body->mode == YOMP_ON_GROUND) {
        yomp_vec3 along = jump->along == YOMP_JUMP_NORMAL ? body->ground_normal : vec3(0, 1, 0);
        yomp_leave_ground(body, max_float(body->velocity.y, 0));
        body->velocity = vec3_add_scaled(body->velocity, along, speed);
    } else if (from == FROM_HOLD) {
        yomp_vec3 away = vec3_scale(vec3_unit(vec3_add(body->wall_normal, vec3(0, 1, 0))), speed);
        body->velocity = away;
        yomp_leave_ground(body, away.y);
        body->regrab_ticks = yomp_regrab_ticks(mover);
    } else {
        body->velocity.y = max_float(body->velocity.y, speed);
        body->air_jumps += from == FROM_AIR;
        if (from == FROM_WALL)
            body->velocity = vec3_add_scaled(body->velocity, wall,
                                             max_float(jump->wall_push - vec3_dot(body->velocity, wall), 0));
    }
    yomp_pay(&jump->cost, &mover->facts, 1);
    body->walked_off = false;
    body->rising_from_jump = true;
    body->jump_ticks = 0;
    yomp_set_flag(&mover->facts, YOMP_FACT_JUMPED, true);
}

void yomp_jump(yomp_mover *mover) {
    const yomp_jump_tuning *jump = &mover->facts.tuning->jump;
    yomp_body *body = mover->body;
    if (body->rising_from_jump && (body->velocity.y <= 0 || !yomp_is_held(mover, YOMP_BUTTON_JUMP))) {
        body->velocity.y *= body->velocity.y > 0 ? jump->cut : 1;
        body->rising_from_jump = false;
    }
    if (yomp_has_bit(mover->facts.bits[YOMP_PRESSED], YOMP_BUTTON_JUMP))
        body->jump_ticks = (uint16_t)(1 + (jump->buffer + YOMP_INSTANT) / mover->dt);
    if (!body->jump_ticks)
        return;
    const char *obstacle = yomp_jump_obstacle(mover);
    if (!obstacle)
        take_off(mover);
    else if (--body->jump_ticks == 0)
        mover->jump_refusal = obstacle;
}

/// Slows `*speed` at a steady rate, down to `least`, for as much of `*seconds` as that takes.
static float fall_toward(float *speed, float least, float gravity, float *seconds) {
    if (*speed <= least)
        return 0;
    float from = *speed, taken = *seconds;
    *speed -= gravity * taken;
    if (*speed < least) {
        *speed = least;
        taken = (from - least) / gravity;
    }
    *seconds -= taken;
    return 0.5f * (from + *speed) * taken;
}

float yomp_fall(yomp_mover *mover, float seconds) {
    // Each part of the arc is integrated exactly, so it is the same at any tick rate.
    const yomp_air_tuning *air = &mover->facts.tuning->air;
    float *speed = &mover->body->velocity.y, left = seconds, gravity = yomp_rising_gravity(mover);
    float height = fall_toward(speed, 0, gravity, &left);
    height += fall_toward(speed, -air->terminal_speed, gravity * air->fall_gravity, &left);
    return height + *speed * left;
}

float yomp_falling_speed(const yomp_mover *mover, float upward_speed, float height) {
    const yomp_air_tuning *air = &mover->facts.tuning->air;
    float squared = upward_speed * upward_speed * (upward_speed > 0 ? air->fall_gravity : 1) -
                    2 * yomp_rising_gravity(mover) * air->fall_gravity * height;
    return min_float(sqrtf(max_float(squared, 0)), max_float(air->terminal_speed, -upward_speed));
}
