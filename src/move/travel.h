// Moving the capsule through the level.
//
// A move is cut into strides of at most half the radius. Each stride looks at where it would end, and if that
// overlaps a triangle, takes the nearest place in front of the plane between the two. At that depth the plane
// of a seam's edge never cuts the plane of the flat surface that it lies in, so seams are not felt, and
// nothing is thin enough to be passed through. A stride is taken only once its end is known to be clear.
#ifndef YOMP_MOVE_TRAVEL_H
#define YOMP_MOVE_TRAVEL_H

#include "move/move.h"
#include "move/planes.h"

/// Metres left between the capsule and a wall, so that sliding along it needs no second look.
#define YOMP_SKIN 5e-5f
/// Metres by which a height may miss a limit through rounding.
#define YOMP_HEIGHT_SLACK 5e-4f

/// Metres within which ground under a placed character is taken as where it stands.
#define YOMP_PLACING_RANGE 0.002f
/// Keeps a slope of exactly the limit walkable.
#define YOMP_COSINE_SLACK 1e-4f

/// Planes that one stride may collect before it gives up.
enum { YOMP_MOST_PASSES = 6 };

typedef enum yomp_stride {
    YOMP_STRIDE_FREE,
    YOMP_STRIDE_SLID,
    YOMP_STRIDE_STUCK ///< Nothing changed; a shorter one may do better.
} yomp_stride;

typedef struct yomp_travel {
    yomp_mover *mover;
    bool stops;     ///< At the first wall, instead of sliding.
    bool flies_off; ///< Crests, instead of following the ground.
    float seconds;  ///< That a stride stands for.
    bool landed;
    bool took_off;       ///< From a crest, in an earlier stride.
    yomp_vec3 given_way; ///< The velocity at which the last wall that it met is drawing back.
} yomp_travel;

/// Somewhere to stand.
typedef struct yomp_footing {
    bool found;
    bool clear;       ///< The capsule is known to overlap nothing there.
    yomp_touch touch; ///< Its measure is the height of the feet.
    float highest;    ///< At which the capsule would rest on any gathered triangle.
} yomp_footing;

typedef struct yomp_reach {
    float lowest, highest; ///< For the feet.
    float slope;           ///< The rise of the steepest walkable slope over this stride.
    bool from_ground;      ///< Steps are then measured from the point that it stands on.
} yomp_reach;

// ---- footing.c

/// The best place to stand over `at`, among the gathered triangles.
yomp_footing yomp_find_footing(yomp_mover *mover, yomp_vec3 at, yomp_reach reach);
/// The least upward part of a normal that can be stood on, for one triangle. Above 1 if none can.
float yomp_least_upward(const yomp_mover *mover, uint32_t triangle);
/// Moves to `at`, at the footing's height, and stands there.
void yomp_stand(yomp_mover *mover, yomp_vec3 at, const yomp_touch *ground);
void yomp_leave_ground(yomp_body *body, float upward_speed);

// ---- travel.c

/// Takes the triangles that a capsule could touch with its feet anywhere in a box.
bool yomp_gather_around(yomp_mover *mover, yomp_vec3 low, yomp_vec3 high);
/// The same for a stride and any slide that it turns into, with room below and above.
bool yomp_gather_stride(yomp_mover *mover, yomp_vec3 motion, float below, float above);
/// The deepest overlap with the gathered triangles, with the feet at `at`. Its measure is the depth.
bool yomp_overlap_at(yomp_mover *mover, yomp_vec3 at, yomp_touch *touch);
/// Whether `reached` is somewhere that sliding along `motion` could lead.
bool yomp_is_a_slide(yomp_vec3 motion, yomp_vec3 reached);
void yomp_shift(yomp_body *body, yomp_vec3 offset);
void yomp_note_wall(yomp_mover *mover, yomp_vec3 normal);
/// Moves by `motion` over `seconds`, and takes from the velocity what is blocked.
void yomp_travel_by(yomp_travel *travel, yomp_vec3 motion, float seconds);

// ---- walk.c and fly.c

yomp_stride yomp_walk(yomp_travel *travel, yomp_vec3 motion);
yomp_stride yomp_walk_wedged(yomp_travel *travel, yomp_vec3 motion);
yomp_stride yomp_fly(yomp_travel *travel, yomp_vec3 motion);

/// Slides by at most half the radius, whatever is up and with no landing. Returns how far it went.
yomp_vec3 yomp_glide(yomp_mover *mover, yomp_vec3 motion);

// ---- settle.c

/// Stands on what is within `range` above or below its feet, if anything is.
bool yomp_refoot(yomp_mover *mover, float range);

/// The deepest overlap of such a capsule.
bool yomp_probe(yomp_mover *mover, yomp_vec3 at, float radius, float height, yomp_touch *touch);
/// Finds the nearest clear place for such a capsule, starting from `*at`.
bool yomp_push_out(yomp_mover *mover, yomp_vec3 *at, float radius, float height);

// ---- ride.c, swim.c, climb.c and mantle.c

/// Of a solid, where the body is, along the body's axes.
yomp_vec3 yomp_velocity_of(const yomp_body *body, const yomp_piece *piece);
/// Rides the solid that a triangle is of, if any. Call it before leaving the air.
void yomp_take_support(yomp_mover *mover, uint32_t triangle);

/// From 0 on dry ground to 1 at the depth where it swims.
float yomp_wading(const yomp_mover *mover);
/// Starts or stops swimming.
void yomp_take_to_water(yomp_mover *mover);
void yomp_drag_in_air(yomp_mover *mover);
void yomp_swim(yomp_mover *mover);
/// A swimmer moves as if through the air, but never lands.
void yomp_travel_afloat(yomp_travel *travel, yomp_vec3 motion);

/// Takes hold of a wall or starts a mantle, if it wants to and can.
void yomp_reach_for_wall(yomp_mover *mover);
void yomp_climb(yomp_mover *mover);
/// Onto or over the top of a wall, if that is no more than `highest` above the feet.
bool yomp_begin_mantle(yomp_mover *mover, const yomp_touch *wall, float highest);
void yomp_go_on_mantling(yomp_mover *mover);

static inline uint16_t yomp_regrab_ticks(const yomp_mover *mover) {
    return (uint16_t)(1 + mover->facts.tuning->climb.regrab / mover->dt);
}

// ---- move.c, stance.c, velocity.c, jump.c and meet.c

void yomp_note_landing(yomp_mover *mover, float impact_speed);
void yomp_lean(yomp_mover *mover);

/// Each changes the velocity across up for one tick, and returns its mean over that tick.
yomp_vec3 yomp_ground_velocity(yomp_mover *mover, yomp_vec3 wish);
yomp_vec3 yomp_air_velocity(yomp_mover *mover, yomp_vec3 wish);
void yomp_jump(yomp_mover *mover);
/// Applies gravity for a time, and returns the height gained.
float yomp_fall(yomp_mover *mover, float seconds);
/// The downward speed of an arc that starts at `upward_speed`, once it has gained `height`.
float yomp_falling_speed(const yomp_mover *mover, float upward_speed, float height);
/// What other characters leave of a motion; with `parting`, plus the push out of any overlap with them.
yomp_vec3 yomp_meet(yomp_mover *mover, yomp_vec3 motion, bool parting);

static inline float yomp_rising_gravity(const yomp_mover *mover) {
    return mover->gravity * mover->facts.tuning->gravity_scale;
}

static inline float yomp_steepest_tangent(const yomp_mover *mover) {
    return max_float(mover->facts.tuning->slope_tangent, mover->terrain->steepest_tangent);
}

/// How far a plane with this normal rises along a motion.
static inline float yomp_rise_along(yomp_vec3 normal, yomp_vec3 motion) {
    return 0 - (normal.x * motion.x + normal.z * motion.z) / normal.y;
}

#endif
