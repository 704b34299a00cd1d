// A map, compiled. It never changes; a reload replaces it.
#ifndef YOMP_WORLD_LEVEL_H
#define YOMP_WORLD_LEVEL_H

#include "move/move.h"
#include "world/route.h"

typedef struct yomp_marker {
    const char *name;
    yomp_point at;
    double yaw;
} yomp_marker;

typedef struct yomp_level {
    yomp_terrain terrain;
    YOMP_ARRAY(yomp_marker) markers;
    YOMP_ARRAY(yomp_route) routes;
    yomp_vec3 gravity;
    uint64_t hash; ///< Of all that decides where a character can stand.
} yomp_level;

void yomp_level_free(yomp_level *level);

#endif
