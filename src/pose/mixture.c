// Works out which clips a figure's plays and gestures stand for, and where those put its feet.
#include "pose/figure.h"
#include "pose/warp.h"

/// A strand that weighs less cannot be seen.
#define FAINTEST 1e-4f
/// Metres a second of impact at which a landing's clip plays in full, and metres that each adds to its dip.
#define HARD_LANDING 10.0f
#define DIP_PER_IMPACT 0.011f
/// Degrees for each metre a second that a runner's chest is ahead of a stander's.
#define STOOP_PER_SPEED 1.8f
/// Degrees that a standing gesture is bent by over crouched legs.
#define CROUCHED_STOOP 16.0f
/// Metres a second at which a start's clip plays in full, and the share of it that plays from a creep.
#define BRISK_START 1.5f
#define GENTLEST_START 0.4f
/// What a clip that leads with the wrong foot costs, against metres a second of the wrong velocity.
#define WRONG_FOOT 0.75f
/// Metres within which the hands still hold on to each other, and the multiple by which they have let go.
#define LEAST_LEEWAY 0.003f
#define MOST_LEEWAY 0.04f
#define PARTED_BY 6.0f

/// One play, aimed or not, and its weight in the body and in the feet.
typedef struct mixer {
    yomp_mixture *out;
    const yomp_figure *figure;
    const yomp_kit *kit;
    const yomp_play *play;
    bool aimed;
    float body, feet;
} mixer;

static mixer scaled(mixer mix, float body, float feet) {
    mix.body *= body;
    mix.feet *= feet;
    return mix;
}

static float looped(const yomp_clip *clip, float seconds) {
    return clip->seconds > 0 ? wrap_share((double)seconds / clip->seconds) : 0;
}

static float played(const yomp_clip *clip, float from, float seconds) {
    return clip->seconds > 0 ? min_float(from + seconds / clip->seconds, 1) : 0;
}

static void add_strand(yomp_mixture *out, yomp_strand strand) {
    if (strand.weight < FAINTEST || !strand.regions)
        return;
    for (yomp_strand *other = out->strands; other < out->strands + out->strand_count; other++)
        if (other->clip == strand.clip && other->share == strand.share && other->regions == strand.regions) {
            other->weight += strand.weight;
            return;
        }
    if (out->strand_count < YOMP_MAX_SAMPLES)
        out->strands[out->strand_count++] = strand;
}

static void add_body(const mixer *mix, const yomp_routine *routine, const yomp_clip *clip, float share,
                     unsigned regions) {
    const yomp_held_weapon *weapon = &mix->kit->repertoire->weapon;
    add_strand(mix->out, (yomp_strand){routine, clip, share, mix->body, regions & ~routine->covered});
    if (routine->cover) {
        const yomp_clip *hold = routine->cover->clips[0];
        add_strand(mix->out, (yomp_strand){routine->cover, hold, looped(hold, mix->figure->clock), mix->body,
                                           regions & routine->covered});
    }
    if (weapon->two_handed && routine->grips && regions >> YOMP_TORSO & 1) {
        mix->out->grips[weapon->side] += mix->body;
        mix->out->grip_points[weapon->side] =
            vec3_add_scaled(mix->out->grip_points[weapon->side], mix->kit->model.grip, mix->body);
    }
}

static void add_foot(yomp_footprint *sum, yomp_footprint foot, float weight) {
    *sum = (yomp_footprint){quat_add_through_front(sum->rotation, foot.rotation, weight),
                            vec3_add_scaled(sum->at, foot.at, weight)};
}

static void add_clip(mixer mix, const yomp_routine *routine, const yomp_clip *clip, float share) {
    add_body(&mix, routine, clip, share, YOMP_ALL_REGIONS);
    for (int side = 0; side < YOMP_SIDES && mix.feet > 0; side++)
        add_foot(&mix.out->feet[side], yomp_foot_at(clip, side, share), mix.feet);
}

static void add_idle(mixer mix) {
    const yomp_routine *idle = &mix.kit->repertoire->idle.by[mix.play->stance][mix.aimed];
    add_clip(mix, idle, idle->clips[0], looped(idle->clips[0], mix.figure->clock));
}

static void add_point(mixer mix, const yomp_blend_point *point, yomp_pace pace, float turn,
                      unsigned regions) {
    const yomp_repertoire *repertoire = mix.kit->repertoire;
    const yomp_play *play = mix.play;
    yomp_vec3 velocity = spring_value(&play->velocity);
    bool crawls = play->stance == YOMP_PRONE;
    for (const yomp_cycle *cycle = point->cycles; cycle < point->cycles + 2 && cycle->clip; cycle++) {
        mixer part = scaled(mix, cycle->weight, cycle->weight);
        yomp_warp warp = {cycle->clip,
                          cycle->reversed,
                          crawls ? 0 : cycle->turn + turn,
                          vec3_scale(velocity, 1 / (play->rate * repertoire->scale)),
                          repertoire->rig->leg_length,
                          pace};
        add_body(&part, point->routine, cycle->clip, yomp_share_of_cycle(&warp, play->phase), regions);
        mix.out->turn += part.body * warp.turn;
        if (!mix.aimed && point->routine->covered >> YOMP_TORSO & 1)
            mix.out->stoop -= part.body * STOOP_PER_SPEED * velocity.z;
        for (int side = 0; side < YOMP_SIDES && part.feet > 0; side++)
            add_foot(&mix.out->feet[side],
                     crawls ? yomp_foot_at(cycle->clip, side, yomp_share_of_cycle(&warp, play->phase))
                            : yomp_warp_foot(&warp, side, play->phase),
                     part.feet);
    }
}

/// How far a speed is from the gait before `point` to that one.
static float share_toward(const yomp_blend_point *point, float speed) {
    float from = point[-1].pace.speed, to = point->pace.speed;
    return speed <= from ? 0 : speed >= to ? 1 : (speed - from) / (to - from);
}

static yomp_pace pace_among(const yomp_blend_point *point, const yomp_blend_point *last, float speed) {
    while (point < last && point[1].pace.speed <= speed)
        point++;
    return point < last && speed > point->pace.speed ? yomp_pace_between(&point->pace, &point[1].pace, speed)
                                                     : point->pace;
}

/// The feet are those of the speed that it goes at, and the body eases after them.
static void add_heading(mixer mix, const yomp_blend_space *space, int heading, float turn, unsigned regions) {
    const yomp_blend_point *points = space->points[heading], *last = points + space->counts[heading] - 1;
    const yomp_routine *idle = &mix.kit->repertoire->idle.by[mix.play->stance][mix.aimed];
    float scale = mix.kit->repertoire->scale, effort = mix.play->effort.value / scale,
          speed = vec3_length(spring_value(&mix.play->velocity)) / scale;
    // Slower than the slowest, the body swings less.
    float lack = mix.play->stance == YOMP_PRONE ? 0 : max_float(1 - effort / points->pace.speed, 0);
    mixer calm = scaled(mix, lack * lack, 0);
    add_body(&calm, idle, idle->clips[0], looped(idle->clips[0], mix.figure->clock), regions);
    float body = 1 - lack * lack, feet = 1;
    yomp_pace pace = pace_among(points, last, speed);
    for (const yomp_blend_point *point = points; point <= last && body + feet > 0; point++) {
        float faster_body = point < last ? smooth_between(0, 1, share_toward(point + 1, effort)) : 0,
              faster_feet = point < last ? share_toward(point + 1, speed) : 0;
        if (faster_body < 1 || faster_feet < 1)
            add_point(scaled(mix, body * (1 - faster_body), feet * (1 - faster_feet)), point, pace, turn,
                      regions);
        body *= faster_body;
        feet *= faster_feet;
    }
}

static void add_cycles(mixer mix, const yomp_blend_space *space, unsigned regions) {
    int heading = mix.play->heading;
    float off = (float)yomp_wrap_degrees(vec3_yaw(spring_value(&mix.play->velocity)) -
                                         YOMP_HEADING_GAP * (float)heading);
    off = clamp_float(off, -YOMP_HEADING_GAP, YOMP_HEADING_GAP);
    int next = (heading + (off < 0 ? YOMP_HEADINGS - 1 : 1)) % YOMP_HEADINGS;
    float share = fabsf(off) / YOMP_HEADING_GAP;
    if (share < FAINTEST || yomp_headings_clash(space, heading, next)) {
        add_heading(mix, space, heading, off, regions);
        return;
    }
    add_heading(scaled(mix, 1 - share, 1 - share), space, heading, 0, regions);
    add_heading(scaled(mix, share, share), space, next, 0, regions);
}

/// The one that was made for the nearest angle or velocity, and for the foot that leads.
static const yomp_clip *choose(const mixer *mix, const yomp_routine *routine) {
    const yomp_play *play = mix->play;
    yomp_vec3 way = vec3_scale(vec3(play->way_x, 0, play->way_z), 1 / mix->kit->repertoire->scale);
    const yomp_clip *found = routine->clips[0];
    float least = INFINITY;
    for (int i = 0; i < routine->count; i++) {
        const yomp_clip *clip = routine->clips[i];
        float cost = clip->use == YOMP_AS_TURN ? fabsf(clip->turn - play->amount)
                                               : vec3_length(vec3_sub(vec3_flat(clip->velocity), way)) +
                                                     (clip->lead * play->lead < 0 ? WRONG_FOOT : 0);
        if (cost < least)
            found = clip, least = cost;
    }
    return found;
}

static void add_stride(mixer mix, const yomp_variants *state) {
    const yomp_blend_space *space = &mix.kit->repertoire->spaces[mix.play->stance][mix.aimed];
    const yomp_routine *start = &state->by[mix.play->stance][mix.aimed];
    bool leans = state->kind == YOMP_STARTING && start->count && !(start->covered >> YOMP_TORSO & 1);
    if (!space->counts[0] || !(mix.play->rate > 0)) {
        add_idle(mix);
        return;
    }
    add_cycles(mix, space, leans ? 1u << YOMP_LEGS : YOMP_ALL_REGIONS);
    if (!leans)
        return;
    // A body that only creeps away does not throw its arms into it.
    const yomp_routine *idle = &mix.kit->repertoire->idle.by[mix.play->stance][mix.aimed];
    const yomp_clip *clip = choose(&mix, start);
    float force = lerp_float(GENTLEST_START, 1, smooth_between(0, BRISK_START, mix.play->effort.value));
    mixer thrown = scaled(mix, force, 0), calm = scaled(mix, 1 - force, 0);
    add_body(&thrown, start, clip, played(clip, 0, mix.play->time), YOMP_UPPER_REGIONS);
    add_body(&calm, idle, idle->clips[0], looped(idle->clips[0], mix.figure->clock), YOMP_UPPER_REGIONS);
}

/// An arc is played by the vertical speed. Past its end, the fall's own loop takes over.
static float add_arc(mixer mix, const yomp_variants *state) {
    const yomp_variants *jump = mix.kit->repertoire->jump;
    const yomp_routine *arc = jump ? &jump->by[mix.play->stance][mix.aimed] : NULL;
    if (!arc || !arc->count || !arc->entry->arc || mix.play->amount <= 0)
        return 0;
    const yomp_clip *clip = choose(&mix, arc);
    float flown = mix.play->phase, weight = state == jump ? 1 : 1 - smooth_between(1, 1.6f, flown);
    add_clip(scaled(mix, weight, weight), arc, clip,
             flown < 0.5f ? lerp_float(min_float(clip->take_off, 0.4f), 0.5f, 2 * flown) : flown);
    return weight;
}

static float share_in(const yomp_variants *state, const yomp_routine *routine, const yomp_clip *clip,
                      const yomp_play *play) {
    if (state->kind == YOMP_TURNING)
        return wrap_share(routine->entry->loop && clip->turn != 0
                              ? play->phase * fabsf(play->amount / clip->turn)
                              : play->phase);
    if (state->kind == YOMP_FALLING || routine->entry->loop)
        return looped(clip, play->time);
    if (state->kind == YOMP_JUMPING || state->kind == YOMP_LANDING)
        return played(clip, state->kind == YOMP_JUMPING ? clip->take_off : clip->touch_down, play->time);
    return played(clip, 0, play->time);
}

/// The hands and the feet are brought to one plane, which a large head may keep further off.
static void cling(const mixer *mix, const yomp_clip *clip, float share) {
    yomp_path_key key = yomp_path_key_at(clip, share);
    mix->out->clinging += mix->body;
    for (int side = 0; side < YOMP_SIDES; side++) {
        mix->out->feet[side].at.z += mix->feet * (clip->toes - clip->front);
        mix->out->wrists[side] =
            vec3_add_scaled(mix->out->wrists[side],
                            vec3_add(key.wrists[side], vec3(0, 0, clip->palms - clip->front)), mix->body);
    }
}

static void add_traversal(mixer mix, const yomp_routine *routine) {
    const yomp_play *play = mix.play;
    mix.out->traversing += mix.body;
    if (routine->entry->fit == YOMP_FIT_LEDGE) {
        add_clip(mix, routine, routine->clips[0], min_float(play->phase, 1));
        return;
    }
    for (int i = 0; i < routine->count; i++) {
        const yomp_clip *clip = routine->clips[i];
        float weight = yomp_stroke_weight(mix.kit, routine, play, i);
        mixer part = scaled(mix, fabsf(weight), fabsf(weight));
        // Backward from the middle, so that the same limbs hold on in the same half of the cycle.
        float share =
            i ? wrap_share(weight < 0 ? 0.5f - play->phase : play->phase) : looped(clip, play->time);
        add_clip(part, routine, clip, share);
        if (routine->entry->fit == YOMP_FIT_WALL)
            cling(&part, clip, share);
    }
}

static void add_state(mixer mix, const yomp_variants *state) {
    const yomp_routine *routine = &state->by[mix.play->stance][mix.aimed];
    const yomp_routine *traversal =
        state->kind == YOMP_OTHER_STATE ? yomp_traversal_of(mix.kit, mix.play) : NULL;
    if (traversal) {
        add_traversal(mix, traversal);
        return;
    }
    if (state->kind == YOMP_JUMPING || state->kind == YOMP_FALLING) {
        float left = 1 - add_arc(mix, state);
        mix = scaled(mix, left, left);
    }
    if (!routine->count || state->kind <= YOMP_MOVING) {
        add_idle(mix);
        return;
    }
    const yomp_clip *clip = choose(&mix, routine);
    float force = state->kind == YOMP_LANDING ? clamp_float(mix.play->amount / HARD_LANDING, 0.25f, 1) : 1;
    add_clip(scaled(mix, force, force), routine, clip, share_in(state, routine, clip, mix.play));
    if (force < 1)
        add_idle(scaled(mix, 1 - force, 1 - force));
}

static void add_play(mixer mix) {
    const yomp_play *play = mix.play;
    const yomp_variants *state = yomp_state_of(mix.kit, play);
    float aim = clamp_float(mix.figure->aim.value, 0, 1);
    mix.out->stances[play->stance] += mix.body;
    mix.out->striding += play->striding ? mix.body : 0;
    mix.out->stepping += play->striding ? mix.feet : 0;
    mix.out->calm += !play->striding && state->kind == YOMP_IDLING ? mix.feet : 0;
    if (state->kind == YOMP_LANDING && play->stance == YOMP_STAND &&
        (play->striding || !state->by[YOMP_STAND]->count))
        mix.out->dip += mix.feet * DIP_PER_IMPACT * min_float(play->amount, HARD_LANDING) *
                        (1 - smooth_between(0.1f, 0.3f, play->time));
    for (int aimed = 0; aimed < YOMP_AIMS; aimed++) {
        float share = aimed ? aim : 1 - aim;
        mix.aimed = aimed;
        if (share >= FAINTEST)
            (play->striding ? add_stride : add_state)(scaled(mix, share, share), state);
    }
}

/// The way that a clip has taken the left wrist from its hold, as the weapon sees it. The hold is that of the
/// idle which the clip begins nearest to. Clips that were made for this very grip need no leeway.
static yomp_vec3 parting(const yomp_kit *kit, const yomp_gesture *gesture, const yomp_strand *strand,
                         yomp_vec3 hands, float *leeway) {
    const yomp_socket *hand = kit->repertoire->weapon.hand;
    yomp_vec3 first = strand->clip->keys->hands, hold = first;
    float least = INFINITY;
    for (int aimed = 0; aimed < YOMP_AIMS && !strand->routine->additive; aimed++) {
        const yomp_routine *idle = &kit->repertoire->idle.by[gesture->stance][aimed];
        yomp_vec3 own = (idle->cover ? idle->cover : idle)->clips[0]->keys->hands;
        if (vec3_length(vec3_sub(own, first)) < least)
            hold = own, least = vec3_length(vec3_sub(own, first));
    }
    float misfit = vec3_length(vec3_sub(hold, matrix_point(&hand->local, kit->model.grip)));
    *leeway = strand->routine->additive ? MOST_LEEWAY : clamp_float(2 * misfit, LEAST_LEEWAY, MOST_LEEWAY);
    yomp_vec3 way = vec3_sub(hands, hold);
    return vec3(vec3_dot(way, matrix_column(&hand->local, 0)), vec3_dot(way, matrix_column(&hand->local, 1)),
                vec3_dot(way, matrix_column(&hand->local, 2)));
}

/// A gesture of the whole upper body has its own weapon's grip, whichever is under it, and that goes along
/// with the hand so as not to bend its path. Any other can only take the hand away.
static void take_hands(yomp_mixture *out, const yomp_kit *kit, const yomp_gesture *gesture,
                       const yomp_strand *strand, yomp_vec3 hands) {
    const yomp_held_weapon *weapon = &kit->repertoire->weapon;
    float leeway;
    yomp_vec3 way = parting(kit, gesture, strand, hands, &leeway);
    float held = 1 - smooth_between(leeway, PARTED_BY * leeway, vec3_length(way));
    bool replaces = !strand->routine->additive && strand->regions >> YOMP_TORSO & 1;
    for (int side = 0; side < YOMP_SIDES; side++) {
        if (!(strand->regions >> (YOMP_ARM + !side) & 1))
            continue;
        // Clips measure only the left wrist from the right hand.
        yomp_vec3 moved = side == YOMP_RIGHT ? way : vec3(0, 0, 0);
        float own = weapon->two_handed && weapon->side == side ? strand->weight * held : 0;
        out->grips[side] *= 1 - strand->weight * (replaces ? 1 : 1 - held);
        if (!replaces || own == 0)
            continue;
        out->grips[side] += own;
        out->grip_points[side] =
            vec3_lerp(out->grip_points[side], vec3_add(kit->model.grip, moved), own / out->grips[side]);
    }
}

static void add_gesture(yomp_mixture *out, const yomp_sitter *sitter, const yomp_gesture *gesture) {
    const yomp_variants *variants = yomp_variants_of(sitter, gesture);
    if (!variants)
        return;
    const yomp_routine *routine = &variants->by[gesture->stance][gesture->aimed];
    yomp_strand strand = {routine, routine->clips[gesture->choice % routine->count], gesture->share,
                          yomp_gesture_weight(gesture), routine->regions};
    yomp_clip_key key = yomp_key_at(strand.clip, strand.share);
    // Legs that are going somewhere keep walking.
    float legs =
        strand.regions >> YOMP_LEGS & 1 ? strand.weight * (variants->tumbles ? 1 : 1 - out->stepping) : 0;
    take_hands(out, sitter->kit_for(sitter, gesture->weapon), gesture, &strand, key.hands);
    for (int side = 0; side < YOMP_SIDES; side++)
        out->feet[side] = (yomp_footprint){quat_lerp(out->feet[side].rotation, key.feet[side].rotation, legs),
                                           vec3_lerp(out->feet[side].at, key.feet[side].at, legs)};
    if (gesture->stance == YOMP_CROUCH && routine->entry->stance == YOMP_STAND && !gesture->aimed &&
        !routine->additive && strand.regions >> YOMP_TORSO & 1 && !variants->tumbles)
        out->stoop = lerp_float(out->stoop, CROUCHED_STOOP, strand.weight);
    out->tumbling |= variants->tumbles && !gesture->released;
    out->own_legs *= 1 - legs;
    out->turn *= 1 - legs;
    out->calm *= 1 - legs;
    out->legs[out->gesture_count] = legs;
    out->gestures[out->gesture_count++] = strand;
}

void yomp_mix_figure(const yomp_figure *figure, const yomp_sitter *sitter, yomp_mixture *mixture) {
    memset(&mixture->strand_count, 0, sizeof *mixture - offsetof(yomp_mixture, strand_count));
    mixture->repertoire = sitter->kit_for(sitter, figure->shown)->repertoire;
    mixture->own_legs = 1;
    mixer left = {mixture, figure, .body = 1, .feet = 1};
    for (int i = figure->play_count; i-- > 0;) {
        left.play = &figure->plays[i];
        left.kit = sitter->kit_for(sitter, left.play->weapon);
        float body = i ? yomp_body_weight(left.play) : 1, feet = i ? yomp_feet_weight(left.play) : 1;
        // Feet that came under a body that was still lying would fold its knees into the ground.
        // Nor do those of a swimmer or a climber go ahead of it.
        if (i && ((left.play->stance == YOMP_PRONE) != (left.play[-1].stance == YOMP_PRONE) ||
                  yomp_traversal_of(left.kit, left.play) || yomp_traversal_of(left.kit, left.play - 1)))
            feet = body;
        add_play(scaled(left, body, feet));
        left = scaled(left, 1 - body, 1 - feet);
    }
    for (int side = 0; side < YOMP_SIDES; side++) {
        mixture->feet[side].rotation = quat_unit(mixture->feet[side].rotation);
        if (mixture->grips[side] > 0)
            mixture->grip_points[side] = vec3_scale(mixture->grip_points[side], 1 / mixture->grips[side]);
        mixture->grips[side] = mixture->grips[side] > 1 - 10 * FAINTEST ? 1 : mixture->grips[side];
    }
    for (int i = 0; i < figure->gesture_count; i++)
        add_gesture(mixture, sitter, &figure->gestures[i]);
}
