// Turning to stand against gravity, whichever way that pulls.
#include "move/travel.h"

/// Metres a second in a second: weaker gravity has no direction.
#define WEIGHTLESS 1e-3f
/// Radians within which up is left alone, so that a body at rest stays so.
#define ALIGNED 2e-5f

/// At most `degrees` of the way. One that must turn right over goes backward.
static yomp_vec3 turned_toward(const yomp_body *body, yomp_vec3 up, float degrees) {
    yomp_turn most = yomp_turn_of(min_float(degrees, 180));
    yomp_vec3 local = axes_to_local(&body->axes, up), aside = vec3_flat(local);
    if (local.y >= most.cosine && vec3_length(aside) <= (degrees < 90 ? (float)most.sine : 1))
        return up;
    aside = vec3_length(aside) > ALIGNED ? vec3_unit(aside) : vec3_looking(body->facing + 180, 0);
    return vec3_unit(
        axes_to_world(&body->axes, vec3_add_scaled(vec3(0, (float)most.cosine, 0), aside, (float)most.sine)));
}

void yomp_set_up(yomp_body *body, yomp_vec3 up, float pivot) {
    yomp_axes axes = yomp_turn_axes(body->axes, up);
    body->position = point_add(body->position, vec3_scale(vec3_sub(body->axes.up, axes.up), pivot));
    // On the ground the velocity turns too, to follow it.
    if (body->mode == YOMP_IN_AIR || body->mode == YOMP_SWIMMING) {
        body->velocity = axes_to_local(&axes, axes_to_world(&body->axes, body->velocity));
        body->carried = axes_to_local(&axes, axes_to_world(&body->axes, body->carried));
    }
    body->axes = axes;
}

/// Where there is no room to turn, it stays as it is.
static void turn_up(yomp_mover *mover, yomp_vec3 up, float degrees) {
    yomp_body *body = mover->body;
    const yomp_body before = *body;
    up = turned_toward(body, up, degrees);
    float swing = vec3_length(vec3_sub(up, body->axes.up)) * body->height;
    bool stands = body->mode == YOMP_ON_GROUND;
    yomp_set_up(body, up, stands ? 0 : 0.5f * body->height);
    if (stands && yomp_refoot(mover, YOMP_PLACING_RANGE + swing))
        return;
    yomp_vec3 push = vec3(0, 0, 0);
    if (!yomp_push_out(mover, &push, body->radius, body->height) || vec3_length(push) > body->radius) {
        *body = before;
        return;
    }
    yomp_shift(body, push);
    if (stands && !yomp_refoot(mover, YOMP_PLACING_RANGE + swing))
        yomp_leave_ground(body, 0);
}

void yomp_feel_gravity(yomp_mover *mover, yomp_vec3 gravity) {
    yomp_body *body = mover->body;
    yomp_vec3 up = vec3_unit(vec3_sub(vec3(0, 0, 0), gravity));
    bool pulled = vec3_length(gravity) > WEIGHTLESS;
    // In steps that cannot take an end of the capsule through a wall.
    float widest = 0.5f * body->radius / body->height * (float)YOMP_DEGREES_PER_RADIAN;
    float degrees = min_float(mover->facts.tuning->body.up_rate * mover->dt, 180);
    int steps = 1 + (int)(degrees / widest);
    for (int i = 0;
         i < steps && pulled && !body->unsettled && vec3_length(vec3_sub(up, body->axes.up)) > ALIGNED; i++)
        turn_up(mover, up, degrees / (float)steps);
    yomp_vec3 local = axes_to_local(&body->axes, gravity);
    mover->gravity = max_float(-local.y, 0);
    mover->pull = vec3_length(vec3_sub(up, body->axes.up)) > ALIGNED
                      ? vec3(local.x, max_float(local.y, 0), local.z)
                      : vec3(0, 0, 0);
    if (pulled && local.y > 0 && body->mode == YOMP_ON_GROUND)
        yomp_leave_ground(body, 0);
}
