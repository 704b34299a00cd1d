// Affine transforms in doubles, for placing what a file holds.
#ifndef YOMP_ASSET_TRANSFORM_H
#define YOMP_ASSET_TRANSFORM_H

#include "yomp.h"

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

static inline bool transform_mirrors(const yomp_transform *by) {
    yomp_point x = by->x, y = by->y, z = by->z;
    return x.x * (y.y * z.z - y.z * z.y) + x.y * (y.z * z.x - y.x * z.z) + x.z * (y.x * z.y - y.y * z.x) < 0;
}

#endif
