// Where play begins on a map, even one that does not say.
#ifndef YOMP_VIEW_START_H
#define YOMP_VIEW_START_H

#include "yomp.h"

typedef struct yomp_start {
    yomp_point at;
    double yaw;
    double lowest;     ///< The y of the level's lowest corner, or of `at` if that is lower.
    yomp_point middle; ///< All of the level, and `at`, is within `reach` of this.
    double reach;
} yomp_start;

/// The marker, or without it open floor on top of the level near its middle.
yomp_start yomp_find_start(yomp_world *world, const char *marker);

#endif
