// The trail behind a character whose look has one. It ages in the world's time, so a pause keeps it.
#ifndef YOMP_VIEW_WAKE_H
#define YOMP_VIEW_WAKE_H

#include "view/drawable.h"

enum { YOMP_WAKE_POINTS = 96 };

/// Zero is none.
typedef struct yomp_wake {
    struct yomp_wake_point {
        yomp_point at;
        yomp_vec3 colour;
        double time;
    } ring[YOMP_WAKE_POINTS];
    uint64_t made;
} yomp_wake;

/// Call once a frame.
void yomp_wake_follow(yomp_wake *wake, const yomp_likeness *likeness, double time);
/// Adds it to glowing vertices whose origin is the camera. False when memory runs out.
bool yomp_drawable_add_wake(yomp_drawable *model, const yomp_wake *wake, const yomp_likeness *likeness,
                            double time);

#endif
