// The broad phase: who is near where.
#ifndef YOMP_WORLD_CROWD_H
#define YOMP_WORLD_CROWD_H

#include "move/move.h"

/// A character as the others see it.
typedef struct yomp_presence {
    yomp_point feet;
    yomp_vec3 up;
    float radius, height;
    uint32_t place, layer; ///< The layer is a bit, or 0 if others pass through it.
    uint64_t cell;
} yomp_presence;

/// Presences sorted into the buckets of a hashed grid.
typedef struct yomp_crowd {
    YOMP_ARRAY(yomp_presence) presences, unsorted;
    YOMP_ARRAY(uint32_t) starts;
    uint32_t last_bucket;
    float widest, tallest, cell_size;
    yomp_bounds extent; ///< Of all their feet.
    bool upright;       ///< All stand along the world's y.
    bool built;
} yomp_crowd;

/// The characters in their grid, which is built if it is stale.
const yomp_crowd *yomp_crowd_of(yomp_world *world);
/// Builds it for a tick. Each thread reads the characters that it steps, which then stay in its cache.
void yomp_build_crowd(yomp_world *world);
/// Visits each presence whose capsule may meet the box, once, in an order that follows from the state.
void yomp_visit_crowd(const yomp_crowd *crowd, yomp_point centre, yomp_vec3 half,
                      void (*visit)(void *context, const yomp_presence *presence), void *context);
/// Asks for the buckets around a cell or, once those have come, for the presences in them.
void yomp_prefetch_crowd(const yomp_crowd *crowd, uint64_t cell, bool presences);
int yomp_find_neighbours(yomp_mover *mover, float reach, yomp_neighbour *found);
/// Writes the ids of those whose capsules come within `radius`, in order; `ids` has room for all.
size_t yomp_find_near(yomp_world *world, yomp_point centre, float radius, yomp_id *ids);
/// From a point to the nearest on a presence's axis.
yomp_vec3 yomp_to_axis(const yomp_presence *presence, yomp_point from);

#endif
