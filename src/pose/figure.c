// A figure's tick: which weapon it shows, where it faces and looks, how it leans; then plays, gestures and
// feet.
#include "pose/figure.h"

/// Of springs, in 1/s.
#define YAW_STIFFNESS 16.0f
#define GAZE_STIFFNESS 20.0f
#define AIM_STIFFNESS 18.0f
#define MOMENTUM_STIFFNESS 9.0f
#define LEAN_STIFFNESS 11.0f
/// Metres a second in a second at which it leans as far as it may.
#define FULL_LEAN 14.0f
/// In 1/s²: the hardest that a weapon is raised or lowered. A spring alone would snatch it from rest.
#define AIM_PULL 36.0f
/// Seconds in which a weapon passes between the hand and its holster.
#define GRASPING 0.15f
/// Seconds after which the clock starts again, before a float grows too coarse for it.
#define LONGEST_CLOCK 3600.0f

/// The next weapon is seen from the start of the phase that ends by taking it in hand.
static yomp_key weapon_to_show(const yomp_sitter *sitter) {
    for (unsigned busy = sitter->activity->busy; busy; busy &= busy - 1) {
        const yomp_phase *phase = yomp_phase_in(sitter->kit, &sitter->activity->slots[__builtin_ctz(busy)]);
        if (phase->finish && phase->finish->swap)
            return sitter->wanted;
    }
    return sitter->kit->weapon_key;
}

static void change_hands(yomp_figure *figure, const yomp_sitter *sitter, float dt) {
    yomp_key weapon = weapon_to_show(sitter);
    if (weapon != figure->shown) {
        figure->grasp = weapon == figure->stowed ? 1 - figure->grasp : 0;
        figure->stowed = figure->shown;
        figure->shown = weapon;
    }
    figure->grasp = min_float(figure->grasp + dt / GRASPING, 1);
    figure->slung = move_toward(figure->slung, (float)figure->traversing, dt / GRASPING);
}

/// A roll goes head first, whichever way the body faces.
static bool find_tumble(const yomp_sitter *sitter, float *yaw) {
    const yomp_running *running = &sitter->activity->slots[YOMP_SLOT_FULL];
    const yomp_variants *gesture =
        running->phase ? sitter->kit->repertoire->cues[running->phase - 1].gesture : NULL;
    if (!gesture || !gesture->tumbles || vec3_is_zero(vec3_flat(running->direction)))
        return false;
    *yaw = vec3_yaw(running->direction);
    return true;
}

static void face(yomp_figure *figure, const yomp_sitter *sitter, const yomp_sitting *sitting) {
    const yomp_body *body = sitter->body;
    bool aims = yomp_shows_aim(figure, body);
    float feet = sitter->animation->feet, gaze = aims ? sitting->gaze : body->facing;
    if (find_tumble(sitter, &feet) || (figure->traversing && yomp_find_swimming_yaw(sitter, sitting, &feet)))
        gaze = feet;
    spring_follow_yaw(&figure->yaw, feet, YAW_STIFFNESS, sitting->dt);
    // Kept to the side that it is on already, so that the chest never swings round the back.
    float off = (float)yomp_wrap_degrees(feet - figure->yaw.value) + (float)yomp_wrap_degrees(gaze - feet);
    figure->gaze.value = figure->yaw.value + (float)yomp_wrap_degrees(figure->gaze.value - figure->yaw.value);
    spring_follow(&figure->gaze, figure->yaw.value + off, GAZE_STIFFNESS, sitting->dt);
    spring_follow(&figure->pitch, sitting->pitch, GAZE_STIFFNESS, sitting->dt);
    spring_follow_gently(&figure->aim, aims, AIM_STIFFNESS, AIM_PULL, sitting->dt);
    spring_follow(&figure->peek, body->eye_aside, GAZE_STIFFNESS, sitting->dt);
}

/// `lean` is the top of an upright stick of unit length. Lying down, that stands square to the ground.
static void lean(yomp_figure *figure, const yomp_sitter *sitter, float dt) {
    const yomp_body *body = sitter->body;
    spring_follow_flat(&figure->momentum, yomp_own_velocity(body), MOMENTUM_STIFFNESS, dt);
    yomp_vec3 push = vec3(figure->momentum.x.rate / FULL_LEAN, 0, figure->momentum.z.rate / FULL_LEAN);
    yomp_vec3 top =
        vec3_scale(vec3_limit(push, 1), sitter->kit->tuning.animation.lean / (float)YOMP_DEGREES_PER_RADIAN);
    if (body->stance == YOMP_PRONE)
        top = body->mode == YOMP_ON_GROUND ? body->ground_normal : vec3(0, 0, 0);
    if (figure->traversing)
        top = vec3(0, 0, 0);
    spring_follow_flat(&figure->lean, top, LEAN_STIFFNESS, dt);
}

static void begin(yomp_figure *figure, const yomp_sitter *sitter) {
    const yomp_body *body = sitter->body;
    *figure = (yomp_figure){figure->id,
                            .aiming = body->aiming,
                            .shown = sitter->kit->weapon_key,
                            .grasp = 1,
                            .clock = 0.37f * (float)(figure->id % 16),
                            .velocity = yomp_own_velocity(body),
                            .yaw.value = sitter->animation->feet,
                            .gaze.value = body->facing,
                            .aim.value = body->aiming,
                            .momentum = spring_at(yomp_own_velocity(body))};
}

void yomp_step_figure(yomp_figure *figure, const yomp_sitter *sitter, const yomp_sitting *sitting) {
    bool first = !figure->play_count;
    int stance = first ? sitter->body->stance : figure->plays[figure->play_count - 1].stance;
    if (first)
        begin(figure, sitter);
    figure->clock += sitting->dt;
    if (figure->clock > LONGEST_CLOCK && figure->play_count == 1 && figure->plays->striding)
        figure->clock = 0;
    change_hands(figure, sitter, sitting->dt);
    face(figure, sitter, sitting);
    lean(figure, sitter, sitting->dt);
    yomp_step_plays(figure, sitter, sitting->dt);
    yomp_step_traversal(figure, sitter, sitting);
    yomp_step_gestures(figure, sitter, sitting, stance);
    yomp_mixture mixture;
    yomp_mix_figure(figure, sitter, &mixture);
    yomp_step_feet(figure, sitter, sitting, &mixture, first);
    figure->velocity = yomp_own_velocity(sitter->body);
}
