#include "move/travel.h"

/// Times that a stride which finds no way is halved. One that must stop at the wall is halved until it
/// is within a fraction of a millimetre.
enum { HALVINGS = 3, HALVINGS_TO_STOP = 10 };

/// Seconds for which a wall counts as touched: a light touch is not renewed on every short tick.
#define WALL_MEMORY 0.05f
/// The most that a slide strays from the ideal, as a share of the stride, around a curve.
#define CURVE_SLACK 0.1f

bool yomp_gather_around(yomp_mover *mover, yomp_vec3 low, yomp_vec3 high) {
    const yomp_body *body = mover->body;
    float radius = body->radius;
    yomp_region region = {body->position,
                          axes_are_world(&body->axes) ? NULL : &body->axes,
                          vec3(low.x - radius, low.y, low.z - radius),
                          vec3(high.x + radius, high.y + body->height, high.z + radius),
                          mover->facts.tuning->collision.body,
                          0};
    return yomp_gather(mover->nearby, &mover->terrain->mesh, &region);
}

static float slide_radius(float length) {
    return (0.5f + CURVE_SLACK) * length + 4 * YOMP_TOUCH_DEPTH;
}

bool yomp_gather_stride(yomp_mover *mover, yomp_vec3 motion, float below, float above) {
    yomp_vec3 middle = vec3_scale(motion, 0.5f);
    float radius = slide_radius(vec3_length(motion));
    return yomp_gather_around(mover, vec3_sub(middle, vec3(radius, radius + below, radius)),
                              vec3_add(middle, vec3(radius, radius + above, radius)));
}

bool yomp_is_a_slide(yomp_vec3 motion, yomp_vec3 reached) {
    // Sliding takes away only a part at right angles to what is left, so it ends on this sphere or in it.
    return vec3_length(vec3_add_scaled(reached, motion, -0.5f)) <= slide_radius(vec3_length(motion));
}

bool yomp_overlap_at(yomp_mover *mover, yomp_vec3 at, yomp_touch *touch) {
    const yomp_body *body = mover->body;
    int row = yomp_nearest(mover->nearby, vec3(at.x, at.y + body->radius, at.z),
                           at.y + body->height - body->radius);
    if (row < 0)
        return false;
    *touch = yomp_touch_at(mover->nearby, row);
    touch->measure = body->radius - touch->measure;
    return touch->measure > YOMP_TOUCH_DEPTH;
}

void yomp_shift(yomp_body *body, yomp_vec3 offset) {
    body->position =
        axes_are_world(&body->axes) ? point_add(body->position, offset) : yomp_body_point(body, offset);
}

void yomp_note_wall(yomp_mover *mover, yomp_vec3 normal) {
    mover->body->wall_normal = normal;
    mover->body->wall_ticks = (uint16_t)(1 + WALL_MEMORY / mover->dt);
}

/// False once there is no point in going on.
static bool take_stride(yomp_travel *travel, yomp_vec3 motion, float seconds, int halvings) {
    yomp_body *body = travel->mover->body;
    travel->seconds = seconds;
    yomp_stride stride;
    if (body->mode == YOMP_IN_AIR && travel->took_off) {
        // The motion was planned for the ground, so the rest of the tick needs an arc.
        motion.y = clamp_float(yomp_fall(travel->mover, seconds), -0.5f * body->radius, 0.5f * body->radius);
        travel->landed = false;
    }
    if (body->mode == YOMP_IN_AIR)
        stride = yomp_fly(travel, travel->landed ? vec3_flat(motion) : motion);
    else if (body->wedged)
        stride = yomp_walk_wedged(travel, vec3_flat(motion));
    else
        stride = yomp_walk(travel, vec3_flat(motion));
    if (stride != YOMP_STRIDE_STUCK)
        return true;
    for (int half = 0; half < 2 && halvings; half++)
        if (!take_stride(travel, vec3_scale(motion, 0.5f), 0.5f * seconds, halvings - 1))
            return false;
    return halvings > 0;
}

void yomp_travel_by(yomp_travel *travel, yomp_vec3 motion, float seconds) {
    yomp_body *body = travel->mover->body;
    // A wedged stride also presses down, so it must be shorter.
    float longest = body->radius * (body->wedged ? 0.2f : 0.5f);
    int strides = 1;
    if (vec3_dot(motion, motion) > longest * longest) {
        strides = 1 + (int)(vec3_length(motion) / longest);
        motion = vec3_scale(motion, 1 / (float)strides);
        seconds /= (float)strides;
    }
    for (int i = 0; i < strides; i++)
        if (!take_stride(travel, motion, seconds, travel->stops ? HALVINGS_TO_STOP : HALVINGS)) {
            body->velocity = vec3(0, 0, 0);
            return;
        }
}
