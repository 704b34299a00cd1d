// Climbing walls and ladders.
#include "move/travel.h"

/// Metres: a wall this near can be held, a ledge this near can be mantled, and a climber keeps this far off.
#define HOLDING_REACH 0.12f
#define MANTLING_REACH 0.35f
#define HOLDING_GAP 0.005f
/// Metres in front of a nearer touch's plane from which another is a second wall, and not the same one's
/// seam.
#define PROUD_BY 0.01f
/// The input must lead into a wall by this share.
#define LEAST_APPROACH 0.5f
/// Walls whose normals sum to less than this face each other.
#define OPPOSED 0.4f
/// As a share of the height: a climber mantles a ledge that is no further than this above its feet.
#define CHEST_HIGH 0.7f

enum { MOST_TOUCHES = 4 };

typedef struct hold {
    bool found, ladder;
    bool over_floor; ///< Something that can be stood on is within reach too.
    yomp_vec3 normal;
    yomp_touch nearest;
} hold;

static bool is_hidden(const yomp_touch *touch, const yomp_touch *nearer, int count) {
    for (int i = 0; i < count; i++)
        if (vec3_dot(vec3_sub(touch->point, nearer[i].point), nearer[i].normal) < PROUD_BY)
            return true;
    return false;
}

/// One for each face within reach, the nearest first.
static int find_touches(yomp_mover *mover, float reach, yomp_touch *touches) {
    yomp_touch touch;
    if (!yomp_gather_around(mover, vec3(-reach, -reach, -reach), vec3(reach, reach, reach)))
        return 0;
    yomp_overlap_at(mover, vec3(0, 0, 0), &touch);
    for (int count = 0; count < MOST_TOUCHES; count++) {
        touches[count].measure = mover->body->radius + reach;
        bool found = false;
        for (int row = 0; row < mover->nearby->count; row++) {
            touch = yomp_touch_at(mover->nearby, row);
            if (touch.measure < touches[count].measure && !is_hidden(&touch, touches, count))
                touches[count] = touch, found = true;
        }
        if (!found)
            return count;
    }
    return MOST_TOUCHES;
}

/// In a corner it holds both walls, which turns it round. Where that leads nowhere, it holds the one it
/// faces.
static hold find_hold(yomp_mover *mover, float reach) {
    const yomp_tuning *tuning = mover->facts.tuning;
    yomp_touch touches[MOST_TOUCHES];
    int count = find_touches(mover, reach, touches);
    float lowest = mover->body->mode == YOMP_SWIMMING
                       ? -1
                       : (float)yomp_turn_of(tuning->climb.max_angle).cosine - YOMP_COSINE_SLACK;
    yomp_vec3 ahead = vec3_looking(mover->body->facing, 0), faced = {0};
    hold held = {0};
    for (const yomp_touch *touch = touches; touch < touches + count; touch++) {
        const yomp_surface *surface = yomp_surface_at(mover->terrain, touch->triangle);
        bool floor =
            touch->normal.y >= min_float(yomp_least_upward(mover, touch->triangle), 1 - YOMP_COSINE_SLACK);
        held.over_floor |= floor;
        if (floor || touch->normal.y < lowest || !surface->climbable)
            continue;
        if (!held.found)
            held.nearest = *touch;
        if (!held.found || vec3_dot(touch->normal, ahead) < vec3_dot(faced, ahead))
            faced = touch->normal;
        held.found = true;
        held.ladder |= surface->ladder;
        held.normal = vec3_add(held.normal, touch->normal);
    }
    bool nowhere = vec3_length(vec3_flat(held.normal)) < OPPOSED;
    held.normal = nowhere ? faced : vec3_unit(held.normal);
    return held;
}

static bool is_approaching(const yomp_mover *mover, const hold *held) {
    return vec3_dot(vec3_unit(mover->direction), vec3_unit(vec3_flat(held->normal))) < -LEAST_APPROACH;
}

/// Right and up. A ladder is climbed by going toward it, whichever way the view looks.
static yomp_vec3 climbing_input(const yomp_mover *mover, const hold *held) {
    yomp_vec3 out = vec3_unit(vec3_flat(held->normal));
    return held->ladder ? vec3(vec3_dot(mover->direction, vec3_cross(vec3(0, 1, 0), out)),
                               -vec3_dot(mover->direction, out), 0)
                        : vec3(mover->stick.x, -mover->stick.z, 0);
}

static bool may_climb(const yomp_mover *mover, const hold *held) {
    const yomp_tuning *tuning = mover->facts.tuning;
    return held->found && tuning->speed.climb > 0 && yomp_gate_is_open(&mover->facts, YOMP_GATE_CLIMB) &&
           (held->ladder ||
            (tuning->climb.walls && (tuning->climb.always || yomp_is_held(mover, YOMP_BUTTON_CLIMB))));
}

static bool try_mantle(yomp_mover *mover, const hold *held, float highest) {
    return held->found && yomp_gate_is_open(&mover->facts, YOMP_GATE_CLIMB) &&
           yomp_begin_mantle(mover, &held->nearest, min_float(highest, mover->facts.tuning->climb.mantle));
}

void yomp_reach_for_wall(yomp_mover *mover) {
    yomp_body *body = mover->body;
    const yomp_tuning *tuning = mover->facts.tuning;
    bool asked = yomp_is_held(mover, YOMP_BUTTON_CLIMB), swimming = body->mode == YOMP_SWIMMING;
    if (body->regrab_ticks || body->stance == YOMP_PRONE)
        return;
    if (asked || swimming) {
        hold ledge = find_hold(mover, asked ? MANTLING_REACH : HOLDING_REACH);
        bool toward = vec3_is_zero(mover->direction)
                          ? vec3_dot(vec3_looking(body->facing, 0), ledge.normal) < -LEAST_APPROACH && asked
                          : is_approaching(mover, &ledge);
        float highest =
            swimming ? body->submergence * tuning->body.height + tuning->climb.bank : tuning->climb.mantle;
        if (toward && (!swimming || body->submergence < 1) &&
            try_mantle(mover, &ledge, body->mode == YOMP_IN_AIR ? CHEST_HIGH * body->height : highest))
            return;
    }
    hold held = find_hold(mover, HOLDING_REACH);
    bool rising = is_approaching(mover, &held) && climbing_input(mover, &held).y > 0;
    bool wanted = body->mode == YOMP_IN_AIR ? asked || is_approaching(mover, &held) : rising;
    // A swimmer cannot climb, but a ladder that it reaches at the surface takes it out.
    if (!wanted || !may_climb(mover, &held) || (swimming && !(held.ladder && body->submergence < 1)))
        return;
    if (body->mode != YOMP_IN_AIR)
        yomp_leave_ground(body, 0);
    yomp_take_support(mover, held.nearest.triangle);
    body->velocity = vec3_across(body->velocity, held.normal);
    body->velocity = vec3_limit(body->velocity, tuning->speed.climb);
    body->mode = YOMP_CLIMBING;
    body->on_ladder = held.ladder;
    body->wall_normal = held.normal;
    body->walked_off = body->rising_from_jump = false;
}

static yomp_vec3 on_wall(yomp_vec3 normal, float right, float up) {
    yomp_vec3 across = vec3_unit(vec3_cross(vec3(0, 1, 0), normal));
    return vec3_add_scaled(vec3_scale(across, right), vec3_cross(normal, across), up);
}

/// False if it has left the wall for the ground, or has come to the end of what can be climbed.
static bool climb_by(yomp_mover *mover, hold *held, yomp_vec3 motion) {
    yomp_body *body = mover->body;
    yomp_point start = body->position;
    float gap = held->nearest.measure - body->radius - HOLDING_GAP;
    yomp_glide(mover,
               vec3_add_scaled(motion, held->nearest.normal, -clamp_float(gap, 0, 0.1f * body->radius)));
    hold next = find_hold(mover, HOLDING_REACH);
    bool holding = may_climb(mover, &next);
    if (next.over_floor && (!holding || climbing_input(mover, &next).y < 0) &&
        yomp_refoot(mover, holding ? HOLDING_GAP : HOLDING_REACH)) {
        body->velocity = vec3(0, 0, 0);
        return false;
    }
    if (holding) {
        *held = next;
        return true;
    }
    body->position = start;
    body->velocity = vec3(0, 0, 0);
    return false;
}

void yomp_climb(yomp_mover *mover) {
    const yomp_tuning *tuning = mover->facts.tuning;
    yomp_body *body = mover->body;
    hold held = find_hold(mover, HOLDING_REACH);
    if (!may_climb(mover, &held)) {
        yomp_leave_ground(body, min_float(body->velocity.y, 0));
        return;
    }
    yomp_vec3 input = climbing_input(mover, &held);
    if (input.y > 0 && try_mantle(mover, &held, CHEST_HIGH * body->height))
        return;
    // The velocity is kept as the wall has it, so that it goes round corners with the climber.
    yomp_vec3 from = vec3(vec3_dot(body->velocity, on_wall(body->wall_normal, 1, 0)),
                          vec3_dot(body->velocity, on_wall(body->wall_normal, 0, 1)), 0);
    yomp_vec3 wish = vec3_scale(input, tuning->speed.climb);
    yomp_vec3 to = vec3_add(from, vec3_limit(vec3_sub(wish, from), tuning->climb.acceleration * mover->dt));
    yomp_vec3 motion = vec3_scale(vec3_add(from, to), 0.5f * mover->dt);
    body->wished_speed = vec3_length(wish);
    int strides = 1 + (int)(vec3_length(motion) / min_float(0.35f * body->radius, HOLDING_REACH));
    motion = vec3_scale(motion, 1 / (float)strides);
    for (int i = 0; i < strides; i++)
        if (!climb_by(mover, &held, yomp_meet(mover, on_wall(held.normal, motion.x, motion.y), false)))
            return;
    yomp_take_support(mover, held.nearest.triangle);
    body->velocity = on_wall(held.normal, to.x, to.y);
    body->wall_normal = held.normal;
    body->on_ladder = held.ladder;
}
