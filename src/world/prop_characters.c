// What characters do to props: they weigh on them, stop them and push them.
#include "base/hash.h"
#include "world/prop_solver.h"

/// Newtons that a character can push with, for each of its kilograms.
#define STRENGTH 10.0f
/// Metres a second squared by which it holds back a prop that presses on it.
#define FIRMNESS 50.0f
/// Metres within which it has its hands on a prop.
#define ARMS_REACH 0.03f
/// A touch whose normal has less than this across the character's up is from above or below, and no push.
#define LEAST_ACROSS 0.3f

/// Times that the nearest points of a capsule and a box are refined.
enum { REFINEMENTS = 4 };

/// A prop, and one character after another.
typedef struct meeting {
    yomp_prop_solver *solver;
    yomp_rigid *prop;
    void (*visit)(struct meeting *);
    yomp_character *character;
    float mass;
    bool rides;

    yomp_vec3 gravity;
    yomp_load *load;
    bool pushing;
    uint64_t digest;
} meeting;

static void visit_presence(void *context, const yomp_presence *presence) {
    meeting *met = context;
    yomp_world *world = met->solver->world;
    const yomp_mesh *mesh = &world->level->terrain.mesh;
    const yomp_tuning *tuning = &yomp_kit_at(world, presence->place)->tuning;
    yomp_rouse(world, presence->place);
    met->character = yomp_character_at(world, presence->place);
    met->mass = tuning->body.mass;
    met->rides = met->character->body.support == met->prop - met->solver->bodies.items + 1;
    if (yomp_steps(world, presence->place) &&
        yomp_packet_lanes(mesh, yomp_packet_at(mesh, met->prop->thing->first_packet), tuning->collision.body))
        met->visit(met);
}

static void visit_characters(meeting *met, float reach) {
    yomp_world *world = met->solver->world;
    yomp_point centre = met->prop->state->at.origin;
    if (world->count)
        yomp_visit_crowd(yomp_crowd_of(world), centre,
                         point_sub(yomp_bounds_of(met->prop, reach).high, centre), visit_presence, met);
}

/// Characters stay where the tick found them, so a prop looks for them back along its way.
static float reach_for(const yomp_prop_solver *solver, const yomp_rigid *prop) {
    const yomp_piece *piece = &yomp_pieces_of(solver->world)->items[prop - solver->bodies.items];
    return ARMS_REACH + prop->reach + (float)point_distance(piece->before.origin, prop->state->at.origin);
}

static void weigh(meeting *met) {
    if (!met->rides)
        return;
    const yomp_body *body = &met->character->body;
    const yomp_piece *piece = &yomp_pieces_of(met->solver->world)->items[body->support - 1];
    yomp_point foot =
        yomp_body_point(body, body->mode == YOMP_ON_GROUND ? body->ground_point : vec3(0, 0, 0));
    yomp_vec3 arm =
        vec3_of(transform_direction(&met->prop->state->at, transform_undo_point(&piece->before, foot)));
    yomp_axes frame = yomp_frame_of(met->prop);
    yomp_add_load(met->load, &frame, arm, met->mass,
                  vec3_scale(met->gravity, met->mass * (1 - body->submergence)));
}

void yomp_weigh_riders(yomp_prop_solver *solver, const yomp_rigid *body, yomp_vec3 gravity, yomp_load *load) {
    meeting met = {solver, (yomp_rigid *)body, weigh, .gravity = gravity, .load = load};
    visit_characters(&met, reach_for(solver, body));
}

/// The sphere of the capsule that is nearest to the prop, in the prop's frame. Beside an upright face it is
/// the one level with the centre, so that a crate slides and does not topple.
static yomp_block_shape nearest_sphere(const meeting *met, yomp_vec3 half, yomp_vec3 moved) {
    const yomp_body *body = &met->character->body;
    yomp_axes frame = yomp_frame_of(met->prop);
    yomp_capsule_line line = yomp_line_of(body);
    yomp_vec3 from =
        axes_to_local(&frame, vec3_add(point_sub(line.from, met->prop->state->at.origin), moved));
    yomp_vec3 along = axes_to_local(&frame, line.along), on_line = from, on_prop = vec3(0, 0, 0);
    for (int i = 0; i < REFINEMENTS && !vec3_is_zero(along); i++) {
        float share = vec3_dot(vec3_sub(on_prop, from), along) / vec3_dot(along, along);
        on_line = vec3_add_scaled(from, along, clamp_float(share, 0, 1));
        on_prop = yomp_within_box(on_line, half);
    }
    return (yomp_block_shape){on_line, axes_of_world(), {0, 0, 0}, body->radius};
}

/// What it would do by itself, were nothing in its way.
static yomp_vec3 wish_of(const yomp_character *character) {
    const yomp_body *body = &character->body;
    yomp_vec3 walk = vec3_scale(vec3_unit(character->intent.direction), body->wished_speed);
    return axes_to_world(&body->axes, vec3_add(walk, body->driven));
}

static yomp_vec3 drift_of(const yomp_body *body) {
    return axes_to_world(&body->axes, vec3_add(body->carried, body->conveyed));
}

/// Finds where it has its hands on the prop, with a normal that is level for it. False if it is not pushing.
static bool find_grip(const meeting *met, yomp_patch *patch) {
    const yomp_body *body = &met->character->body;
    const yomp_prop_solver *solver = met->solver;
    if (met->rides || met->mass == 0 || body->mode == YOMP_CLIMBING)
        return false;
    yomp_axes frame = yomp_frame_of(met->prop);
    yomp_vec3 drift = drift_of(body), up = axes_to_local(&frame, body->axes.up);
    yomp_approach still = yomp_approach_of(solver, met->prop, met->prop->foreseen.velocity);
    // It is taken to have kept up with the prop so far in this tick.
    const yomp_piece *piece = &yomp_pieces_of(solver->world)->items[met->prop - solver->bodies.items];
    yomp_block_shape sphere =
        nearest_sphere(met, still.half, point_sub(met->prop->state->at.origin, piece->before.origin));
    still.margin = ARMS_REACH;
    if (!yomp_meet_block(&still, &sphere, patch))
        return false;
    yomp_vec3 across = vec3_across(patch->normal, up);
    patch->normal = vec3_unit(across);
    patch->spots[0].gap = 0;
    if (still.radius > 0)
        patch->spots[0].at = vec3_scale(patch->normal, -still.radius);
    return vec3_length(across) > LEAST_ACROSS &&
           vec3_dot(vec3_add(wish_of(met->character), drift), axes_to_world(&frame, patch->normal)) > 0;
}

/// What it stands on is pushed back, so that nobody drives a raft by leaning on its cargo.
static void push(meeting *met) {
    yomp_patch patch;
    if (!find_grip(met, &patch))
        return;
    const yomp_body *body = &met->character->body;
    yomp_rigid *under = body->support ? &met->solver->bodies.items[body->support - 1] : NULL;
    under = under && under->stirred && yomp_island_of(under) == yomp_island_of(met->prop) ? under : NULL;
    yomp_vec3 velocity = vec3_add(wish_of(met->character), under ? vec3(0, 0, 0) : drift_of(body));
    yomp_add_contacts(met->solver,
                      (yomp_prop_contact){.first = met->prop,
                                          .second = under,
                                          .surface.velocity = velocity,
                                          .strongest = STRENGTH * met->mass * met->solver->seconds},
                      &patch);
}

/// It stands like a post, but makes room as it moves away. It holds back the prop's own momentum and weight,
/// and little more: a post that never gave would squirt the prop out from before a moving wall.
static void block(meeting *met) {
    const yomp_body *body = &met->character->body;
    yomp_vec3 velocity = axes_to_world(&body->axes, yomp_whole_velocity(body));
    yomp_approach approach = yomp_approach_of(met->solver, met->prop, velocity);
    yomp_block_shape sphere = nearest_sphere(met, approach.half, vec3_scale(velocity, met->solver->elapsed));
    yomp_patch patch;
    if (!yomp_meet_block(&approach, &sphere, &patch))
        return;
    yomp_axes frame = yomp_frame_of(met->prop);
    yomp_vec3 normal = axes_to_world(&frame, patch.normal);
    float closing = max_float(-vec3_dot(met->prop->foreseen.velocity, normal), 0);
    float stopped = closing * (1 + met->prop->thing->bounce) + FIRMNESS * met->solver->seconds;
    patch.spots[0].gap = max_float(patch.spots[0].gap, 0);
    yomp_add_contacts(
        met->solver,
        (yomp_prop_contact){.first = met->prop,
                            .surface.velocity = vec3_scale(normal, min_float(vec3_dot(velocity, normal), 0)),
                            .bounce = met->prop->thing->bounce,
                            .strongest = stopped / met->prop->inverse_mass},
        &patch);
}

static void touch(meeting *met) {
    if (met->pushing)
        push(met);
    if (!met->rides)
        block(met);
}

void yomp_find_character_contacts(yomp_prop_solver *solver, yomp_rigid *body, bool pushing) {
    visit_characters(&(meeting){solver, body, touch, .pushing = pushing}, reach_for(solver, body));
}

static void lead(meeting *met) {
    yomp_patch patch;
    if (!find_grip(met, &patch))
        return;
    yomp_body *body = &met->character->body;
    yomp_axes frame = yomp_frame_of(met->prop);
    yomp_vec3 way = axes_to_world(&frame, patch.normal), own_way = axes_to_local(&body->axes, way);
    float speed = min_float(vec3_dot(vec3_sub(met->prop->state->velocity, drift_of(body)), way),
                            vec3_dot(wish_of(met->character), way) - vec3_dot(body->driven, own_way));
    if (speed > 0)
        body->velocity =
            vec3_add_scaled(body->velocity, own_way, max_float(speed - vec3_dot(body->velocity, own_way), 0));
}

void yomp_lead_pushers(yomp_prop_solver *solver, yomp_rigid *body) {
    visit_characters(&(meeting){solver, body, .visit = lead}, reach_for(solver, body));
}

/// To the centimetre, or a prop that trembles would be woken by the rider that it shakes.
static double noticed(double metres) {
    return yomp_floor(100 * metres + 0.5);
}

static void digest(meeting *met) {
    const yomp_body *body = &met->character->body;
    yomp_approach still = yomp_approach_of(met->solver, met->prop, met->prop->foreseen.velocity);
    yomp_block_shape sphere = nearest_sphere(met, still.half, vec3(0, 0, 0));
    still.margin = ARMS_REACH;
    if (!met->rides && !yomp_meet_block(&still, &sphere, &(yomp_patch){0}))
        return;
    yomp_vec3 wish = wish_of(met->character);
    yomp_point at = body->position;
    const double seen[] = {noticed(at.x), noticed(at.y), noticed(at.z), wish.x,    wish.y,
                           wish.z,        body->height,  met->mass,     met->rides};
    met->digest += yomp_hash(0, seen, sizeof seen);
}

uint64_t yomp_digest_characters(yomp_prop_solver *solver, yomp_rigid *body) {
    meeting met = {solver, body, .visit = digest};
    visit_characters(&met, ARMS_REACH);
    return met.digest;
}
