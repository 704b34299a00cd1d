// Where a sphere or a box meets a triangle, a box or a sphere, now or on its way through one step.
//
// All is in the frame of the first shape, which is at the origin.
#ifndef YOMP_WORLD_PROP_SHAPES_H
#define YOMP_WORLD_PROP_SHAPES_H

#include "base/vector.h"

/// A box with round edges. A sphere has a radius alone, and a box has none.
typedef struct yomp_block_shape {
    yomp_vec3 centre;
    yomp_axes axes;
    yomp_vec3 half;
    float radius;
} yomp_block_shape;

typedef struct yomp_facet {
    yomp_vec3 corners[3];
    yomp_vec3 normal; ///< On the side of the origin.
} yomp_facet;

/// The first shape, and how it moves against the second.
typedef struct yomp_approach {
    yomp_vec3 half;
    float radius;
    yomp_vec3 motion;
    float margin; ///< What stays further off than this is not met.
} yomp_approach;

typedef struct yomp_spot {
    yomp_vec3 at; ///< On the first shape.
    float gap;    ///< Along the normal, before the motion. Negative in an overlap.
} yomp_spot;

enum { YOMP_MOST_SPOTS = 9 };

typedef struct yomp_patch {
    yomp_vec3 normal; ///< Toward the first shape.
    yomp_vec3 shift;  ///< The part of the motion that comes before they meet.
    int count;
    yomp_spot spots[YOMP_MOST_SPOTS];
} yomp_patch;

yomp_facet yomp_facet_of(yomp_vec3 a, yomp_vec3 b, yomp_vec3 c);
/// Whether the shape is wholly in front of the facet and comes down on its face, and after what share of its
/// motion.
bool yomp_lands_on(const yomp_approach *shape, const yomp_facet *facet, float *time);
/// A facet that is `flush` with one that the shape lands on is met by its face, and never by an edge.
bool yomp_meet_facet(const yomp_approach *shape, const yomp_facet *facet, bool flush, yomp_patch *patch);
bool yomp_meet_block(const yomp_approach *shape, const yomp_block_shape *block, yomp_patch *patch);
/// Adds the spots of a patch with the same normal, and keeps the deepest and the outermost of both.
void yomp_join_patches(const yomp_approach *shape, yomp_patch *patch, const yomp_patch *more);

static inline yomp_vec3 yomp_within_box(yomp_vec3 a, yomp_vec3 half) {
    return vec3(clamp_float(a.x, -half.x, half.x), clamp_float(a.y, -half.y, half.y),
                clamp_float(a.z, -half.z, half.z));
}

/// How far a box reaches along a unit direction.
static inline float yomp_box_reach(yomp_vec3 half, yomp_vec3 direction) {
    return fabsf(direction.x) * half.x + fabsf(direction.y) * half.y + fabsf(direction.z) * half.z;
}

#endif
