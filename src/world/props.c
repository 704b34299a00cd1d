// The props' part of a tick: who is awake, who is near whom, and the order of a step.
#include "base/hash.h"
#include "world/prop_solver.h"

/// A slower tick is cut into steps.
#define LEAST_STEPS_A_SECOND 60
/// Radians a second. A box that turned further in a step would swing its corners past its contacts.
#define FASTEST_TUMBLE 30.0f
/// A prop is still while none of it moves faster than this on average, in m/s.
#define STILL_SPEED 0.005f
/// Seconds of that before any sleeps, so that none does at the top of a throw.
#define SHORTEST_STILL 0.1f
/// The change in gravity that wakes a prop, in m/s².
#define FELT_GRAVITY 1e-3f

enum {
    MOST_ROUNDS = 4, ///< Of finding contacts and solving them, in one step.
    CONTACTS_FOR_EACH = 64,
    SPARE_CONTACTS = 256,
    MOST_CONTACTS = 1 << 14,
};

bool yomp_make_room_for_props(yomp_world *world) {
    size_t things = world->level->things.count, props = 0;
    for (size_t i = 0; i < things; i++)
        props += world->level->things.items[i].kind == YOMP_PROP;
    if (!props)
        return true;
    if (!world->prop_solver)
        world->prop_solver = yomp_allocate_zeroed(1, sizeof *world->prop_solver);
    yomp_prop_solver *solver = world->prop_solver;
    size_t contacts = SPARE_CONTACTS + CONTACTS_FOR_EACH * props;
    return solver && YOMP_RESERVE(solver->bodies, things) && YOMP_RESERVE(solver->stirred, props) &&
           YOMP_RESERVE(solver->contacts, contacts < MOST_CONTACTS ? contacts : MOST_CONTACTS);
}

void yomp_free_props(yomp_world *world) {
    yomp_prop_solver *solver = world->prop_solver;
    if (!solver)
        return;
    yomp_free(solver->bodies.items);
    yomp_free(solver->stirred.items);
    yomp_free(solver->contacts.items);
    yomp_free(solver);
}

yomp_bounds yomp_bounds_of_prop(const yomp_thing *prop, const yomp_transform *at, float more) {
    yomp_vec3 extent = prop->half;
    if (!yomp_is_round(prop))
        extent = vec3(yomp_box_reach(prop->half, transform_to_local(at, vec3(1, 0, 0))),
                      yomp_box_reach(prop->half, transform_to_local(at, vec3(0, 1, 0))),
                      yomp_box_reach(prop->half, transform_to_local(at, vec3(0, 0, 1))));
    extent = vec3_add(extent, vec3(more, more, more));
    return (yomp_bounds){point_add(at->origin, vec3_scale(extent, -1)), point_add(at->origin, extent)};
}

// ---- Sleep

/// Changes when anything that could bear on it comes, goes or moves, other than gravity.
static uint32_t digest_surroundings(yomp_prop_solver *solver, yomp_rigid *body) {
    const yomp_world *world = solver->world;
    const unsigned kinds = YOMP_SOLID_PIECES | 1u << YOMP_WATER | 1u << YOMP_ZONE;
    yomp_bounds box = yomp_bounds_of(body, YOMP_PROP_MARGIN);
    uint64_t digest = world->level->hash + yomp_digest_characters(solver, body);
    uint32_t cursor = 0;
    for (int i; (i = yomp_next_piece(yomp_pieces_of(world), &box, kinds, &cursor)) >= 0;) {
        const yomp_thing *thing = &world->level->things.items[i];
        const yomp_thing_state *state = &world->things.items[i];
        if (thing->kind == YOMP_ZONE && !(thing->pushes && thing->props))
            continue;
        // A prop that moves wakes its island, so its place need not count.
        const float traits[] = {thing->density, thing->flow.x,   thing->flow.y,  thing->flow.z,
                                thing->speed,   thing->axis.x,   thing->axis.y,  thing->acceleration,
                                thing->axis.z,  thing->friction, thing->ballast, thing->rolling_friction};
        uint64_t seen = yomp_hash((uint64_t)state->surface << 32 | state->home_hash, traits, sizeof traits);
        digest += thing->kind == YOMP_PROP ? seen : yomp_hash(seen, &state->at, sizeof state->at);
    }
    return (uint32_t)digest;
}

/// Any change starts its wait for sleep again, whether it is asleep yet or not.
static void look_around(yomp_prop_solver *solver, yomp_rigid *body) {
    yomp_thing_state *state = body->state;
    state->asleep &= body->thing->sleeps;
    if (state->still == 0 || !body->thing->sleeps)
        return;
    uint32_t surroundings = digest_surroundings(solver, body);
    yomp_vec3 gravity = yomp_gravity_at(solver->world->level, state->at.origin);
    if (surroundings == state->surroundings && vec3_length(vec3_sub(gravity, state->gravity)) <= FELT_GRAVITY)
        return;
    state->still = 0;
    state->asleep = false;
    state->surroundings = surroundings;
    state->gravity = gravity;
}

static float speed_of(const yomp_rigid *body, yomp_rates motion) {
    return vec3_length(motion.velocity) + vec3_length(motion.spin) * vec3_length(body->thing->half);
}

static yomp_rates change_between(yomp_rates from, yomp_rates to) {
    return (yomp_rates){vec3_sub(to.velocity, from.velocity), vec3_sub(to.spin, from.spin)};
}

/// An island sleeps as one.
static void doze(yomp_rigid *island) {
    YOMP_EACH_IN_ISLAND (body, island) {
        const yomp_thing_state *state = body->state;
        if (!body->thing->sleeps || state->still < max_float(body->thing->sleep_after, SHORTEST_STILL))
            return;
    }
    YOMP_EACH_IN_ISLAND (body, island) {
        yomp_thing_state *state = body->state;
        state->asleep = true;
        state->velocity = state->spin = vec3(0, 0, 0);
    }
}

// ---- Islands

static void foresee(const yomp_prop_solver *solver, yomp_rigid *body, yomp_rates motion) {
    body->foreseen = motion;
    yomp_approach approach = yomp_approach_of(solver, body, vec3(0, 0, 0));
    body->reach = approach.margin + vec3_length(approach.motion);
}

static void stir(yomp_prop_solver *solver, uint32_t index) {
    yomp_rigid *body = &solver->bodies.items[index];
    body->stirred = true;
    body->state->asleep = false;
    body->leader = body->next = body;
    body->now = (yomp_rates){body->state->velocity, body->state->spin};
    body->reach = YOMP_PROP_MARGIN;
    yomp_apply_forces(solver, body);
    foresee(solver, body, body->start);
    solver->stirred.items[solver->stirred.count++] = index;
}

static void join(yomp_rigid *first, yomp_rigid *second) {
    first = yomp_island_of(first);
    second = yomp_island_of(second);
    if (first == second)
        return;
    yomp_rigid *next = first->next;
    first->next = second->next;
    second->next = next;
    second->leader = first;
}

/// Those that are awake take part, and with them all that they may touch.
static void form_islands(yomp_prop_solver *solver) {
    solver->stirred.count = 0;
    for (uint32_t i = 0; i < solver->bodies.count; i++) {
        yomp_rigid *body = &solver->bodies.items[i];
        body->stirred = false;
        if (body->thing->kind == YOMP_PROP && body->state->on && !body->state->asleep)
            stir(solver, i);
    }
    for (size_t turn = 0; turn < solver->stirred.count; turn++) {
        yomp_rigid *body = &solver->bodies.items[solver->stirred.items[turn]];
        yomp_bounds box = yomp_bounds_of(body, 2 * body->reach);
        uint32_t cursor = 0;
        for (int i;
             (i = yomp_next_piece(yomp_pieces_of(solver->world), &box, YOMP_LOOSE_PIECE, &cursor)) >= 0;) {
            if (!solver->bodies.items[i].stirred)
                stir(solver, (uint32_t)i);
            join(body, &solver->bodies.items[i]);
        }
    }
}

// ---- A step

/// Whether its contacts have sent it further off its foreseen way than its margin covers.
static bool has_swerved(const yomp_prop_solver *solver, const yomp_rigid *body) {
    yomp_rates change = change_between(body->foreseen, body->now);
    change.spin = yomp_is_round(body->thing) ? vec3(0, 0, 0) : change.spin;
    return speed_of(body, change) * solver->seconds > yomp_approach_of(solver, body, vec3(0, 0, 0)).margin;
}

/// False if there were not enough rounds to find all that lies on the ways that it chose.
static bool resolve(yomp_prop_solver *solver, yomp_rigid *island) {
    solver->contacts.count = 0;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        size_t known = solver->contacts.count;
        YOMP_EACH_IN_ISLAND (body, island)
            yomp_find_level_contacts(solver, body);
        YOMP_EACH_IN_ISLAND (body, island) {
            yomp_find_character_contacts(solver, body, round == 0);
            if (body->next != body)
                yomp_find_prop_contacts(solver, body);
        }
        yomp_solve_contacts(solver, known);
        bool swerved = false;
        YOMP_EACH_IN_ISLAND (body, island)
            swerved |= has_swerved(solver, body);
        if (!swerved)
            return true;
        YOMP_EACH_IN_ISLAND (body, island)
            foresee(solver, body, body->now);
    }
    return false;
}

static yomp_rates limited(const yomp_rigid *body, yomp_rates motion) {
    return (yomp_rates){
        vec3_limit(motion.velocity, YOMP_MAX_SPEED),
        vec3_limit(motion.spin, yomp_is_round(body->thing) ? YOMP_MAX_SPEED : FASTEST_TUMBLE)};
}

static void move(const yomp_prop_solver *solver, yomp_rigid *body, bool foreseen) {
    yomp_transform *at = &body->state->at;
    yomp_rates motion = limited(body, body->now);
    // The mean of both ends makes a free arc exact.
    if (body->flies && speed_of(body, change_between(body->free, body->now)) == 0)
        motion.velocity = vec3_lerp(body->start.velocity, motion.velocity, 0.5f);
    yomp_vec3 way = vec3_scale(motion.velocity, solver->seconds);
    yomp_point origin = point_add(at->origin, foreseen ? way : vec3_limit(way, YOMP_PROP_MARGIN));
    yomp_transform turn = yomp_transform_about(
        point_of(vec3_scale(motion.spin, solver->seconds * (float)YOMP_DEGREES_PER_RADIAN)));
    turn = transform_compose(&turn, at);
    turn.origin = point_in_range(origin) ? origin : at->origin;
    *at = turn;
}

/// A jammed heap can tremble in place for ever, so on dry land it is enough to get nowhere.
static void note_motion(const yomp_prop_solver *solver, yomp_rigid *body) {
    yomp_thing_state *state = body->state;
    const yomp_transform *at = &state->at, *since = &state->goal;
    yomp_rates motion = limited(body, body->now);
    double turned = max_double(point_distance(at->x, since->x), point_distance(at->y, since->y));
    double strayed = point_distance(at->origin, since->origin) + turned * vec3_length(body->thing->half);
    bool still = strayed < STILL_SPEED * clamp_float(body->thing->sleep_after, SHORTEST_STILL, 1) &&
                 (!body->wet || speed_of(body, motion) < STILL_SPEED);
    state->still = still ? state->still + solver->seconds : 0;
    state->goal = still ? *since : *at;
    state->velocity = motion.velocity;
    state->spin = motion.spin;
}

static void step_island(yomp_prop_solver *solver, yomp_rigid *island) {
    bool foreseen = resolve(solver, island);
    YOMP_EACH_IN_ISLAND (body, island)
        body->kept = body->now;
    yomp_part_overlaps(solver);
    YOMP_EACH_IN_ISLAND (body, island) {
        move(solver, body, foreseen);
        body->now = body->kept;
    }
    yomp_rebound(solver);
    YOMP_EACH_IN_ISLAND (body, island)
        note_motion(solver, body);
}

static yomp_rigid *stirred_at(const yomp_prop_solver *solver, size_t turn) {
    return &solver->bodies.items[solver->stirred.items[turn]];
}

static bool leads_an_island(const yomp_rigid *body) {
    return body->leader == body;
}

/// So that the tree finds them where they now are.
static void show_props(const yomp_prop_solver *solver) {
    const yomp_pieces *pieces = yomp_pieces_of(solver->world);
    for (size_t i = 0; i < solver->stirred.count; i++) {
        pieces->items[solver->stirred.items[i]].at = stirred_at(solver, i)->state->at;
        yomp_note_piece_changed(pieces, solver->stirred.items[i]);
    }
    yomp_refit_tree(pieces);
}

void yomp_step_props(yomp_world *world) {
    yomp_prop_solver *solver = world->prop_solver;
    int steps = (int)-yomp_floor(-LEAST_STEPS_A_SECOND / world->clock.hz);
    size_t contacts = SPARE_CONTACTS;
    solver->world = world;
    solver->seconds = (float)(1 / (world->clock.hz * steps));
    solver->bodies.count = world->things.count;
    for (uint32_t i = 0; i < world->things.count; i++) {
        yomp_rigid *body = &solver->bodies.items[i];
        *body = (yomp_rigid){.thing = &world->level->things.items[i], .state = &world->things.items[i]};
        if (body->thing->kind != YOMP_PROP || !body->state->on)
            continue;
        contacts += CONTACTS_FOR_EACH;
        look_around(solver, body);
    }
    solver->most_contacts = contacts < MOST_CONTACTS ? contacts : MOST_CONTACTS;
    for (int step = 0; step < steps; step++) {
        solver->elapsed = (float)step * solver->seconds;
        form_islands(solver);
        if (!solver->stirred.count)
            return;
        for (size_t i = 0; i < solver->stirred.count; i++)
            if (leads_an_island(stirred_at(solver, i)))
                step_island(solver, stirred_at(solver, i));
        show_props(solver);
    }
    for (size_t i = 0; i < solver->stirred.count; i++)
        yomp_lead_pushers(solver, stirred_at(solver, i));
    for (size_t i = 0; i < solver->stirred.count; i++)
        if (leads_an_island(stirred_at(solver, i)))
            doze(stirred_at(solver, i));
}
