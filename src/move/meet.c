// Characters meeting. Each sees the others as of the start of the tick, so each may close half the gap.
#include "move/travel.h"

/// Metres of gap at which two characters are touching, and what is blocked of the velocity is lost.
#define TOUCHING 0.02f

_Static_assert((int)YOMP_MAX_NEIGHBOURS <= (int)YOMP_MAX_PLANES, "a plane for each neighbour");

/// How near the two axes may come, given how far one capsule is above the other. Negative if any distance.
static float clearance(const yomp_body *body, const yomp_neighbour *other) {
    float radii = body->radius + other->radius;
    float above = other->offset.y + other->radius - (body->height - body->radius);
    float below = body->radius - (other->offset.y + other->height - other->radius);
    float apart = max_float(max_float(above, below), 0);
    return apart < radii ? sqrtf(radii * radii - apart * apart) : -1;
}

yomp_vec3 yomp_meet(yomp_mover *mover, yomp_vec3 motion, bool parting) {
    if (!mover->find_neighbours)
        return motion;
    yomp_body *body = mover->body;
    yomp_neighbour others[YOMP_MAX_NEIGHBOURS];
    int count = mover->find_neighbours(mover, 2 * vec3_length(motion), others);
    if (!count)
        return motion;
    yomp_planes limits, touching;
    limits.count = touching.count = 0;
    yomp_vec3 push = vec3(0, 0, 0);
    for (int i = 0; i < count; i++) {
        float nearest = clearance(body, &others[i]), distance = vec3_length(vec3_flat(others[i].offset));
        if (nearest < 0)
            continue;
        yomp_vec3 away = distance > YOMP_SKIN ? vec3_scale(vec3_flat(others[i].offset), -1 / distance)
                                              : vec3(others[i].is_elder ? 1 : -1, 0, 0);
        float gap = distance - nearest;
        if (others[i].blocks) {
            yomp_add_plane(&limits, away, -0.5f * max_float(gap, 0));
            if (gap < TOUCHING)
                yomp_add_plane(&touching, away, 0);
        }
        float fastest =
            others[i].blocks ? body->radius : mover->facts.tuning->collision.push_speed * mover->dt;
        if (gap < -YOMP_TOUCH_DEPTH && parting)
            push = vec3_add_scaled(push, away, min_float(-0.5f * gap, fastest));
    }
    yomp_vec3 allowed;
    if (!yomp_nearest_allowed(&limits, motion, &allowed))
        allowed = vec3(0, motion.y, 0);
    body->velocity = yomp_clip(&touching, body->velocity);
    return vec3_add(allowed, vec3_limit(push, body->radius));
}
