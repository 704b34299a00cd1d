// A stride on the ground: slide in two dimensions, and let the ground give the height.
#include "move/travel.h"

/// Metres of progress below which a blocked stride stays exactly where it is.
#define NO_PROGRESS 1e-5f
/// A normal that points down this much is a ceiling's.
#define CEILING (-0.1f)

/// The slope that the feet follow as they back off. Far round the edge of a step that is too steep to steer
/// by, and the step's own face serves better, unless a ceiling makes every millimetre count.
static yomp_vec3 slope_underfoot(const yomp_body *body, yomp_vec3 at, const yomp_footing *footing,
                                 const yomp_touch *touch) {
    if (!footing->found)
        return vec3(0, 1, 0);
    yomp_vec3 to_centre = vec3_sub(vec3(at.x, at.y + body->radius, at.z), footing->touch.point);
    if (footing->touch.on_face || (to_centre.y < 0.5f * body->radius && touch->normal.y >= CEILING))
        return footing->touch.normal;
    to_centre.y = max_float(to_centre.y, body->radius / 40);
    return to_centre;
}

/// A touched triangle as a wall across the ground. Backing off changes the height too, and with it the
/// overlap: that is what makes a ceiling over a ramp, or a steep bank beside one, stop it at the crease.
static bool add_wall(yomp_planes *walls, float radius, yomp_vec3 at, yomp_vec3 ground,
                     const yomp_touch *touch) {
    yomp_vec3 across = vec3_flat(vec3_add_scaled(touch->normal, ground, -touch->normal.y / ground.y));
    float length = vec3_length(across);
    if (length < YOMP_SKIN)
        return false;
    across = vec3_scale(across, 1 / length);
    float push = touch->measure / length;
    if (!touch->on_face) {
        // An edge curves away from its tangent plane, so it is cleared sooner than that is.
        float distance = radius - touch->measure, rise = yomp_rise_along(ground, across);
        float stretch = 1 + rise * rise, toward = distance * length;
        push = (sqrtf(toward * toward + stretch * touch->measure * (radius + distance)) - toward) / stretch;
    }
    yomp_add_plane(walls, across, vec3_dot(across, at) + push + YOMP_SKIN);
    return true;
}

/// Behind a solid that is giving way, such as a crate that it pushes, it keeps that solid's speed.
static yomp_vec3 giving_way(const yomp_mover *mover, const yomp_touch *wall) {
    const yomp_mesh *mesh = &mover->terrain->mesh;
    int piece = yomp_piece_of(mesh, wall->triangle);
    if (piece < 0)
        return vec3(0, 0, 0);
    yomp_vec3 into = vec3_scale(vec3_unit(vec3_flat(wall->normal)), -1),
              velocity =
                  vec3_sub(yomp_velocity_of(mover->body, &mesh->pieces.items[piece]), mover->body->carried);
    return vec3_scale(into, max_float(vec3_dot(velocity, into), 0));
}

static yomp_stride slide_on(const yomp_travel *travel, const yomp_planes *walls) {
    yomp_mover *mover = travel->mover;
    if (!walls->count)
        return YOMP_STRIDE_FREE;
    yomp_body *body = mover->body;
    yomp_planes touching;
    yomp_touching_planes(walls, &touching);
    yomp_vec3 given = walls->count == 1 ? travel->given_way : vec3(0, 0, 0);
    body->velocity = vec3_add(yomp_clip(&touching, vec3_sub(vec3_flat(body->velocity), given)), given);
    body->velocity.y = yomp_rise_along(body->ground_normal, body->velocity);
    yomp_note_wall(mover, walls->items[walls->count - 1].normal);
    return YOMP_STRIDE_SLID;
}

/// The upward speed that gravity takes in one stride.
static float lost_to_gravity(const yomp_travel *travel) {
    return yomp_rising_gravity(travel->mover) * travel->seconds;
}

/// One that flies off is taken to have passed the crest halfway through the stride.
static void step_off(yomp_travel *travel, yomp_vec3 at) {
    yomp_body *body = travel->mover->body;
    yomp_shift(body, at);
    yomp_leave_ground(body, travel->flies_off ? body->velocity.y - 0.5f * lost_to_gravity(travel)
                                              : min_float(body->velocity.y, 0));
    body->walked_off = true;
    travel->took_off = travel->flies_off;
}

/// Whether the ground has begun to fall away, and gravity is too weak to roll the capsule round after it.
static bool is_past_a_crest(const yomp_travel *travel, const yomp_touch *ground) {
    const yomp_body *body = travel->mover->body;
    yomp_vec3 velocity = body->velocity;
    return ground->measure < velocity.y * travel->seconds + YOMP_HEIGHT_SLACK &&
           yomp_rise_along(ground->normal, velocity) < velocity.y - lost_to_gravity(travel) &&
           vec3_dot(velocity, velocity) * travel->seconds > lost_to_gravity(travel) * body->radius;
}

static yomp_stride arrive(yomp_travel *travel, yomp_vec3 at, const yomp_footing *footing,
                          const yomp_planes *walls) {
    bool stands =
        footing->found && !(travel->flies_off && !walls->count && is_past_a_crest(travel, &footing->touch));
    if (stands)
        yomp_stand(travel->mover, at, &footing->touch);
    yomp_stride stride = slide_on(travel, walls);
    if (!stands)
        step_off(travel, at);
    return stride;
}

/// Sets the height of `at`, and finds what the capsule would overlap there.
static bool is_blocked(yomp_mover *mover, yomp_vec3 *at, yomp_footing *footing, float unsupported,
                       float slope, yomp_touch *touch) {
    at->y = footing->found ? footing->touch.measure : unsupported;
    if (footing->clear || footing->highest <= at->y)
        return false;
    // What stops it at its present height is the wall, whatever ground there may be far below.
    if (at->y < -slope && footing->highest > 0 && yomp_overlap_at(mover, vec3_flat(*at), touch)) {
        footing->found = false;
        at->y = 0;
        return true;
    }
    return yomp_overlap_at(mover, *at, touch);
}

yomp_stride yomp_walk(yomp_travel *travel, yomp_vec3 motion) {
    yomp_mover *mover = travel->mover;
    const yomp_body *body = mover->body;
    float length = vec3_length(motion), step = mover->facts.tuning->body.step;
    float slope = length * yomp_steepest_tangent(mover) + YOMP_SKIN, span = step + slope + YOMP_HEIGHT_SLACK;
    // On an edge the feet hang below it, so the next step is that much higher above them.
    yomp_reach reach = {-span, span + max_float(body->ground_point.y, 0), slope, true};
    float unsupported = 0;
    if (travel->flies_off) {
        unsupported =
            clamp_float((body->velocity.y - 0.5f * lost_to_gravity(travel)) * travel->seconds, -slope, slope);
        reach.lowest = unsupported - YOMP_SKIN;
    }
    if (!yomp_gather_stride(mover, motion, span + step, reach.highest))
        return YOMP_STRIDE_STUCK;

    yomp_planes walls;
    walls.count = 0;
    yomp_vec3 at = motion;
    bool open_ahead = false;
    for (int pass = 0; pass < YOMP_MOST_PASSES; pass++) {
        yomp_footing footing = yomp_find_footing(mover, at, reach);
        yomp_touch touch;
        if (!is_blocked(mover, &at, &footing, unsupported, slope, &touch))
            return arrive(travel, at, &footing, &walls);
        open_ahead |= pass == 0 && footing.highest < 0;
        travel->given_way = giving_way(mover, &touch);
        if (travel->stops ||
            !add_wall(&walls, body->radius, at, slope_underfoot(body, at, &footing, &touch), &touch) ||
            !yomp_nearest_allowed(&walls, motion, &at) || !yomp_is_a_slide(motion, at))
            break;
        // Never going backward is what keeps it from shaking in a corner of any shape.
        if (vec3_dot(at, motion) <= NO_PROGRESS * length)
            return slide_on(travel, &walls);
    }
    if (!open_ahead)
        return YOMP_STRIDE_STUCK;
    // The way is clear at this height, with only something too steep below it.
    step_off(travel, motion);
    return YOMP_STRIDE_FREE;
}
