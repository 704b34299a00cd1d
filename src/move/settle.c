// Places that the capsule did not walk to: spawning, teleporting, growing, and a level that changed.
#include "move/travel.h"

enum { SEARCH_RINGS = 24 };

bool yomp_probe(yomp_mover *mover, yomp_vec3 at, float radius, float height, yomp_touch *touch) {
    yomp_body resized = *mover->body;
    resized.radius = radius;
    resized.height = height;
    yomp_mover probe = *mover;
    probe.body = &resized;
    *touch = (yomp_touch){0};
    return !yomp_gather_around(&probe, at, at) || yomp_overlap_at(&probe, at, touch);
}

bool yomp_fits(yomp_mover *mover, yomp_vec3 at, float radius, float height) {
    yomp_touch touch;
    return !yomp_probe(mover, at, radius, height, &touch);
}

bool yomp_push_out(yomp_mover *mover, yomp_vec3 *at, float radius, float height) {
    yomp_vec3 start = *at;
    yomp_planes planes = {0};
    for (yomp_touch touch; yomp_probe(mover, *at, radius, height, &touch);) {
        if (planes.count == 2 * YOMP_MOST_PASSES)
            return false;
        yomp_add_plane(&planes, touch.normal, vec3_dot(touch.normal, *at) + touch.measure + YOMP_SKIN);
        if (!yomp_nearest_allowed(&planes, start, at) || vec3_length(vec3_sub(*at, start)) > height + radius)
            return false;
    }
    return true;
}

/// Sunk into a floor as far as its middle, it belongs straight above, even on a slope.
static float depth_in_floor(yomp_mover *mover) {
    const yomp_nearby *nearby = mover->nearby;
    float depth = 0;
    if (!yomp_gather_around(mover, vec3(0, 0, 0), vec3(0, 0, 0)))
        return 0;
    yomp_rest(mover->nearby, 0, 0, mover->body->radius);
    for (int row = 0; row < nearby->count; row++) {
        yomp_touch touch = yomp_touch_at(nearby, row);
        if (touch.on_face && touch.normal.y >= yomp_least_upward(mover, touch.triangle) &&
            touch.measure <= 0.5f * mover->body->height)
            depth = max_float(depth, touch.measure);
    }
    return depth;
}

/// Caught between faces that push against each other, it tries places further and further away.
static bool search_outward(yomp_mover *mover, yomp_vec3 *at) {
    static const yomp_vec3 directions[] = {{0, 1, 0}, {1, 0, 0},  {-1, 0, 0}, {0, 0, 1},  {0, 0, -1},
                                           {1, 0, 1}, {-1, 0, 1}, {1, 0, -1}, {-1, 0, -1}};
    const yomp_body *body = mover->body;
    for (int ring = 1; ring <= SEARCH_RINGS; ring++)
        for (int i = 0; i < YOMP_COUNT(directions); i++) {
            *at = vec3_scale(vec3_unit(directions[i]), 0.5f * body->radius * (float)ring);
            if (yomp_fits(mover, *at, body->radius, body->height))
                return true;
        }
    return false;
}

bool yomp_refoot(yomp_mover *mover, float range) {
    if (!yomp_gather_around(mover, vec3(0, -range - mover->facts.tuning->body.step, 0), vec3(0, range, 0)))
        return false;
    yomp_footing footing = yomp_find_footing(mover, vec3(0, 0, 0), (yomp_reach){-range, range, 0, false});
    yomp_touch overlap;
    if (!footing.found ||
        (!footing.clear && yomp_overlap_at(mover, vec3(0, footing.touch.measure, 0), &overlap)))
        return false;
    yomp_stand(mover, vec3(0, 0, 0), &footing.touch);
    return true;
}

static void look_underfoot(yomp_mover *mover) {
    yomp_body *body = mover->body;
    bool may_stand = body->mode == YOMP_ON_GROUND || (body->mode == YOMP_IN_AIR && body->velocity.y <= 0);
    if (may_stand && !yomp_refoot(mover, YOMP_PLACING_RANGE) && body->mode == YOMP_ON_GROUND)
        yomp_leave_ground(body, 0);
    body->unsettled = false;
}

void yomp_settle(yomp_mover *mover) {
    yomp_body *body = mover->body;
    yomp_vec3 at = vec3(0, 0, 0);
    if (!yomp_fits(mover, at, body->radius, body->height)) {
        at.y = depth_in_floor(mover);
        if (!yomp_push_out(mover, &at, body->radius, body->height) && !search_outward(mover, &at))
            return;
        yomp_shift(body, at);
    }
    look_underfoot(mover);
}

void yomp_place(yomp_mover *mover, yomp_point position) {
    yomp_body *body = mover->body;
    yomp_leave_ground(body, 0);
    body->position = position;
    body->placed = true;
    body->velocity = body->driven = body->carried = vec3(0, 0, 0);
    body->walked_off = body->rising_from_jump = false;
    body->wall_ticks = 0;
    body->air_ticks = 0;
    body->unsettled = true;
    if (mover->look_around)
        mover->look_around(mover);
    if (yomp_fits(mover, vec3(0, 0, 0), body->radius, body->height))
        look_underfoot(mover);
    yomp_take_to_water(mover);
    body->velocity = vec3(0, 0, 0);
}

yomp_body yomp_new_body(const yomp_tuning *tuning, yomp_point position, yomp_axes axes, float yaw) {
    return (yomp_body){.position = position,
                       .axes = axes,
                       .ground_normal = {0, 1, 0},
                       .radius = tuning->body.radius,
                       .height = tuning->body.height,
                       .eye = min_float(tuning->body.eye, tuning->body.height),
                       .facing = yaw,
                       .mode = YOMP_IN_AIR,
                       .gait = YOMP_JOG,
                       .unsettled = true};
}
