// What is drawn over places in the scene: the crosshair, the mark of a hit, and others' health and wounds.
#ifndef YOMP_VIEW_MARKS_H
#define YOMP_VIEW_MARKS_H

#include "view/canvas.h"
#include "view/playground.h"
#include "view/scene.h"

void yomp_marks_draw(yomp_canvas *canvas, const yomp_playground *playground, const yomp_sight *sight);
/// The pixel at which a point shows. False if that is off the canvas.
bool yomp_find_on_canvas(const yomp_canvas *canvas, const yomp_sight *sight, yomp_point point, int *x,
                         int *y);

#endif
