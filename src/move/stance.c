// Standing, crouching and lying; aiming, gait and lean.
#include "move/travel.h"

/// Metres kept between a leaning eye and a wall.
#define HEAD_RADIUS 0.15f

static yomp_stance_tuning stance_of(const yomp_tuning *tuning, int stance) {
    if (stance == YOMP_STAND)
        return (yomp_stance_tuning){tuning->body.height, tuning->body.eye, tuning->body.noise};
    yomp_stance_tuning lower = stance == YOMP_CROUCH ? tuning->crouch : tuning->prone;
    lower.height = min_float(lower.height, tuning->body.height);
    return lower;
}

/// In the air the head stays where it is, and the feet tuck or drop; on the ground the feet stay.
static bool resize(yomp_mover *mover, float radius, float height) {
    yomp_body *body = mover->body;
    yomp_vec3 at = vec3(0, body->mode == YOMP_IN_AIR ? body->height - height : 0, 0);
    if (at.y != 0 && !yomp_fits(mover, at, radius, height))
        at.y = 0;
    if (at.y == 0 && !yomp_fits(mover, at, radius, height)) {
        // A change of width may need a nudge from a wall or a slope, but never more than that change
        // explains.
        float nudge = fabsf(radius - body->radius) * 2;
        if (nudge == 0 || !yomp_push_out(mover, &at, radius, height) || vec3_length(at) > nudge)
            return false;
    }
    yomp_shift(body, at);
    body->unsettled |= radius != body->radius;
    body->radius = radius;
    body->height = height;
    return true;
}

static void change_stance(yomp_mover *mover) {
    const yomp_tuning *tuning = mover->facts.tuning;
    yomp_body *body = mover->body;
    int wanted = YOMP_STAND;
    bool may_duck = body->mode <= YOMP_IN_AIR;
    if (may_duck && yomp_is_held(mover, YOMP_BUTTON_PRONE) &&
        yomp_gate_is_open(&mover->facts, YOMP_GATE_PRONE))
        wanted = YOMP_PRONE;
    else if (may_duck && yomp_is_held(mover, YOMP_BUTTON_CROUCH) &&
             yomp_gate_is_open(&mover->facts, YOMP_GATE_CROUCH))
        wanted = YOMP_CROUCH;
    // It rises as far toward the wanted stance as there is room for.
    for (int stance = wanted; stance == wanted || stance <= body->stance; stance++) {
        float height = stance_of(tuning, stance).height,
              radius = min_float(tuning->body.radius, 0.5f * height);
        if ((height == body->height && radius == body->radius) || resize(mover, radius, height)) {
            body->stance = (uint8_t)stance;
            return;
        }
    }
}

static void choose_gait(yomp_mover *mover) {
    yomp_body *body = mover->body;
    yomp_facts *facts = &mover->facts;
    body->aiming = yomp_is_held(mover, YOMP_BUTTON_AIM) && facts->kit->can_aim &&
                   yomp_gate_is_open(facts, YOMP_GATE_AIM);
    yomp_set_flag(facts, YOMP_FACT_AIMING, body->aiming);
    if (yomp_is_held(mover, YOMP_BUTTON_SPRINT) && body->mode <= YOMP_IN_AIR &&
        yomp_gate_is_open(facts, YOMP_GATE_SPRINT))
        body->gait = YOMP_SPRINT;
    else
        body->gait = yomp_is_held(mover, YOMP_BUTTON_WALK) ? YOMP_WALK : YOMP_JOG;
    yomp_set_flag(facts, YOMP_FACT_SPRINTING, body->gait == YOMP_SPRINT);
}

void yomp_take_stance(yomp_mover *mover) {
    yomp_body *body = mover->body;
    change_stance(mover);
    body->eye = min_float(stance_of(mover->facts.tuning, body->stance).eye, body->height);
    choose_gait(mover);
}

yomp_vec3 yomp_eye_offset(const yomp_body *body, float yaw) {
    yomp_vec3 offset = vec3(body->eye_aside, body->eye, 0);
    return body->eye_aside == 0 ? offset : vec3_turn(offset, yomp_turn_of(yaw));
}

void yomp_lean(yomp_mover *mover) {
    const yomp_tuning *tuning = mover->facts.tuning;
    yomp_body *body = mover->body;
    float wanted =
        (float)(yomp_is_held(mover, YOMP_BUTTON_LEAN_RIGHT) - yomp_is_held(mover, YOMP_BUTTON_LEAN_LEFT));
    if (wanted != 0 && !yomp_gate_is_open(&mover->facts, YOMP_GATE_LEAN))
        wanted = 0;
    if (wanted == 0 && body->lean == 0)
        return;
    body->lean = move_toward(body->lean, wanted, mover->dt / max_float(tuning->lean.seconds, mover->dt));
    float side = body->lean < 0 ? -1 : 1;
    yomp_vec3 furthest =
        vec3_turn(vec3(side * (tuning->lean.distance + HEAD_RADIUS), body->eye, 0), yomp_turn_of(mover->yaw));
    yomp_contact wall;
    if (tuning->lean.distance > 0 && yomp_cast_ray(&mover->terrain->mesh, tuning->collision.body,
                                                   yomp_body_point(body, vec3(0, furthest.y, 0)),
                                                   yomp_body_point(body, furthest), &wall)) {
        float room = max_float((float)wall.distance - HEAD_RADIUS, 0) / tuning->lean.distance;
        body->lean = clamp_float(body->lean, -room, room);
    }
    body->eye_aside = body->lean * tuning->lean.distance;
}

float yomp_footstep_range(const yomp_mover *mover) {
    const yomp_tuning *tuning = mover->facts.tuning;
    const float by_gait[] = {tuning->noise.walk, tuning->noise.jog, tuning->noise.sprint};
    return by_gait[mover->body->gait] * stance_of(tuning, mover->body->stance).noise *
           yomp_surface_under(mover)->noise;
}
