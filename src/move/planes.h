// The nearest point that lies in front of a few planes. Sliding, creases and corners all come from this.
#ifndef YOMP_MOVE_PLANES_H
#define YOMP_MOVE_PLANES_H

#include "base/vector.h"

enum { YOMP_MAX_PLANES = 24 };

/// Allows every point p with dot(normal, p) >= offset.
typedef struct yomp_plane {
    yomp_vec3 normal;
    float offset;
} yomp_plane;

typedef struct yomp_planes {
    int count;
    unsigned touching; ///< Those that the last solution lies on, as bits.
    yomp_plane items[YOMP_MAX_PLANES];
} yomp_planes;

static inline void yomp_add_plane(yomp_planes *planes, yomp_vec3 normal, float offset) {
    planes->items[planes->count++] = (yomp_plane){normal, offset};
}

/// False if no point is allowed.
bool yomp_nearest_allowed(yomp_planes *planes, yomp_vec3 wanted, yomp_vec3 *allowed);
/// The planes that are touching, moved to the origin: the limits on a velocity.
void yomp_touching_planes(const yomp_planes *planes, yomp_planes *touching);
/// What planes through the origin leave of a velocity.
yomp_vec3 yomp_clip(yomp_planes *touching, yomp_vec3 velocity);

#endif
