// What is added to one frame of the scene: lines, dots, and translucent characters. It knows no OpenGL.
// Short of memory, the frame goes without.
#ifndef YOMP_VIEW_SKETCH_H
#define YOMP_VIEW_SKETCH_H

#include "base/memory.h"
#include "view/likeness.h"

typedef struct yomp_pen {
    yomp_vec3 colour;
    float radius; ///< In metres. However far off it is, a line stays about two pixels wide.
    float opacity;
    bool on_top; ///< Nothing hides it.
} yomp_pen;

/// With both ends alike, a dot.
typedef struct yomp_streak {
    yomp_point from, to;
    yomp_pen pen;
} yomp_streak;

/// A character of any world. Both must last until the frame is drawn.
typedef struct yomp_phantom {
    const yomp_world *world;
    const yomp_likeness *likeness;
    yomp_vec3 colour;
    float opacity;
} yomp_phantom;

/// Zero is empty.
typedef struct yomp_sketch {
    YOMP_ARRAY(yomp_streak) streaks;
    YOMP_ARRAY(yomp_phantom) phantoms;
} yomp_sketch;

void yomp_sketch_clear(yomp_sketch *sketch);
void yomp_sketch_free(yomp_sketch *sketch);

void yomp_sketch_line(yomp_sketch *sketch, yomp_point from, yomp_point to, yomp_pen pen);
void yomp_sketch_dot(yomp_sketch *sketch, yomp_point at, yomp_pen pen);
void yomp_sketch_arrow(yomp_sketch *sketch, yomp_point from, yomp_vec3 way, yomp_pen pen);
/// From `centre + start`, through `centre + quarter` at 90 degrees.
void yomp_sketch_arc(yomp_sketch *sketch, yomp_point centre, yomp_vec3 start, yomp_vec3 quarter, int degrees,
                     yomp_pen pen);
void yomp_sketch_phantom(yomp_sketch *sketch, yomp_phantom phantom);

#endif
