// How the velocity follows the input, on the ground and in the air.
//
// Each model returns its mean over the tick, so distances do not depend on the tick rate.
#include "move/travel.h"

/// On a slippery surface an immediate character gains this many wished speeds a second...
#define SLIPPERY_GAIN 1.0f
/// ...and brakes at this many m/s².
#define SLIPPERY_BRAKING 2.0f
/// Friction has no closed form while steering, so it is taken in slices of at most this many seconds.
#define FRICTION_SLICE (1 / 240.0f)
/// Metres a second by which rounding may put a speed above the one that it has reached.
#define SPEED_SLACK 1e-4f

/// The mean of a velocity that changes evenly for a share of the tick, then holds.
static yomp_vec3 mean_of(yomp_vec3 from, yomp_vec3 to, float share) {
    return vec3_lerp(to, from, 0.5f * share);
}

static yomp_vec3 accelerate(yomp_vec3 *velocity, yomp_vec3 wish, float acceleration, float braking,
                            float dt) {
    yomp_vec3 from = *velocity, change = vec3_sub(wish, from);
    float rate = acceleration;
    if (vec3_dot(from, wish) < 0)
        rate = max_float(acceleration, braking);
    else if (vec3_is_zero(wish) || vec3_length(from) > vec3_length(wish) + SPEED_SLACK)
        rate = braking;
    float needed = vec3_length(change), possible = rate * dt;
    if (needed <= possible + SPEED_SLACK * dt) {
        *velocity = wish;
        return mean_of(from, wish, possible > 0 ? needed / possible : 0);
    }
    *velocity = vec3_add_scaled(from, change, possible / needed);
    return mean_of(from, *velocity, 1);
}

/// Adds up to `gain` wished speeds, as far as the speed along the wish falls short of it.
static yomp_vec3 gain_along(yomp_vec3 velocity, yomp_vec3 wish, float gain) {
    float squared = vec3_dot(wish, wish);
    return squared > 0
               ? vec3_add_scaled(velocity, wish, clamp_float(1 - vec3_dot(velocity, wish) / squared, 0, gain))
               : velocity;
}

static yomp_vec3 rub(yomp_vec3 *velocity, yomp_vec3 wish, float gain, float friction, float stop_speed,
                     float dt) {
    // Friction at a standstill must not beat a slow wish, or that could never get going.
    const float most_of_gain = 0.8f;
    if (!vec3_is_zero(wish) && friction > 0)
        stop_speed = min_float(stop_speed, most_of_gain * gain * vec3_length(wish) / friction);
    int slices = 1 + (int)(dt / FRICTION_SLICE - 0.01f);
    float slice = dt / (float)slices, lost = friction * slice;
    yomp_vec3 sum = vec3(0, 0, 0);
    for (int i = 0; i < slices; i++) {
        yomp_vec3 from = *velocity;
        float speed = vec3_length(from), loss = max_float(speed / (1 + 0.5f * lost), stop_speed) * lost;
        *velocity =
            gain_along(speed > loss ? vec3_scale(from, 1 - loss / speed) : vec3(0, 0, 0), wish, gain * slice);
        sum = vec3_add(sum, mean_of(from, *velocity, 1));
    }
    return vec3_scale(sum, 1 / (float)slices);
}

static yomp_vec3 drag(const yomp_mover *mover, yomp_vec3 *velocity, yomp_vec3 wish, float acceleration,
                      float rate) {
    float dt = mover->dt, lost = rate * dt, kept = (float)yomp_exp(-lost),
          cutoff = mover->facts.tuning->ground.cutoff;
    float mean_kept = lost > 1e-4f ? (1 - kept) / lost : 1;
    yomp_turn view = yomp_turn_of(mover->yaw), back = {-view.sine, view.cosine};
    yomp_vec3 from = vec3_turn(*velocity, back),
              pushed = vec3_scale(vec3_unit(mover->stick), acceleration * dt);
    yomp_vec3 to = vec3_add(from, pushed), coasting = vec3(0, 0, 0);
    if (mover->stick.x == 0) {
        to.x = fabsf(from.x * kept) < cutoff ? 0 : from.x * kept;
        coasting.x = from.x * mean_kept - 0.5f * (from.x + to.x);
    }
    if (mover->stick.z == 0) {
        to.z = fabsf(from.z * kept) < cutoff ? 0 : from.z * kept;
        coasting.z = from.z * mean_kept - 0.5f * (from.z + to.z);
    }
    // Above its top speed, as when a boost ends, it slows by the same drag.
    to = vec3_limit(to, max_float(vec3_length(wish), vec3_length(from) * kept));
    *velocity = vec3_turn(to, view);
    return vec3_turn(vec3_add(mean_of(from, to, 1), coasting), view);
}

static yomp_vec3 follow_model(yomp_mover *mover, yomp_vec3 *velocity, yomp_vec3 wish) {
    const yomp_tuning *tuning = mover->facts.tuning;
    const yomp_ground_tuning *ground = &tuning->ground;
    const yomp_surface *surface = yomp_surface_under(mover);
    float grip = surface->acceleration * (mover->body->gait == YOMP_SPRINT ? tuning->sprint.acceleration : 1);
    if (ground->velocity && mover->ask_velocity(mover, ground->velocity, velocity))
        return *velocity;
    if (surface->slippery && ground->model == YOMP_GROUND_IMMEDIATE)
        return accelerate(velocity, wish, SLIPPERY_GAIN * vec3_length(wish) * grip,
                          SLIPPERY_BRAKING * surface->braking, mover->dt);
    switch (ground->model) {
    case YOMP_GROUND_ACCELERATE:
        return accelerate(velocity, wish, ground->acceleration * grip, ground->braking * surface->braking,
                          mover->dt);
    case YOMP_GROUND_FRICTION:
        return rub(velocity, wish, ground->gain * grip, ground->friction * surface->braking,
                   ground->stop_speed, mover->dt);
    case YOMP_GROUND_DRAG:
        return drag(mover, velocity, wish, ground->acceleration * grip, ground->drag * surface->braking);
    default:
        return *velocity = wish;
    }
}

/// Scales the wish to what a slow start allows by the end of this tick. Returns the share of the tick for
/// which that was still rising.
static float start_up(yomp_mover *mover, yomp_vec3 *wish) {
    const yomp_ground_tuning *ground = &mover->facts.tuning->ground;
    yomp_body *body = mover->body;
    if (vec3_is_zero(mover->stick)) {
        body->startup = yomp_body_speed(body) > YOMP_MOVING_SPEED ? body->startup : 0;
        return 0;
    }
    float rising = clamp_float((ground->startup - body->startup) / mover->dt, 0, 1);
    body->startup = min_float(body->startup + mover->dt, ground->startup);
    if (body->startup < ground->startup)
        *wish = vec3_scale(*wish, (float)yomp_pow(body->startup / ground->startup, ground->startup_curve));
    return rising;
}

yomp_vec3 yomp_ground_velocity(yomp_mover *mover, yomp_vec3 wish) {
    yomp_body *body = mover->body;
    const yomp_ground_tuning *ground = &mover->facts.tuning->ground;
    float rising = ground->startup > 0 ? start_up(mover, &wish) : 0;
    if (ground->along_slope) {
        float rise = yomp_rise_along(body->ground_normal, vec3_unit(wish));
        wish = vec3_scale(wish, 1 / sqrtf(1 + rise * rise));
    }
    yomp_vec3 from = vec3_flat(body->velocity), velocity = from;
    yomp_vec3 mean = follow_model(mover, &velocity, wish);
    // A model cannot get ahead of a wish that is itself rising through the tick.
    if (rising > 0 && vec3_length(mean_of(from, velocity, rising)) < vec3_length(mean))
        mean = mean_of(from, velocity, rising);
    body->velocity =
        vec3(velocity.x + 0.0f, yomp_rise_along(body->ground_normal, velocity), velocity.z + 0.0f);
    return mean;
}

yomp_vec3 yomp_air_velocity(yomp_mover *mover, yomp_vec3 wish) {
    const yomp_air_tuning *air = &mover->facts.tuning->air;
    yomp_body *body = mover->body;
    yomp_vec3 from = vec3_flat(body->velocity), steering = wish;
    // Steering into a steep slope would hold it up there.
    const float least_slope_upward = 0.01f;
    if (body->wall_ticks && body->wall_normal.y > least_slope_upward) {
        yomp_vec3 away = vec3_unit(vec3_flat(body->wall_normal));
        steering = vec3_add_scaled(wish, away, -min_float(vec3_dot(wish, away), 0));
    }
    float gain = air->gain * mover->dt, wished = mover->body->wished_speed, lost = air->drag * mover->dt;
    yomp_vec3 to = air->model == YOMP_AIR_STRAFE ? gain_along(from, steering, gain)
                                                 : vec3_add_scaled(from, steering, gain);
    float most = max_float(wished, vec3_length(air->model == YOMP_AIR_STRAFE ? to : from) - lost);
    float share = 1, squared = vec3_dot(to, to);
    if (squared > most * most) {
        to = vec3_scale(to, most / sqrtf(squared));
        if (most == wished)
            share = min_float(vec3_length(vec3_sub(to, from)) /
                                  max_float(wished > 0 ? gain * wished : lost, SPEED_SLACK),
                              1);
    }
    body->velocity = vec3(to.x + 0.0f, body->velocity.y, to.z + 0.0f);
    return mean_of(from, to, share);
}
