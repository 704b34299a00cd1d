// One character's movement for one tick. All vectors here are in the character's own frame, where y is up.
#ifndef YOMP_MOVE_MOVE_H
#define YOMP_MOVE_MOVE_H

#include "base/maths.h"
#include "collide/query.h"
#include "rules/facts.h"

/// Metres a second above which a character is `moving`.
#define YOMP_MOVING_SPEED 0.1f

typedef enum yomp_mode { YOMP_ON_GROUND, YOMP_IN_AIR } yomp_mode;

typedef struct yomp_surface {
    yomp_origin origin;
    float acceleration, braking, speed, noise, max_slope;
    yomp_vec3 conveyor;
    bool slippery;

    yomp_key key;
    float slope_cosine; ///< Negative where the character's own limit applies.
} yomp_surface;

typedef struct yomp_material {
    uint16_t surface;
    yomp_vec3 colour;
} yomp_material;

/// What characters move over. Surface 0 is the default.
typedef struct yomp_terrain {
    yomp_mesh mesh;
    YOMP_ARRAY(yomp_material) materials;
    YOMP_ARRAY(yomp_surface) surfaces;
    float steepest_tangent; ///< Of any surface's own slope limit.
} yomp_terrain;

static inline uint16_t yomp_surface_of(const yomp_terrain *terrain, uint32_t triangle) {
    return terrain->surfaces.count == 1
               ? 0
               : terrain->materials.items[yomp_mesh_material(&terrain->mesh, triangle)].surface;
}

static inline const yomp_surface *yomp_surface_at(const yomp_terrain *terrain, uint32_t triangle) {
    return &terrain->surfaces.items[yomp_surface_of(terrain, triangle)];
}

/// Part of the state: plain bytes, with no padding.
typedef struct yomp_body {
    yomp_point position;
    yomp_axes axes;
    yomp_vec3 velocity;      ///< Its own. On the ground, y is its rate of climb.
    yomp_vec3 conveyed;      ///< What the ground adds.
    yomp_vec3 driven;        ///< What actions added on the last tick.
    yomp_vec3 ground_normal; ///< Of the face underfoot, even when only its edge is touched.
    yomp_vec3 ground_point;  ///< From the feet.
    yomp_vec3 wall_normal;
    float radius, height;
    float facing, turn_left; ///< Degrees.
    float lean;              ///< From -1 (left) to 1.
    float eye, eye_aside;    ///< Above the feet, and to the right of the view.
    float wished_speed, impact_speed;
    float startup;      ///< Seconds of input since a standstill.
    float judged_slope; ///< The limit, and a digest of the layers, that its footing was found under.
    uint32_t judged_layers;
    uint32_t air_ticks;  ///< Since it last stood.
    uint16_t wall_ticks; ///< Left until the wall is forgotten.
    uint16_t jump_ticks; ///< Left until a waiting press of jump lapses.
    uint16_t surface;
    uint8_t mode, stance, gait;
    uint8_t air_jumps; ///< Used since it last stood.
    uint8_t wedged;    ///< Held up by several steep faces together.
    uint8_t unsettled; ///< Placed by hand, and not yet checked against the level.
    uint8_t walked_off, rising_from_jump;
    uint8_t aiming;
    uint8_t unused;
} yomp_body;

/// Another character, as of the start of the tick.
typedef struct yomp_neighbour {
    yomp_vec3 offset; ///< From these feet to those.
    float radius, height;
    bool blocks;   ///< Or else it pushes softly.
    bool is_elder; ///< Decides who goes which way when the two coincide.
} yomp_neighbour;

enum { YOMP_MAX_NEIGHBOURS = 24 };

typedef struct yomp_mover yomp_mover;

struct yomp_mover {
    yomp_facts facts; ///< First, so that the oracle can find the rest.
    yomp_body *body;
    const yomp_terrain *terrain;
    yomp_nearby *nearby;
    double seconds; ///< In a tick.
    float dt;       ///< The same, for geometry.
    float gravity;

    float yaw;           ///< Of the view.
    yomp_vec3 stick;     ///< The move input: x to the view's right, z to its back.
    yomp_vec3 direction; ///< The same, turned by the view.
    bool turn_locked;
    const char *jump_refusal; ///< Set on the tick that a press of jump lapses.

    /// Finds those whose capsules come within `reach` of this one. NULL where it meets nobody.
    int (*find_neighbours)(yomp_mover *mover, float reach, yomp_neighbour *found);
    /// Runs the profile's own ground model. False if it is faulty.
    bool (*ask_velocity)(yomp_mover *mover, const yomp_hook *hook, yomp_vec3 *velocity);
};

static inline bool yomp_is_held(const yomp_mover *mover, yomp_button button) {
    return yomp_has_bit(mover->facts.bits[YOMP_HELD], button);
}

static inline const yomp_surface *yomp_surface_under(const yomp_mover *mover) {
    return &mover->terrain->surfaces.items[mover->body->surface];
}

static inline yomp_point yomp_body_point(const yomp_body *body, yomp_vec3 offset) {
    return point_add(body->position, axes_to_world(&body->axes, offset));
}

/// Across the up axis, without what the ground adds.
static inline float yomp_body_speed(const yomp_body *body) {
    return vec3_length(vec3_flat(vec3_add(body->velocity, body->driven)));
}

/// Fresh at `position`, standing.
yomp_body yomp_new_body(const yomp_tuning *tuning, yomp_point position, yomp_axes axes, float yaw);
/// Puts it somewhere at a standstill. It finds its footing at once if it overlaps nothing, or else when it
/// next moves.
void yomp_place(yomp_mover *mover, yomp_point position);
/// Leaves any overlap, and finds its footing.
void yomp_settle(yomp_mover *mover);

/// Brings the flags that describe the body up to date.
void yomp_report_body(yomp_mover *mover);
/// Chooses the stance, aim and gait.
void yomp_take_stance(yomp_mover *mover);
void yomp_move(yomp_mover *mover);

void yomp_push(yomp_body *body, yomp_vec3 velocity);
/// Moves by an action's doing, sliding along what it meets.
void yomp_drive(yomp_mover *mover, yomp_vec3 motion);
/// Moves until it meets the level, and stops.
void yomp_blink(yomp_mover *mover, yomp_vec3 motion);

/// From the feet, with the lean.
yomp_vec3 yomp_eye_offset(const yomp_body *body, float yaw);
/// The range at which a footstep is heard.
float yomp_footstep_range(const yomp_mover *mover);
/// Why a press of jump would be refused now, or NULL: "condition", "cost", "zero" or "airborne".
const char *yomp_jump_obstacle(yomp_mover *mover);

#endif
