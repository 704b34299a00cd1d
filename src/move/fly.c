// Strides that slide in three dimensions: through the air, and along a crease between steep faces.
#include "move/travel.h"

/// Metres within which a floor that it slid onto counts as underfoot.
#define LANDING_RANGE 1e-3f

typedef struct slide {
    yomp_planes planes;                       ///< The first only stops it being lifted.
    uint32_t triangles[YOMP_MOST_PASSES + 1]; ///< For each of the others.
    yomp_vec3 at;
} slide;

/// A steep face may turn it aside, but never lifts it along `up` above where it was heading or where it was.
static bool find_slide(yomp_travel *travel, yomp_vec3 motion, yomp_vec3 up, slide *found) {
    found->planes.count = 0;
    found->planes.touching = 0;
    yomp_add_plane(&found->planes, vec3_scale(up, -1),
                   -max_float(vec3_dot(motion, up), 0) - 3 * YOMP_TOUCH_DEPTH);
    found->at = motion;
    for (int pass = 0; pass < YOMP_MOST_PASSES; pass++) {
        yomp_touch touch;
        if (!yomp_overlap_at(travel->mover, found->at, &touch))
            return true;
        found->triangles[found->planes.count] = touch.triangle;
        yomp_add_plane(&found->planes, touch.normal,
                       vec3_dot(touch.normal, found->at) + touch.measure + YOMP_SKIN);
        if (!yomp_nearest_allowed(&found->planes, motion, &found->at) || !yomp_is_a_slide(motion, found->at))
            break;
    }
    return false;
}

/// That of the first moving solid that the slide ended on, or zero.
static yomp_vec3 velocity_met(const yomp_mover *mover, const slide *slid) {
    const yomp_mesh *mesh = &mover->terrain->mesh;
    for (int i = 1; i < slid->planes.count; i++) {
        int piece = slid->planes.touching >> i & 1 ? yomp_piece_of(mesh, slid->triangles[i]) : -1;
        if (piece >= 0 && mesh->pieces.items[piece].moved)
            return yomp_velocity_of(mover->body, &mesh->pieces.items[piece]);
    }
    return vec3(0, 0, 0);
}

static void lose_own_speed(yomp_mover *mover, const slide *slid, yomp_vec3 up) {
    yomp_body *body = mover->body;
    yomp_planes touching;
    yomp_touching_planes(&slid->planes, &touching);
    if (slid->planes.touching & 1)
        touching.items[0] = touching.items[--touching.count];
    yomp_add_plane(&touching, vec3_scale(up, -1), -max_float(vec3_dot(body->velocity, up), 0));
    body->velocity = yomp_clip(&touching, body->velocity);
}

/// Speed is lost against what it met, which may be moving too.
static void lose_blocked_speed(yomp_mover *mover, const slide *slid, yomp_vec3 up) {
    yomp_body *body = mover->body;
    if (!mover->terrain->mesh.owners.count || body->mode != YOMP_IN_AIR) {
        lose_own_speed(mover, slid, up);
        return;
    }
    yomp_vec3 met = velocity_met(mover, slid),
              away = vec3_unit(vec3_flat(slid->planes.items[slid->planes.count - 1].normal));
    body->velocity = vec3_sub(vec3_add(body->velocity, body->carried), met);
    lose_own_speed(mover, slid, up);
    if (!vec3_is_zero(body->carried))
        body->carried =
            vec3_add_scaled(body->carried, away, max_float(vec3_dot(vec3_sub(met, body->carried), away), 0));
    body->velocity = vec3_sub(vec3_add(body->velocity, met), body->carried);
}

/// Stands if the touched faces together hold it as a walkable slope would, however steep each is.
static bool stand_wedged(yomp_mover *mover, const slide *slid) {
    yomp_planes faces = {0};
    float least_upward = 0;
    uint32_t triangle = 0;
    for (int i = 1; i < slid->planes.count; i++)
        if (slid->planes.touching >> i & 1) {
            yomp_add_plane(&faces, slid->planes.items[i].normal, 0);
            triangle = slid->triangles[i];
            least_upward = max_float(least_upward, yomp_least_upward(mover, triangle));
        }
    yomp_vec3 normal = vec3_unit(vec3_add(yomp_clip(&faces, vec3(0, -1, 0)), vec3(0, 1, 0)));
    if (!faces.count || normal.y < least_upward)
        return false;
    yomp_body *body = mover->body;
    yomp_take_support(mover, triangle);
    body->mode = YOMP_ON_GROUND;
    body->wedged = true;
    body->ground_normal = normal;
    body->ground_point = vec3(0, 0, 0);
    body->surface = yomp_surface_of(mover->terrain, triangle);
    body->velocity.y = yomp_rise_along(normal, body->velocity);
    return true;
}

/// Stands on a floor that a slide ended on, and loses only the speed that the walls among its planes block.
static bool stand_after_slide(yomp_mover *mover, const slide *slid) {
    yomp_reach reach = {slid->at.y - LANDING_RANGE, slid->at.y + YOMP_SKIN, 0, false};
    yomp_footing footing = yomp_find_footing(mover, slid->at, reach);
    if (!footing.found)
        return false;
    yomp_touch overlap;
    if (!footing.clear &&
        yomp_overlap_at(mover, vec3(slid->at.x, footing.touch.measure, slid->at.z), &overlap))
        footing.touch.measure = slid->at.y;
    yomp_planes walls = {0};
    for (int i = 1; i < slid->planes.count; i++) {
        yomp_vec3 normal = slid->planes.items[i].normal;
        if (slid->planes.touching >> i & 1 && normal.y < yomp_least_upward(mover, slid->triangles[i]))
            yomp_add_plane(&walls, vec3_unit(vec3_flat(normal)), 0);
    }
    mover->body->velocity = yomp_clip(&walls, vec3_flat(mover->body->velocity));
    yomp_stand(mover, slid->at, &footing.touch);
    return true;
}

static bool is_held_up(const slide *slid) {
    for (int i = 1; i < slid->planes.count; i++)
        if (slid->planes.items[i].normal.y > 0)
            return true;
    return false;
}

yomp_stride yomp_fly(yomp_travel *travel, yomp_vec3 motion) {
    yomp_mover *mover = travel->mover;
    yomp_body *body = mover->body;
    float slope = vec3_length(vec3_flat(motion)) * yomp_steepest_tangent(mover) + YOMP_TOUCH_DEPTH;
    if (!yomp_gather_stride(mover, motion, LANDING_RANGE, slope))
        return YOMP_STRIDE_STUCK;
    if (!mover->nearby->count) {
        yomp_shift(body, motion);
        return YOMP_STRIDE_FREE;
    }

    // Coming straight down onto the floor, and not along its normal, keeps a landing from slipping downhill.
    yomp_reach reach = {motion.y, max_float(motion.y, 0) + slope, 0, false};
    yomp_footing footing = yomp_find_footing(mover, motion, reach);
    yomp_vec3 at = vec3(motion.x, footing.found ? footing.touch.measure : motion.y, motion.z);
    yomp_touch overlap;
    if (footing.highest < motion.y || footing.clear ||
        (footing.found && !yomp_overlap_at(mover, at, &overlap))) {
        // An edge that is clipped on the way up lifts it past, and does not end the jump.
        bool lands =
            footing.found && (body->velocity.y <= 0 ||
                              (footing.touch.on_face &&
                               body->velocity.y <= yomp_rise_along(footing.touch.normal, body->velocity)));
        if (lands)
            yomp_stand(mover, at, &footing.touch);
        else
            yomp_shift(body, at);
        travel->landed |= lands;
        return YOMP_STRIDE_FREE;
    }

    slide slid;
    if (!find_slide(travel, motion, vec3(0, 1, 0), &slid) || (travel->stops && slid.planes.count > 1))
        return YOMP_STRIDE_STUCK;
    bool may_land = body->velocity.y <= 0 && is_held_up(&slid);
    if (!may_land || !stand_after_slide(mover, &slid)) {
        yomp_shift(body, slid.at);
        if (slid.planes.count == 1)
            return YOMP_STRIDE_FREE;
        lose_blocked_speed(mover, &slid, vec3(0, 1, 0));
        yomp_note_wall(mover, slid.planes.items[slid.planes.count - 1].normal);
        if (may_land)
            stand_wedged(mover, &slid);
    }
    travel->landed |= body->mode == YOMP_ON_GROUND;
    return YOMP_STRIDE_SLID;
}

yomp_vec3 yomp_glide(yomp_mover *mover, yomp_vec3 motion) {
    slide slid;
    if (!yomp_gather_stride(mover, motion, 0, 0) ||
        !find_slide(&(yomp_travel){.mover = mover}, motion, vec3(0, 0, 0), &slid))
        return vec3(0, 0, 0);
    yomp_shift(mover->body, slid.at);
    return slid.at;
}

yomp_stride yomp_walk_wedged(yomp_travel *travel, yomp_vec3 motion) {
    const float hardest_press = 2, spare_press = 0.25f, least_progress_out = 0.1f;
    yomp_mover *mover = travel->mover;
    yomp_body *body = mover->body;
    yomp_vec3 up = body->ground_normal;
    if (vec3_dot(motion, motion) < FLT_MIN)
        return YOMP_STRIDE_FREE;
    motion.y = yomp_rise_along(up, motion);
    // Pressed into the crease hard enough that walking at either side cannot climb it.
    float press = min_float(1 / mover->facts.tuning->slope_tangent, hardest_press) + spare_press;
    yomp_vec3 pressed = vec3_add_scaled(motion, up, -press * vec3_length(motion) - LANDING_RANGE);
    slide slid;
    if (vec3_length(pressed) > 0.5f * body->radius || !yomp_gather_stride(mover, pressed, LANDING_RANGE, 0) ||
        !find_slide(travel, pressed, up, &slid))
        return YOMP_STRIDE_STUCK;
    if (slid.planes.count == 1) {
        yomp_leave_ground(body, 0);
        body->walked_off = true;
        return yomp_fly(travel, vec3_flat(motion));
    }
    if (stand_after_slide(mover, &slid))
        return YOMP_STRIDE_SLID;
    body->velocity.y = yomp_rise_along(up, body->velocity);
    lose_blocked_speed(mover, &slid, up);
    bool held = stand_wedged(mover, &slid);
    // It stays exactly where it is rather than shake: going backward, in the play of the touching depth, or
    // squeezed up out of the crease.
    float progress = vec3_dot(slid.at, motion) / vec3_dot(motion, motion);
    bool slight = vec3_length(slid.at) <= 4 * YOMP_TOUCH_DEPTH;
    if (progress <= 0 || (progress < 0.5f && slight) || (progress < least_progress_out && !held)) {
        body->velocity = vec3(0, 0, 0);
        return YOMP_STRIDE_SLID;
    }
    yomp_shift(body, slid.at);
    if (!held) {
        yomp_leave_ground(body, min_float(body->velocity.y, 0));
        body->walked_off = true;
    }
    return YOMP_STRIDE_SLID;
}
