// What a capsule can stand on.
//
// A touch is sure if its normal is within the slope limit. The round bottom also meets the edge of a step at
// angles far past that limit; it may perch there as long as sure ground lies within a step below the edge.
// That tells a stair from a ledge with no memory of how it got there, at any speed.
#include "move/travel.h"

/// The edge of a walkable face is sure this far round, even for a lower slope limit: 45 degrees.
#define SURE_EDGE_COSINE 0.7071f
/// Metres by which a flatter face wins a tie for the edge that it shares with a steeper one.
#define FLAT_PREFERENCE 1e-4f
/// Metres below an edge from which other ground counts as lower.
#define LEAST_STEP 0.01f

typedef struct survey {
    yomp_mover *mover;
    yomp_vec3 at;
    yomp_reach reach;
    float radius, step;
} survey;

float yomp_least_upward(const yomp_mover *mover, uint32_t triangle) {
    const yomp_terrain *terrain = mover->terrain;
    const yomp_tuning *tuning = mover->facts.tuning;
    const yomp_mesh *mesh = &terrain->mesh;
    if (mesh->layers & ~tuning->collision.ground &&
        !(mesh->material_layers.items[yomp_mesh_material(mesh, triangle)] & tuning->collision.ground))
        return 2;
    float own = yomp_surface_at(terrain, triangle)->slope_cosine;
    return (own < 0 ? tuning->slope_cosine : own) - YOMP_COSINE_SLACK;
}

/// The upward part of the normal at the touch itself, which on an edge is not the face's.
static float upward_at(const survey *look, const yomp_touch *touch) {
    return (touch->measure + look->radius - touch->point.y) / look->radius;
}

static bool is_sure(const survey *look, const yomp_touch *touch, float least_upward) {
    bool walkable = touch->normal.y >= least_upward;
    return touch->on_face ? walkable
                          : upward_at(look, touch) >=
                                (walkable ? min_float(least_upward, SURE_EDGE_COSINE) : least_upward);
}

/// The height, under `point`, of the plane that a touch lies in.
static float plane_height(yomp_vec3 on_plane, yomp_vec3 normal, yomp_vec3 point) {
    return on_plane.y + yomp_rise_along(normal, vec3_sub(point, on_plane));
}

/// The height of the highest sure ground below a touch, or YOMP_NO_REST.
static float ground_below(const survey *look, const yomp_touch *edge) {
    const yomp_nearby *nearby = look->mover->nearby;
    float highest = YOMP_NO_REST;
    for (int row = 0; row < nearby->count; row++) {
        if (yomp_column(nearby, YOMP_COLUMN_MEASURE)[row] == YOMP_NO_REST)
            continue;
        yomp_touch touch = yomp_touch_at(nearby, row);
        float least_upward = yomp_least_upward(look->mover, touch.triangle);
        if (touch.point.y > edge->point.y - LEAST_STEP || touch.normal.y < least_upward ||
            !is_sure(look, &touch, least_upward))
            continue;
        float under_edge = min_float(plane_height(touch.point, touch.normal, edge->point), edge->point.y);
        highest = max_float(highest, max_float(touch.point.y, under_edge));
    }
    return highest;
}

/// Whether a steep face is only the nose of a step: one that went on would reach step height within this ray.
static bool ends_within_a_step(const survey *look, const yomp_touch *touch, float ground) {
    const float past_the_slope = 0.02f;
    const yomp_mover *mover = look->mover;
    float top = ground + look->step + YOMP_HEIGHT_SLACK;
    if (touch->point.y > top)
        return false;
    float least_upward = max_float(yomp_least_upward(mover, touch->triangle), 0);
    float run =
        (top - touch->point.y) * least_upward / sqrtf(1 - least_upward * least_upward) + past_the_slope;
    yomp_vec3 from = vec3(look->at.x, top, look->at.z), to = vec3(touch->point.x, top, touch->point.z);
    to = vec3_add_scaled(to, vec3_unit(vec3_sub(to, from)), run);
    yomp_contact contact;
    return !yomp_cast_ray(&mover->terrain->mesh, mover->facts.tuning->collision.body,
                          yomp_body_point(mover->body, from), yomp_body_point(mover->body, to), &contact);
}

static bool can_stand_on(const survey *look, const yomp_touch *touch, float least_upward) {
    if (is_sure(look, touch, least_upward))
        return true;
    float ground = least_upward > 1 ? YOMP_NO_REST : ground_below(look, touch);
    if (touch->normal.y < least_upward)
        return ends_within_a_step(look, touch, ground);
    return touch->point.y - ground <= look->step + look->reach.slope + YOMP_HEIGHT_SLACK;
}

/// Whether it gets there by following a slope, or by one step from the point that it stands on.
static bool can_reach(const survey *look, const yomp_touch *touch, bool walkable) {
    if (!look->reach.from_ground)
        return true;
    const yomp_body *body = look->mover->body;
    float own_plane = plane_height(body->ground_point, body->ground_normal, touch->point);
    if (touch->measure <= 0)
        return touch->measure >= -look->reach.slope - YOMP_HEIGHT_SLACK ||
               touch->point.y >= min_float(own_plane, body->ground_point.y) - look->step - look->reach.slope -
                                     YOMP_HEIGHT_SLACK;
    float along_face = walkable ? fabsf(yomp_rise_along(touch->normal, look->at)) : 0;
    return touch->measure <= along_face + 2 * YOMP_SKIN ||
           touch->point.y <= own_plane + look->step + YOMP_HEIGHT_SLACK;
}

static float preference(const yomp_touch *touch) {
    return touch->measure + FLAT_PREFERENCE * touch->normal.y;
}

/// Weighs every triangle, for when the highest is no plain floor.
static void weigh_all(const survey *look, yomp_footing *footing) {
    const yomp_nearby *nearby = look->mover->nearby;
    yomp_touch steep = {.measure = YOMP_NO_REST};
    float in_the_way = YOMP_NO_REST;
    for (int row = 0; row < nearby->count; row++) {
        float height = yomp_column(nearby, YOMP_COLUMN_MEASURE)[row];
        if (height < look->reach.lowest || height > look->reach.highest)
            continue;
        yomp_touch touch = yomp_touch_at(nearby, row);
        if (footing->found && preference(&touch) <= preference(&footing->touch))
            continue;
        in_the_way = max_float(in_the_way, height);
        float least_upward = yomp_least_upward(look->mover, touch.triangle);
        if (touch.normal.y < least_upward) {
            steep = preference(&touch) > preference(&steep) ? touch : steep;
        } else if (can_reach(look, &touch, true) && can_stand_on(look, &touch, least_upward)) {
            footing->found = true;
            footing->touch = touch;
        }
    }
    // The edges inside a steep wall look like any ridge, except that the rest of the wall is in the way.
    bool steep_is_next =
        footing->highest <= steep.measure + FLAT_PREFERENCE || footing->highest > look->reach.highest;
    yomp_touch overlap;
    if (steep.measure > (footing->found ? footing->touch.measure + FLAT_PREFERENCE : YOMP_NO_REST) &&
        steep_is_next && can_reach(look, &steep, false) &&
        can_stand_on(look, &steep, yomp_least_upward(look->mover, steep.triangle)) &&
        !yomp_overlap_at(look->mover, vec3(look->at.x, steep.measure, look->at.z), &overlap)) {
        steep.normal = vec3(0, 1, 0);
        steep.on_face = false;
        *footing = (yomp_footing){true, true, steep, footing->highest};
        return;
    }
    // Still held up by the ledge that it is leaving, it cannot drop to the floor beside that yet.
    if (footing->found && look->reach.from_ground && in_the_way <= YOMP_TOUCH_DEPTH &&
        in_the_way > footing->touch.measure + look->reach.slope + YOMP_HEIGHT_SLACK)
        footing->found = false;
    footing->clear = footing->found && footing->highest <= footing->touch.measure + FLAT_PREFERENCE;
}

yomp_footing yomp_find_footing(yomp_mover *mover, yomp_vec3 at, yomp_reach reach) {
    int row = yomp_rest(mover->nearby, at.x, at.z, mover->body->radius);
    if (row < 0)
        return (yomp_footing){.highest = YOMP_NO_REST};
    yomp_touch top = yomp_touch_at(mover->nearby, row);
    yomp_footing footing = {.touch = top, .highest = top.measure};
    if (top.measure < reach.lowest)
        return footing;
    survey look = {mover, at, reach, mover->body->radius, mover->facts.tuning->body.step};
    float least_upward = yomp_least_upward(mover, top.triangle);
    bool plain_floor = top.on_face && top.normal.y >= least_upward && top.measure <= reach.highest &&
                       (!reach.from_ground || fabsf(top.measure) <= reach.slope);
    // A capsule that rests on the highest triangle overlaps no other.
    if (plain_floor)
        footing.found = footing.clear = true;
    else
        weigh_all(&look, &footing);
    return footing;
}

void yomp_stand(yomp_mover *mover, yomp_vec3 at, const yomp_touch *ground) {
    yomp_body *body = mover->body;
    at.y = ground->measure;
    yomp_shift(body, at);
    // Rounding to 2^-16 m wipes out the floats' error, so that a floor at 0 gives feet at exactly 0.
    const double rounder = 0x1.8p36;
    if (body->axes.up.y == 1)
        body->position.y = body->position.y + rounder - rounder;
    if (mover->terrain->mesh.owners.count)
        yomp_take_support(mover, ground->triangle);
    body->mode = YOMP_ON_GROUND;
    body->wedged = body->mantling = false;
    body->ground_normal = ground->normal;
    body->ground_point = vec3_sub(ground->point, at);
    body->surface = yomp_surface_of(mover->terrain, ground->triangle);
    body->velocity.y = yomp_rise_along(ground->normal, body->velocity);
}

void yomp_leave_ground(yomp_body *body, float upward_speed) {
    body->air_jumps = 0;
    body->mode = YOMP_IN_AIR;
    body->wedged = body->mantling = false;
    body->support = 0;
    body->velocity = vec3_add(body->velocity, body->conveyed);
    body->velocity.y = upward_speed + body->carried.y;
    body->carried.y = 0;
    body->conveyed = vec3(0, 0, 0);
    body->ground_normal = vec3(0, 1, 0);
    body->surface = 0;
}
