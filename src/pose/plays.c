// Keeps a figure's stack of plays in step with its character.
#include "pose/figure.h"

/// Seconds to fade over, where the graph has no say.
#define CHANGE_OF_PACE 0.16f
#define REVERSAL 0.22f
#define CHANGE_OF_STANCE 0.23f
#define LYING_DOWN 0.35f
/// The feet must keep up with a capsule that starts at once. The rest of the body has weight, and takes
/// longer.
#define BODY_LAG 1.8f
#define CROWDED_LAG 0.6f
/// In 1/s: how quickly the clip of a jump catches up with a flight that is cut short.
#define FLIGHT_STIFFNESS 20.0f
/// Metres a second, and those in a second, beyond which a change of velocity is a cut and not a curve.
#define SUDDEN_CHANGE 1.2f
#define SUDDEN_RATE 80.0f
#define VELOCITY_STIFFNESS 18.0f
/// The body works up to a gait by aiming no more than these metres a second beyond its own.
#define EFFORT_AHEAD 1.3f
#define EFFORT_STIFFNESS 9.0f
/// Degrees past half way to the next heading at which that one takes over.
#define HEADING_SLACK 6.0f
/// The foot that leads is the one that will be ahead after this share of a stride.
#define LEAD_AHEAD 0.1f

const yomp_variants *yomp_state_of(const yomp_kit *kit, const yomp_play *play) {
    int state = yomp_find_key(&kit->spaces[YOMP_STATES], play->state);
    return state < 0 ? &kit->repertoire->idle : &kit->repertoire->states[state];
}

float yomp_body_weight(const yomp_play *play) {
    return play->fade > 0 ? smooth_between(0, play->lag * play->fade, play->age) : 1;
}

float yomp_feet_weight(const yomp_play *play) {
    return play->fade > 0 ? smooth_between(0, play->fade, play->age) : 1;
}

static yomp_vec3 as_it_faces(const yomp_figure *figure, yomp_vec3 a) {
    return vec3_turn(a, yomp_turn_of(-figure->yaw.value));
}

static uint8_t nearest_heading(yomp_vec3 velocity) {
    return (uint8_t)((int)(vec3_yaw(velocity) / YOMP_HEADING_GAP + YOMP_HEADINGS + 0.5f) % YOMP_HEADINGS);
}

static uint8_t heading_for(const yomp_play *play) {
    yomp_vec3 velocity = spring_value(&play->velocity);
    double off = yomp_wrap_degrees(vec3_yaw(velocity) - YOMP_HEADING_GAP * (float)play->heading);
    return fabs(off) > YOMP_HEADING_GAP / 2 + HEADING_SLACK ? nearest_heading(velocity) : play->heading;
}

static bool would_cross_legs(const yomp_kit *kit, const yomp_play *play, int heading) {
    const yomp_blend_space *spaces = kit->repertoire->spaces[play->stance];
    return yomp_headings_clash(&spaces[0], play->heading, heading) ||
           yomp_headings_clash(&spaces[1], play->heading, heading);
}

static float amount_for(const yomp_figure *figure, const yomp_sitter *sitter, yomp_state_kind kind) {
    const yomp_body *body = sitter->body;
    const yomp_play *last = figure->play_count ? &figure->plays[figure->play_count - 1] : NULL;
    switch (kind) {
    case YOMP_TURNING:
        return (float)yomp_wrap_degrees(body->facing - figure->yaw.value) + body->turn_left;
    case YOMP_LANDING:
        return body->impact_speed;
    case YOMP_JUMPING:
        return max_float(body->velocity.y, 1);
    case YOMP_FALLING:
        return last && yomp_state_of(sitter->kit, last)->kind == YOMP_JUMPING ? last->amount : 0;
    default:
        return 0;
    }
}

/// Notes what the state's clip is to be chosen by. A fall goes on with the choice of its jump.
static void begin_state(const yomp_figure *figure, const yomp_sitter *sitter, yomp_play *play) {
    yomp_state_kind kind = yomp_state_of(sitter->kit, play)->kind;
    play->time = 0;
    play->amount = amount_for(figure, sitter, kind);
    if (kind == YOMP_FALLING && play->amount > 0)
        return;
    yomp_vec3 way =
        as_it_faces(figure, kind == YOMP_STOPPING ? figure->velocity : yomp_own_velocity(sitter->body));
    play->way_x = way.x;
    play->way_z = way.z;
    play->lead = wrap_share(sitter->animation->phase + LEAD_AHEAD) < 0.5f ? -1 : 1;
    if (!play->striding)
        play->phase = play->rate = 0;
}

static bool strides(const yomp_sitter *sitter, const yomp_variants *state) {
    const yomp_body *body = sitter->body;
    bool has_own_legs =
        state->kind != YOMP_LANDING && state->kind >= YOMP_JUMPING && state->by[body->stance]->count;
    return body->mode == YOMP_ON_GROUND && !has_own_legs &&
           vec3_length(yomp_own_velocity(body)) > YOMP_MOVING_SPEED;
}

/// A crouched jump may have only a standing clip.
static int stance_shown(const yomp_kit *kit, const yomp_play *play) {
    const yomp_routine *routine = yomp_state_of(kit, play)->by[play->stance];
    return routine->count && !play->striding ? routine->entry->stance : play->stance;
}

static float fade_between(const yomp_sitter *sitter, const yomp_play *last, const yomp_play *next,
                          bool entered) {
    if (next->stance != last->stance)
        return next->stance == YOMP_PRONE || last->stance == YOMP_PRONE ? LYING_DOWN : CHANGE_OF_STANCE;
    if (entered && sitter->animation->blend > 0 &&
        stance_shown(sitter->kit, next) != stance_shown(sitter->kit, last))
        return max_float(sitter->animation->blend, CHANGE_OF_STANCE);
    if (entered)
        return sitter->animation->blend;
    if (next->weapon != last->weapon)
        return sitter->kit->tuning.animation.layer_blend;
    bool reverses = last->striding && next->striding &&
                    vec3_dot(spring_value(&last->velocity), spring_value(&next->velocity)) < 0;
    return reverses ? REVERSAL : CHANGE_OF_PACE;
}

static void push_if_changed(yomp_figure *figure, const yomp_sitter *sitter) {
    const yomp_kit *kit = sitter->kit;
    int state = sitter->animation->states[0];
    yomp_play last = figure->play_count ? figure->plays[figure->play_count - 1] : (yomp_play){0}, next = last;
    next.weapon = figure->shown;
    next.state = kit->spaces[YOMP_STATES].keys[state];
    next.stance = sitter->body->stance;
    bool traverses = yomp_traversal_of(kit, &next);
    next.stance = traverses ? YOMP_STAND : next.stance;
    next.striding = strides(sitter, &kit->repertoire->states[state]);
    next.follows = true;
    bool entered = next.state != last.state || !sitter->animation->ticks;
    if (!entered && last.follows && next.weapon == last.weapon && next.stance == last.stance &&
        next.striding == last.striding)
        return;
    if (entered)
        begin_state(figure, sitter, &next);
    if (entered && traverses)
        next.velocity = spring_at(vec3(0, 0, 0));
    if (next.striding && !(last.striding && last.follows)) {
        next.velocity = spring_at(as_it_faces(figure, yomp_own_velocity(sitter->body)));
        next.heading = nearest_heading(spring_value(&next.velocity));
        next.effort = (yomp_spring){vec3_length(spring_value(&next.velocity)), 0};
        next.rate = 0;
    }
    next.age = 0;
    // Two fades that began together would move the body twice as hard.
    next.lag = BODY_LAG * (1 + CROWDED_LAG * (1 - yomp_body_weight(&last)));
    next.fade = figure->play_count ? fade_between(sitter, &last, &next, entered) : 0;
    figure->plays[figure->play_count++] = next;
}

/// The spring would lag a body that gains speed, so it is aimed as far ahead as it lags.
static void follow_stride(const yomp_figure *figure, const yomp_sitter *sitter, yomp_play *play, float dt) {
    yomp_vec3 velocity = yomp_own_velocity(sitter->body);
    bool cut = play->rate == 0;
    float speed = vec3_length(velocity), gained = cut ? 0 : speed - vec3_length(figure->velocity);
    float ahead = gained == 0 ? 0 : clamp_float(gained / dt * 2 / VELOCITY_STIFFNESS / speed, -0.5f, 0.5f);
    spring_follow_flat(&play->velocity, vec3_scale(as_it_faces(figure, velocity), 1 + ahead),
                       VELOCITY_STIFFNESS, dt);
    play->phase = sitter->animation->phase;
    float cadence = yomp_pace_at(sitter->kit, sitter->body, sitter->animation, speed).cadence;
    play->rate = cut ? cadence : lerp_float(play->rate, cadence, min_float(VELOCITY_STIFFNESS * dt, 1));
    uint8_t heading = heading_for(play);
    if (heading != play->heading && would_cross_legs(sitter->kit_for(sitter, play->weapon), play, heading))
        play->follows = false;
    else
        play->heading = heading;
}

/// A body that has gone on turning takes its next steps wider.
static void follow_turn(const yomp_figure *figure, const yomp_sitter *sitter, yomp_play *play, float dt) {
    const yomp_routine *turn = yomp_state_of(sitter->kit, play)->by[play->stance];
    if (play->amount == 0)
        return;
    play->phase += max_float(figure->yaw.rate / play->amount, 0) * dt;
    if (play->phase < 1 || !turn->count || turn->entry->loop)
        return;
    float wider = max_float(amount_for(figure, sitter, YOMP_TURNING) / play->amount, 1);
    play->amount *= wider;
    play->phase = wrap_share(play->phase) / wider;
}

static void advance(const yomp_figure *figure, const yomp_sitter *sitter, yomp_play *play, float dt) {
    yomp_state_kind kind = yomp_state_of(sitter->kit, play)->kind;
    const yomp_play *newest = &figure->plays[figure->play_count - 1];
    if (play->striding && play->follows) {
        follow_stride(figure, sitter, play, dt);
    } else if (play->striding) {
        // It slows as it gives way, or its feet would come down at speed on ground that has stopped.
        float left = play == newest ? 1 : 1 - yomp_feet_weight(play + 1);
        play->phase = wrap_share(play->phase + play->rate * left * dt);
        play->velocity = spring_at(spring_value(&play->velocity));
    } else if (kind == YOMP_OTHER_STATE) {
        play->phase += play == newest ? 0 : play->rate * dt;
    } else if (kind == YOMP_TURNING) {
        follow_turn(figure, sitter, play, dt);
    } else if (play->amount > 0 && play->follows && kind != YOMP_LANDING && dt > 0) {
        // Aimed ahead by half of what the spring lags.
        float flown =
            max_float(0.5f - 0.5f * sitter->body->velocity.y / play->amount + play->rate / FLIGHT_STIFFNESS,
                      play->phase);
        yomp_spring flight = {play->phase, play->rate};
        spring_follow(&flight, flown, FLIGHT_STIFFNESS, dt);
        play->phase = flight.value, play->rate = flight.rate;
    } else {
        play->phase += play->rate * dt;
    }
    float effort = min_float(vec3_length(spring_value(&play->velocity)), play->effort.value + EFFORT_AHEAD);
    spring_follow(&play->effort, effort, EFFORT_STIFFNESS, dt);
    play->time += dt;
    play->age += dt;
}

/// No stride can be bent into its own reverse, or keep time with a crawl.
static bool is_left_behind(const yomp_figure *figure, const yomp_body *body, const yomp_play *play) {
    return vec3_dot(as_it_faces(figure, yomp_own_velocity(body)), spring_value(&play->velocity)) < 0 ||
           (play->stance == YOMP_PRONE) != (body->stance == YOMP_PRONE);
}

void yomp_step_plays(yomp_figure *figure, const yomp_sitter *sitter, float dt) {
    const yomp_body *body = sitter->body;
    yomp_vec3 velocity = yomp_own_velocity(body);
    bool cut =
        vec3_length(vec3_sub(velocity, figure->velocity)) > max_float(SUDDEN_CHANGE, SUDDEN_RATE * dt) ||
        body->mode != YOMP_ON_GROUND || vec3_length(velocity) <= YOMP_MOVING_SPEED;
    for (yomp_play *play = figure->plays; play < figure->plays + figure->play_count; play++)
        if (play->striding ? cut || is_left_behind(figure, body, play)
                           : body->mode == YOMP_ON_GROUND && play < figure->plays + figure->play_count - 1)
            play->follows = false;
    // A full stack waits for room, since to drop a play would show.
    if (figure->play_count < YOMP_MAX_PLAYS)
        push_if_changed(figure, sitter);
    int hidden = 0;
    for (int i = 0; i < figure->play_count; i++) {
        advance(figure, sitter, &figure->plays[i], dt);
        hidden = yomp_body_weight(&figure->plays[i]) == 1 ? i : hidden;
    }
    if (!hidden)
        return;
    figure->play_count -= (uint8_t)hidden;
    memmove(figure->plays, figure->plays + hidden, figure->play_count * sizeof(yomp_play));
    memset(figure->plays + figure->play_count, 0, (size_t)hidden * sizeof(yomp_play));
}
