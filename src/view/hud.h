// What is written over the scene: the hero's state, the weapons, the keys, and what has gone wrong.
#ifndef YOMP_VIEW_HUD_H
#define YOMP_VIEW_HUD_H

#include "view/canvas.h"
#include "view/controls.h"

/// `controls` is NULL for a picture, which has no keys to explain.
void yomp_hud_draw(yomp_canvas *canvas, const yomp_playground *playground, const yomp_controls *controls);

#endif
