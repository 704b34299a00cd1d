// An excerpt simulated again under one set of rules, with all that is needed to draw and to measure its hero.
#ifndef YOMP_TIME_GHOST_H
#define YOMP_TIME_GHOST_H

#include "time/excerpt.h"

typedef enum yomp_measure {
    YOMP_DISTANCE,  ///< Along its path, across the up axis.
    YOMP_TOP_SPEED, ///< Likewise across it.
    YOMP_HIGHEST_JUMP,
    YOMP_LONGEST_JUMP,
    YOMP_AIR_TIME,
    YOMP_JUMPS,
    YOMP_SHOTS,
    YOMP_DAMAGE_DEALT,
    YOMP_DAMAGE_TAKEN,
    YOMP_STAMINA_SPENT,
    YOMP_MEASURES
} yomp_measure;

/// The hero as one tick left it.
typedef struct yomp_footfall {
    yomp_character_state state;
    yomp_appearance appearance;
    float climbed; ///< Since the first, along its own up axis, and without leaps.
    bool leapt;    ///< It was put here, and did not travel.
    int ridden;    ///< The thing under it, or -1.
    yomp_stead on; ///< Where that was.
} yomp_footfall;

/// From a jump to the end of that time in the air. Each place is an index of the footfalls.
typedef struct yomp_flight {
    size_t take_off, apex, landing; ///< The last is 0 until it has landed.
    double height, length;
} yomp_flight;

/// Zero is none.
typedef struct yomp_ghost {
    yomp_understudy understudy;
    yomp_id hero;
    yomp_bytes rest; ///< Of the excerpt's entries.
    yomp_input_memory memory;
    bool finished;

    YOMP_ARRAY(yomp_footfall) footfalls; ///< From the excerpt's first tick.
    YOMP_ARRAY(unsigned char) sittings;  ///< For each of those, what its pose is made from.
    YOMP_ARRAY(yomp_flight) flights;
    bool flying;
    double stamina;
    double measures[YOMP_MEASURES]; ///< So far.
} yomp_ghost;

/// Leaves it on its first tick. The excerpt must not change until it is finished.
bool yomp_ghost_raise(yomp_ghost *ghost, const yomp_world *original, const yomp_editions *rules,
                      const yomp_excerpt *excerpt, yomp_error *error);
/// Runs one more tick, unless it is finished.
void yomp_ghost_step(yomp_ghost *ghost);
/// At one of its footfalls. With no rig, or too small a capacity, the pose has no joints.
void yomp_ghost_pose(const yomp_ghost *ghost, size_t footfall, yomp_pose *pose);
/// The kit in hand at one of its footfalls.
const yomp_kit *yomp_ghost_kit(const yomp_ghost *ghost, size_t footfall);
/// At a number of ticks from the first, which is kept within those that it has.
yomp_point yomp_ghost_position(const yomp_ghost *ghost, double ticks);
void yomp_ghost_free(yomp_ghost *ghost);

#endif
