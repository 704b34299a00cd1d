// Wading and swimming.
#include "move/travel.h"

/// A swimmer stands up only at this share of the threshold, so that the two modes never flicker; and then on
/// ground within these metres.
#define STANDS_UP 0.85f
#define SHALLOWS 0.05f
/// A swimmer floats at least this much deeper than the threshold, and rises no further than this.
#define LEAST_DRAUGHT 0.1f
#define HIGHEST_RISE 0.85f
/// In 1/s: how the rate of rise is held back as the surface nears.
#define SURFACING 6.0f

float yomp_wading(const yomp_mover *mover) {
    return min_float(mover->body->submergence / mover->facts.tuning->swim.threshold, 1);
}

static bool is_getting_out(const yomp_mover *mover) {
    const yomp_body *body = mover->body;
    return body->mantling || (body->mode == YOMP_CLIMBING && body->on_ladder &&
                              vec3_dot(mover->direction, body->wall_normal) <= 0);
}

void yomp_take_to_water(yomp_mover *mover) {
    yomp_body *body = mover->body;
    float threshold = mover->facts.tuning->swim.threshold;
    if (body->mode == YOMP_SWIMMING && body->submergence < threshold * STANDS_UP) {
        yomp_leave_ground(body, body->velocity.y);
        yomp_refoot(mover, SHALLOWS);
    } else if (body->mode != YOMP_SWIMMING && body->submergence >= threshold && !is_getting_out(mover)) {
        if (body->mode != YOMP_IN_AIR)
            yomp_leave_ground(body, body->mode == YOMP_CLIMBING ? body->velocity.y : 0);
        body->velocity = vec3_add(body->velocity, body->carried);
        body->carried = vec3(0, 0, 0);
        body->mode = YOMP_SWIMMING;
        body->walked_off = body->rising_from_jump = false;
    }
}

/// Brings the velocity toward `target` as drag does, exactly, and returns its mean over the tick.
static yomp_vec3 drift_toward(yomp_vec3 *velocity, yomp_vec3 target, float lost) {
    const float none = 1e-4f;
    float kept = (float)yomp_exp(-lost);
    yomp_vec3 off = vec3_sub(*velocity, target);
    *velocity = vec3_add_scaled(target, off, kept);
    return vec3_add_scaled(target, off, lost > none ? (1 - kept) / lost : 1);
}

void yomp_drag_in_air(yomp_mover *mover) {
    const yomp_swim_tuning *swim = &mover->facts.tuning->swim;
    drift_toward(&mover->body->velocity, mover->water.flow,
                 swim->drag * mover->water.drag * mover->body->submergence * mover->dt);
}

void yomp_swim(yomp_mover *mover) {
    const yomp_tuning *tuning = mover->facts.tuning;
    const yomp_water *water = &mover->water;
    yomp_body *body = mover->body;
    float speed = tuning->speed.swim * (body->aiming ? tuning->aim.speed_scale : 1);
    yomp_vec3 wish = vec3(mover->direction.x, mover->rise, mover->direction.z);
    // To press up against the surface costs no speed along it.
    wish = vec3_scale(mover->rise > 0 && body->submergence < 1 ? wish : vec3_limit(wish, 1), speed);
    body->wished_speed = vec3_length(vec3_flat(wish));
    // Diving and surfacing are net of buoyancy, as every speed is of drag.
    float shallowest = tuning->swim.threshold + LEAST_DRAUGHT,
          drag = tuning->swim.drag * water->drag * body->submergence;
    float buoyancy = min_float(tuning->swim.buoyancy * water->density, 1 / shallowest);
    float lift = mover->gravity * (buoyancy * body->submergence - 1) * (1 - fabsf(mover->rise));
    yomp_vec3 target = vec3_add(wish, water->flow);
    target.y += lift / drag;
    yomp_vec3 mean = drift_toward(&body->velocity, target, drag * mover->dt);
    if (body->submergence < 1) {
        float floating =
            clamp_float(1 / max_float(buoyancy, 1), shallowest, max_float(HIGHEST_RISE, shallowest));
        float fastest = water->flow.y + (body->submergence - floating) * tuning->body.height *
                                            min_float(SURFACING, 1 / mover->dt);
        body->velocity.y = min_float(body->velocity.y, fastest);
        mean.y = min_float(mean.y, fastest);
    }
    yomp_travel_afloat(&(yomp_travel){.mover = mover}, yomp_meet(mover, vec3_scale(mean, mover->dt), true));
}

void yomp_travel_afloat(yomp_travel *travel, yomp_vec3 motion) {
    yomp_body *body = travel->mover->body;
    body->mode = YOMP_IN_AIR;
    yomp_travel_by(travel, motion, travel->mover->dt);
    if (body->mode == YOMP_ON_GROUND)
        yomp_leave_ground(body, min_float(body->velocity.y, 0));
    body->velocity = vec3_add(body->velocity, body->carried);
    body->carried = vec3(0, 0, 0);
    body->mode = YOMP_SWIMMING;
    body->walked_off = travel->landed = false;
}
