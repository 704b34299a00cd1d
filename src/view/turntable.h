// The hero and its weapon on a plinth, posed under the world's rules but apart from its state.
#ifndef YOMP_VIEW_TURNTABLE_H
#define YOMP_VIEW_TURNTABLE_H

#include "view/scene.h"

typedef enum yomp_attitude {
    YOMP_AT_EASE,
    YOMP_AIMED,
    YOMP_CROUCHED,
    YOMP_LYING,
    YOMP_HOLSTERED,
    YOMP_ATTITUDES
} yomp_attitude;

#define YOMP_GRIP_COLOUR ((yomp_vec3){0.2f, 1, 0.9f})
#define YOMP_TIP_COLOUR ((yomp_vec3){1, 0.85f, 0.1f})

/// Zero is a start.
typedef struct yomp_turntable {
    yomp_attitude attitude;
    bool stopped;
    double turn, tilt; ///< Degrees.
    double closeness;  ///< From 0 for the whole figure to 1 for the weapon alone.

    yomp_likeness likeness;
    yomp_camera camera;
    yomp_sketch sketch;
    double clock;
} yomp_turntable;

void yomp_turntable_free(yomp_turntable *table);
/// Poses a character, and frames it. False for one with no rig. The sight lasts until the world next changes.
bool yomp_turntable_show(yomp_turntable *table, const yomp_world *world, yomp_id id, double clock,
                         yomp_sight *sight);

#endif
