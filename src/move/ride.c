// Riding on solids that move, and being pushed by them.
#include "move/travel.h"

/// As shares of the radius: how far things close in between two looks, and the furthest that one look pushes.
#define CLOSING 0.3f
#define FURTHEST_PUSH 0.9f
/// Metres a second at which something must come toward a character to be blamed for crushing it.
#define LEAST_CLOSING 1e-4f

enum { MOST_LOOKS = 256 };

static yomp_point lower_centre(const yomp_body *body) {
    return yomp_body_point(body, vec3(0, body->radius, 0));
}

yomp_vec3 yomp_velocity_of(const yomp_body *body, const yomp_piece *piece) {
    return vec3_limit(axes_to_local(&body->axes, yomp_piece_velocity(piece, body->position)), YOMP_MAX_SPEED);
}

void yomp_take_support(yomp_mover *mover, uint32_t triangle) {
    yomp_body *body = mover->body;
    const yomp_mesh *mesh = &mover->terrain->mesh;
    int piece = yomp_piece_of(mesh, triangle);
    yomp_vec3 before = body->carried;
    body->support = (uint16_t)(piece + 1);
    body->carried = piece < 0 ? vec3(0, 0, 0) : yomp_velocity_of(body, &mesh->pieces.items[piece]);
    if (body->mode == YOMP_IN_AIR)
        body->velocity = vec3_add(body->velocity, vec3_flat(vec3_sub(before, body->carried)));
}

/// The furthest that any solid nearby has closed in on a body that is carried by `carry`. Negative if none
/// moved.
static float find_closing(yomp_mover *mover, yomp_vec3 carry) {
    yomp_body *body = mover->body;
    const yomp_pieces *pieces = &mover->terrain->mesh.pieces;
    yomp_point ends[] = {lower_centre(body), yomp_body_point(body, vec3(0, body->height - body->radius, 0))};
    float reach = 2 * body->radius + vec3_length(carry),
          closing = vec3_is_zero(carry) ? -1 : vec3_length(carry);
    yomp_bounds box =
        yomp_join_bounds(yomp_bounds_around(ends[0], reach), yomp_bounds_around(ends[1], reach));
    uint32_t cursor = 0;
    for (int i; (i = yomp_next_piece(pieces, &box, YOMP_SOLID_PIECES, &cursor)) >= 0;) {
        const yomp_piece *piece = &pieces->items[i];
        body->unsettled |= piece->changed;
        for (int end = 0; piece->moved && end < YOMP_COUNT(ends); end++)
            closing = max_float(
                closing,
                vec3_length(vec3_sub(point_sub(yomp_piece_carries(piece, ends[end]), ends[end]), carry)));
    }
    return closing;
}

bool yomp_may_be_shoved(const yomp_body *body, const yomp_pieces *pieces) {
    if (body->support && pieces->items[body->support - 1].moved)
        return true;
    if (!(pieces->tree->kinds & YOMP_STIRRING_PIECE))
        return false;
    // Wider than the box that find_closing asks about.
    yomp_capsule_line line = yomp_line_of(body);
    yomp_bounds box = yomp_bounds_along(line.from, line.along, 2 * body->radius + YOMP_PLACING_RANGE);
    return yomp_next_piece(pieces, &box, YOMP_STIRRING_PIECE, &(uint32_t){0}) >= 0;
}

static void blame(yomp_shove *shove, int piece) {
    for (int i = 0; i < shove->culprit_count; i++)
        if (shove->culprits[i] == piece)
            return;
    if (shove->culprit_count < YOMP_COUNT(shove->culprits))
        shove->culprits[shove->culprit_count++] = piece;
}

static void find_culprits(yomp_mover *mover, yomp_shove *shove) {
    const yomp_body *body = mover->body;
    const yomp_mesh *mesh = &mover->terrain->mesh;
    float margin = FURTHEST_PUSH * body->radius;
    yomp_touch touch;
    if (yomp_gather_around(mover, vec3(-margin, -margin, -margin), vec3(margin, margin, margin)))
        yomp_overlap_at(mover, vec3(0, 0, 0), &touch);
    for (int row = 0; row < mover->nearby->count; row++) {
        touch = yomp_touch_at(mover->nearby, row);
        int piece = yomp_piece_of(mesh, touch.triangle);
        if (piece < 0 || !mesh->pieces.items[piece].moved || touch.measure > body->radius + margin)
            continue;
        yomp_vec3 velocity =
            yomp_piece_velocity(&mesh->pieces.items[piece], yomp_body_point(body, touch.point));
        if (touch.measure < body->radius - YOMP_TOUCH_DEPTH ||
            vec3_dot(axes_to_local(&body->axes, velocity), touch.normal) > LEAST_CLOSING)
            blame(shove, piece);
    }
    if (!shove->culprit_count && body->support)
        blame(shove, body->support - 1);
}

/// The solids go through the tick in steps too short to pass the capsule's skin, and it gives way to each.
static bool give_way(yomp_mover *mover, yomp_point carried_to, float closing, yomp_shove *shove) {
    yomp_body *body = mover->body;
    yomp_point start = body->position;
    int looks = 1 + (int)min_float(closing / (CLOSING * body->radius), MOST_LOOKS);
    bool room = true;
    for (int look = 1; look <= looks && room; look++) {
        body->position = look == looks ? carried_to : point_lerp(start, carried_to, (double)look / looks);
        body->position = yomp_body_point(body, shove->pushed);
        mover->nearby->lag = 1 - (float)look / (float)looks;
        yomp_touch touch;
        yomp_vec3 push = vec3(0, 0, 0);
        if (!yomp_probe(mover, push, body->radius, body->height, &touch))
            continue;
        int piece = yomp_piece_of(&mover->terrain->mesh, touch.triangle);
        shove->pusher = piece < 0 ? shove->pusher : piece;
        room = yomp_push_out(mover, &push, body->radius, body->height) &&
               vec3_length(push) <= FURTHEST_PUSH * body->radius;
        if (!room)
            find_culprits(mover, shove);
        shove->pushed = vec3_add(shove->pushed, push);
        yomp_shift(body, push);
    }
    mover->nearby->lag = 0;
    body->position = room ? body->position : start;
    return room;
}

bool yomp_make_way(yomp_mover *mover, yomp_shove *shove) {
    yomp_body *body = mover->body;
    const yomp_piece *support = body->support ? &mover->terrain->mesh.pieces.items[body->support - 1] : NULL;
    *shove = (yomp_shove){.pusher = -1};
    body->unsettled |= body->support && (support->changed || !support->kind);
    // The centre of the round bottom keeps its distance from a floor that tilts.
    yomp_point centre = lower_centre(body),
               moved = body->support && support->kind ? yomp_piece_carries(support, centre) : centre;
    yomp_point carried_to = {body->position.x + (moved.x - centre.x), body->position.y + (moved.y - centre.y),
                             body->position.z + (moved.z - centre.z)};
    yomp_vec3 carry = point_sub(moved, centre);
    float closing = find_closing(mover, carry);
    if (closing < 0)
        return true;
    // One that was in a solid to begin with is left for settling.
    mover->nearby->lag = 1;
    bool stuck = body->unsettled && !yomp_fits(mover, vec3(0, 0, 0), body->radius, body->height);
    mover->nearby->lag = 0;
    if (stuck) {
        body->position = carried_to;
        return true;
    }
    shove->stirred = true;
    shove->carried = axes_to_local(&body->axes, carry);
    return give_way(mover, carried_to, closing, shove);
}

static void turn_with(yomp_mover *mover, const yomp_piece *support) {
    yomp_body *body = mover->body;
    if (!support->leapt && support->kind)
        body->carried = yomp_velocity_of(body, support);
    if (!support->moved || vec3_is_zero(support->spin))
        return;
    yomp_point back = transform_direction(
        &support->at, transform_undo_direction(&support->before, point_of(body->axes.back)));
    body->turned = vec3_yaw(axes_to_local(&body->axes, vec3_scale(vec3_of(back), -1)));
    yomp_turn turn = yomp_turn_of(body->turned);
    body->facing = (float)yomp_wrap_degrees(body->facing + body->turned);
    body->velocity = vec3_turn(body->velocity, turn);
    body->wall_normal = vec3_turn(body->wall_normal, turn);
}

/// What was hit in the air goes on at least as fast as what hit it, and lands on that if it can.
static void take_blow(yomp_mover *mover, const yomp_shove *shove) {
    yomp_body *body = mover->body;
    yomp_vec3 away = vec3_unit(shove->pushed),
              pusher = yomp_velocity_of(body, &mover->terrain->mesh.pieces.items[shove->pusher]);
    float closing = vec3_dot(vec3_sub(pusher, vec3_add(body->velocity, body->carried)), away);
    if (closing <= 0)
        return;
    if (body->mode == YOMP_IN_AIR && away.y > 0 && yomp_refoot(mover, YOMP_PLACING_RANGE))
        yomp_note_landing(mover, closing);
    else
        body->velocity = vec3_add_scaled(body->velocity, away, closing);
}

void yomp_ride(yomp_mover *mover) {
    yomp_body *body = mover->body;
    yomp_shove shove;
    body->turned = 0;
    mover->ridden = vec3(0, 0, 0);
    if (!yomp_make_way(mover, &shove))
        return;
    mover->ridden = shove.carried;
    if (body->support)
        turn_with(mover, &mover->terrain->mesh.pieces.items[body->support - 1]);
    if (!shove.stirred || body->mode == YOMP_CLIMBING)
        return;
    if (body->mode != YOMP_ON_GROUND && shove.pusher >= 0)
        take_blow(mover, &shove);
    else if (body->mode == YOMP_ON_GROUND &&
             !yomp_refoot(mover,
                          YOMP_PLACING_RANGE + vec3_length(shove.pushed) * yomp_steepest_tangent(mover)))
        yomp_leave_ground(body, 0);
}
