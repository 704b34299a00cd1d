// Lines that show what a map does not: the ranges of gravity, zones and their wires, and the paths of
// motions.
#ifndef YOMP_VIEW_GUIDES_H
#define YOMP_VIEW_GUIDES_H

#include "view/scenery.h"

/// Adds them to glowing vertices whose origin is the camera. False when memory runs out.
bool yomp_drawable_add_guides(yomp_drawable *model, const yomp_scenery *scenery);

#endif
