// One character's movement for one tick. All vectors here are in the character's own frame, where y is up.
#ifndef YOMP_MOVE_MOVE_H
#define YOMP_MOVE_MOVE_H

#include "base/maths.h"
#include "collide/query.h"
#include "rules/facts.h"

/// Metres a second above which a character is `moving`.
#define YOMP_MOVING_SPEED 0.1f

typedef enum yomp_mode { YOMP_ON_GROUND, YOMP_IN_AIR, YOMP_CLIMBING, YOMP_SWIMMING } yomp_mode;
enum { YOMP_MANTLING = 1, YOMP_VAULTING };

typedef struct yomp_surface {
    yomp_origin origin;
    float acceleration, braking, speed, noise, max_slope;
    yomp_vec3 conveyor;
    bool slippery, climbable, ladder;

    yomp_key key;
    float slope_cosine; ///< Negative where the character's own limit applies.
} yomp_surface;

typedef struct yomp_material {
    uint16_t surface;
    yomp_vec3 colour;
    bool of_ladder;
} yomp_material;

/// What characters move over. Surface 0 is the default.
typedef struct yomp_terrain {
    yomp_mesh mesh;
    YOMP_ARRAY(yomp_material) materials;
    YOMP_ARRAY(yomp_surface) surfaces;
    float steepest_tangent; ///< Of any surface's own slope limit.
    bool has_ladders;
} yomp_terrain;

static inline uint16_t yomp_surface_of(const yomp_terrain *terrain, uint32_t triangle) {
    if (terrain->surfaces.count == 1)
        return 0;
    int piece = yomp_piece_of(&terrain->mesh, triangle),
        painted = piece < 0 ? -1 : terrain->mesh.pieces.items[piece].surface;
    return painted < 0 ? terrain->materials.items[yomp_mesh_material(&terrain->mesh, triangle)].surface
                       : (uint16_t)painted;
}

static inline const yomp_surface *yomp_surface_at(const yomp_terrain *terrain, uint32_t triangle) {
    return &terrain->surfaces.items[yomp_surface_of(terrain, triangle)];
}

/// In metres: up, then on, and how much of both is behind it.
typedef struct yomp_mantle {
    float rise, advance, done;
} yomp_mantle;

/// Part of the state: plain bytes, with no padding.
typedef struct yomp_body {
    yomp_point position;
    yomp_axes axes;
    yomp_vec3 velocity;      ///< Its own. On the ground, y is its rate of climb.
    yomp_vec3 conveyed;      ///< What the ground adds.
    yomp_vec3 carried;       ///< That of the solid that it rides, which it keeps in the air.
    yomp_vec3 driven;        ///< What actions added on the last tick.
    yomp_vec3 ground_normal; ///< Of the face underfoot, even when only its edge is touched.
    yomp_vec3 ground_point;  ///< From the feet.
    yomp_vec3 wall_normal;
    float radius, height;
    float facing, turn_left; ///< Degrees.
    float lean;              ///< From -1 (left) to 1.
    float eye, eye_aside;    ///< Above the feet, and to the right of the view.
    float wished_speed, impact_speed;
    float submergence;
    float turned; ///< Degrees, by what it rides, on the last tick.
    yomp_mantle mantle;
    float startup;      ///< Seconds of input since a standstill.
    float judged_slope; ///< The limit, and a digest of the layers, that its footing was found under.
    uint32_t judged_layers;
    uint32_t air_ticks;    ///< Since it last stood.
    uint16_t wall_ticks;   ///< Left until the wall is forgotten.
    uint16_t jump_ticks;   ///< Left until a waiting press of jump lapses.
    uint16_t regrab_ticks; ///< Left until it may take hold of a wall again.
    uint16_t support;      ///< 1 more than the piece that it rides; 0 for none.
    uint16_t surface;
    uint8_t mode, stance, gait;
    uint8_t air_jumps; ///< Used since it last stood.
    uint8_t wedged;    ///< Held up by several steep faces together.
    uint8_t unsettled; ///< Placed by hand, and not yet checked against the level.
    uint8_t walked_off, rising_from_jump;
    uint8_t aiming, mantling, on_ladder;
    uint8_t crushed; ///< On the last tick.
    uint8_t placed;  ///< Since its last step began, it has been put somewhere without going there.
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

typedef struct yomp_water {
    yomp_vec3 flow;
    float density, drag; ///< Against those of plain water.
} yomp_water;

/// What moving solids did to a body in one tick.
typedef struct yomp_shove {
    yomp_vec3 carried, pushed;
    int pusher;                     ///< A piece, or -1.
    bool stirred;                   ///< Something nearby has moved.
    int culprits[8], culprit_count; ///< The pieces that left it no room.
} yomp_shove;

typedef struct yomp_mover yomp_mover;

struct yomp_mover {
    yomp_facts facts; ///< First, so that the oracle can find the rest.
    yomp_body *body;
    const yomp_terrain *terrain;
    yomp_nearby *nearby;
    double seconds; ///< In a tick.
    float dt;       ///< The same, for geometry.
    float gravity;  ///< Along its own down.
    // These stay zero in a level with no things.
    yomp_vec3 pull;   ///< The rest of gravity, while it is turning to meet that.
    yomp_vec3 ridden; ///< In this tick.
    yomp_vec3 swept;  ///< What zones add to a body that has no momentum on the ground.
    yomp_water water;

    float yaw;           ///< Of the view.
    yomp_vec3 stick;     ///< The move input: x to the view's right, z to its back.
    yomp_vec3 direction; ///< The same, turned by the view.
    float rise;
    bool turn_locked;
    const char *jump_refusal; ///< Set on the tick that a press of jump lapses.

    /// Finds those whose capsules come within `reach` of this one. NULL where it meets nobody.
    int (*find_neighbours)(yomp_mover *mover, float reach, yomp_neighbour *found);
    /// Stands a body that was just placed against the gravity there, and finds the water. May be NULL.
    void (*look_around)(yomp_mover *mover);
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

/// The line that the capsule is round, along the world's axes.
typedef struct yomp_capsule_line {
    yomp_point from;
    yomp_vec3 along;
} yomp_capsule_line;

static inline yomp_capsule_line yomp_line_of(const yomp_body *body) {
    return (yomp_capsule_line){yomp_body_point(body, vec3(0, body->radius, 0)),
                               vec3_scale(body->axes.up, body->height - 2 * body->radius)};
}

static inline yomp_vec3 yomp_whole_velocity(const yomp_body *body) {
    return vec3_add(vec3_add(body->velocity, body->conveyed), vec3_add(body->driven, body->carried));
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
/// Whether a capsule of that size is clear with its feet at `at`.
bool yomp_fits(yomp_mover *mover, yomp_vec3 at, float radius, float height);
/// Leaves any overlap, and finds its footing.
void yomp_settle(yomp_mover *mover);

/// Brings the flags that describe the body up to date.
void yomp_report_body(yomp_mover *mover);
/// Chooses the stance, aim and gait.
void yomp_take_stance(yomp_mover *mover);
void yomp_move(yomp_mover *mover);

/// False where no solid that has moved is under it or near it.
bool yomp_may_be_shoved(const yomp_body *body, const yomp_pieces *pieces);
/// Moves the body as this tick's solids carry and push it. False, with it unmoved, if they leave it no room.
bool yomp_make_way(yomp_mover *mover, yomp_shove *shove);
/// The same, with all that follows from it.
void yomp_ride(yomp_mover *mover);
/// Turns toward standing against a gravity that is given along the world's axes, and takes its strength.
void yomp_feel_gravity(yomp_mover *mover, yomp_vec3 gravity);
/// Turns at once, about the point `pivot` above the feet.
void yomp_set_up(yomp_body *body, yomp_vec3 up, float pivot);
/// Brings its speed along the unit `axis` up to `speed`: at `acceleration`, or with 0 at once.
void yomp_accelerate(yomp_mover *mover, yomp_vec3 axis, float speed, float acceleration);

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
