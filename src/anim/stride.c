// The phase of the stride, and the yaw that the feet stand at.
#include "anim/graph.h"

/// Degrees that a body can twist before it drags its feet round.
#define MOST_TWIST 100.0f
/// Seconds without a step after which the next is a first step, from feet that are together.
#define FULL_STOP 0.15f
/// Shares of a stride: the most in a tick, and how late a foot's coming down is still noticed.
#define LONGEST_ADVANCE 0.25f
#define NOTICED_WITHIN 0.28f
/// However slow the walk, steps come at this share of the clip's own rate.
#define LEAST_RATE 0.45f
/// The share by which steps quicken at 45 degrees, and the rate in 1/s at which they notice a slope.
#define QUICKER_BY_GRADE 0.6f
#define GRADE_RATE 3.0f

float yomp_stance_of(const yomp_pace *pace) {
    return pace->duty * pace->speed / pace->cadence;
}

/// A leg reaches only so far, so a longer stride spends less of its time on the ground.
static yomp_pace pace_with(float speed, float cadence, float duty, float stance) {
    return (yomp_pace){speed, cadence, duty * speed > stance * cadence ? stance * cadence / speed : duty};
}

yomp_pace yomp_pace_between(const yomp_pace *slower, const yomp_pace *faster, float speed) {
    float share = (speed - slower->speed) / (faster->speed - slower->speed);
    return pace_with(speed, lerp_float(slower->cadence, faster->cadence, share),
                     lerp_float(slower->duty, faster->duty, share),
                     lerp_float(yomp_stance_of(slower), yomp_stance_of(faster), share));
}

static yomp_pace level_pace(const yomp_kit *kit, const yomp_body *body, float speed) {
    const yomp_paces *paces = &kit->paces[body->stance][body->aiming];
    if (!paces->count)
        return (yomp_pace){speed, sqrtf(speed) / kit->tuning.animation.stride, 0};
    const yomp_pace *above = paces->items, *fastest = paces->items + paces->count - 1;
    while (above < fastest && above->speed < speed)
        above++;
    if (above > paces->items && speed <= above->speed)
        return yomp_pace_between(above - 1, above, speed);
    // Knees and elbows cannot be placed as feet can, so a crawl keeps its stride.
    float ratio = speed / above->speed;
    float rate = body->stance == YOMP_PRONE ? ratio : max_float(sqrtf(ratio), LEAST_RATE);
    return pace_with(speed, above->cadence * rate, above->duty, yomp_stance_of(above));
}

yomp_pace yomp_pace_at(const yomp_kit *kit, const yomp_body *body, const yomp_animation *animation,
                       float speed) {
    yomp_pace pace = level_pace(kit, body, speed);
    if (animation->grade && body->stance != YOMP_PRONE)
        pace.cadence *= 1 + QUICKER_BY_GRADE * (float)animation->grade / UINT16_MAX;
    return pace;
}

static void turn_feet(yomp_animation *animation, const yomp_mover *mover, bool planted) {
    const yomp_kit *kit = mover->facts.kit;
    float twist = planted && kit->turn_state >= 0 ? yomp_twist(animation, mover->body) : 0;
    if (animation->states[0] == kit->turn_state)
        twist = move_toward(twist, 0, mover->facts.tuning->animation.turn_rate * mover->dt);
    float kept = clamp_float(twist, -MOST_TWIST, MOST_TWIST);
    if (kept == 0)
        animation->feet = mover->body->facing;
    else if (kept != yomp_twist(animation, mover->body))
        animation->feet = (float)yomp_wrap_degrees(mover->body->facing - kept);
}

/// Sideways, the foot on that side goes first. Otherwise they keep their turns.
static void take_first_step(yomp_animation *animation, const yomp_body *body) {
    yomp_vec3 way = vec3_turn(vec3_add(body->velocity, body->driven), yomp_turn_of(-animation->feet));
    if (fabsf(way.x) > 0.5f * fabsf(way.z))
        animation->foot = way.x < 0;
    animation->phase = 0.5f * (float)animation->foot;
}

bool yomp_stride(yomp_animation *animation, const yomp_mover *mover, float rise, bool squared_up) {
    const yomp_body *body = mover->body;
    bool grounded = body->mode == YOMP_ON_GROUND;
    bool stepping = grounded && yomp_has_bit(mover->facts.bits[YOMP_FLAGS], YOMP_FACT_MOVING);
    if (stepping && (float)animation->rested * mover->dt >= FULL_STOP)
        take_first_step(animation, body);
    if (animation->feet != body->facing)
        turn_feet(animation, mover, grounded && !stepping && !squared_up);
    animation->rested = stepping ? 0 : animation->rested + (animation->rested < UINT8_MAX);
    if (!stepping)
        return false;
    float speed = yomp_body_speed(body), grade = min_float(fabsf(rise) / (speed * mover->dt), 1);
    grade = yomp_has_bit(mover->facts.bits[YOMP_FLAGS], YOMP_FACT_LANDED) ? 0 : grade;
    animation->grade = (uint16_t)lerp_float(animation->grade, grade * UINT16_MAX, GRADE_RATE * mover->dt);
    yomp_pace pace = yomp_pace_at(mover->facts.kit, body, animation, speed);
    float phase = animation->phase + min_float(pace.cadence * mover->dt, LONGEST_ADVANCE);
    animation->phase = phase < 1 ? phase : phase - 1;
    bool came_down = wrap_share(phase + 0.5f * pace.duty + 0.5f * (float)!animation->foot) < NOTICED_WITHIN;
    animation->foot ^= came_down;
    return came_down;
}
