#include "view/wake.h"

/// Its half width at the character, as a share of the radius; and its opacity there.
static const float WIDTH = 0.3f, OPACITY = 0.55f;
/// Metres. A longer gap than its speed explains by this is a teleport, which leaves no trail.
static const double LEAP = 2;
/// It thins to nothing within these metres of the camera, which it would otherwise blind.
static const float NEAREST = 1, CLEAR = 3;

typedef struct yomp_wake_point wake_point;

static wake_point head_of(const yomp_likeness *likeness, double time) {
    const yomp_character_state *state = &likeness->shown;
    return (wake_point){point_add(state->position, vec3_scale(state->up, state->height / 2)),
                        likeness->appearance.coloured ? likeness->appearance.colour : YOMP_HERO_COLOUR, time};
}

void yomp_wake_follow(yomp_wake *wake, const yomp_likeness *likeness, double time) {
    wake_point head = head_of(likeness, time);
    const wake_point *last = &wake->ring[(wake->made + YOMP_WAKE_POINTS - 1) % YOMP_WAKE_POINTS];
    double seconds = time - last->time;
    if (seconds < 0 ||
        point_distance(last->at, head.at) > LEAP + 2 * seconds * vec3_length(likeness->shown.velocity))
        wake->made = 0;
    if (!wake->made || seconds > likeness->appearance.trail / YOMP_WAKE_POINTS)
        wake->ring[wake->made++ % YOMP_WAKE_POINTS] = head;
}

bool yomp_drawable_add_wake(yomp_drawable *model, const yomp_wake *wake, const yomp_likeness *likeness,
                            double time) {
    float seconds = likeness->appearance.trail;
    wake_point from = head_of(likeness, time);
    yomp_vertex before[2];
    bool started = false;
    for (uint64_t i = 1; i <= wake->made && i <= YOMP_WAKE_POINTS && time - from.time < seconds; i++) {
        wake_point to = wake->ring[(wake->made - i) % YOMP_WAKE_POINTS];
        yomp_vec3 at = point_sub(from.at, model->origin);
        yomp_vec3 across = vec3_unit(vec3_cross(at, point_sub(to.at, from.at)));
        if (!vec3_is_zero(across)) {
            float life =
                (1 - (float)(time - from.time) / seconds) * smooth_between(NEAREST, CLEAR, vec3_length(at));
            yomp_vertex edge[2];
            for (int side = 0; side < 2; side++)
                edge[side] =
                    (yomp_vertex){.position = vec3_add_scaled(
                                      at, across, (side ? WIDTH : -WIDTH) * likeness->shown.radius * life),
                                  .normal = vec3_unit(at),
                                  .colour = from.colour,
                                  .opacity = OPACITY * life};
            if (started && !yomp_drawable_add_quad(model, before[0], before[1], edge[1], edge[0]))
                return false;
            before[0] = edge[0], before[1] = edge[1];
            started = true;
        }
        from = to;
    }
    return true;
}
