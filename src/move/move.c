// From input to a wished velocity, and from that to where the body ends the tick.
#include "move/travel.h"

static float top_speed(const yomp_mover *mover) {
    const yomp_speed_tuning *speed = &mover->facts.tuning->speed;
    const yomp_body *body = mover->body;
    if (body->stance != YOMP_STAND) {
        float low = body->stance == YOMP_CROUCH ? speed->crouch : speed->prone;
        return body->gait == YOMP_WALK ? min_float(low, speed->walk) : low;
    }
    if (body->gait == YOMP_JOG)
        return speed->jog;
    return body->gait == YOMP_WALK ? speed->walk : speed->sprint;
}

static float strafe_scale(const yomp_mover *mover) {
    const yomp_strafe_tuning *strafe = &mover->facts.tuning->strafe;
    if (strafe->backward == 1 && strafe->sideways == 1)
        return 1;
    yomp_vec3 heading = vec3_turn(vec3_unit(mover->direction), yomp_turn_of(-mover->body->facing));
    return heading.x * heading.x * strafe->sideways +
           heading.z * heading.z * (heading.z > 0 ? strafe->backward : 1);
}

static yomp_vec3 wish_for(yomp_mover *mover) {
    yomp_body *body = mover->body;
    float speed = 0;
    if (!vec3_is_zero(mover->stick)) {
        speed = top_speed(mover) * strafe_scale(mover) * yomp_surface_under(mover)->speed;
        speed = min_float(speed * (body->aiming ? mover->facts.tuning->aim.speed_scale : 1), YOMP_MAX_SPEED);
    }
    body->wished_speed = speed * vec3_length(mover->stick);
    return vec3_scale(mover->direction, speed);
}

static void turn(yomp_mover *mover) {
    const yomp_tuning *tuning = mover->facts.tuning;
    yomp_body *body = mover->body;
    float target = mover->yaw;
    bool held = mover->turn_locked || (body->mode == YOMP_IN_AIR && !tuning->turn.in_air && !body->aiming);
    if (!body->aiming && tuning->turn.toward == YOMP_FACE_MOVEMENT) {
        held |= vec3_is_zero(mover->stick);
        if (mover->stick.x != 0 || mover->stick.z > 0)
            target += vec3_yaw(mover->stick);
    }
    body->turn_left = 0;
    if (held || target == body->facing)
        return;
    float angle = (float)yomp_wrap_degrees(target - body->facing);
    float most = (body->aiming ? tuning->aim.turn_rate : tuning->turn.rate) * mover->dt;
    body->turn_left = angle - clamp_float(angle, -most, most);
    body->facing = (float)yomp_wrap_degrees(target - body->turn_left);
}

static void note_landing(yomp_mover *mover, float impact_speed) {
    yomp_body *body = mover->body;
    body->impact_speed = impact_speed;
    body->walked_off = body->rising_from_jump = false;
    yomp_set_flag(&mover->facts, YOMP_FACT_LANDED, true);
}

static void move_on_ground(yomp_mover *mover, yomp_vec3 wish) {
    const yomp_ground_tuning *ground = &mover->facts.tuning->ground;
    const yomp_surface *surface = yomp_surface_under(mover);
    yomp_body *body = mover->body;
    body->conveyed = vec3_is_zero(surface->conveyor)
                         ? vec3(0, 0, 0)
                         : vec3_flat(axes_to_local(&body->axes, surface->conveyor));
    yomp_vec3 mean = vec3_add(yomp_ground_velocity(mover, wish), body->conveyed);
    yomp_vec3 motion = yomp_meet(mover, vec3_scale(mean, mover->dt), true);
    // At rest on still ground there is nothing to look at.
    if (vec3_is_zero(motion))
        return;
    yomp_vec3 before = vec3_flat(body->velocity);
    bool too_fast = vec3_dot(before, before) > ground->release_speed * ground->release_speed;
    yomp_travel_by(&(yomp_travel){.mover = mover, .flies_off = too_fast || surface->slippery}, motion,
                   mover->dt);
    if (ground->bounce > 0 && body->mode == YOMP_ON_GROUND)
        body->velocity =
            vec3_add_scaled(body->velocity, vec3_sub(vec3_flat(body->velocity), before), ground->bounce);
}

static void move_in_air(yomp_mover *mover, yomp_vec3 wish) {
    yomp_body *body = mover->body;
    yomp_point start = body->position;
    float upward_speed = body->velocity.y;
    yomp_vec3 motion = vec3_scale(yomp_air_velocity(mover, wish), mover->dt);
    motion.y = yomp_fall(mover, mover->dt);
    yomp_travel travel = {.mover = mover};
    yomp_travel_by(&travel, yomp_meet(mover, motion, true), mover->dt);
    if (travel.landed) {
        float gained = vec3_dot(point_sub(body->position, start), body->axes.up);
        note_landing(mover, yomp_falling_speed(mover, upward_speed, gained));
    }
}

void yomp_report_body(yomp_mover *mover) {
    yomp_body *body = mover->body;
    yomp_vec3 across = vec3_flat(vec3_add(body->velocity, body->driven));
    yomp_set_flag(&mover->facts, YOMP_FACT_GROUNDED, body->mode == YOMP_ON_GROUND);
    yomp_set_flag(&mover->facts, YOMP_FACT_MOVING,
                  vec3_dot(across, across) > YOMP_MOVING_SPEED * YOMP_MOVING_SPEED);
    yomp_set_flag(&mover->facts, YOMP_FACT_TOUCHING_WALL, body->wall_ticks > 0);
    yomp_set_flag(&mover->facts, YOMP_FACT_AIMING, body->aiming);
    yomp_set_flag(&mover->facts, YOMP_FACT_SPRINTING, body->gait == YOMP_SPRINT);
}

/// A character at rest looks at nothing, so it must be told when what counts as ground has changed.
static void notice_new_limits(yomp_body *body, const yomp_tuning *tuning) {
    uint32_t layers = tuning->collision.body ^ tuning->collision.ground * 0x9e3779b1u;
    body->unsettled |= layers != body->judged_layers || tuning->body.max_slope < body->judged_slope;
    body->judged_layers = layers;
    body->judged_slope = tuning->body.max_slope;
}

void yomp_move(yomp_mover *mover) {
    yomp_body *body = mover->body;
    body->driven = vec3(0, 0, 0);
    body->wall_ticks -= body->wall_ticks > 0;
    notice_new_limits(body, mover->facts.tuning);
    if (body->unsettled)
        yomp_settle(mover);
    if (body->unsettled)
        return;
    turn(mover);
    yomp_vec3 wish = wish_for(mover);
    yomp_jump(mover);
    if (body->mode == YOMP_ON_GROUND)
        move_on_ground(mover, wish);
    else
        move_in_air(mover, wish);
    body->air_ticks = body->mode == YOMP_IN_AIR ? body->air_ticks + 1 : 0;
    if (body->gait == YOMP_SPRINT)
        yomp_pay(&mover->facts.tuning->sprint.cost, &mover->facts, mover->seconds);
    yomp_lean(mover);
    yomp_report_body(mover);
}

void yomp_push(yomp_body *body, yomp_vec3 velocity) {
    if (body->mode == YOMP_ON_GROUND && velocity.y > 0)
        yomp_leave_ground(body, max_float(body->velocity.y, 0));
    if (velocity.y > 0)
        body->rising_from_jump = body->walked_off = false;
    body->velocity = vec3_limit(vec3_add(body->velocity, velocity), YOMP_MAX_SPEED);
}

/// An action's motion leaves the ground only if it rises more steeply than that does.
static void displace(yomp_mover *mover, yomp_vec3 motion, bool stops) {
    yomp_body *body = mover->body;
    if (body->unsettled || vec3_is_zero(motion))
        return;
    if (body->mode == YOMP_ON_GROUND && motion.y > max_float(yomp_rise_along(body->ground_normal, motion), 0))
        yomp_leave_ground(body, 0);
    float falling = max_float(-body->velocity.y, 0);
    yomp_travel travel = {.mover = mover, .stops = stops};
    yomp_travel_by(&travel, motion, mover->dt);
    if (travel.landed)
        note_landing(mover, falling);
}

void yomp_drive(yomp_mover *mover, yomp_vec3 motion) {
    yomp_body *body = mover->body;
    yomp_point start = body->position;
    displace(mover, yomp_meet(mover, vec3_limit(motion, YOMP_MAX_SPEED * mover->dt), false), false);
    yomp_vec3 moved = axes_to_local(&body->axes, point_sub(body->position, start));
    body->driven = vec3_add_scaled(body->driven, moved, 1 / mover->dt);
    yomp_report_body(mover);
}

void yomp_blink(yomp_mover *mover, yomp_vec3 motion) {
    displace(mover, motion, true);
    mover->body->velocity = vec3(0, 0, 0);
    yomp_report_body(mover);
}
