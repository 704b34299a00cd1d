// Fits panels along the right of the screen, so that none covers another and some of the scene is left.
#ifndef YOMP_VIEW_DOCKING_H
#define YOMP_VIEW_DOCKING_H

#include "view/canvas.h"

typedef struct yomp_berth {
    int width, height; ///< That it asks for; a width of 0 asks for nothing.
    bool admitted;
    yomp_box box; ///< Where it goes, if it is admitted.
} yomp_berth;

typedef struct yomp_quay {
    yomp_box room;
    int gap;
    int least_left; ///< The width that is kept for the scene from every berth but the first to be admitted.
} yomp_quay;

/// Admits all that fit, trying them in `order`. They are placed by their index, each under the last if it
/// fits there, or else to its left.
void yomp_dock_berths(yomp_berth *berths, const int *order, int count, yomp_quay quay);

#endif
