// The solver's scratch, and its parts. Nothing in here outlives a step.
#ifndef YOMP_WORLD_PROP_SOLVER_H
#define YOMP_WORLD_PROP_SOLVER_H

#include "world/prop_shapes.h"
#include "world/props.h"

/// How fast something moves and turns.
typedef struct yomp_rates {
    yomp_vec3 velocity, spin;
} yomp_rates;

/// While a heap is settled from the bottom up. One that is settled does not yield.
typedef enum yomp_tier { YOMP_UNSETTLED, YOMP_SETTLING, YOMP_SETTLED } yomp_tier;

/// A prop in one step. Vectors are along the world's axes.
typedef struct yomp_rigid {
    const yomp_thing *thing;
    yomp_thing_state *state;
    yomp_rates now;
    yomp_rates start;    ///< Before this step's forces.
    yomp_rates free;     ///< After them, and before any contact.
    yomp_rates foreseen; ///< What its contacts were last found for.
    yomp_rates kept;     ///< `now`, while that also holds the way out of overlaps.
    float inverse_mass;
    yomp_axes inverse_inertia; ///< The rows of a symmetric matrix.
    float reach;               ///< The furthest that it is expected to go.
    bool flies;                ///< Nothing bears on it but gravity.
    bool wet;
    bool stirred; ///< It takes part in this step.
    yomp_tier tier;
    struct yomp_rigid *leader; ///< Toward the one that stands for its island.
    struct yomp_rigid *next;   ///< Round its island.
} yomp_rigid;

typedef struct yomp_impulses {
    float pressure;
    yomp_vec3 rubbing;
    yomp_vec3 resistance; ///< To rolling.
} yomp_impulses;

/// A spot at which one prop presses on another, or on something that does not yield.
typedef struct yomp_prop_contact {
    yomp_rigid *first, *second; ///< The second may be NULL.
    yomp_vec3 normal;           ///< Toward the first.
    yomp_vec3 arms[2];          ///< From their centres.
    yomp_rates surface;         ///< Added to the second's motion there.
    float gap, friction, bounce;
    float rolling;   ///< Metres: the most torque against rolling, for each newton of pressure.
    float strongest; ///< Newton-seconds; 0 for no limit.

    // The solver's own.
    yomp_vec3 turns[2]; ///< The spin that each gains from a unit of pressure.
    float mass, sliding_mass, rolling_mass;
    float least_speed;
    float kept_pressure;
    bool idle; ///< The passes leave it out.
    yomp_impulses sum;
    yomp_impulses latest, trend; ///< What the last pass added, and where the passes are heading.
} yomp_prop_contact;

/// One for each world.
struct yomp_prop_solver {
    yomp_world *world;
    float seconds;                          ///< In a step.
    float elapsed;                          ///< Of the tick, before this step.
    YOMP_ARRAY(yomp_rigid) bodies;          ///< By thing.
    YOMP_ARRAY(uint32_t) stirred;           ///< Those in this step.
    YOMP_ARRAY(yomp_prop_contact) contacts; ///< Of one island.
    size_t most_contacts;
};

#define YOMP_EACH_IN_ISLAND(body, island)                                                                    \
    for (yomp_rigid * (body) = (island); (body); (body) = (body)->next == (island) ? NULL : (body)->next)

static inline yomp_rigid *yomp_island_of(yomp_rigid *body) {
    while (body->leader != body)
        body = body->leader = body->leader->leader;
    return body;
}

static inline bool yomp_is_round(const yomp_thing *prop) {
    return prop->shape == YOMP_SPHERE_SHAPE;
}

/// A sphere keeps to the world's, since it is the same in any.
static inline yomp_axes yomp_frame_of(const yomp_rigid *body) {
    const yomp_transform *at = &body->state->at;
    return yomp_is_round(body->thing) ? axes_of_world()
                                      : (yomp_axes){vec3_of(at->x), vec3_of(at->y), vec3_of(at->z)};
}

static inline yomp_vec3 yomp_velocity_at(yomp_rates motion, yomp_vec3 arm) {
    return vec3_add(motion.velocity, vec3_cross(motion.spin, arm));
}

static inline yomp_bounds yomp_bounds_of(const yomp_rigid *body, float more) {
    return yomp_bounds_of_prop(body->thing, &body->state->at, more);
}

// ---- prop_forces.c

/// Works out its inertia, and what zones, gravity, riders and water do to its motion in this step.
void yomp_apply_forces(yomp_prop_solver *solver, yomp_rigid *body);

// ---- prop_contacts.c

/// The prop, in its own frame, as it moves against something that has this velocity.
yomp_approach yomp_approach_of(const yomp_prop_solver *solver, const yomp_rigid *body, yomp_vec3 velocity);
/// Adds one like `contact` for each spot of a patch that is in the frame of its first.
void yomp_add_contacts(yomp_prop_solver *solver, yomp_prop_contact contact, const yomp_patch *patch);
void yomp_find_level_contacts(yomp_prop_solver *solver, yomp_rigid *body);
void yomp_find_prop_contacts(yomp_prop_solver *solver, yomp_rigid *body);

// ---- prop_characters.c

/// What bears on a prop, about its centre.
typedef struct yomp_load {
    float mass;
    yomp_vec3 inertia; ///< In its own frame.
    yomp_vec3 force, torque;
} yomp_load;

/// Adds a point mass at `arm`, and a force there.
void yomp_add_load(yomp_load *load, const yomp_axes *frame, yomp_vec3 arm, float mass, yomp_vec3 force);
void yomp_weigh_riders(yomp_prop_solver *solver, const yomp_rigid *body, yomp_vec3 gravity, yomp_load *load);
/// Characters stop a prop that comes at them. With `pushing`, those who walk into it also push.
void yomp_find_character_contacts(yomp_prop_solver *solver, yomp_rigid *body, bool pushing);
/// Lets those who push it keep the speed that it has, which walking into it would take from them.
void yomp_lead_pushers(yomp_prop_solver *solver, yomp_rigid *body);
/// Changes with anything that the characters beside it do to it.
uint64_t yomp_digest_characters(yomp_prop_solver *solver, yomp_rigid *body);

// ---- prop_impulses.c

/// Changes velocities so that no gap is more than closed in this step. Contacts from `first_new` are new.
void yomp_solve_contacts(yomp_prop_solver *solver, size_t first_new);
/// Adds the motion that takes props out of overlaps. It is for this step's move alone.
void yomp_part_overlaps(yomp_prop_solver *solver);
/// After the move: what has just hit something stops against it, or bounces.
void yomp_rebound(yomp_prop_solver *solver);

#endif
