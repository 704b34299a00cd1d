// From input to a wished velocity, and from that to where the body ends the tick.
#include "move/travel.h"

/// A zone whose axis rises by less than this share pushes along the ground, and does not lift from it.
#define LEAST_LIFT 0.05f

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
        const yomp_speed_tuning *speeds = &mover->facts.tuning->speed;
        if (body->submergence > 0)
            speed = lerp_float(speed, min_float(speeds->swim, speed), yomp_wading(mover));
        if (yomp_is_held(mover, YOMP_BUTTON_CLIMB) && body->mode == YOMP_ON_GROUND && speeds->climb > 0)
            speed = min_float(speed, speeds->climb);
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
    if (body->mode == YOMP_CLIMBING) {
        target = vec3_yaw(vec3_scale(body->wall_normal, -1));
    } else if (!body->aiming && tuning->turn.toward == YOMP_FACE_MOVEMENT) {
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

void yomp_note_landing(yomp_mover *mover, float impact_speed) {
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
    if (mover->terrain->mesh.pieces.count)
        body->conveyed = vec3_add_scaled(vec3_add(body->conveyed, mover->swept), vec3_flat(mover->water.flow),
                                         yomp_wading(mover));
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
    bool has_things = mover->terrain->mesh.pieces.count;
    if (has_things && !vec3_is_zero(mover->pull))
        body->velocity =
            vec3_add_scaled(body->velocity, mover->pull, mover->facts.tuning->gravity_scale * mover->dt);
    if (body->submergence > 0)
        yomp_drag_in_air(mover);
    float upward_speed = body->velocity.y;
    yomp_vec3 motion = vec3_scale(yomp_air_velocity(mover, wish), mover->dt);
    motion.y = yomp_fall(mover, mover->dt);
    // On the tick that it leaves a solid, that has carried it already.
    if (has_things && vec3_is_zero(mover->ridden))
        motion = vec3_add_scaled(motion, body->carried, mover->dt);
    else if (has_things)
        motion.y += body->carried.y * mover->dt - mover->ridden.y;
    yomp_travel travel = {.mover = mover};
    yomp_travel_by(&travel, yomp_meet(mover, motion, true), mover->dt);
    if (travel.landed) {
        float gained = vec3_dot(point_sub(body->position, start), body->axes.up);
        yomp_note_landing(mover,
                          max_float(yomp_falling_speed(mover, upward_speed, gained) + body->carried.y, 0));
    }
}

void yomp_report_body(yomp_mover *mover) {
    yomp_body *body = mover->body;
    yomp_vec3 across = vec3_flat(vec3_add(body->velocity, body->driven));
    static const uint8_t by_mode[] = {YOMP_FACT_GROUNDED, YOMP_FACT_AIRBORNE, YOMP_FACT_CLIMBING,
                                      YOMP_FACT_SWIMMING};
    const uint64_t modes = 1u << YOMP_FACT_GROUNDED | 1u << YOMP_FACT_AIRBORNE | 1u << YOMP_FACT_CLIMBING |
                           1u << YOMP_FACT_SWIMMING | 1u << YOMP_FACT_MANTLING | 1u << YOMP_FACT_VAULTING;
    _Static_assert(YOMP_FACT_CLIMBING + YOMP_VAULTING == YOMP_FACT_VAULTING,
                   "a mantle's flags follow the climb's");
    uint64_t *flags = &mover->facts.bits[YOMP_FLAGS];
    *flags = (*flags & ~modes) | 1ull << (by_mode[body->mode] + body->mantling);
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

static void change_mode(yomp_mover *mover, bool at_wall) {
    yomp_body *body = mover->body;
    body->regrab_ticks -= body->regrab_ticks > 0;
    if (body->submergence > 0 || body->mode == YOMP_SWIMMING)
        yomp_take_to_water(mover);
    // Without the button, only a wall that it has run into is worth a look.
    bool unasked = at_wall && (mover->terrain->has_ladders || mover->facts.tuning->climb.always);
    // A swimmer at the surface always looks, or the underside of a shallow hull would duck it first.
    unasked |= body->mode == YOMP_SWIMMING && body->submergence < 1 && !vec3_is_zero(mover->stick);
    if ((unasked || yomp_is_held(mover, YOMP_BUTTON_CLIMB)) && body->mode != YOMP_CLIMBING)
        yomp_reach_for_wall(mover);
}

void yomp_move(yomp_mover *mover) {
    yomp_body *body = mover->body;
    body->driven = vec3(0, 0, 0);
    bool was_at_wall = body->wall_ticks > 0;
    body->wall_ticks -= was_at_wall;
    notice_new_limits(body, mover->facts.tuning);
    if (body->unsettled)
        yomp_settle(mover);
    if (body->unsettled)
        return;
    change_mode(mover, was_at_wall);
    turn(mover);
    yomp_vec3 wish = wish_for(mover);
    yomp_jump(mover);
    if (body->mantling)
        yomp_go_on_mantling(mover);
    else if (body->mode == YOMP_CLIMBING)
        yomp_climb(mover);
    else if (body->mode == YOMP_SWIMMING)
        yomp_swim(mover);
    else if (body->mode == YOMP_ON_GROUND)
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
    if ((body->mode == YOMP_ON_GROUND && velocity.y > 0) ||
        (body->mode == YOMP_CLIMBING && !vec3_is_zero(velocity)))
        yomp_leave_ground(body, max_float(body->velocity.y, 0));
    if (velocity.y > 0)
        body->rising_from_jump = body->walked_off = false;
    body->velocity = vec3_limit(vec3_add(body->velocity, velocity), YOMP_MAX_SPEED);
}

void yomp_accelerate(yomp_mover *mover, yomp_vec3 axis, float speed, float acceleration) {
    yomp_body *body = mover->body;
    bool grounded = body->mode == YOMP_ON_GROUND;
    bool lifts = axis.y > (grounded ? LEAST_LIFT : 0) &&
                 (acceleration == 0 || acceleration * axis.y > yomp_rising_gravity(mover));
    // A body that stops at once on the ground is swept along as by a conveyor.
    bool swept = grounded && !lifts && mover->facts.tuning->ground.model == YOMP_GROUND_IMMEDIATE;
    float conveyed = swept ? vec3_dot(body->conveyed, axis) : 0;
    float lacking = speed - vec3_dot(vec3_add(body->velocity, body->carried), axis) - conveyed;
    float gained = acceleration == 0 ? lacking : min_float(lacking, acceleration * mover->dt);
    if (swept)
        mover->swept = vec3_add_scaled(mover->swept, vec3_flat(axis), max_float(conveyed + gained, 0));
    else if (gained > 0 && body->mode != YOMP_CLIMBING)
        yomp_push(body, vec3_scale(grounded && !lifts ? vec3_flat(axis) : axis, gained));
}

/// An action's motion leaves the ground only if it rises more steeply than that does.
static void displace(yomp_mover *mover, yomp_vec3 motion, bool stops) {
    yomp_body *body = mover->body;
    if (body->unsettled || vec3_is_zero(motion))
        return;
    if (body->mode == YOMP_CLIMBING ||
        (body->mode == YOMP_ON_GROUND &&
         motion.y > max_float(yomp_rise_along(body->ground_normal, motion), 0)))
        yomp_leave_ground(body, 0);
    float falling = max_float(-body->velocity.y, 0);
    yomp_travel travel = {.mover = mover, .stops = stops};
    if (body->mode == YOMP_SWIMMING)
        yomp_travel_afloat(&travel, motion);
    else
        yomp_travel_by(&travel, motion, mover->dt);
    if (travel.landed)
        yomp_note_landing(mover, falling);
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
    mover->body->placed = true;
    mover->body->velocity = vec3(0, 0, 0);
    yomp_report_body(mover);
}
