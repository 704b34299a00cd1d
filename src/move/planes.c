// If the best point so far is behind a new plane, the new best lies on that plane. So the search takes the
// planes in turn, and each that is crossed leaves a problem with one dimension less.
#include "move/planes.h"

/// Share of the wanted point's length by which rounding may put it behind a plane.
#define ROUNDING 2e-6f
/// The squared sine of an angle at which two directions are one.
#define PARALLEL 1e-8f

typedef struct search {
    yomp_planes *planes;
    float tolerance;
    yomp_vec3 best;
} search;

static float behind(const yomp_plane *plane, yomp_vec3 point) {
    return plane->offset - vec3_dot(plane->normal, point);
}

static yomp_vec3 without(yomp_vec3 direction, const yomp_vec3 *fixed, int fixed_count) {
    for (int i = 0; i < fixed_count; i++)
        direction = vec3_across(direction, fixed[i]);
    return direction;
}

/// Solves for the first `count` planes, from `start`, moving along none of the `fixed` directions.
static bool solve(search *state, int count, yomp_vec3 start, yomp_vec3 *fixed, int fixed_count,
                  unsigned touching) {
    state->best = start;
    state->planes->touching = touching;
    for (int i = 0; i < count; i++) {
        const yomp_plane *plane = &state->planes->items[i];
        if (behind(plane, state->best) <= state->tolerance)
            continue;
        yomp_vec3 free = without(plane->normal, fixed, fixed_count);
        float squared = vec3_dot(free, free);
        if (fixed_count == 3 || squared < PARALLEL)
            return false;
        fixed[fixed_count] = vec3_scale(free, 1 / sqrtf(squared));
        yomp_vec3 on_plane = vec3_add_scaled(start, free, behind(plane, start) / squared);
        if (!solve(state, i, on_plane, fixed, fixed_count + 1, touching | 1u << i))
            return false;
    }
    return true;
}

bool yomp_nearest_allowed(yomp_planes *planes, yomp_vec3 wanted, yomp_vec3 *allowed) {
    search state = {planes, ROUNDING * (1 + fabsf(wanted.x) + fabsf(wanted.y) + fabsf(wanted.z)), wanted};
    yomp_vec3 fixed[3];
    bool found = solve(&state, planes->count, wanted, fixed, 0, 0);
    *allowed = state.best;
    return found;
}

void yomp_touching_planes(const yomp_planes *planes, yomp_planes *touching) {
    touching->count = 0;
    for (int i = 0; i < planes->count; i++)
        if (planes->touching >> i & 1)
            yomp_add_plane(touching, planes->items[i].normal, 0);
}

yomp_vec3 yomp_clip(yomp_planes *touching, yomp_vec3 velocity) {
    const float left_by_rounding = 1e-5f;
    yomp_vec3 left;
    if (!yomp_nearest_allowed(touching, velocity, &left))
        return vec3(0, 0, 0);
    return vec3_dot(left, left) < left_by_rounding * left_by_rounding * vec3_dot(velocity, velocity)
               ? vec3(0, 0, 0)
               : left;
}
