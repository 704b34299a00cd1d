// A stride on the ground: slide in two dimensions, and let the ground give the height.
#include "move/travel.h"

/// Metres of progress below which a blocked stride stays exactly where it is.
#define NO_PROGRESS 1e-5f
/// A normal that points down this much is a ceiling's.
#define CEILING (-0.1f)

/// A touched triangle as a wall across the ground. Backing off changes the height too, and with it the
/// overlap: that is what makes a ceiling over a ramp, or a steep bank beside one, stop it at the crease.
static bool add_wall(yomp_planes *walls, const yomp_mover *mover, yomp_vec3 at, const yomp_footing *footing,
                     const yomp_touch *touch) {
    yomp_vec3 ground = footing->found ? footing->touch.normal : vec3(0, 1, 0);
    if (footing->found && !footing->touch.on_face && touch->normal.y < CEILING) {
        const float least_upward = 0.01f;
        ground = vec3_sub(vec3(at.x, at.y + mover->body->radius, at.z), footing->touch.point);
        ground.y = max_float(ground.y, least_upward);
    }
    yomp_vec3 across = vec3_flat(vec3_add_scaled(touch->normal, ground, -touch->normal.y / ground.y));
    float length = vec3_length(across);
    if (length < YOMP_SKIN)
        return false;
    across = vec3_scale(across, 1 / length);
    float push = touch->measure / length;
    if (!touch->on_face) {
        // An edge curves away from its tangent plane, so it is cleared sooner than that is.
        float radius = mover->body->radius, distance = radius - touch->measure,
              rise = yomp_rise_along(ground, across);
        float stretch = 1 + rise * rise, toward = distance * length;
        push = (sqrtf(toward * toward + stretch * touch->measure * (radius + distance)) - toward) / stretch;
    }
    yomp_add_plane(walls, across, vec3_dot(across, at) + push + YOMP_SKIN);
    return true;
}

static yomp_stride slide_on(yomp_mover *mover, const yomp_planes *walls) {
    if (!walls->count)
        return YOMP_STRIDE_FREE;
    yomp_body *body = mover->body;
    yomp_planes touching;
    yomp_touching_planes(walls, &touching);
    body->velocity = yomp_clip(&touching, vec3_flat(body->velocity));
    body->velocity.y = yomp_rise_along(body->ground_normal, body->velocity);
    yomp_note_wall(mover, walls->items[walls->count - 1].normal);
    return YOMP_STRIDE_SLID;
}

static void step_off(yomp_travel *travel, yomp_vec3 at) {
    yomp_body *body = travel->mover->body;
    yomp_shift(body, at);
    yomp_leave_ground(body, travel->flies_off ? body->velocity.y : min_float(body->velocity.y, 0));
    body->walked_off = true;
}

yomp_stride yomp_walk(yomp_travel *travel, yomp_vec3 motion) {
    yomp_mover *mover = travel->mover;
    float length = vec3_length(motion), step = mover->facts.tuning->body.step;
    float slope = length * yomp_steepest_tangent(mover) + YOMP_SKIN, span = step + slope + YOMP_HEIGHT_SLACK;
    // On an edge the feet hang below it, so the next step is that much higher above them.
    yomp_reach reach = {-span, span + max_float(mover->body->ground_point.y, 0), slope, true};
    float unsupported = 0;
    if (travel->flies_off) {
        float gravity = mover->gravity * mover->facts.tuning->gravity_scale;
        unsupported = (mover->body->velocity.y - 0.5f * gravity * travel->seconds) * travel->seconds;
        unsupported = clamp_float(unsupported, -slope, slope);
        reach.lowest = unsupported - YOMP_SKIN;
    }
    if (!yomp_gather_stride(mover, motion, span + step, reach.highest))
        return YOMP_STRIDE_STUCK;

    yomp_planes walls;
    walls.count = 0;
    yomp_vec3 at = motion;
    for (int pass = 0; pass < YOMP_MOST_PASSES; pass++) {
        yomp_footing footing = yomp_find_footing(mover, at, reach);
        at.y = footing.found ? footing.touch.measure : unsupported;
        yomp_touch touch;
        if (footing.clear || footing.highest <= at.y || !yomp_overlap_at(mover, at, &touch)) {
            if (footing.found)
                yomp_stand(mover, at, &footing.touch);
            yomp_stride stride = slide_on(mover, &walls);
            if (!footing.found)
                step_off(travel, at);
            return stride;
        }
        if (travel->stops || !add_wall(&walls, mover, at, &footing, &touch) ||
            !yomp_nearest_allowed(&walls, motion, &at) || !yomp_is_a_slide(motion, at))
            break;
        // Never going backward is what keeps it from shaking in a corner of any shape.
        if (vec3_dot(at, motion) <= NO_PROGRESS * length)
            return slide_on(mover, &walls);
    }
    return YOMP_STRIDE_STUCK;
}
