// Keeps a planted foot where it is, steps when it is left behind, and follows the ground's height.
#include "pose/figure.h"

/// Metres of lift: a foot is held fast up to the first, and is free from the second.
#define PLANTED_BELOW 0.008f
#define FREE_ABOVE 0.04f
/// Metres a second in a second: the hardest that the ground stops a foot.
#define BRAKING 260.0f
/// Metres a second, of a skid or of a sudden change: a foot holds against the first, but not the second.
#define FIRM_AGAINST 7.0f
#define SWEPT_BY 12.0f
/// The least sudden change that starts to drag it, or a leg would be wrenched straight.
#define SHAKEN_BY 4.5f
/// Of springs, in 1/s.
#define SLIP_STIFFNESS 18.0f
#define FLOOR_STIFFNESS 32.0f
#define SLOPE_STIFFNESS 20.0f
#define SINK_STIFFNESS 13.0f
/// How far a foot may be from its place before it steps, at rest and on the move: in legs, and in degrees.
#define RESTING_SLIP 0.08f
#define MOVING_SLIP 0.5f
#define RESTING_TWIST 18.0f
#define MOVING_TWIST 55.0f
/// Such a step, in seconds and metres.
#define STEP_TIME 0.3f
#define STEP_HEIGHT 0.06f
/// In legs: how far above or below the body's feet a foot looks for ground, and how far the hips follow it.
#define GROUND_REACH 0.7f
#define DEEPEST_SINK 0.5f
/// Shares of a leg's length that may be used, at rest, in a stride, and across the ground.
#define RESTING_REACH 0.988f
#define EASY_REACH 0.97f
#define WIDEST_STEP 0.7f
/// In legs: a foot that a stride has left behind by the first starts to lift, and by the second is clear.
#define LEFT_BEHIND 0.08f
#define DRAGGED 0.5f
/// How fast the hips come back up, in 1/s.
#define SLOW_RECOVERY 0.6f
#define QUICK_RECOVERY 6.0f

typedef struct stepper {
    const yomp_sitter *sitter;
    const yomp_sitting *sitting;
    const yomp_mixture *mixture;
    float scale, leg;
    bool grounded, first;
    yomp_vec3 wrench; ///< The part of a sudden change of velocity that the feet are dragged along with.
} stepper;

static float strain_of(const stepper *walk, const yomp_foot *foot, float calm) {
    return max_float(vec3_length(spring_value(&foot->slip)) /
                         (walk->leg * lerp_float(MOVING_SLIP, RESTING_SLIP, calm)),
                     fabsf(foot->twist.value) / lerp_float(MOVING_TWIST, RESTING_TWIST, calm));
}

static bool is_down(const yomp_foot *foot) {
    return foot->step == 0 && foot->print.at.y < PLANTED_BELOW;
}

/// One foot at a time, the worse first, unless it is being dragged. Returns the lift that this adds.
static float take_step(const stepper *walk, yomp_foot *foot, const yomp_foot *other) {
    float strain = strain_of(walk, foot, walk->mixture->calm);
    bool its_turn = is_down(other) && strain >= strain_of(walk, other, walk->mixture->calm);
    if (foot->step > 0 || (is_down(foot) && strain > 1 && (its_turn || strain_of(walk, foot, 0) > 1)))
        foot->step += walk->sitting->dt / STEP_TIME;
    foot->step = foot->step < 1 ? foot->step : 0;
    return STEP_HEIGHT * (smooth_between(0, 0.4f, foot->step) - smooth_between(0.55f, 1, foot->step));
}

/// Between where the spring would take it and where the ground would keep it.
static void hold_spring(yomp_spring *spring, float held, float hold, float dt) {
    float before = spring->value;
    spring_follow(spring, 0, SLIP_STIFFNESS, dt);
    if (hold > 0)
        *spring = (yomp_spring){lerp_float(spring->value, held, hold),
                                lerp_float(spring->rate, (held - before) / dt, hold)};
}

static void plant(const stepper *walk, yomp_foot *foot, const yomp_sole *sole, yomp_footprint wanted,
                  float hold) {
    float dt = walk->sitting->dt;
    yomp_vec3 skid = vec3(foot->skid_x, 0, foot->skid_z);
    hold *= 1 - smooth_between(FIRM_AGAINST, SWEPT_BY, vec3_length(skid));
    float turned = (float)yomp_wrap_degrees(yomp_quat_heading(foot->print.rotation) -
                                            yomp_quat_heading(wanted.rotation));
    hold_spring(&foot->twist, clamp_float(turned, -2 * MOVING_TWIST, 2 * MOVING_TWIST), hold, dt);
    wanted.rotation = quat_mul(quat_yaw(foot->twist.value), wanted.rotation);
    // The sole rolls over its heel or its ball, so that is the point to keep still.
    yomp_vec3 pivot = vec3_scale(yomp_pivot_of(sole, wanted.rotation), walk->scale);
    yomp_vec3 planted =
        vec3_sub(vec3_add(foot->print.at, quat_turn(foot->print.rotation, pivot)), walk->sitting->travel);
    yomp_vec3 unslipped =
        vec3_flat(vec3_sub(vec3_add(wanted.at, quat_turn(wanted.rotation, pivot)), planted));
    // One that comes down fast, as in a sudden reversal, skids to its stop.
    skid = vec3_add(vec3_sub(skid, vec3_limit(skid, BRAKING * dt)), walk->wrench);
    yomp_vec3 slip = vec3_sub(vec3_scale(skid, dt), unslipped);
    slip = vec3_limit(slip, 2 * MOVING_SLIP * walk->leg);
    hold_spring(&foot->slip.x, slip.x, hold, dt);
    hold_spring(&foot->slip.z, slip.z, hold, dt);
    skid = vec3_scale(vec3_add(unslipped, spring_value(&foot->slip)), walk->first ? 0 : 1 / dt);
    foot->skid_x = skid.x, foot->skid_z = skid.z;
    foot->print = (yomp_footprint){wanted.rotation, vec3_add(wanted.at, spring_value(&foot->slip))};
}

static float rise_over(yomp_vec3 normal, yomp_vec3 across) {
    return -(normal.x * across.x + normal.z * across.z) / normal.y;
}

/// The height at `ball` of the plane that is under `at`. Past a ledge, that is the body's own.
static float plane_under(const stepper *walk, yomp_vec3 at, yomp_vec3 ball, yomp_vec3 *normal) {
    float height = 0;
    *normal = vec3(0, 1, 0);
    if (!walk->grounded || !walk->sitting->find_ground ||
        !walk->sitting->find_ground(walk->sitter, at, GROUND_REACH * walk->leg, &height, normal))
        return 0;
    return height + rise_over(*normal, vec3_sub(ball, at));
}

/// `moved` is over the ground. A foot in the air looks ahead by as long as its spring lags.
static void follow_ground(const stepper *walk, yomp_foot *foot, const yomp_sole *sole, yomp_vec3 moved) {
    float dt = walk->sitting->dt;
    yomp_vec3 ball =
        vec3_add_scaled(foot->print.at, quat_turn(foot->print.rotation, sole->ball), walk->scale);
    yomp_vec3 heel =
        vec3_add_scaled(foot->print.at, quat_turn(foot->print.rotation, sole->heel), walk->scale);
    yomp_vec3 toe =
        vec3_add_scaled(ball, vec3_unit(vec3_flat(vec3_sub(ball, heel))), sole->toe_length * walk->scale);
    yomp_vec3 normal, other;
    float front = plane_under(walk, toe, ball, &normal), back = plane_under(walk, heel, ball, &other);
    normal = back > front ? other : normal;
    float target = foot->ground = max_float(front, back);
    if (walk->first) {
        foot->floor.value = target;
        foot->slope = spring_at(normal);
        return;
    }
    if (foot->print.at.y > PLANTED_BELOW) {
        float ahead =
            plane_under(walk, vec3_add_scaled(toe, moved, 2 / (FLOOR_STIFFNESS * dt)), ball, &other);
        target = max_float(ahead, target - foot->print.at.y);
    }
    spring_follow_flat(&foot->slope, normal, SLOPE_STIFFNESS, dt);
    if (walk->grounded)
        foot->floor.value += rise_over(yomp_normal_of(&foot->slope), moved) - walk->sitting->travel.y;
    spring_follow(&foot->floor, target, FLOOR_STIFFNESS, dt);
}

/// How far the clips' hips are too high for the feet that are down, or are about to be.
static float overreach(const stepper *walk, const yomp_figure *figure) {
    const yomp_mixture *mixture = walk->mixture;
    const yomp_rig *rig = mixture->repertoire->rig;
    yomp_turn facing = yomp_turn_of(figure->yaw.value + mixture->turn);
    float most = 0;
    for (int side = 0; side < YOMP_SIDES; side++) {
        const yomp_foot *foot = &figure->feet[side];
        yomp_vec3 hip = {0};
        for (const yomp_strand *strand = mixture->strands; strand < mixture->strands + mixture->strand_count;
             strand++)
            if (strand->regions >> YOMP_LEGS & 1)
                hip = vec3_add_scaled(
                    hip,
                    strand->clip->keys[yomp_frames_around(strand->clip->frames.count, strand->share).before]
                        .hip_joints[side],
                    strand->weight);
        yomp_vec3 way = vec3_sub(vec3_scale(vec3_turn(hip, facing), walk->scale), foot->print.at);
        way.y -= foot->floor.value + walk->scale * yomp_ankle_height(&rig->soles[side], foot->print.rotation);
        // A foot that a stride has left behind is about to be lifted.
        way = vec3_add_scaled(way, spring_value(&foot->slip), mixture->striding);
        float length = lerp_float(RESTING_REACH, EASY_REACH, mixture->striding) * walk->leg;
        float across = min_float(vec3_length(vec3_flat(way)), WIDEST_STEP * length);
        float needed = way.y - sqrtf(length * length - across * across);
        most = max_float(most, needed * (1 - smooth_between(FREE_ABOVE, 3 * FREE_ABOVE, foot->print.at.y)));
    }
    return walk->grounded ? most : 0;
}

/// The hips stay as low as the longest recent step has needed, and do not bob down to each. They take up
/// a steady climb, and ride out what is left: the capsule's jolts over stairs.
static void sink(const stepper *walk, yomp_figure *figure) {
    const yomp_mixture *mixture = walk->mixture;
    float dt = walk->sitting->dt, upright = 1 - mixture->stances[YOMP_PRONE];
    float lower = min_float(figure->feet[YOMP_LEFT].floor.value, figure->feet[YOMP_RIGHT].floor.value);
    float recovery = lerp_float(QUICK_RECOVERY, SLOW_RECOVERY, mixture->striding) * dt;
    figure->sag =
        max_float(overreach(walk, figure), figure->sag - min_float(recovery, 1) * (figure->sag + FREE_ABOVE));
    float target = upright * mixture->own_legs * min_float(lower * (1 - mixture->striding), -figure->sag) -
                   mixture->dip * walk->scale;
    if (walk->first) {
        figure->sink.value = target;
        return;
    }
    float rise = walk->grounded ? walk->sitting->travel.y : 0;
    figure->climb += (rise / dt - figure->climb) * min_float(SINK_STIFFNESS * dt, 1);
    figure->climb = fabsf(figure->climb) > (float)YOMP_INSTANT && walk->grounded ? figure->climb : 0;
    figure->sink.value = clamp_float(figure->sink.value + figure->climb * dt - rise,
                                     -DEEPEST_SINK * walk->leg, DEEPEST_SINK * walk->leg);
    spring_follow(&figure->sink, target, SINK_STIFFNESS, dt);
}

void yomp_step_feet(yomp_figure *figure, const yomp_sitter *sitter, const yomp_sitting *sitting,
                    const yomp_mixture *mixture, bool first) {
    const yomp_rig *rig = mixture->repertoire->rig;
    float scale = mixture->repertoire->scale;
    yomp_vec3 jolt = vec3_sub(yomp_own_velocity(sitter->body), figure->velocity);
    stepper walk = {sitter,
                    sitting,
                    mixture,
                    scale,
                    rig->leg_length * scale,
                    sitter->body->mode == YOMP_ON_GROUND,
                    first,
                    vec3_scale(jolt, smooth_between(SHAKEN_BY, SWEPT_BY, vec3_length(jolt)))};
    yomp_quat facing = quat_yaw(figure->yaw.value);
    for (int side = 0; side < YOMP_SIDES; side++) {
        yomp_foot *foot = &figure->feet[side];
        yomp_vec3 before = foot->print.at;
        yomp_footprint wanted = {quat_mul(facing, mixture->feet[side].rotation),
                                 vec3_scale(quat_turn(facing, mixture->feet[side].at), scale)};
        // Only a sole that faces the ground can stand on it.
        float bearing = walk.grounded && !first && !mixture->tumbling
                            ? smooth_between(-0.2f, 0.1f, quat_turn(wanted.rotation, vec3(0, 1, 0)).y) *
                                  (1 - smooth_between(0, 0.5f, mixture->stances[YOMP_PRONE]))
                            : 0;
        if (bearing > 0 || foot->step > 0)
            wanted.at.y += take_step(&walk, foot, &figure->feet[!side]);
        wanted.at.y += STEP_HEIGHT *
                       smooth_between(LEFT_BEHIND, DRAGGED,
                                      mixture->striding * vec3_length(spring_value(&foot->slip)) / walk.leg);
        plant(&walk, foot, &rig->soles[side], wanted,
              bearing * (1 - smooth_between(PLANTED_BELOW, FREE_ABOVE, wanted.at.y)));
        follow_ground(&walk, foot, &rig->soles[side],
                      vec3_flat(vec3_add(vec3_sub(foot->print.at, before), sitting->travel)));
    }
    sink(&walk, figure);
}
