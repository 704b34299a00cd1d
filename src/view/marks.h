// What is drawn over places in the scene: the crosshair, the mark of a hit, and others' health and wounds.
#ifndef YOMP_VIEW_MARKS_H
#define YOMP_VIEW_MARKS_H

#include "view/canvas.h"
#include "view/playground.h"

void yomp_marks_draw(yomp_canvas *canvas, const yomp_playground *playground);

#endif
