// Rays, sweeps and overlaps against a mesh.
#ifndef YOMP_COLLIDE_QUERY_H
#define YOMP_COLLIDE_QUERY_H

#include "collide/nearby.h"

/// Metres of overlap that still count as touching: just over the worst rounding, on the largest triangles.
#define YOMP_TOUCH_DEPTH 1.5e-4f

typedef struct yomp_contact {
    yomp_point point; ///< On the triangle.
    yomp_vec3 normal; ///< Away from it.
    double distance;  ///< Travelled before the touch; for an overlap, its depth.
    uint32_t triangle;
} yomp_contact;

/// The mesh, which of its layers count, and a thread's scratch.
typedef struct yomp_scene {
    const yomp_mesh *mesh;
    yomp_nearby *nearby;
    uint32_t mask;
} yomp_scene;

bool yomp_cast_ray(const yomp_mesh *mesh, uint32_t mask, yomp_point from, yomp_point to,
                   yomp_contact *contact);
/// A capsule that starts in an overlap touches at distance 0.
bool yomp_sweep_capsule(yomp_scene scene, yomp_capsule capsule, yomp_point to, yomp_contact *contact);
bool yomp_overlap_capsule(yomp_scene scene, yomp_capsule capsule, yomp_contact *contact);

/// Where a ray along the unit `direction` first enters the capsule around a segment. `from` and the segment
/// share any origin. A ray that starts inside enters at 0.
bool yomp_ray_meets_capsule(yomp_vec3 from, yomp_vec3 direction, yomp_vec3 start, yomp_vec3 axis,
                            float radius, float *distance);

#endif
