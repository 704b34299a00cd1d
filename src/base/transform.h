// Affine transforms in doubles.
#ifndef YOMP_BASE_TRANSFORM_H
#define YOMP_BASE_TRANSFORM_H

#include "base/maths.h"

/// Where the axes and the origin go.
typedef struct yomp_transform {
    yomp_point x, y, z, origin;
} yomp_transform;

static inline yomp_transform transform_identity(void) {
    return (yomp_transform){{1, 0, 0}, {0, 1, 0}, {0, 0, 1}, {0, 0, 0}};
}

static inline yomp_point transform_direction(const yomp_transform *by, yomp_point a) {
    return (yomp_point){by->x.x * a.x + by->y.x * a.y + by->z.x * a.z,
                        by->x.y * a.x + by->y.y * a.y + by->z.y * a.z,
                        by->x.z * a.x + by->y.z * a.y + by->z.z * a.z};
}

static inline yomp_point transform_point(const yomp_transform *by, yomp_point a) {
    a = transform_direction(by, a);
    return (yomp_point){a.x + by->origin.x, a.y + by->origin.y, a.z + by->origin.z};
}

/// `inner`, and then `outer`.
static inline yomp_transform transform_compose(const yomp_transform *outer, const yomp_transform *inner) {
    return (yomp_transform){transform_direction(outer, inner->x), transform_direction(outer, inner->y),
                            transform_direction(outer, inner->z), transform_point(outer, inner->origin)};
}

static inline yomp_point point_of(yomp_vec3 a) {
    return (yomp_point){a.x, a.y, a.z};
}

static inline yomp_vec3 vec3_of(yomp_point a) {
    return vec3((float)a.x, (float)a.y, (float)a.z);
}

static inline bool transform_equals(const yomp_transform *a, const yomp_transform *b) {
    const yomp_point *from[] = {&a->origin, &a->x, &a->y}, *to[] = {&b->origin, &b->x, &b->y};
    for (int i = 0; i < YOMP_COUNT(from); i++)
        if (from[i]->x != to[i]->x || from[i]->y != to[i]->y || from[i]->z != to[i]->z)
            return false;
    return true;
}

/// These two take a transform that only turns and moves.
static inline yomp_point transform_undo_direction(const yomp_transform *by, yomp_point a) {
    return (yomp_point){by->x.x * a.x + by->x.y * a.y + by->x.z * a.z,
                        by->y.x * a.x + by->y.y * a.y + by->y.z * a.z,
                        by->z.x * a.x + by->z.y * a.y + by->z.z * a.z};
}

static inline yomp_point transform_undo_point(const yomp_transform *by, yomp_point a) {
    return transform_undo_direction(by,
                                    (yomp_point){a.x - by->origin.x, a.y - by->origin.y, a.z - by->origin.z});
}

static inline yomp_vec3 transform_to_world(const yomp_transform *by, yomp_vec3 a) {
    return vec3_of(transform_direction(by, point_of(a)));
}

static inline yomp_vec3 transform_to_local(const yomp_transform *by, yomp_vec3 a) {
    return vec3_of(transform_undo_direction(by, point_of(a)));
}

/// About the axis of `degrees`, by its length.
yomp_transform yomp_transform_about(yomp_point degrees);
/// About X, then Y, then Z, and then to `at`.
yomp_transform yomp_transform_from(yomp_point degrees, yomp_point at);

static inline bool transform_mirrors(const yomp_transform *by) {
    yomp_point x = by->x, y = by->y, z = by->z;
    return x.x * (y.y * z.z - y.z * z.y) + x.y * (y.z * z.x - y.x * z.z) + x.z * (y.x * z.y - y.y * z.x) < 0;
}

#endif
