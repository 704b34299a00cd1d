// The ghosts in the scene: their figures, their paths, their jumps, and what they ride.
#include "view/apparition.h"

#include "camera/camera.h"
#include "world/looks.h"

#include <string.h>

static const float OPACITIES[YOMP_GHOSTS] = {0.58f, 0.62f};
/// Metres above the feet. They differ so that two paths which coincide both show.
static const float LIFTS[YOMP_GHOSTS] = {0.04f, 0.08f};
/// Radii in metres.
static const float PATH = 0.022f, FINE = 0.007f, BEAD = 0.06f, LANDING = 0.22f;
/// Opacities: of the path that is still to come, and of what is seen through a wall.
static const float AHEAD = 0.35f, HIDDEN = 0.16f;
static const yomp_vec3 TIE_COLOUR = {0.1f, 0.13f, 0.2f};
/// Metres. Less than this is not worth a mark.
static const double NOTICEABLE = 0.05;
/// A path has at most about this many pieces for each second.
static const double PIECES_A_SECOND = 30;

static void take_moment(yomp_likeness_moment *moment, const yomp_ghost *ghost, size_t index) {
    const yomp_footfall *footfall = &ghost->footfalls.items[index];
    const yomp_appearance *look = &footfall->appearance;
    yomp_ghost_pose(ghost, index, &moment->pose);
    moment->tick = index;
    moment->puppet = (uint64_t)moment->pose.joint_count;
    moment->facing = footfall->state.facing;
    moment->axes = yomp_axes_of(&footfall->state);
    moment->roll = (yomp_axes){look->right, look->up, vec3_cross(look->right, look->up)};
}

static void take_likeness(yomp_likeness *likeness, const yomp_ghost *ghost, double ticks) {
    size_t before = (size_t)ticks, latest = before + 1;
    if (latest == ghost->footfalls.count || ghost->footfalls.items[latest].leapt)
        latest = before;
    if (!likeness->joints)
        yomp_likeness_make_room(likeness, YOMP_MAX_JOINTS);
    take_moment(&likeness->before, ghost, before);
    take_moment(&likeness->latest, ghost, latest);
    likeness->id = ghost->hero;
    likeness->noted = ghost->footfalls.items[latest].state;
    likeness->noted.previous_position = ghost->footfalls.items[before].state.position;
    likeness->appearance = ghost->footfalls.items[latest].appearance;
    yomp_likeness_blend(likeness, ticks - (double)before);
}

static yomp_point above(const yomp_character_state *state, float lift) {
    return point_add(state->position, vec3_scale(state->up, lift));
}

static yomp_pen faded(yomp_pen pen, float share) {
    pen.opacity *= share;
    return pen;
}

static void add_ring(yomp_sketch *sketch, const yomp_character_state *state, float lift, float radius,
                     yomp_pen pen) {
    yomp_axes axes = yomp_axes_of(state);
    yomp_sketch_arc(sketch, above(state, lift), vec3_scale(axes.right, radius), vec3_scale(axes.back, radius),
                    360, pen);
}

static void add_path(yomp_sketch *sketch, const yomp_ghost *ghost, double ticks, size_t stride, float lift,
                     yomp_pen pen) {
    const yomp_footfall *footfalls = ghost->footfalls.items;
    yomp_pen through = {pen.colour, FINE, pen.opacity * HIDDEN, true};
    yomp_point from = above(&footfalls[0].state, lift);
    for (size_t i = 1; i < ghost->footfalls.count; i++) {
        bool is_last = i + 1 == ghost->footfalls.count || footfalls[i + 1].leapt;
        if (i % stride && !is_last && !footfalls[i].leapt &&
            footfalls[i].state.grounded == footfalls[i - 1].state.grounded)
            continue;
        yomp_point to = above(&footfalls[i].state, lift);
        if (!footfalls[i].leapt) {
            yomp_sketch_line(sketch, from, to, (double)i <= ticks ? pen : faded(pen, AHEAD));
            yomp_sketch_line(sketch, from, to, through);
        }
        from = to;
    }
}

/// A plumb line from the top of each jump to the level that it left, and a ring where it came down.
static void add_flights(yomp_sketch *sketch, const yomp_ghost *ghost, double ticks, float lift,
                        yomp_pen pen) {
    for (size_t i = 0; i < ghost->flights.count; i++) {
        const yomp_flight *flight = &ghost->flights.items[i];
        const yomp_character_state *apex = &ghost->footfalls.items[flight->apex].state;
        yomp_pen mark = faded(pen, (double)flight->apex <= ticks ? 1 : AHEAD);
        mark.radius = FINE;
        yomp_sketch_line(sketch, above(apex, lift), above(apex, lift - (float)flight->height), mark);
        if (flight->landing)
            add_ring(sketch, &ghost->footfalls.items[flight->landing].state, lift, LANDING, mark);
    }
}

/// The scene has its lifts and rafts where they are now, so the one under a ghost is outlined where it was.
static void add_ridden(yomp_sketch *sketch, const yomp_ghost *ghost, const yomp_footfall *footfall,
                       const yomp_world *shown, yomp_pen pen) {
    yomp_thing_info thing, now;
    if (footfall->ridden < 0 ||
        !yomp_world_thing(ghost->understudy.world, (size_t)footfall->ridden, &thing) || !thing.shape ||
        strcmp(thing.shape, "box") != 0)
        return;
    const yomp_stead *at = &footfall->on;
    if (yomp_world_thing(shown, (size_t)footfall->ridden, &now) &&
        point_distance(now.at.position, at->position) + vec3_length(vec3_sub(now.at.right, at->right)) <
            NOTICEABLE)
        return;
    const yomp_vec3 edges[] = {vec3_scale(at->right, thing.size.x), vec3_scale(at->up, thing.size.y),
                               vec3_scale(at->back, thing.size.z)};
    for (int corner = 0; corner < 1 << YOMP_COUNT(edges); corner++) {
        yomp_point from = at->position;
        for (int axis = 0; axis < YOMP_COUNT(edges); axis++)
            from = point_add(from, vec3_scale(edges[axis], corner >> axis & 1 ? 0.5f : -0.5f));
        for (int axis = 0; axis < YOMP_COUNT(edges); axis++)
            if (!(corner >> axis & 1))
                yomp_sketch_line(sketch, from, point_add(from, edges[axis]), pen);
    }
}

/// A bead on each path for each second, so that a difference in speed shows though the paths are one line.
static void add_beads(yomp_sketch *sketch, const yomp_ghost *ghost, double ticks, double hz, float lift,
                      yomp_pen pen) {
    pen.radius = BEAD;
    for (int second = 0; second * hz < (double)ghost->footfalls.count; second++)
        yomp_sketch_dot(sketch, above(&yomp_footfall_at(ghost, second * hz)->state, lift),
                        second * hz <= ticks ? pen : faded(pen, AHEAD));
}

void yomp_sketch_ghosts(yomp_sketch *sketch, yomp_apparition *apparition, const yomp_ghosts *ghosts,
                        const yomp_world *shown) {
    double ticks = apparition->ticks;
    size_t stride = (size_t)max_double(ghosts->hz / PIECES_A_SECOND, 1);
    for (int side = 0; side < YOMP_GHOSTS; side++) {
        const yomp_ghost *ghost = &ghosts->sides[side];
        yomp_likeness *likeness = &apparition->likenesses[side];
        yomp_pen pen = {yomp_ghost_colours[side], PATH, apparition->opacity, false};
        take_likeness(likeness, ghost, ticks);
        yomp_sketch_phantom(sketch, (yomp_phantom){ghost->understudy.world, likeness, pen.colour,
                                                   OPACITIES[side] * apparition->opacity});
        add_path(sketch, ghost, ticks, stride, LIFTS[side], pen);
        add_beads(sketch, ghost, ticks, ghosts->hz, LIFTS[side], pen);
        add_flights(sketch, ghost, ticks, LIFTS[side], pen);
        add_ridden(sketch, ghost, yomp_footfall_at(ghost, ticks), shown, pen);
    }
    const yomp_character_state *old_one = &apparition->likenesses[YOMP_OLD].shown,
                               *new_one = &apparition->likenesses[YOMP_NEW].shown;
    if (point_distance(old_one->position, new_one->position) < old_one->radius + new_one->radius)
        return;
    yomp_pen tie = {TIE_COLOUR, FINE, apparition->opacity * OPACITIES[YOMP_OLD], false};
    yomp_sketch_line(sketch, above(old_one, old_one->height / 2), above(new_one, new_one->height / 2), tie);
}
